//! Free attacks: on those who leave contact, shoot in it, or close with longer or set weapons.

use super::contact::Nearby;
use super::geometry::CONTACT;
use crate::battle::{Battle, Fire, Means, Morale, Opportunity, Order, UnitId};
use crate::matchup::Action;
use crate::ruleset::Rules;

impl Opportunity {
    /// Whether one who closes with a unit gives it a free attack.
    pub(crate) fn on_closing(self, rules: Rules, longer_reach: bool, skirmishing: bool) -> bool {
        longer_reach && rules.set().reach_strikes_first || skirmishing && self == Opportunity::Article
    }
}

impl Battle {
    /// The enemies who could strike a unit where it stands.
    #[inline(always)]
    pub(super) fn foes(&self, id: UnitId) -> Nearby {
        let (mut foes, unit) = (Nearby::new(), &self.state.units[id]);
        self.for_enemies_near(
            id,
            CONTACT,
            #[inline(always)]
            |enemy| {
                if self.state.units[enemy].can_get_at(unit, &self.map, || self.troop(enemy).flies) {
                    foes.push(enemy);
                }
            },
        );
        foes
    }

    /// A unit has one a round.
    #[inline(never)]
    fn free_attack(&mut self, attacker: UnitId, defender: UnitId, action: Action) {
        let unit = &mut self.state.units[attacker];
        if !unit.reacted && unit.on_field() && unit.morale != Morale::Routed && self.troops[unit.profile].melee {
            unit.reacted = true;
            self.strike_unit(attacker, defender, Means::Free, action);
        }
    }

    /// Of those who were in contact before the unit moved, each one left behind strikes.
    pub(super) fn provoke_by_leaving(&mut self, id: UnitId, foes: &[UnitId]) {
        for &foe in foes {
            if !self.in_contact(foe, id) {
                self.free_attack(foe, id, Action::Single);
            }
        }
    }

    pub(super) fn provoke_by_shooting(&mut self, id: UnitId, foe: UnitId, loading: bool) {
        let reloads = loading
            || self.state.units[id].fire == Fire::Staggered && self.troop(id).bow.is_some_and(|bow| bow.reload > 0);
        if (reloads || self.state.rules.set().shooting_provokes)
            && (self.state.units[id].direct || self.in_contact(foe, id))
        {
            self.free_attack(foe, id, Action::Single);
        }
    }

    pub(super) fn take_off(&mut self, id: UnitId, foe: UnitId) {
        if self.in_contact(foe, id) {
            self.free_attack(foe, id, Action::Single);
        }
        self.state.units[id].aloft = true;
    }

    /// A unit that is not already busy meets one that closes with it.
    pub(super) fn receive(&mut self, id: UnitId, attacker: UnitId, charged: bool) {
        let (unit, troop) = (&self.state.units[id], self.troop(id));
        if unit.target != Some(attacker) && self.is_engaged(id) {
            return;
        }
        let set = charged && troop.braces && matches!(unit.order, Order::Auto | Order::Hold);
        let longer_reach = troop.reach > self.troop(attacker).reach;
        if set
            || self.state.options.opportunity.on_closing(self.state.rules, longer_reach, unit.order == Order::Skirmish)
        {
            self.free_attack(id, attacker, if set { Action::Braced } else { Action::Single });
        }
        if self.state.units[attacker].on_field() {
            self.meet_attack(id, attacker);
        }
    }
}
