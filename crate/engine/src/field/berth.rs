//! Room around an enemy: only as many units as fit can engage it.

use smallvec::SmallVec;

use super::geometry::{Span, Spans, Square, free_place};
use super::map::TerrainMap;
use crate::battle::{Battle, Point, UnitId};

/// One side of the target: whether it faces along `y`, and which way.
#[derive(Clone, Copy)]
struct Face {
    along_y: bool,
    sign: i32,
}

/// A unit that wants a place beside a target, and what stands round that target.
struct Approach<'a> {
    mover: Square,
    target: Square,
    /// Each with whether it is an enemy.
    nearby: &'a [(Square, bool)],
    map: &'a TerrainMap,
}

impl Approach<'_> {
    #[inline(always)]
    fn place(&self, face: Face, along: i32) -> Point {
        let offset = Point { x: face.sign * (self.mover.half + self.target.half), y: along };
        (self.target.at + offset.transposed(face.along_y)).on_field()
    }

    #[inline(always)]
    fn is_reachable(&self, place: Point) -> bool {
        !self.map.has_blocks || !self.map.is_blocked(place) && self.map.is_clear(place, self.target.at)
    }

    fn free_on(&self, face: Face) -> Option<Point> {
        let Approach { mover, target, .. } = *self;
        let (halves, mut taken) = (mover.half + target.half, Spans::new());
        for (other, _) in self.nearby {
            let (at, reach) = ((other.at - target.at).transposed(face.along_y), other.half + mover.half);
            if (at.x - face.sign * halves).abs() < reach {
                taken.push(Span { from: (at.y - reach).into(), to: (at.y + reach).into() });
            }
        }
        let wanted = (mover.at - target.at).transposed(face.along_y).y.min(halves / 2).max(-halves / 2);
        let mut best = (i64::MAX, None);
        let mut consider = |along: i32| {
            let place = self.place(face, along);
            let squared = (place - mover.at).squared_length();
            if along.abs() <= halves && squared < best.0 && self.is_reachable(place) {
                best = (squared, Some(place));
            }
        };
        let first = free_place(&taken, wanted.into(), face.sign > 0) as i32;
        consider(first);
        if first != wanted {
            consider(free_place(&taken, wanted.into(), face.sign < 0) as i32);
        }
        if self.map.has_blocks && free_place(&taken, 0.0, true) == 0.0 {
            consider(0);
        }
        best.1
    }

    /// One can get round to a flank that no wall and no other enemy covers.
    fn is_open(&self, flank: Face) -> bool {
        let beside = Square { at: self.place(flank, 0), half: self.mover.half };
        let walled = !self.is_reachable(beside.at) || !self.map.is_clear(self.mover.at, beside.at);
        !walled && !self.nearby.iter().any(|&(other, enemy)| enemy && beside.is_within(-1, other))
    }
}

impl Battle {
    /// The nearest free place in contact with the target. Its flanks and rear count only where one can get round.
    pub(super) fn berth(&self, id: UnitId, target_id: UnitId) -> Option<Point> {
        let (mover, target) = (self.state.units[id].square(), self.state.units[target_id].square());
        let (side, mut nearby) = (self.side(id), SmallVec::<[_; 16]>::new());
        self.field.for_touching(
            target.grown(2 * mover.half - 1).bounds(),
            |_| true,
            |other_side, other| {
                if other.id != id && other.id != target_id {
                    nearby.push((other.square, other_side != side));
                }
            },
        );
        let approach = Approach { mover, target, nearby: &nearby, map: &self.map };
        let offset = mover.at - target.at;
        let along_y = offset.y.abs() >= offset.x.abs();
        let toward = offset.transposed(along_y);
        let front = Face { along_y, sign: if toward.x < 0 { -1 } else { 1 } };
        if let Some(place) = approach.free_on(front) {
            return Some(place);
        }
        let hand = if toward.y == 0 { front.sign } else { toward.y.signum() };
        let mut can_get_round = false;
        for sign in [hand, -hand] {
            let flank = Face { along_y: !along_y, sign };
            if self.troop(id).flies || approach.is_open(flank) {
                can_get_round = true;
                if let Some(place) = approach.free_on(flank) {
                    return Some(place);
                }
            }
        }
        if can_get_round { approach.free_on(Face { sign: -front.sign, ..front }) } else { None }
    }
}
