//! What a unit does with its turn under each order.

use super::intent::{Deed, Intent, Plans};
use crate::battle::{Activity, Battle, KindId, Morale, Order, UnitId};
use crate::matchup::Action;

/// A step this short leaves a unit its full attack.
pub(super) const SHORT_STEP: i32 = 5;

#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub id: UnitId,
    pub order: Order,
    pub loading: bool,
}

impl Turn {
    pub(super) fn intend(self, target: UnitId, deed: Deed) -> Option<Intent> {
        Some(Intent { unit: self.id, target, deed })
    }
}

pub(super) fn after_moving(feet: i32) -> Action {
    if feet <= SHORT_STEP { Action::Standing } else { Action::Moving }
}

impl Activity {
    pub(crate) fn is_melee(self) -> bool {
        matches!(self, Activity::Fighting | Activity::Charging)
    }
}

impl Battle {
    /// Each unit of a kind moves, and settles on its attack.
    #[inline(never)]
    pub(crate) fn plan_turns(&mut self, kind: KindId, plans: &mut Plans) {
        let troop = &self.troops[self.state.kinds[kind].profile];
        let (on_foot, has_bow) = (troop.fights_on_foot, troop.bow.is_some());
        for id in self.members[kind].clone() {
            if on_foot && let Some(foe) = self.fight_on(id, has_bow) {
                plans.melees.push((id, foe));
            } else if let Some(intent) = self.plan_turn(id) {
                plans.intents.push(intent);
            }
        }
    }

    /// A short cut through `plan_turn` for the turn that fills a battle: a unit on foot strikes last round's foe again.
    #[inline(always)]
    fn fight_on(&mut self, id: UnitId, has_bow: bool) -> Option<UnitId> {
        let unit = &self.state.units[id];
        let foe = unit.target?;
        let enemy = &self.state.units[foe];
        let strikes = unit.morale != Morale::Routed
            && !self.map.has_blocks
            && unit.is_in_contact(enemy, &self.map, || false)
            && matches!(unit.order, Order::Auto | Order::Hold | Order::Charge)
            && unit.ranks.count() > unit.disabled
            && !(unit.spent || unit.direct || unit.reloading > 0 || unit.destination.is_some())
            && unit.ordered_target.is_none_or(|ordered| ordered == foe)
            && (!has_bow || self.matchups.rating(unit.profile, enemy.profile).melee > 0.0);
        if !strikes {
            return None;
        }
        let (toward, unit) = (enemy.at(), &mut self.state.units[id]);
        unit.face(toward);
        (unit.aloft, unit.banked, unit.patience, unit.activity) = (false, 0, 0, Activity::Fighting);
        Some(foe)
    }

    #[inline(never)]
    fn plan_turn(&mut self, id: UnitId) -> Option<Intent> {
        let reserve = self.in_reserve(&self.state.units[id]);
        let unit = &mut self.state.units[id];
        let turn = Turn { id, order: if reserve { Order::Hold } else { unit.order }, loading: unit.reloading > 0 };
        unit.reloading = unit.reloading.saturating_sub(1);
        unit.activity = Activity::Waiting;
        if unit.morale == Morale::Routed {
            self.flee(id);
            return None;
        }
        if std::mem::take(&mut unit.spent) || unit.able() == 0 {
            return None;
        }
        if !unit.on_field() {
            return self.last_blow(turn);
        }
        if turn.order == Order::Withdraw {
            self.withdraw(id);
            return None;
        }
        if unit.direct {
            match self.direct_target(id) {
                Some(target) if self.shoots_directly(id) => {
                    return self.bombard(turn, target, 0).or_else(|| self.shoot(turn, target, 0));
                }
                Some(target) => return self.fight(turn, target, Action::Standing),
                None => self.state.units[id].direct = false,
            }
        }
        if let Some(destination) = self.state.units[id].destination.filter(|_| !reserve) {
            return self.go_to(turn, destination);
        }
        match self.foe(id) {
            Some(foe) if self.troop(id).missile && self.outpaces(turn, foe) => self.break_off(turn, foe),
            Some(foe) => self.fight(turn, foe, Action::Standing),
            None => self.seek(turn),
        }
    }

    /// The felled of a unit that was wiped out this round strike from where they stood.
    #[inline(never)]
    fn last_blow(&mut self, turn: Turn) -> Option<Intent> {
        let turn = Turn { order: Order::Hold, ..turn };
        match self.direct_target(turn.id).or_else(|| self.foe(turn.id)) {
            Some(foe) => self.fight(turn, foe, Action::Standing),
            None => self.seek(turn),
        }
    }

