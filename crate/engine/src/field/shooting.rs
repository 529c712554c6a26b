//! The turn of a unit that fights from a distance.

use super::intent::{Deed, Intent};
use super::turn::{SHORT_STEP, Turn, after_moving};
use crate::battle::area::striking_distance;
use crate::battle::{Activity, Battle, Order, UnitId};

/// The share of its remaining hit points that a flyer will risk each round by landing.
const BEARABLE: f64 = 0.05;
/// Enemies this near its target would fall on it too.
const AT_HAND: i32 = 60;
/// How near a unit must come to find a hidden one.
const SEARCH: i32 = 60;

impl Battle {
    /// From how far off a unit can be aimed at.
    pub(super) fn seen_from(&self, id: UnitId) -> i32 {
        if self.state.units[id].hidden { SEARCH } else { i32::MAX }
    }

    /// Uses an area attack that is ready, moving up to `feet` to do so.
    pub(super) fn bombard(&mut self, turn: Turn, target: UnitId, feet: i32) -> Option<Intent> {
        if !self.troop(turn.id).has_areas || turn.order == Order::Run {
            return None;
        }
        let (index, reach) = self.best_area(turn.id, target, feet, 0.0)?;
        if !self.state.units[turn.id].direct && self.distance(turn.id, target) > self.seen_from(target) {
            return None;
        }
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

    /// A flyer with a breath waits for it in the air, rather than land among those who would do it more harm there.
    pub(super) fn stays_aloft(&mut self, turn: Turn, target: UnitId) -> bool {
        let (unit, enemy) = (self.state.units[turn.id], self.state.units[target]);
        if turn.order != Order::Auto
            || unit.direct
            || self.troop(target).flies
            || self.areas_left(turn.id).next().is_none()
        {
            return false;
        }
        let mut added_harm = 0.0;
        let side = self.side(target);
        self.field.for_touching(
            enemy.square().grown(AT_HAND).bounds(),
            |other| other == side,
            |_, other| {
                let other = &self.state.units[other.id];
                let theirs = self.matchups.rating(other.profile, unit.profile);
                // In whole points, so that the sum does not depend on the order.
                added_harm += libm::round(f64::from(theirs.melee - theirs.ranged).max(0.0) * f64::from(other.able()));
            },
        );
        let bearable =
            BEARABLE * self.troop(turn.id).vitality.mean * (f64::from(unit.ranks.count()) - unit.ranks.wear());
        added_harm > bearable && self.matchups.rating(unit.profile, enemy.profile).area
    }

    pub(super) fn outpaces(&self, turn: Turn, foe: UnitId) -> bool {
        turn.order == Order::Auto && self.has_shots(turn.id) && self.troop(turn.id).speed > self.troop(foe).speed
    }

    /// Rides clear of a slower enemy, and shoots.
    pub(super) fn break_off(&mut self, turn: Turn, foe: UnitId) -> Option<Intent> {
        let foes = self.foes(turn.id);
        let moved = self.back_away(turn.id, foe, self.pace(turn));
        if let Some(foe) = self.foe(turn.id) {
            return self.fight(turn, foe, after_moving(moved));
        }
        self.aim(turn.id, foe);
        self.provoke_by_leaving(turn.id, &foes);
        self.shoot(turn, foe, moved)
    }

    /// Gets within range, keeps out of a pursuer's reach, and shoots.
    pub(super) fn stand_off(&mut self, turn: Turn, target: UnitId, bombards: bool) -> Option<Intent> {
        let (id, speed) = (turn.id, self.pace(turn));
        let bow = self.troop(id).bow.filter(|_| self.has_shots(id)).map(|bow| (bow.ideal_range, bow.max_range));
        let area = self.areas_left(id).map(|(_, area, _)| striking_distance(area)).max().map(|reach| (reach, reach));
        let (ideal, furthest) = if bombards { area } else { bow.or(area) }?;
        let sight = self.seen_from(target);
        let (ideal, furthest) = (ideal.min(sight), furthest.min(sight));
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
        let in_range = bow.is_some_and(|(_, range)| self.distance(id, target) <= range.min(sight));
        if in_range && moved <= speed + 1 { self.shoot(turn, target, moved) } else { None }
    }

    pub(super) fn shoot(&mut self, turn: Turn, target: UnitId, moved: i32) -> Option<Intent> {
        if !self.has_shots(turn.id) {
            return None;
        }
        self.state.units[turn.id].activity = if turn.loading { Activity::Reloading } else { Activity::Shooting };
        turn.intend(target, Deed::Shoot(after_moving(moved))).filter(|_| !turn.loading)
    }
}
