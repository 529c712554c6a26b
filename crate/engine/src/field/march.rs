//! Moving a unit. Enemies and blocks stop it; friends can be filed through, but never stood on.

use super::geometry::{Bounds, HAIR, Span, Square, Vector, free_place};
use super::route::Leg;
use crate::battle::{Activity, Battle, Morale, Point, UnitId};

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

/// What lies along a straight way.
struct Path {
    /// How far there is no enemy or block.
    open: f64,
    taken: Vec<Span>,
}

impl Path {
    fn furthest(&self) -> f64 {
        free_place(&self.taken, self.open, false).max(0.0)
    }
}

impl Battle {
    pub(super) fn leg(&mut self, id: UnitId, from: Point, goal: Point) -> Leg {
        if self.troop(id).flies { Leg::straight(from, goal) } else { self.map.route(from, goal) }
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
            let toil = self.toil(id, from, way, length.min(left));
            let stride = length.min(left / toil);
            let clear = self.look_along(id, way, stride, march.round).furthest();
            let to = if clear + HAIR >= stride / 2.0 {
                from.step(way, clear)
            } else if let Some(exit) = self.passage(id, march, leg, stride) {
                if exit * toil > left + banked && self.state.units[id].morale != Morale::Routed {
                    let unit = &mut self.state.units[id];
                    (unit.banked, unit.activity) = ((banked + left) as i32, Activity::Passing);
                    break;
                }
                from.step(way, exit)
            } else {
                self.sidestep(id, march, leg, from.step(way, clear), left / toil)
            };
            left -= toil * (to - from).length();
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
            self.offer_opportunities(id, start);
        }
        (f64::from(march.feet) - left + 0.5) as i32
    }

    pub(crate) fn move_toward(&mut self, id: UnitId, goal: Point, feet: i32, through_friends: bool) -> i32 {
        let way = self.leg(id, self.state.units[id].at(), goal).length;
        self.mark_approach(id, way);
        self.march(id, March { goal, feet, round: None, through_friends })
    }

    /// What a foot of the way costs.
    fn toil(&self, id: UnitId, from: Point, way: Vector, feet: f64) -> f64 {
        let slow =
            !self.state.terrain.is_empty() && !self.troop(id).flies && self.map.is_slow(from.step(way, feet / 4.0));
        if slow { 2.0 } else { 1.0 }
    }

    fn look_along(&self, id: UnitId, way: Vector, feet: f64, round: Option<UnitId>) -> Path {
        let (square, side, flies) = (self.state.units[id].square(), self.side(id), self.troop(id).flies);
        let end = square.at.step(way, feet);
        let mut path = Path { open: feet, taken: Vec::new() };
        if self.map.has_blocks
            && !flies
            && let Some(part) = self.map.first_block(square.at, end)
        {
            path.open = (feet * part - f64::from(square.half)).max(0.0);
        }
        let swept = Bounds::between(square.at, end).grown(square.half);
        for other_side in self.field.sides() {
            for other in self.field.of_side(other_side, swept) {
                let Some(span) = (other.id != id).then(|| square.meets(way, other.square)).flatten() else { continue };
                let solid =
                    other_side != side && !flies && round != Some(other.id) && !self.state.units[other.id].aloft;
                if solid && span.from > -HAIR {
                    path.open = path.open.min(span.from.max(0.0));
                } else {
                    path.taken.push(span);
                }
            }
        }
        path
    }

    /// How far it is to open ground beyond those in the way.
    fn passage(&self, id: UnitId, march: March, leg: Leg, stride: f64) -> Option<f64> {
        if !march.through_friends {
            return None;
        }
        let unit = &self.state.units[id];
        let offset = leg.next - unit.at();
        let deepest = stride + DEEPEST_PASSAGE + f64::from(2 * unit.half);
        let feet = if leg.next == march.goal { deepest.min(offset.length()) } else { deepest };
        let path = self.look_along(id, offset.vector().direction(), feet, march.round);
        Some(free_place(&path.taken, stride, true)).filter(|&exit| exit <= path.open + HAIR)
    }

    /// The best of a short step ahead and a slide along whatever is in the way. Each must shorten the way, so no unit shuttles.
    fn sidestep(&mut self, id: UnitId, march: March, leg: Leg, ahead: Point, feet: f64) -> Point {
        let from = self.state.units[id].at();
        let offset = (leg.next - from).vector();
        let mut best = (if ahead == from { leg.length - 0.5 } else { self.leg(id, ahead, march.goal).length }, ahead);
        for (axis, toward) in [(Vector { x: 1.0, y: 0.0 }, offset.x), (Vector { x: 0.0, y: 1.0 }, offset.y)] {
            let way = axis.times(1.0f64.copysign(toward));
            // Round a corner, the way can get shorter by going wide of the waypoint.
            let wide = if leg.next == march.goal { 0.0 } else { feet };
            for (way, feet) in [(way, feet.min(toward.abs())), (way, wide), (way.times(-1.0), wide)] {
                let to = if feet >= 1.0 {
                    from.step(way, self.look_along(id, way, feet, march.round).furthest())
                } else {
                    from
                };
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
            self.field.shift(side, id, unit.at(), Square { at: to, half: unit.half });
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
