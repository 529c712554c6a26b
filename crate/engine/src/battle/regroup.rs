//! Splitting, merging, reinforcing and healing units.

use super::state::AreaUse;
use super::*;
use crate::format::input::check_range;

impl Battle {
    pub(crate) fn split(&mut self, units: Vec<UnitId>, soldiers: Option<u32>) -> Result<()> {
        let mut roll = self.muster_roll();
        let mut formed = Vec::new();
        for id in self.known_units(units)? {
            let standing = self.state.units[id].ranks.count();
            let taken = soldiers.unwrap_or(standing / 2);
            if taken == 0 || taken >= standing {
                return Err(Refusal::CannotSplit { unit: self.unit_name(id) });
            }
            roll.admit(0, 1)?;
            let number = roll.number(self.state.units[id].army, self.unit_label(id), 1);
            formed.push(self.split_one(id, taken, number));
        }
        self.survey();
        formed.iter().for_each(|&id| self.settle(id));
        self.announce(Event::UnitsFormed { units: formed });
        Ok(())
    }

    /// The new unit takes its share of the losses too, so that both keep their % surviving.
    fn split_one(&mut self, id: UnitId, taken: u32, number: u32) -> UnitId {
        let space = self.troop(id).space;
        let new_id = UnitId::from_index(self.state.units.len());
        let bodies =
            self.state.soldiers.iter().filter(|soldier| soldier.unit == id && soldier.fell.is_some()).count() as u32;
        let old = &mut self.state.units[id];
        let standing = old.ranks.count();
        let mut new = Unit { number, leader: None, leadership: 0, detached: 0, mending: 0, dying: 0, ..*old };
        let share = |from: &mut u32, keep: u32| {
            let part = (u64::from(from.saturating_sub(keep)) * u64::from(taken) / u64::from(standing)) as u32;
            *from -= part;
            part
        };
        // The dead who still have a token stay where they can be brought back.
        new.dead = share(&mut old.dead, bodies);
        new.dead_by_area = share(&mut old.dead_by_area, 0).min(new.dead);
        new.fled = share(&mut old.fled, 0);
        new.downed = share(&mut old.downed, 0);
        new.disabled = share(&mut old.disabled, 0);
        new.lost = share(&mut old.lost, 0);
        new.reported_lost = share(&mut old.reported_lost, 0);
        new.ranks = old.ranks.split_off(taken);
        new.mustered = new.in_ranks() + new.dead + new.fled;
        old.mustered -= new.mustered;
        old.number = old.number.max(1);
        for unit in [old, &mut new] {
            unit.cap_disabled();
            unit.form_square(space);
        }
        let State { units, modifiers, area_uses, .. } = &mut self.state;
        units.push(new);
        modifiers
            .iter_mut()
            .filter(|modifier| modifier.units.contains(&id))
            .for_each(|modifier| modifier.units.push(new_id));
        let inherited: Vec<_> =
            area_uses.iter().filter(|used| used.unit == id).map(|&used| AreaUse { unit: new_id, ..used }).collect();
        area_uses.extend(inherited);
        new_id
    }

    /// The unit with the most on their feet takes in the rest.
    pub(crate) fn merge(&mut self, units: Vec<UnitId>) -> Result<()> {
        let mut others = self.known_units(units)?;
        if let Some(&routed) =
            others.iter().find(|&&id| self.state.units[id].morale == Morale::Routed && self.state.units[id].on_field())
        {
            return Err(Refusal::Routed { unit: self.unit_name(routed) });
        }
        let largest = (0..others.len()).rev().max_by_key(|&index| self.state.units[others[index]].ranks.count());
        let id = others.remove(largest.unwrap_or(0));
        let mut merged = self.state.units[id];
        for other in others.iter().map(|&other| &self.state.units[other]) {
            if (other.army, other.profile) != (merged.army, merged.profile) {
                return Err(Refusal::CannotMerge);
            }
            let (mine, theirs) = (u64::from(merged.ranks.count()), u64::from(other.ranks.count()));
            let shots = mine * u64::from(merged.shots_spent) + theirs * u64::from(other.shots_spent);
            merged.shots_spent = (shots / (mine + theirs).max(1)) as u32;
            merged.ranks.merge(other.ranks);
            merged.mustered += other.mustered;
            merged.disabled += other.disabled;
            merged.disabled_rounds = merged.disabled_rounds.max(other.disabled_rounds);
            merged.downed += other.downed;
            merged.detached += other.detached;
            merged.dead += other.dead;
            merged.dead_by_area += other.dead_by_area;
            merged.fled += other.fled;
            merged.lost += other.lost;
            merged.reported_lost += other.reported_lost;
            if merged.leader.is_none() {
                (merged.leader, merged.leadership) = (other.leader, other.leadership);
            }
        }
        if others.is_empty() {
            return Err(Refusal::CannotMerge);
        }
        merged.loss_checks = morale::quarters_lost(&merged);
        self.state.units[id] = merged;
        let State { units, soldiers, heroes, .. } = &mut self.state;
        let targets = units.iter_mut().flat_map(|unit| [&mut unit.target, &mut unit.ordered_target]).flatten();
        let homes = soldiers
            .iter_mut()
            .map(|soldier| &mut soldier.unit)
            .chain(heroes.iter_mut().flat_map(|hero| &mut hero.unit));
        targets.chain(homes).filter(|unit| others.binary_search(unit).is_ok()).for_each(|unit| *unit = id);
        self.strike_off(&others);
        self.make_room_for(id);
        Ok(())
    }

    pub(crate) fn reinforce(&mut self, id: UnitId, soldiers: u32) -> Result<()> {
        self.known_unit(id)?;
        check_range("soldiers", soldiers.min(1).into(), 1..=1_000_000)?;
        self.muster_roll().admit(soldiers, 0)?;
        let unit = &mut self.state.units[id];
        unit.mustered += soldiers;
        unit.ranks.add(soldiers, 0);
        unit.loss_checks = unit.loss_checks.min(morale::quarters_lost(unit));
        self.make_room_for(id);
        Ok(())
    }

    fn make_room_for(&mut self, id: UnitId) {
        let space = self.troop(id).space;
        self.state.units[id].form_square(space);
        self.deploy_newcomers(&[]);
        self.survey();
        self.settle(id);
    }

    pub(crate) fn heal(&mut self, Heal { targets, amount }: Heal) -> Result<()> {
        let each = amount.roll(&mut self.rng).clamp(0, 1_000_000) as u32;
        for (id, soldiers) in self.covered_soldiers(&targets)? {
            let unit = &mut self.state.units[id];
            let hit_points = unit.ranks.heal(&self.troops[unit.profile].vitality, soldiers, each);
            self.announce(Event::Healed { unit: id, hit_points });
        }
        Ok(())
    }
}
