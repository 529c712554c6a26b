//! What must hold of a state that comes from outside, so that no later rule can trip on it.

use super::log::Log;
use super::*;
use crate::field::geometry::checked_point;
use crate::field::terrain::check_terrain;
use crate::format::limits;

const MOST: u32 = 100_000_000;

fn require(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::Damaged { problem: format!("{what} does not add up") }) }
}

impl State {
    pub(crate) fn check(&self) -> Result<()> {
        let counters = [self.round, self.serial, self.soldiers_numbered, self.stall.points, self.stall.rounds];
        require(
            counters.iter().all(|&count| count <= MOST)
                && self.distance <= 100_000
                && self.profiles.len() <= crate::format::limits::PROFILES as usize
                && self.armies.len() <= armies::MOST_ARMIES_EVER as usize,
            "a count",
        )?;
        self.profiles.iter().try_for_each(|stored| stored.profile.validate())?;
        check_terrain(&self.terrain)?;
        require(self.wings.iter().all(|wing| self.has_army(wing.army)), "a wing")?;
        let sound_kind = |kind: &state::Kind| {
            self.has_army(kind.army)
                && kind.profile.index() < self.profiles.len()
                && kind.initiative.unsigned_abs() <= MOST
                && (0..=1000).contains(&kind.quality.unwrap_or(0))
        };
        require(self.kinds.iter().all(sound_kind), "a type of unit")?;
        require(self.units.iter().all(|unit| self.is_sound(unit)), "a unit")?;
        require(
            self.units.iter().map(|unit| u64::from(unit.mustered)).sum::<u64>() <= limits::SOLDIERS as u64,
            "the muster",
        )?;
        require(self.area_uses.iter().all(|used| self.has_unit(used.unit) && used.times <= MOST), "an area attack")?;
        self.check_modifiers(&self.modifiers)?;
        self.check_heroes()?;
        self.check_log(&self.log)?;
        if let Some(report) = &self.report {
            self.check_log(&report.log)?;
            self.check_modifiers(&report.modifiers)?;
        }
        let outcomes = [self.outcome, self.report.as_ref().and_then(|report| report.outcome)];
        require(
            outcomes.iter().all(|outcome| !matches!(outcome, Some(Outcome::Victory { army }) if !self.has_army(*army))),
            "the outcome",
        )
    }

    fn has_army(&self, army: ArmyId) -> bool {
        army.index() < self.armies.len()
    }

    fn has_unit(&self, unit: UnitId) -> bool {
        unit.index() < self.units.len()
    }

    fn is_sound(&self, unit: &Unit) -> bool {
        let parts = [unit.ranks.count(), unit.downed, unit.detached, unit.dead, unit.fled];
        let counters = [
            unit.number,
            unit.lost,
            unit.dying,
            unit.dead_by_area,
            unit.reported_lost,
            unit.leaving,
            unit.disabled_rounds,
            unit.shots_spent,
        ];
        let small = [unit.loss_checks, unit.width, unit.front_used, unit.leadership.unsigned_abs()];
        let lengths = [unit.face_x, unit.face_y, unit.banked];
        parts.iter().map(|&part| u64::from(part)).sum::<u64>() == u64::from(unit.mustered)
            && unit.disabled <= unit.ranks.count()
            && counters.into_iter().chain(lengths.map(i32::unsigned_abs)).all(|count| count <= MOST)
            && small.iter().all(|&count| count <= 1_000_000)
            && (i32::from(unit.exists())..=100_000).contains(&unit.half)
            && [Some(unit.at()), unit.destination].into_iter().flatten().all(|point| checked_point("", point).is_ok())
            && self
                .kinds
                .get(unit.kind.index())
                .is_some_and(|kind| (kind.army, kind.profile) == (unit.army, unit.profile))
            && unit.wing.is_none_or(|wing| wing.index() < self.wings.len())
            && [unit.label, unit.leader, unit.hero_target]
                .into_iter()
                .flatten()
                .all(|name| name.index() < self.names.len())
            && [unit.target, unit.ordered_target].into_iter().flatten().all(|target| self.has_unit(target))
    }

    fn check_modifiers(&self, modifiers: &[Modifier]) -> Result<()> {
        for Modifier { units, advantage, .. } in modifiers {
            advantage.clone().checked()?;
            require(units.iter().all(|&unit| self.has_unit(unit)), "a modifier")?;
        }
        Ok(())
    }

    fn check_heroes(&self) -> Result<()> {
        for hero in &self.heroes {
            hero.at.map(|at| checked_point("at", at)).transpose()?;
            hero.advantages.iter().try_for_each(|advantage| advantage.clone().checked().map(drop))?;
            let placed =
                hero.army.is_none_or(|army| self.has_army(army)) && hero.unit.is_none_or(|unit| self.has_unit(unit));
            require(placed && hero.leadership.unsigned_abs() <= 100 && hero.kills.max(hero.carry) <= MOST, "a hero")?;
        }
        let mut detached = vec![0; self.units.len()];
        for soldier in &self.soldiers {
            require(self.has_unit(soldier.unit), "a detached soldier")?;
            detached[soldier.unit] += u32::from(soldier.fell.is_none());
        }
        require(self.units.iter().map(|unit| unit.detached).eq(detached), "the number detached")
    }

    fn check_log(&self, log: &Log) -> Result<()> {
        let recorded = log.records.iter().flat_map(|record| record.attacker.into_iter().chain([record.defender]));
        let noted = log.events.iter().chain(&log.opportunities).flat_map(Event::units);
        let known =
            recorded.chain(noted).chain(log.threats.iter().map(|threat| threat.unit)).all(|unit| self.has_unit(unit));
        require(known && log.records.iter().all(|record| record.to_hit.unsigned_abs() <= MOST), "the round's record")
    }
}
