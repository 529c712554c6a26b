//! What happens to a unit at the end of each round.

use super::log::Record;
use super::*;
use crate::matchup::Blast;

impl Battle {
    pub(crate) fn terrain_damage(&mut self) {
        if self.state.terrain.iter().all(|area| area.terrain.damage.is_none()) {
            return;
        }
        for area in self.state.terrain.clone().iter() {
            let Some(damage) = &area.terrain.damage else { continue };
            let mut blasts = rustc_hash::FxHashMap::default();
            for (id, soldiers) in self.soldiers_within(std::slice::from_ref(&area.terrain.points)) {
                let unit = &mut self.state.units[id];
                if unit.aloft {
                    continue;
                }
                let profile = &self.state.profiles[unit.profile].profile;
                let blast = blasts
                    .entry(unit.profile)
                    .or_insert_with(|| Blast::area(self.state.rules, damage, &[], None, profile));
                let vitality = &self.troops[unit.profile].vitality;
                let harm =
                    unit.ranks.suffer_area(blast, vitality, soldiers, self.state.options.method(), &mut self.rng);
                let record = Record { defender: id, means: Means::Terrain, soldiers, ..Default::default() };
                self.book(record, harm, blast.stops_regeneration);
            }
        }
    }

    /// The downed heal as one, and a soldier gets up each time that they have regained a soldier's hit points.
    pub(super) fn regenerate(&mut self, id: UnitId) {
        let unit = &mut self.state.units[id];
        if !unit.on_field() {
            return;
        }
        let (profile, vitality) = (&self.state.profiles[unit.profile].profile, &self.troops[unit.profile].vitality);
        let regeneration = profile
            .regeneration
            .as_ref()
            .filter(|_| unit.scorched < unit.ranks.count().div_ceil(2))
            .map_or(0, |regeneration| regeneration.amount);
        unit.ranks.heal(vitality, unit.ranks.count(), regeneration + profile.fast_healing);
        let burnt = unit.downed.min(unit.scorched);
        (unit.downed, unit.dead) = (unit.downed - burnt, unit.dead + burnt);
        let regained = f64::from(unit.mending) + f64::from(unit.downed) * f64::from(regeneration);
        let soldiers = unit.downed.min((regained / vitality.mean) as u32);
        unit.downed -= soldiers;
        unit.mending = if unit.downed == 0 { 0 } else { (regained - f64::from(soldiers) * vitality.mean) as u32 };
        if soldiers > 0 {
            unit.ranks.add(soldiers, 0);
            self.note(Event::Regenerated { unit: id, soldiers });
        }
    }
}
