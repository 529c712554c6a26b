//! Steady, shaken, routed; and rallying.

use super::outcome::SideStrength;
use super::*;
use crate::format::input::check_range;

const RALLY_DC: i32 = 20;
pub(super) const BREAKING_DC: i32 = 20;
const RECOVER_DC: i32 = 15;
/// A routed unit rallies by itself only this far from any enemy.
const SAFE_DISTANCE: i32 = 60;
const NEIGHBOUR_DISTANCE: i32 = 30;
/// Rounds of flight after which a unit has left the field.
const FLIGHT_ROUNDS: u32 = 3;

#[inline(always)]
fn has_lost_quarters(unit: &Unit, quarters: u32) -> bool {
    4 * (unit.dead + unit.fled) > quarters * unit.mustered
}

/// How many of a quarter, a half and three quarters its losses have passed.
#[inline(always)]
pub(crate) fn quarters_lost(unit: &Unit) -> u32 {
    u32::from(has_lost_quarters(unit, 1))
        + u32::from(has_lost_quarters(unit, 2))
        + u32::from(has_lost_quarters(unit, 3))
}

#[inline(always)]
fn had_heavy_round(unit: &Unit) -> bool {
    5 * unit.lost >= unit.ranks.count() + unit.detached + unit.lost
}

#[inline(always)]
fn has_cause_to_check(unit: &Unit) -> bool {
    unit.alarm.is_some()
        || unit.morale == Morale::Shaken
        || unit.lost > 0 && (had_heavy_round(unit) || has_lost_quarters(unit, unit.loss_checks + 1))
}

fn loss_dc(quarters: u32) -> i32 {
    5 + 5 * quarters.max(1) as i32
}

impl Battle {
    /// The side that has suffered most checks first, and one that sees its last enemy run does not check at all.
    #[inline(never)]
    pub(crate) fn end_of_round_morale(&mut self) {
        if !self.state.options.morale {
            let routed = self.units_where(|unit| unit.morale == Morale::Routed);
            return routed.into_iter().for_each(|id| self.rally_or_leave(id, false));
        }
        let strengths = self.side_strengths(|_| true);
        let mut sides: Vec<usize> = (0..strengths.len()).filter(|&side| strengths[side].mustered > 0).collect();
        self.rng.shuffle(&mut sides);
        crate::sort_by_number(&mut sides, |&side| {
            1_000_000 * i64::from(strengths[side].fighting) / i64::from(strengths[side].mustered)
        });
        for &side in &sides {
            let SideStrength { fighting, mustered } = strengths[side];
            let opposed = sides.len() == 1 || self.is_opposed(side);
            // So an army breaks before its last man dies. One unit alone has its own losses to check against.
            let breaking = 3 * fighting <= mustered;
            for kind in (0..self.state.kinds.len()).map(KindId::from_index) {
                if self.sides[self.state.kinds[kind].army] == side {
                    self.test_nerve(kind, if breaking { mustered } else { 0 }, opposed);
                }
            }
            if breaking && fighting > 0 {
                self.collapse(side);
            }
        }
    }

    /// Units that mustered fewer than `breaks_below` are part of an army that is breaking.
    #[inline(never)]
    fn test_nerve(&mut self, kind: KindId, breaks_below: u32, opposed: bool) {
        for id in self.members[kind].clone() {
            let unit = &mut self.state.units[id];
            let breaking = unit.mustered < breaks_below;
            if breaking {
                unit.alarm = Some(MoraleCause::ArmyBreaking);
            }
            if unit.morale == Morale::Routed {
                self.rally_or_leave(id, !breaking);
            } else if opposed && unit.on_field() && has_cause_to_check(unit) {
                self.check_losses(id);
            }
        }
    }

    #[inline(always)]
    fn check_losses(&mut self, id: UnitId) {
        let bonus = self.morale_bonus(id);
        let unit = &mut self.state.units[id];
        let quarters = quarters_lost(unit);
        // Those who will get up again are not missed.
        let heavy = had_heavy_round(unit) && (unit.scorched > 0 || !self.troops[unit.profile].regenerates);
        let alarm = unit.alarm.take().or(heavy.then_some(MoraleCause::HeavyRound));
        let (before, checked, quiet) = (unit.morale, unit.loss_checks, unit.lost == 0);
        unit.loss_checks = checked.max(quarters);
        let breaking = alarm == Some(MoraleCause::ArmyBreaking);
        let mut morale = before;
        if let Some(bonus) = bonus {
            for passed in checked..quarters {
                morale = self.roll_check(id, morale, bonus, loss_dc(passed + 1), MoraleCause::Losses);
            }
            if let Some(cause) = alarm {
                morale =
                    self.roll_check(id, morale, bonus, if breaking { BREAKING_DC } else { loss_dc(quarters) }, cause);
            }
        }
        if morale != before {
            // In an army that is breaking, the neighbours have a worse alarm already.
            self.change_morale(id, morale, !breaking);
        }
        if alarm.is_none() && quiet && !self.is_engaged(id) {
            self.try_rally(id, 0);
        }
    }

    fn rally_or_leave(&mut self, id: UnitId, may_rally: bool) {
        let unit = &self.state.units[id];
        if !unit.on_field() || unit.leaving == 0 {
            return;
        }
        if may_rally && self.enemies_near(id, SAFE_DISTANCE).is_empty() {
            self.try_rally(id, 0);
        }
        if self.state.units[id].leaving >= FLIGHT_ROUNDS {
            self.leave_field(id);
        }
    }

