//! The turn of a unit that moves up to an enemy, or to a place.

use super::intent::Intent;
use super::march::March;
use super::turn::{SHORT_STEP, Turn, after_moving};
use crate::battle::{Battle, Order, Point, UnitId};
use crate::matchup::Action;

/// A unit that cannot strike this round halts this far off, rather than offer the enemy a full attack.
const STAND_OFF: i32 = 10;
/// Further off than this, plus two moves, there is no point in choosing a place to fight from.
const NEAR: i32 = 60;
/// Left to itself, a unit runs until it is this near.
const FAR: i32 = 300;

impl Battle {
    /// Makes for a free place beside the target, or beside the next best if it has none.
    pub(super) fn close_in(&mut self, turn: Turn, mut target: UnitId) -> Option<Intent> {
        let (id, speed) = (turn.id, self.pace(turn));
        let mut berth = None;
        if self.is_in_range(id, NEAR + 2 * speed, target) {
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
        let may_throw = matches!(turn.order, Order::Auto | Order::Skirmish) && self.has_shots(id);
        let throws = may_throw && way > striking && self.in_bowshot(id, target, speed) && !self.is_engaged(target);
        let feet = match turn.order {
            Order::Run => running,
            _ if throws => speed.min(way - STAND_OFF),
            Order::Advance => speed,
            _ if way <= striking => striking,
            Order::Auto if way >= FAR + running => running,
            _ => (way - STAND_OFF).clamp(speed, 2 * speed),
        };
        let moved = self.march(id, March { goal, feet, round: berth.map(|_| target), through_friends: true });
        if moved > 0 && (!throws || self.foe(id).is_some()) {
            return self.arrive(turn, moved);
        }
        let passing = self.state.units[id].banked > 0;
        self.state.units[id].stuck = moved == 0 && !passing;
        let clear_shot = self.in_bowshot(id, target, 0) && !self.is_engaged(target) && !passing && moved <= speed + 1;
        if clear_shot { self.shoot(turn, target, moved) } else { None }
    }

    /// Whether a target is in sight and at a good range, once the unit has come `nearer` by so many feet.
    fn in_bowshot(&self, id: UnitId, target: UnitId, nearer: i32) -> bool {
        let range = self.troop(id).bow.map(|bow| bow.ideal_range.min(self.seen_from(target)));
        range.is_some_and(|range| self.is_in_range(id, range.saturating_add(nearer), target))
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
            && self.state.rules.charging().to_hit > 0;
        let charges = in_time && (moved > self.pace(turn) + 1 || by_choice && moved >= STAND_OFF);
        self.aim(id, foe);
        self.state.units[id].aloft = false;
        if moved > SHORT_STEP {
            self.receive(foe, id, charges);
        }
        if in_time { self.fight(turn, foe, if charges { Action::Charging } else { after_moving(moved) }) } else { None }
    }

    pub(super) fn go_to(&mut self, turn: Turn, destination: Point) -> Option<Intent> {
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
            let target = self.troop(id).missile.then(|| self.choose_target(id, true, None))?;
            let target = target.filter(|&target| self.in_bowshot(id, target, 0))?;
            self.aim(id, target);
            self.shoot(turn, target, moved)
        })
    }
}
