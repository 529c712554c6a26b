//! Orders, and the GM's word on a unit.

use super::muster::checked_name;
use super::troop::hundredths;
use super::*;
use crate::field::geometry::checked_point;
use crate::format::input::check_range;

impl Battle {
    pub(crate) fn give_order(&mut self, given: GiveOrder) -> Result<()> {
        let units = self.known_units(given.units)?;
        if let Some(target) = given.target {
            self.standing_unit(target)?;
        } else if given.direct {
            return Err(Refusal::bad("target", "a direct attack needs a target"));
        }
        let hero_target = match &given.hero {
            Some(key) => Some(self.hero_index(key).map(|_| self.store_name(key))?),
            None => None,
        };
        let middle = self.middle_of(&units);
        let destination = given.destination.map(|to| checked_point("destination", to)).transpose()?;
        for id in units {
            if let Some(target) = given.target.filter(|&target| self.side(target) == self.side(id)) {
                return Err(Refusal::SameSide { unit: self.unit_name(id), target: self.unit_name(target) });
            }
            let unit = &mut self.state.units[id];
            unit.order = given.order;
            unit.ordered_target = given.target;
            unit.target = given.target.or(unit.target);
            unit.hero_target = hero_target;
            (unit.direct, unit.answering) = (given.direct, false);
            unit.destination = destination.map(|to| (to + (unit.at() - middle)).on_field());
            unit.fire = given.fire.unwrap_or(unit.fire);
            (unit.banked, unit.nearest, unit.patience) = (0, 0, 0);
            if unit.morale != Morale::Routed {
                unit.leaving = 0;
            }
        }
        Ok(())
    }

    pub(crate) fn edit_units(&mut self, changes: EditUnits) -> Result<()> {
        let units = self.known_units(changes.units)?;
        let label =
            changes.name.map(|name| checked_name("name", &name).map(|name| self.store_name(name))).transpose()?;
        let leader = changes.leader.map(|leader| self.appoint(&leader)).transpose()?;
        if let Some(quality) = changes.quality.filter(|quality| !(0.0..=10.0).contains(quality)) {
            return Err(Refusal::bad("quality", format!("{quality} is not from 0 to 10")));
        }
        check_range("width", changes.width.unwrap_or(0).into(), 0..=100_000)?;
        for (index, &id) in units.iter().enumerate() {
            if let Some(quality) = changes.quality {
                let Unit { army, profile, kind, .. } = self.state.units[id];
                let new_kind = self.kind_for(army, profile, Some(hundredths(quality)));
                self.state.kinds[new_kind].acted |= self.state.kinds[kind].acted;
                self.state.units[id].kind = new_kind;
            }
            if let Some(morale) = changes.morale {
                self.set_morale(id, morale);
            }
            let unit = &mut self.state.units[id];
            if label.is_some() {
                (unit.label, unit.number) = (label, if units.len() == 1 { 0 } else { index as u32 + 1 });
            }
            (unit.leader, unit.leadership) = leader.unwrap_or((unit.leader, unit.leadership));
            unit.hidden = changes.hidden.unwrap_or(unit.hidden);
            unit.cover = changes.cover.unwrap_or(unit.cover);
            unit.width = changes.width.unwrap_or(unit.width);
            unit.character = changes.character.unwrap_or(unit.character);
            unit.toward_heroes = changes.toward_heroes.unwrap_or(unit.toward_heroes);
            unit.fire_at_heroes = changes.fire_at_heroes.unwrap_or(unit.fire_at_heroes);
        }
        Ok(())
    }

    fn appoint(&mut self, Leader { name, bonus }: &Leader) -> Result<(Option<NameId>, i32)> {
        if name.trim().is_empty() {
            return Ok((None, 0));
        }
        check_range("leader.bonus", (*bonus).into(), -100..=100)?;
        Ok((Some(self.store_name(checked_name("leader.name", name)?)), *bonus))
    }

    pub(crate) fn overrule(&mut self, numbers: Overrule) -> Result<()> {
        let id = numbers.unit;
        let unit = *self.known_unit(id)?;
        if numbers.in_ranks.or(numbers.dead).or(numbers.fled).is_some() {
            let most = unit.mustered - unit.detached;
            let fled = numbers.fled.unwrap_or(unit.fled);
            let rest = |taken: u32| most.checked_sub(fled)?.checked_sub(taken);
            let counts = match (numbers.in_ranks, numbers.dead) {
                (Some(in_ranks), None) => rest(in_ranks).map(|dead| (in_ranks, dead)),
                (Some(in_ranks), Some(dead)) => rest(dead).filter(|&left| left == in_ranks).map(|_| (in_ranks, dead)),
                (None, dead) => rest(dead.unwrap_or(unit.dead)).map(|in_ranks| (in_ranks, dead.unwrap_or(unit.dead))),
            };
            let (in_ranks, dead) = counts.ok_or_else(|| Refusal::TooManySoldiers { unit: self.unit_name(id), most })?;
            self.set_headcount(id, in_ranks, dead, fled);
        }
        if let Some(initiative) = numbers.initiative {
            check_range("initiative", initiative as i64, -1000..=1000)?;
            self.state.kinds[unit.kind].initiative = hundredths(initiative);
        }
        if let Some(shots) = numbers.ammunition {
            let full = self.troop(id).bow.and_then(|bow| bow.ammunition);
            let full =
                full.ok_or_else(|| Refusal::bad("ammunition", "this unit's profile does not count ammunition"))?;
            check_range("ammunition", shots.into(), 0..=i64::from(full / 100))?;
            self.state.units[id].shots_spent = full - 100 * shots;
        }
        if let Some(soldiers) = numbers.out_of_action {
            let unit = &mut self.state.units[id];
            check_range("outOfAction", soldiers.into(), 0..=unit.ranks.count().into())?;
            (unit.disabled, unit.disabled_rounds) = (soldiers, unit.disabled_rounds.max(100));
        }
        Ok(())
    }

    fn set_headcount(&mut self, id: UnitId, in_ranks: u32, dead: u32, fled: u32) {
        let unit = &mut self.state.units[id];
        let was_on_field = unit.on_field();
        unit.downed = unit.downed.min(in_ranks.saturating_sub(unit.ranks.count()));
        let (standing, wanted) = (unit.ranks.count(), in_ranks - unit.downed);
        if wanted > standing {
            unit.ranks.add(wanted - standing, 0);
        } else {
            unit.ranks.split_off(standing - wanted);
        }
        (unit.dead, unit.fled, unit.dead_by_area) = (dead, fled, unit.dead_by_area.min(dead));
        unit.loss_checks = unit.loss_checks.min(morale::quarters_lost(unit));
        unit.cap_disabled();
        self.update_presence(id, was_on_field);
    }
}
