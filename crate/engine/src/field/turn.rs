//! What a unit does with its turn under each order.

use super::march::March;
use crate::battle::area::striking_distance;
use crate::battle::{Activity, Assault, Battle, Means, Morale, Order, Point, UnitId};
use crate::matchup::Action;

/// A step this short leaves a unit its full attack.
const SHORT_STEP: i32 = 5;
/// A unit that cannot strike this round halts this far off, rather than offer the enemy a full attack.
const STAND_OFF: i32 = 10;
/// Further off than this, plus two moves, there is no point in choosing a place to fight from.
const NEAR: i32 = 60;
/// Left to itself, a unit runs until it is this near.
const FAR: i32 = 300;

/// An attack that is made once all who share the initiative have moved.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub unit: UnitId,
    pub target: UnitId,
    deed: Deed,
    pub then_fall_back: bool,
}

#[derive(Clone, Copy)]
enum Deed {
    Strike(Action),
    Shoot(Action),
    Area(u32),
    /// It has had its move, and fell short.
    Nothing,
}

#[derive(Clone, Copy)]
struct Turn {
    id: UnitId,
    order: Order,
    loading: bool,
}

impl Turn {
    fn intend(self, target: UnitId, deed: Deed) -> Option<Intent> {
        Some(Intent { unit: self.id, target, deed, then_fall_back: false })
    }
}

fn after_moving(feet: i32) -> Action {
    if feet <= SHORT_STEP { Action::Standing } else { Action::Moving }
}

impl Activity {
    pub(crate) fn is_melee(self) -> bool {
        matches!(self, Activity::Fighting | Activity::Charging)
    }
}