    /// In contact.
    #[inline(never)]
    pub(super) fn fight(&mut self, turn: Turn, foe: UnitId, action: Action) -> Option<Intent> {
        let id = turn.id;
        self.aim(id, foe);
        let troop = self.troop(id);
        if troop.has_areas || troop.bow.is_some() {
            let rating = self.matchups.rating(self.state.units[id].profile, self.state.units[foe].profile);
            let may_bombard = self.troop(id).has_areas && action != Action::Charging;
            let area = if may_bombard { self.best_area(id, foe, 0, rating.melee.into()) } else { None };
            if let Some((index, _)) = area {
                return turn.intend(foe, Deed::Area(index));
            }
            if (turn.order == Order::Shoot || rating.melee == 0.0 && rating.ranged > 0.0) && self.has_shots(id) {
                self.provoke_by_shooting(id, foe, turn.loading);
                return self.shoot(turn, foe, 0);
            }
        }
        if self.troop(id).flies && self.stays_aloft(turn, foe) {
            self.take_off(id, foe);
            return None;
        }
        let troop = self.troop(id);
        let melee = troop.melee && (!self.state.units[foe].aloft || troop.flies);
        let unit = &mut self.state.units[id];
        let skirmishes = turn.order == Order::Skirmish && !unit.direct;
        (unit.aloft, unit.banked, unit.patience) = (unit.aloft && !melee, 0, 0);
        unit.activity = if action == Action::Charging { Activity::Charging } else { Activity::Fighting };
        let action = if skirmishes && action == Action::Standing { Action::Moving } else { action };
        turn.intend(foe, if skirmishes { Deed::Skirmish(action) } else { Deed::Strike(action) }).filter(|_| melee)
    }

    /// Out of contact.
    #[inline(never)]
    fn seek(&mut self, turn: Turn) -> Option<Intent> {
        let id = turn.id;
        if turn.order == Order::Hold && self.troop(id).melee {
            self.state.units[id].aloft = false;
        }
        if turn.order == Order::Hold && self.state.units[id].hidden {
            return None;
        }
        let troop = self.troop(id);
        let (missile, bombards) = (
            troop.missile || troop.throws && turn.order == Order::Skirmish,
            troop.artillery && self.areas_left(id).next().is_some(),
        );
        let shooting = match turn.order {
            Order::Hold | Order::Shoot => true,
            Order::Auto | Order::Skirmish | Order::Advance => bombards || missile && self.has_shots(id),
            _ => !troop.melee,
        };
        let quarry = self.quarry_unit(id);
        let kept = self.kept_target(id);
        if self.state.units[id].stuck && kept.is_some_and(|target| self.is_engaged(target)) {
            return None;
        }
        self.state.units[id].stuck = false;
        let target = quarry.or(kept).or_else(|| self.choose_target(id, shooting, None));
        if quarry.is_none() && self.recording && !self.state.heroes.is_empty() && self.hunt(turn, target, shooting) {
            return None;
        }
        let target = target?;
        if self.state.units[id].target.is_none_or(|old| !self.state.units[old].on_field()) {
            self.state.units[id].nearest = 0;
        }
        self.aim(id, target);
        if let Some(intent) = self.bombard(turn, target, self.pace(turn)) {
            return Some(intent);
        }
        let rating = self.matchups.rating(self.state.units[id].profile, self.state.units[target].profile);
        let bombards = bombards || self.troop(id).flies && self.stays_aloft(turn, target);
        let can_strike = rating.melee > 0.0 && (self.troop(id).flies || !self.state.units[target].aloft);
        let can_stand_off = bombards && rating.area || self.has_shots(id) && rating.ranged > 0.0;
        if turn.order == Order::Hold
            || turn.order == Order::Shoot
            || can_stand_off && (shooting || bombards && turn.order == Order::Auto || !can_strike)
        {
            return self.stand_off(turn, target, bombards);
        }
        self.close_in(turn, target)
    }

    #[inline(always)]
    pub(crate) fn pace(&self, turn: Turn) -> i32 {
        if turn.order == Order::Hold { 0 } else { self.troop(turn.id).speed }
    }

    pub(super) fn distance(&self, id: UnitId, other: UnitId) -> i32 {
        self.state.units[id].square().distance_to(self.state.units[other].square())
    }

    pub(super) fn is_in_range(&self, id: UnitId, feet: i32, other: UnitId) -> bool {
        self.state.units[id].square().is_in_range(feet, self.state.units[other].square())
    }
}
