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
}