    pub(crate) fn leave_field(&mut self, id: UnitId) {
        self.send_back(|soldier| soldier.unit == id);
        let unit = &mut self.state.units[id];
        let soldiers = unit.ranks.count();
        unit.fled += soldiers;
        unit.ranks = Default::default();
        unit.disabled = 0;
        self.update_presence(id, true);
        self.note(Event::LeftField { unit: id, soldiers });
    }

    /// In hundredths, unless the unit never checks.
    #[inline(always)]
    fn morale_bonus(&self, id: UnitId) -> Option<i32> {
        let (unit, bonus) = (&self.state.units[id], &self.bonuses[id]);
        let leadership = if bonus.leadership > 0 { unit.leadership.max(bonus.leadership) } else { unit.leadership };
        let troop = &self.troops[unit.profile];
        Some(100 * (troop.will? + leadership + bonus.morale) + self.state.kinds[unit.kind].quality(troop))
    }

    /// Gives the morale that a check leaves a unit with.
    #[inline(always)]
    fn roll_check(&mut self, id: UnitId, before: Morale, bonus: i32, dc: i32, cause: MoraleCause) -> Morale {
        let worse = match before {
            Morale::Steady => Morale::Shaken,
            Morale::Shaken => Morale::Routed,
            Morale::Routed => return before,
        };
        let total = 100 * self.rng.d20() + bonus;
        let after = if total >= 100 * dc { before } else { worse };
        if self.recording {
            self.note_check(id, cause, total, dc, before, after);
        }
        after
    }

    pub(super) fn check_morale(&mut self, id: UnitId, dc: i32, cause: MoraleCause) {
        if let Some(bonus) = self.morale_bonus(id) {
            let after = self.roll_check(id, self.state.units[id].morale, bonus, dc, cause);
            self.set_morale(id, after);
        }
    }

    fn try_rally(&mut self, id: UnitId, bonus: i32) {
        let before = self.state.units[id].morale;
        let (dc, better) = match before {
            Morale::Steady => return,
            Morale::Shaken => (RECOVER_DC, Morale::Steady),
            Morale::Routed => (RALLY_DC, Morale::Shaken),
        };
        let total = self.morale_bonus(id).map_or(100 * dc, |own| 100 * self.rng.d20() + own) + 100 * bonus;
        let after = if total >= 100 * dc { better } else { before };
        self.note_check(id, MoraleCause::Rally, total, dc, before, after);
        self.set_morale(id, after);
    }

    #[inline(never)]
    fn note_check(&mut self, unit: UnitId, cause: MoraleCause, total: i32, dc: i32, before: Morale, after: Morale) {
        self.note(Event::MoraleChecked { unit, cause, total: f64::from(total) / 100.0, dc, before, after });
    }

    pub(crate) fn set_morale(&mut self, id: UnitId, morale: Morale) {
        if self.state.units[id].morale != morale {
            self.change_morale(id, morale, true);
        }
    }

    #[inline(always)]
    fn change_morale(&mut self, id: UnitId, morale: Morale, alarms: bool) {
        let unit = &mut self.state.units[id];
        (unit.morale, unit.leaving, unit.alarm) = (morale, 0, None);
        if morale == Morale::Routed {
            unit.direct = false;
            self.send_back(|soldier| soldier.unit == id);
            self.strand_heroes(id);
            if alarms {
                self.alarm_neighbours(id);
            }
        }
    }

    #[inline(never)]
    fn alarm_neighbours(&mut self, id: UnitId) {
        let (around, side) = (self.state.units[id].square().grown(NEIGHBOUR_DISTANCE), self.side(id));
        self.field.for_touching(
            around.bounds(),
            |other| other == side,
            |_, neighbour| {
                if neighbour.id != id {
                    self.state.units[neighbour.id].alarm.get_or_insert(MoraleCause::NeighbourRouted);
                }
            },
        );
    }

    pub(crate) fn spread_fear(&mut self) {
        for kind in (0..self.state.kinds.len()).map(KindId::from_index) {
            let Some(fear) = self.state.profiles[self.state.kinds[kind].profile].profile.fear else { continue };
            let sources = self.members[kind]
                .iter()
                .filter(|&&id| self.state.units[id].on_field() && !self.state.units[id].hidden);
            let near =
                |&id: &UnitId| self.enemies_near(id, fear.range as i32).into_iter().chain(self.direct_target(id));
            let mut facing: Vec<UnitId> =
                sources.flat_map(near).filter(|&id| self.state.units[id].faced_fear < fear.dc).collect();
            UnitId::put_in_order(&mut facing);
            for id in facing {
                self.state.units[id].faced_fear = fear.dc;
                if self.state.options.morale {
                    self.check_morale(id, fear.dc, MoraleCause::Fear);
                }
            }
        }
    }

    pub(crate) fn rally(&mut self, units: Vec<UnitId>, bonus: i32, sure: bool) -> Result<()> {
        check_range("bonus", bonus.into(), -100..=100)?;
        for id in self.known_units(units)? {
            match (sure, self.state.units[id].morale) {
                (false, _) => self.try_rally(id, bonus),
                (true, Morale::Routed) => self.set_morale(id, Morale::Shaken),
                (true, _) => self.set_morale(id, Morale::Steady),
            }
        }
        Ok(())
    }

    pub(crate) fn force_morale_check(&mut self, units: Vec<UnitId>, dc: i32) -> Result<()> {
        check_range("dc", dc.into(), 0..=1000)?;
        for id in self.known_units(units)? {
            if self.state.units[id].fighting() > 0 {
                self.check_morale(id, dc, MoraleCause::Ordered);
            }
        }
        Ok(())
    }
}
