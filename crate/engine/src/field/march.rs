//! Moving a unit. Enemies and blocks stop it; friends can be filed through, but never stood on.

use super::geometry::{Bounds, HAIR, Spans, Vector, free_place};
use super::route::Leg;
use crate::battle::{Activity, Battle, Morale, Point, UnitId};
use crate::{greater, lesser, nearest_whole};

/// How deep a body of friends a unit will file through.
const DEEPEST_PASSAGE: f64 = 200.0;
const MOST_LEGS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct March {
    pub goal: Point,
    pub feet: i32,
    /// An enemy to go round, on the way to its flank or rear.
    pub round: Option<UnitId>,
    pub through_friends: bool,
}

impl Battle {
    #[inline(always)]
    pub(super) fn leg(&mut self, id: UnitId, from: Point, goal: Point) -> Leg {
        if self.map.is_open() || self.troop(id).flies { Leg::straight(from, goal) } else { self.map.route(from, goal) }
    }

    /// Gives the feet of movement that it took, which after filing through friends can be more than it had.
    pub(super) fn march(&mut self, id: UnitId, march: March) -> i32 {
        if self.state.units[id].is_helpless() {
            return 0;
        }
        let start = self.state.units[id].square();
        let banked = f64::from(std::mem::take(&mut self.state.units[id].banked));
        let mut left = f64::from(march.feet);
        for _ in 0..MOST_LEGS {
            let from = self.state.units[id].at();
            if left < 1.0 || from == march.goal {
                break;
            }
            let leg = self.leg(id, from, march.goal);
            let (way, length) = ((leg.next - from).vector().direction(), (leg.next - from).length());
            let slow = self.is_slowed(id, from, way, lesser(length, left));
            let (toil, at_pace) = if slow { (2.0, left / 2.0) } else { (1.0, left) };
            let stride = lesser(length, at_pace);
            let clear = self.furthest(id, way, stride, march.round);
            let (to, walked) = if clear + HAIR >= stride / 2.0 {
                (from.step(way, clear), clear)
            } else if let Some(exit) = self.passage(id, march, way, stride, (leg.next == march.goal).then_some(length))
            {
                if exit * toil > left + banked && self.state.units[id].morale != Morale::Routed {
                    let unit = &mut self.state.units[id];
                    (unit.banked, unit.activity) = ((banked + left) as i32, Activity::Passing);
                    break;
                }
                (from.step(way, exit), exit)
            } else {
                let to = self.sidestep(id, march, leg, from.step(way, clear), at_pace);
                (to, (to - from).length())
            };
            left -= toil * walked;
            self.put(id, to);
            if to != leg.next {
                break;
            }
        }
        let unit = &mut self.state.units[id];
        if unit.at() != start.at {
            unit.face(unit.at() + (unit.at() - start.at));
            unit.activity = Activity::Moving;
            unit.aloft = self.troops[unit.profile].flies;
            if self.recording {
                self.offer_opportunities(id, start);
            }
        }
        nearest_whole(f64::from(march.feet) - left) as i32
    }

    pub(crate) fn move_toward(&mut self, id: UnitId, goal: Point, feet: i32, through_friends: bool) -> i32 {
        let way = self.leg(id, self.state.units[id].at(), goal).length;
        self.mark_approach(id, way);
        self.march(id, March { goal, feet, round: None, through_friends })
    }

    #[inline(always)]
    fn is_slowed(&self, id: UnitId, from: Point, way: Vector, feet: f64) -> bool {
        !self.map.is_open() && !self.troop(id).flies && self.map.is_slow(from.step(way, feet / 4.0))
    }

    /// How far along a straight way there is no enemy or block. Notes where friends stand on it.
    fn look_along(&self, id: UnitId, way: Vector, feet: f64, round: Option<UnitId>, taken: &mut Spans) -> f64 {
        let (square, side, flies) = (self.state.units[id].square(), self.side(id), self.troop(id).flies);
        let (end, mut open) = (square.at.step(way, feet), feet);
        if self.map.has_blocks
            && !flies
            && let Some(part) = self.map.first_block(square.at, end)
        {
            open = greater(feet * part - f64::from(square.half), 0.0);
        }
        // A foot short, since those whom it only brushes are not in the way.
        let swept = Bounds::between(square.at, end).grown(square.half - 1);
        self.field.for_touching(
            swept,
            |_| true,
            |other_side, other| {
                if other.id != id
                    && let Some(span) = square.meets(way, other.square)
                {
                    let solid =
                        other_side != side && !flies && round != Some(other.id) && !self.state.units[other.id].aloft;
                    if solid && span.from > -HAIR {
                        open = lesser(open, greater(span.from, 0.0));
                    } else {
                        taken.push(span);
                    }
                }
            },
        );
        open
    }

    /// The furthest place along a straight way at which the unit could stand.
    #[inline(always)]
    fn furthest(&self, id: UnitId, way: Vector, feet: f64, round: Option<UnitId>) -> f64 {
        let mut taken = Spans::new();
        let open = self.look_along(id, way, feet, round, &mut taken);
        greater(free_place(&taken, open, false), 0.0)
    }

    /// How far it is to open ground beyond those in the way.
    fn passage(&self, id: UnitId, march: March, way: Vector, stride: f64, to_goal: Option<f64>) -> Option<f64> {
        if !march.through_friends {
            return None;
        }
        let deepest = stride + DEEPEST_PASSAGE + f64::from(2 * self.state.units[id].half);
        let mut taken = Spans::new();
        let open = self.look_along(id, way, lesser(deepest, to_goal.unwrap_or(deepest)), march.round, &mut taken);
        Some(free_place(&taken, stride, true)).filter(|&exit| exit <= open + HAIR)
    }

    /// The best of a short step ahead and a slide along whatever is in the way. Each must shorten the way, so no unit shuttles.
    #[inline(never)]
    fn sidestep(&mut self, id: UnitId, march: March, leg: Leg, ahead: Point, feet: f64) -> Point {
        let from = self.state.units[id].at();
        let offset = (leg.next - from).vector();
        let mut best = (if ahead == from { leg.length - 0.5 } else { self.leg(id, ahead, march.goal).length }, ahead);
        for (axis, toward) in [(Vector { x: 1.0, y: 0.0 }, offset.x), (Vector { x: 0.0, y: 1.0 }, offset.y)] {
            let way = axis.times(1.0f64.copysign(toward));
            // Round a corner, the way can get shorter by going wide of the waypoint.
            let wide = if leg.next == march.goal { 0.0 } else { feet };
            for (way, feet) in [(way, lesser(feet, toward.abs())), (way, wide), (way.times(-1.0), wide)] {
                let to = if feet >= 1.0 { from.step(way, self.furthest(id, way, feet, march.round)) } else { from };
                if to != from {
                    let length = self.leg(id, to, march.goal).length;
                    if length < best.0 {
                        best = (length, to);
                    }
                }
            }
        }
        best.1
    }

    pub(super) fn put(&mut self, id: UnitId, to: Point) {
        let side = self.side(id);
        let unit = &mut self.state.units[id];
        if to != unit.at() {
            self.field.shift(side, id, unit.square(), to);
            (unit.x, unit.y) = (to.x, to.y);
        }
    }

    /// Counts it as progress when a unit has less way to go than ever.
    pub(super) fn mark_approach(&mut self, id: UnitId, way_left: f64) {
        let (unit, feet) = (&mut self.state.units[id], way_left as u32 + 1);
        if unit.nearest == 0 || feet < unit.nearest {
            self.state.stall.progress |= unit.nearest > 0;
            unit.nearest = feet;
        }
    }
}
