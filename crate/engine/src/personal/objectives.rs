//! What the PCs do changes the war.

use crate::battle::muster::checked_name;
use crate::battle::{Battle, Event, Goal, Objective, ObjectiveState, Reward, UnitId, not_found};
use crate::error::{Result, check_limit};
use crate::format::input::check_range;

const MOST_OBJECTIVES: u32 = 100;

impl Battle {
    pub(crate) fn add_objective(&mut self, mut objective: Objective) -> Result<()> {
        check_limit("objectives", self.state.objectives.len() as u64 + 1, MOST_OBJECTIVES)?;
        objective.name = checked_name("name", &objective.name)?.into();
        match &objective.goal {
            Goal::Fell { hero } => self.hero_index(hero).map(drop)?,
            Goal::Break { unit } | Goal::Hold { unit: Some(unit), .. } => self.known_unit(*unit).map(drop)?,
            _ => {}
        }
        match &mut objective.reward {
            Reward::MoraleCheck { units, dc } => {
                check_range("dc", (*dc).into(), 0..=1000)?;
                *units = self.known_units(units.clone())?;
            }
            Reward::Advantage { units, advantage } => {
                (*units, *advantage) = (self.known_units(units.clone())?, advantage.clone().checked()?)
            }
            Reward::Victory { army } => self.known_army(*army)?,
        }
        let id = self.next_serial();
        self.state.objectives.push(ObjectiveState { id, objective, since: self.state.round, met: false });
        Ok(())
    }

    fn is_met(&self, ObjectiveState { objective, since, .. }: &ObjectiveState) -> bool {
        let heroes = &self.state.heroes;
        let fights = |unit: UnitId| self.known_unit(unit).map(|unit| unit.fighting() > 0).ok();
        match &objective.goal {
            Goal::Deed {} => false,
            Goal::Fell { hero } => self.hero_index(hero).is_ok_and(|index| heroes[index].down),
            Goal::Break { unit } => fights(*unit) == Some(false),
            Goal::Hold { unit, rounds } => {
                let players_stand = || heroes.iter().any(|hero| hero.sheet.player && !hero.down);
                self.state.round >= since.saturating_add(*rounds)
                    && unit.map_or_else(players_stand, |unit| fights(unit) == Some(true))
            }
            Goal::Kills { count } => {
                heroes.iter().filter(|hero| hero.sheet.player).map(|hero| u64::from(hero.kills)).sum::<u64>()
                    >= u64::from(*count)
            }
        }
    }

    /// One reward can meet another objective.
    pub(crate) fn check_objectives(&mut self) -> Result<()> {
        while let Some(id) =
            self.state.objectives.iter().find(|each| !each.met && self.is_met(each)).map(|each| each.id)
        {
            self.meet_objective(id)?;
        }
        Ok(())
    }

    pub(crate) fn meet_objective(&mut self, id: u32) -> Result<()> {
        let state = self
            .state
            .objectives
            .iter_mut()
            .find(|each| each.id == id && !each.met)
            .ok_or_else(|| not_found("objective", id))?;
        state.met = true;
        let Objective { name, reward, .. } = state.objective.clone();
        if self.resolving {
            self.announce(Event::ObjectiveMet { name: name.clone() });
        }
        self.note(Event::ObjectiveMet { name });
        // Units and armies may have been dismissed since it was set.
        let remaining = |units: Vec<UnitId>| {
            Some(units.into_iter().filter(|&unit| self.known_unit(unit).is_ok()).collect::<Vec<_>>())
                .filter(|units| !units.is_empty())
        };
        match reward {
            Reward::MoraleCheck { units, dc } => {
                remaining(units).map_or(Ok(()), |units| self.force_morale_check(units, dc))
            }
            Reward::Advantage { units, advantage } => {
                remaining(units).map_or(Ok(()), |units| self.add_modifier(units, advantage))?;
                self.total_bonuses();
                Ok(())
            }
            Reward::Victory { army } if self.known_army(army).is_ok() => self.end(Some(army)),
            Reward::Victory { .. } => Ok(()),
        }
    }
}
