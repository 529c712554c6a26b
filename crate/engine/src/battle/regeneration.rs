//! Soldiers who heal each round, and get up again unless they are burned.

use super::*;

impl Battle {
    pub(super) fn regenerate(&mut self, id: UnitId) {
        if self.state.units[id].on_field() {
            self.mend(id);
        }
    }

    /// The downed heal as one, and a soldier gets up each time that they have regained a soldier's hit points.
    fn mend(&mut self, id: UnitId) {
        let unit = &mut self.state.units[id];
        let (profile, vitality) = (&self.state.profiles[unit.profile].profile, &self.troops[unit.profile].vitality);
        let regeneration = profile
            .regeneration
            .as_ref()
            .filter(|_| unit.scorched < unit.ranks.count().div_ceil(2).max(1))
            .map_or(0, |regeneration| regeneration.amount);
        unit.ranks.heal(vitality, unit.ranks.count(), regeneration + profile.fast_healing);
        unit.burn_downed(unit.scorched);
        let regained = f64::from(unit.mending) + f64::from(unit.downed) * f64::from(regeneration);
        let soldiers = unit.downed.min((regained / vitality.mean) as u32);
        unit.downed -= soldiers;
        unit.mending = if unit.downed == 0 { 0 } else { (regained - f64::from(soldiers) * vitality.mean) as u32 };
        if soldiers > 0 {
            unit.ranks.add(soldiers, 0);
            self.note(Event::Regenerated { unit: id, soldiers });
        }
    }

    /// Units with nobody on his feet, which come back onto the field if anybody gets up.
    pub(super) fn regenerate_fallen_units(&mut self) {
        if !self.troops.iter().any(|troop| troop.regenerates) {
            return;
        }
        let mut risen = false;
        for id in self.units_where(Unit::lies_fallen) {
            self.mend(id);
            self.update_presence(id, false);
            self.settle(id);
            risen |= self.state.units[id].on_field();
        }
        if risen {
            self.survey();
        }
    }
}
