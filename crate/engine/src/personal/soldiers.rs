//! Keeping the books on detached soldiers: falling, being replaced, getting up again and rejoining.

use super::detach::Post;
use super::terms::*;
use crate::battle::{Battle, Event, Rejoin, Sighting, UnitId};
use crate::error::Result;

impl Battle {
    /// The living soldiers detached against a hero.
    pub(super) fn soldiers_around(&self, hero: &str) -> impl Iterator<Item = &Soldier> {
        self.state.soldiers.iter().filter(move |soldier| soldier.hero == hero && soldier.fell.is_none())
    }

    pub(crate) fn detached_against(&self, id: UnitId, hero: &str) -> u32 {
        self.soldiers_around(hero).filter(|soldier| soldier.unit == id).count() as u32
    }

    /// A soldier whom the battle does not know, such as one just sent back, is passed over.
    pub(crate) fn track(&mut self, sightings: Vec<Sighting>) -> Result<()> {
        let before = self.state.soldiers.clone();
        for Sighting { id, hp, place, defeated, deleted, by_stray } in sightings {
            let Some(index) = self.state.soldiers.iter().position(|soldier| soldier.id == id) else { continue };
            let soldier = &mut self.state.soldiers[index];
            soldier.hp = hp.map_or(soldier.hp, |hp| hp.max(0) as u32);
            soldier.place = place.unwrap_or(soldier.place.clone());
            // At 0 hit points one who regenerates is only down, until the table says that he is finished.
            let regenerates = self.troops[self.state.units[soldier.unit].profile].regenerates;
            match (soldier.fell.is_some(), defeated || soldier.hp == 0 && !regenerates) {
                (false, true) => self.soldier_falls(index, by_stray)?,
                (true, false) if !deleted => self.soldier_rises(index),
                _ => {}
            }
            if deleted {
                self.send_back(|soldier| soldier.id == id);
            }
        }
        if self.events.is_empty() && self.state.soldiers != before {
            self.announce(Event::Tracked {});
        }
        Ok(())
    }

    fn soldier_falls(&mut self, index: usize, by_stray: bool) -> Result<()> {
        let Soldier { id: soldier, unit: id, hero, scene, place, .. } = self.state.soldiers[index].clone();
        let unit = &mut self.state.units[id];
        (unit.detached, unit.dead, unit.lost) = (unit.detached - 1, unit.dead + 1, unit.lost + 1);
        self.credit(&hero, if by_stray { 0 } else { 1 });
        let post = Post { hero: hero.clone(), scene, place };
        let replacement = self
            .can_detach(id)
            .then(|| self.send_soldier(id, post, &self.hit_point_rule(id), &Default::default()))
            .transpose()?;
        let fallen = &mut self.state.soldiers[index];
        (fallen.fell, fallen.replaced_by, fallen.by_stray) =
            (Some(self.state.round + 1), replacement.clone(), by_stray);
        self.announce(Event::SoldierFell { unit: id, hero, soldier, replacement });
        if self.state.units[id].fighting() == 0 {
            self.note_last_fall(id);
        }
        Ok(())
    }

    /// The blow is taken back, and whoever stepped into his place goes back to the ranks.
    fn soldier_rises(&mut self, index: usize) {
        let Soldier { id: soldier, unit: id, hero, mut replaced_by, by_stray, .. } = self.state.soldiers[index].clone();
        let unit = &mut self.state.units[id];
        if unit.dead == 0 {
            // The GM has overruled the dead away, so he is in the ranks already.
            return self.send_back(|other| other.id == soldier);
        }
        (unit.detached, unit.dead, unit.lost) = (unit.detached + 1, unit.dead - 1, unit.lost.saturating_sub(1));
        unit.dead_by_area = unit.dead_by_area.min(unit.dead);
        self.credit(&hero, if by_stray { 0 } else { -1 });
        let soldiers = &mut self.state.soldiers;
        let risen = &mut soldiers[index];
        (risen.fell, risen.replaced_by, risen.by_stray) = (None, None, false);
        // Replacements come later in the list, so one pass follows the line of those who fell in turn.
        for later in &mut soldiers[index + 1..] {
            if replaced_by.as_ref() == Some(&later.id) && later.fell.is_some() {
                replaced_by = later.replaced_by.replace(soldier.clone());
            }
        }
        self.announce(Event::SoldierRevived { unit: id, soldier });
        self.send_back(|other| Some(&other.id) == replaced_by.as_ref() && other.fell.is_none());
    }

    pub(super) fn credit(&mut self, hero: &str, kills: i32) {
        if let Ok(index) = self.hero_index(hero) {
            self.state.heroes[index].kills = self.state.heroes[index].kills.saturating_add_signed(kills);
        }
    }

    pub(crate) fn rejoin(&mut self, Rejoin { hero, unit }: Rejoin) -> Result<()> {
        unit.map(|unit| self.known_unit(unit)).transpose()?;
        self.send_back(|soldier| {
            hero.as_ref().is_none_or(|hero| *hero == soldier.hero) && unit.is_none_or(|unit| unit == soldier.unit)
        });
        Ok(())
    }

    /// The living go back to the ranks with their wounds, and the fallen are cleared away.
    pub(crate) fn send_back(&mut self, goes: impl Fn(&Soldier) -> bool) {
        if self.state.soldiers.is_empty() {
            return;
        }
        let mut rejoined: std::collections::BTreeMap<UnitId, u32> = Default::default();
        let leaving: Vec<Soldier> = self.state.soldiers.extract_if(.., |soldier| goes(soldier)).collect();
        for soldier in leaving.iter().filter(|soldier| soldier.fell.is_none()) {
            let unit = &mut self.state.units[soldier.unit];
            let was_on_field = unit.on_field();
            if soldier.hp == 0 && self.troops[unit.profile].regenerates {
                unit.downed += 1;
            } else {
                // Only what he lost as a token counts, or each trip out and back would wound him anew.
                unit.ranks.add(1, soldier.wound.saturating_add(soldier.roll.hp).saturating_sub(soldier.hp));
            }
            unit.detached -= 1;
            self.update_presence(soldier.unit, was_on_field);
            *rejoined.entry(soldier.unit).or_default() += 1;
        }
        rejoined.into_iter().for_each(|(unit, soldiers)| self.announce(Event::Rejoined { unit, soldiers }));
    }

    pub(crate) fn clear_old_bodies(&mut self) {
        let round = self.state.round + 1;
        self.state.soldiers.retain(|soldier| soldier.fell.is_none_or(|fell| fell >= round));
    }
}
