//! Taking soldiers out of the ranks to fight a hero.

use super::hit_points::{HitPointRule, OwnRolls, roll_hit_points};
use super::terms::*;
use crate::battle::{Battle, Detach, Duel, Event, Morale, UnitId};
use crate::error::{Refusal, Result, check_limit};
use crate::format::input::check_range;
use crate::format::limits;

/// Living and fallen, in the whole battle.
const MOST_TOKENS: u32 = 2000;

/// Where a fresh soldier is to stand, and against whom.
pub(super) struct Post {
    pub hero: String,
    pub scene: String,
    pub place: Place,
}

impl Battle {
    pub(super) fn hit_point_rule(&self, id: UnitId) -> HitPointRule {
        let unit = &self.state.units[id];
        HitPointRule::usual(self.profile_of(id), unit.percent_surviving(), unit.suffered_uniformly())
    }

    /// Those in the ranks who are not out of action.
    pub(super) fn detachable(&self, id: UnitId) -> u32 {
        self.state.units[id].ranks.count() - self.state.units[id].disabled
    }

    pub(crate) fn can_detach(&self, id: UnitId) -> bool {
        self.state.units[id].morale != Morale::Routed && self.detachable(id) > 0
    }

    pub(super) fn check_can_detach(&self, id: UnitId) -> Result<()> {
        match self.state.units[id].morale {
            _ if self.can_detach(id) => Ok(()),
            Morale::Routed => Err(Refusal::Routed { unit: self.unit_name(id) }),
            _ => Err(Refusal::EmptyRanks { unit: self.unit_name(id) }),
        }
    }

    pub(crate) fn detach(&mut self, detach: Detach) -> Result<()> {
        let (id, unit) = (detach.unit, self.unit_name_if_known(detach.unit)?);
        self.check_can_detach(id)?;
        let usual = self.hit_point_rule(id);
        let rule = HitPointRule {
            surviving: detach.surviving.unwrap_or(usual.surviving),
            uniform: detach.uniform.unwrap_or(usual.uniform),
            keep_first_d20: detach.keep_first_d20,
            potion: detach.potion.or(usual.potion),
            hit_dice: detach.hit_dice,
        };
        let mut rolls = detach.rolls.into_iter();
        let mut taken: Vec<(String, i32)> = Vec::new();
        let (mut sent, mut excuse) = (0, Refusal::bad("against", "a detachment needs a target"));
        for Duel { hero, ground, count } in detach.against {
            ground.check()?;
            check_range("count", count.unwrap_or(1).min(1).into(), 1..=limits::DETACHMENT.into())?;
            let index = self.enrol(hero)?;
            let hero = self.state.heroes[index].clone();
            let cells: Vec<i32> =
                taken.iter().filter(|(scene, _)| *scene == ground.scene).map(|&(_, cell)| cell).collect();
            let spots = self.usable_spots(id, &hero, &ground, &cells);
            let count = count.unwrap_or_else(|| self.suggestion(id, &hero, ground.hexes, spots.len() as u32).count);
            let mut soldiers = Vec::new();
            for spot in spots.iter().take(count as usize) {
                taken.extend(spot.cells.iter().map(|&cell| (ground.scene.clone(), cell)));
                let post =
                    Post { hero: hero.sheet.key.clone(), scene: ground.scene.clone(), place: spot.place.clone() };
                soldiers.push(self.send_soldier(id, post, &rule, &rolls.next().unwrap_or_default())?);
            }
            let HeroSheet { key, name, .. } = hero.sheet;
            sent += soldiers.len() as u64;
            match (soldiers.is_empty(), spots.is_empty()) {
                (false, _) => self.announce(Event::Detached { unit: id, hero: key, soldiers }),
                (true, true) => excuse = Refusal::NoRoom { hero: name },
                (true, false) => excuse = Refusal::NobodySent { unit: unit.clone(), hero: name },
            }
        }
        check_limit("tokens in one detachment", sent, limits::DETACHMENT)?;
        check_limit("detached soldiers", self.state.soldiers.len() as u64, MOST_TOKENS)?;
        self.reveal(id);
        if sent == 0 { Err(excuse) } else { Ok(()) }
    }

    pub(super) fn unit_name_if_known(&self, id: UnitId) -> Result<String> {
        self.known_unit(id).map(|_| self.unit_name(id))
    }

    /// Gives the new soldier's id.
    pub(super) fn send_soldier(
        &mut self,
        id: UnitId,
        Post { hero, scene, place }: Post,
        rule: &HitPointRule,
        own: &OwnRolls,
    ) -> Result<String> {
        let unit = &mut self.state.units[id];
        let wound = unit.ranks.take_one(&mut self.rng).unwrap_or(0);
        unit.detached += 1;
        let profile = &self.state.profiles[unit.profile].profile;
        // The uniform formula already stands for what areas did to everybody.
        let roll = roll_hit_points(profile, rule, own, if rule.uniform { 0 } else { wound }, &mut self.rng)
            .map_err(|error| Refusal::bad("rolls", error))?;
        self.update_presence(id, true);
        self.state.soldiers_numbered += 1;
        let soldier = Soldier {
            // Foundry lists combatants of equal initiative by id, so this puts soldiers after the PCs, by number.
            id: format!("zz{:04}{}", self.state.soldiers_numbered % 10_000, &self.document_id()[6..]),
            unit: id,
            hero,
            number: self.state.soldiers_numbered,
            scene,
            place,
            initiative: self.initiative(self.state.units[id].kind),
            hp: roll.hp,
            roll,
            wound,
            fell: None,
            replaced_by: None,
            by_stray: false,
        };
        self.state.soldiers.push(soldier.clone());
        Ok(soldier.id)
    }
}
