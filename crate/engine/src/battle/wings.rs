//! Named groups of units, and reserves.

use super::muster::checked_name;
use super::state::Wing;
use super::*;
use crate::error::check_limit;

const MOST_WINGS: u32 = 1000;
pub(crate) const MOST_COMMANDERS: u32 = 100;

impl Battle {
    fn known_wing(&self, id: WingId) -> Result<&Wing> {
        self.state.wings.get(id.index()).filter(|wing| !wing.removed).ok_or_else(|| not_found("wing", id))
    }

    pub(crate) fn wing_of_army(&self, wing: WingId, army: ArmyId) -> Result<()> {
        if self.known_wing(wing)?.army == army { Ok(()) } else { Err(Refusal::MixedArmies) }
    }

    pub(crate) fn wing_ids(&self) -> impl Iterator<Item = WingId> {
        (0..self.state.wings.len()).map(WingId::from_index).filter(|&wing| !self.state.wings[wing].removed)
    }

    pub(crate) fn add_wing(&mut self, army: ArmyId, name: &str) -> Result<WingId> {
        check_limit("wings", self.wing_ids().count() as u64 + 1, MOST_WINGS)?;
        let name = checked_name("name", name)?.into();
        self.state.wings.push(Wing { army, name, reserve: false, commanders: Vec::new(), removed: false });
        Ok(WingId::from_index(self.state.wings.len() - 1))
    }

    pub(crate) fn form_wing(&mut self, name: &str, units: Vec<UnitId>, reserve: bool, hidden: bool) -> Result<()> {
        let units = self.known_units(units)?;
        let wing = self.add_wing(self.state.units[units[0]].army, name)?;
        self.state.wings[wing].reserve = reserve;
        units.iter().for_each(|&id| self.state.units[id].hidden |= hidden);
        self.announce(Event::WingFormed { wing });
        self.join_wing(units, Some(wing))
    }

    pub(crate) fn join_wing(&mut self, units: Vec<UnitId>, wing: Option<WingId>) -> Result<()> {
        for id in self.known_units(units)? {
            if let Some(wing) = wing {
                self.wing_of_army(wing, self.state.units[id].army)?;
            }
            self.state.units[id].wing = wing;
        }
        self.deploy_newcomers(&[]);
        Ok(())
    }

    pub(crate) fn edit_wing(&mut self, EditWing { wing, name, reserve, hidden, commanders }: EditWing) -> Result<()> {
        let was_reserve = self.known_wing(wing)?.reserve;
        if let Some(name) = name {
            self.state.wings[wing].name = checked_name("name", &name)?.into();
        }
        if let Some(commanders) = commanders {
            check_limit("commanders", commanders.len() as u64, MOST_COMMANDERS)?;
            self.state.wings[wing].commanders = commanders;
        }
        match reserve {
            Some(false) if was_reserve => self.commit(wing),
            Some(true) => self.state.wings[wing].reserve = true,
            _ => {}
        }
        if let Some(hidden) = hidden {
            self.hide_wing(wing, hidden);
        }
        self.deploy_newcomers(&[]);
        Ok(())
    }

    pub(crate) fn disband_wing(&mut self, wing: WingId) -> Result<()> {
        self.known_wing(wing)?;
        self.state.wings[wing].removed = true;
        self.state.units.iter_mut().filter(|unit| unit.wing == Some(wing)).for_each(|unit| unit.wing = None);
        Ok(())
    }

    fn hide_wing(&mut self, wing: WingId, hidden: bool) {
        self.state.units.iter_mut().filter(|unit| unit.wing == Some(wing)).for_each(|unit| unit.hidden = hidden);
    }

    fn commit(&mut self, wing: WingId) {
        self.state.wings[wing].reserve = false;
        self.hide_wing(wing, false);
        if self.has_begun() && self.state.units.iter().any(|unit| unit.wing == Some(wing) && unit.fighting() > 0) {
            self.note(Event::ReserveCommitted { wing });
        }
    }

    #[inline(always)]
    pub(crate) fn in_reserve(&self, unit: &Unit) -> bool {
        unit.wing.is_some_and(|wing| self.state.wings[wing].reserve)
    }

    /// A side's reserves go in unasked once no more than `share` of the rest of it still fights.
    pub(crate) fn commit_reserves(&mut self, share: f64) {
        if !self.state.wings.iter().any(|wing| wing.reserve && !wing.removed) {
            return;
        }
        let lines = self.side_strengths(|unit| !self.in_reserve(unit));
        for wing in self.wing_ids().collect::<Vec<_>>() {
            let outcome::SideStrength { fighting, mustered } = lines[self.sides[self.state.wings[wing].army]];
            if self.state.wings[wing].reserve && f64::from(fighting) <= share * f64::from(mustered) {
                self.commit(wing);
            }
        }
    }
}