impl Battle {
    #[inline(always)]
    pub(crate) fn plan_turn(&mut self, id: UnitId) -> Option<Intent> {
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
            Some(foe) => self.fight(turn, foe, Action::Standing),
            None => self.seek(turn),
        }
    }

    /// The felled of a unit that was wiped out this round strike from where they stood.
    fn last_blow(&mut self, turn: Turn) -> Option<Intent> {
        let turn = Turn { order: Order::Hold, ..turn };
        match self.direct_target(turn.id).or_else(|| self.foe(turn.id)) {
            Some(foe) => self.fight(turn, foe, Action::Standing),
            None => self.seek(turn),
        }
    }

    /// In contact.
    fn fight(&mut self, turn: Turn, foe: UnitId, action: Action) -> Option<Intent> {
        let id = turn.id;
        self.aim(id, foe);
        let troop = self.troop(id);
        let melee = troop.melee;
        if troop.has_areas || troop.bow.is_some() {
            let rating = self.matchups.rating(self.state.units[id].profile, self.state.units[foe].profile);
            let area = if self.troop(id).has_areas { self.best_area(id, foe, 0, rating.melee.into()) } else { None };
            if let Some((index, _)) = area {
                return turn.intend(foe, Deed::Area(index));
            }
            if (turn.order == Order::Shoot || rating.melee == 0.0 && rating.ranged > 0.0) && self.has_shots(id) {
                self.provoke_by_shooting(id, foe, turn.loading);
                return self.shoot(turn, foe, 0);
            }
        }
        let unit = &mut self.state.units[id];
        let skirmishes = turn.order == Order::Skirmish && !unit.direct;
        (unit.aloft, unit.banked, unit.patience) = (unit.aloft && !melee, 0, 0);
        unit.activity = if action == Action::Charging { Activity::Charging } else { Activity::Fighting };
        let action = if skirmishes && action == Action::Standing { Action::Moving } else { action };
        melee.then_some(Intent { unit: id, target: foe, deed: Deed::Strike(action), then_fall_back: skirmishes })
    }

    /// Out of contact.
    fn seek(&mut self, turn: Turn) -> Option<Intent> {
        let id = turn.id;
        if turn.order == Order::Hold && self.troop(id).melee {
            self.state.units[id].aloft = false;
        }
        let troop = self.troop(id);
        let (missile, bombards) = (troop.missile, troop.artillery && self.areas_left(id).next().is_some());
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
        if quarry.is_none()
            && !self.state.heroes.is_empty()
            && self.hunt(id, target, turn.order, shooting && !turn.loading)
        {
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
        let can_strike = rating.melee > 0.0 && (self.troop(id).flies || !self.state.units[target].aloft);
        let can_stand_off = bombards && rating.area || self.has_shots(id) && rating.ranged > 0.0;
        if turn.order == Order::Hold || turn.order == Order::Shoot || can_stand_off && (shooting || !can_strike) {
            return self.stand_off(turn, target, bombards);
        }
        self.close_in(turn, target)
    }

    fn pace(&self, turn: Turn) -> i32 {
        if turn.order == Order::Hold { 0 } else { self.troop(turn.id).speed }
    }

    fn distance(&self, id: UnitId, other: UnitId) -> i32 {
        self.state.units[id].square().distance_to(self.state.units[other].square())
    }

    pub(crate) fn move_toward(&mut self, id: UnitId, goal: Point, feet: i32, through_friends: bool) -> i32 {
        let way = self.leg(id, self.state.units[id].at(), goal).length;
        self.mark_approach(id, way);
        self.march(id, March { goal, feet, round: None, through_friends })
    }

    /// Uses an area attack that is ready, moving up to `feet` to do so.
    fn bombard(&mut self, turn: Turn, target: UnitId, feet: i32) -> Option<Intent> {
        if !self.troop(turn.id).has_areas || turn.order == Order::Run {
            return None;
        }
        let (index, reach) = self.best_area(turn.id, target, feet, 0.0)?;
        let short = if self.state.units[turn.id].direct { 0 } else { self.distance(turn.id, target) - reach };
        if short > 0 {
            let goal = self.berth(turn.id, target).unwrap_or(self.state.units[target].at());
            let walked = self.move_toward(turn.id, goal, feet.min(short + short / 2 + SHORT_STEP), false);
            if self.distance(turn.id, target) > reach {
                return turn.intend(target, Deed::Nothing).filter(|_| walked > 0);
            }
        }
        turn.intend(target, Deed::Area(index))
    }

    /// Gets within range, keeps out of a pursuer's reach, and shoots.
    fn stand_off(&mut self, turn: Turn, target: UnitId, bombards: bool) -> Option<Intent> {
        let (id, speed) = (turn.id, self.pace(turn));
        let bow = self.troop(id).bow.filter(|_| self.has_shots(id)).map(|bow| (bow.ideal_range, bow.max_range));
        let area = self.areas_left(id).map(|(_, area, _)| striking_distance(area)).max().map(|reach| (reach, reach));
        let (ideal, furthest) = if bombards { area } else { bow.or(area) }?;
        let (distance, wanted) = (self.distance(id, target), if turn.order == Order::Shoot { furthest } else { ideal });
        let evades = matches!(turn.order, Order::Auto | Order::Skirmish) && speed > 0;
        let moved = match self.pursuer(id).filter(|_| evades) {
            Some(pursuer) => self.back_away(id, pursuer, speed),
            None if distance > wanted && speed > 0 => {
                let feet = if distance - speed > furthest && turn.order != Order::Advance { 2 * speed } else { speed };
                self.move_toward(
                    id,
                    self.state.units[target].at(),
                    feet.min(distance - wanted + SHORT_STEP),
                    distance > furthest,
                )
            }
            None => 0,
        };
        self.aim(id, target);
        let in_range = bow.is_some_and(|(_, furthest)| self.distance(id, target) <= furthest);
        if in_range && moved <= speed + 1 { self.shoot(turn, target, moved) } else { None }
    }

    fn shoot(&mut self, turn: Turn, target: UnitId, moved: i32) -> Option<Intent> {
        if !self.has_shots(turn.id) {
            return None;
        }
        self.state.units[turn.id].activity = if turn.loading { Activity::Reloading } else { Activity::Shooting };
        turn.intend(target, Deed::Shoot(after_moving(moved))).filter(|_| !turn.loading)
    }

    /// Makes for a free place beside the target, or beside the next best if it has none.
    fn close_in(&mut self, turn: Turn, mut target: UnitId) -> Option<Intent> {
        let (id, speed) = (turn.id, self.pace(turn));
        let mut berth = None;
        if self.distance(id, target) <= NEAR + 2 * speed {
            berth = self.berth(id, target);
            if berth.is_none()
                && self.has_just_chosen(id)
                && let Some(other) = self.choose_target(id, false, Some(target))
                && let Some(place) = self.berth(id, other)
            {
                (target, berth) = (other, Some(place));
                self.aim(id, target);
            }
        }
        let goal = berth.unwrap_or(self.state.units[target].at());
        let way = self.leg(id, self.state.units[id].at(), goal).length;
        self.mark_approach(id, way);
        let (way, striking) = (way as i32, self.striking_move(turn));
        let running = speed * self.state.rules.run_factor() as i32;
        let feet = match turn.order {
            Order::Run => running,
            Order::Advance => speed,
            _ if way <= striking => striking,
            Order::Auto if way >= FAR + running => running,
            _ => (way - STAND_OFF).clamp(speed, 2 * speed),
        };
        let moved = self.march(id, March { goal, feet, round: berth.map(|_| target), through_friends: true });
        if moved > 0 {
            return self.arrive(turn, moved);
        }
        self.state.units[id].stuck = self.state.units[id].banked == 0;
        let in_range = self.troop(id).bow.is_some_and(|bow| self.distance(id, target) <= bow.ideal_range);
        let friends_in_line = self.is_engaged(target);
        if in_range && !friends_in_line && self.state.units[id].banked == 0 {
            self.shoot(turn, target, 0)
        } else {
            None
        }
    }

    /// How far a unit can go and still strike.
    fn striking_move(&self, turn: Turn) -> i32 {
        let charges = matches!(turn.order, Order::Auto | Order::Charge);
        self.pace(turn) * if charges { self.state.rules.charge_factor() as i32 } else { 1 }
    }

    /// Strikes whomever a move has brought the unit up against, if it has the time and lives to.
    fn arrive(&mut self, turn: Turn, moved: i32) -> Option<Intent> {
        let id = turn.id;
        let foe = self.foe(id)?;
        let in_time = turn.order != Order::Run && moved <= self.striking_move(turn) + 1;
        let by_choice = (turn.order == Order::Charge || turn.order == Order::Auto && self.troop(id).shock)
            && self.state.rules.rewards_charges();
        let charges = in_time && (moved > self.pace(turn) + 1 || by_choice && moved >= STAND_OFF);
        self.aim(id, foe);
        self.state.units[id].aloft = false;
        if moved > SHORT_STEP {
            self.receive(foe, id, charges);
        }
        if in_time { self.fight(turn, foe, if charges { Action::Charging } else { after_moving(moved) }) } else { None }
    }

    fn go_to(&mut self, turn: Turn, destination: Point) -> Option<Intent> {
        let id = turn.id;
        let speed = self.troop(id).speed;
        let feet = speed * if turn.order == Order::Run { self.state.rules.run_factor() as i32 } else { 1 };
        let foes = self.foes(id);
        let moved = self.move_toward(id, destination, feet, true);
        self.provoke_by_leaving(id, &foes);
        let unit = &mut self.state.units[id];
        let stopped_near =
            moved == 0 && unit.banked == 0 && (destination - unit.at()).length() <= f64::from(4 * unit.half);
        if unit.at() == destination || stopped_near {
            unit.destination = None;
            if matches!(unit.order, Order::Advance | Order::Run) {
                unit.order = Order::Hold;
            }
        }
        if !unit.on_field() || turn.order == Order::Run && moved > 0 {
            return None;
        }
        let turn = Turn { order: if turn.order == Order::Hold { Order::Advance } else { turn.order }, ..turn };
        self.arrive(turn, moved).or_else(|| {
            let target = self.choose_target(id, true, None).filter(|_| self.troop(id).missile)?;
            self.troop(id).bow.filter(|bow| self.distance(id, target) <= bow.ideal_range)?;
            self.aim(id, target);
            self.shoot(turn, target, moved)
        })
    }

    #[inline(always)]
    pub(crate) fn carry_through(&mut self, Intent { unit: attacker, mut target, deed, .. }: Intent) {
        // Friends with the same initiative may have finished the target, or it may have moved off.
        let gone = !self.state.units[target].on_field();
        let unit = &self.state.units[attacker];
        match deed {
            Deed::Strike(_) if gone || !unit.direct && !self.in_contact(attacker, target) => match self.foe(attacker) {
                Some(foe) => target = foe,
                None if gone => return,
                None => {}
            },
            Deed::Shoot(_) if gone => match self.choose_target(attacker, true, None) {
                Some(other)
                    if self.troop(attacker).bow.is_some_and(|bow| self.distance(attacker, other) <= bow.max_range) =>
                {
                    target = other
                }
                _ => return,
            },
            Deed::Area(_) if gone => return,
            _ => {}
        }
        match deed {
            Deed::Strike(action) => self.assault(Assault { attacker, defender: target, means: Means::Melee, action }),
            Deed::Shoot(action) => self.assault(Assault { attacker, defender: target, means: Means::Missiles, action }),
            Deed::Nothing => {}
            Deed::Area(index) => {
                self.state.units[attacker].activity = Activity::Shooting;
                self.area_attack(attacker, index, target);
            }
        }
    }
}
