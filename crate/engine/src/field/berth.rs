//! Room around an enemy: only as many units as fit can engage it.

use super::geometry::{Span, Square, free_place};
use crate::battle::{Battle, Point, UnitId};

/// One side of the target: whether it faces along `y`, and which way.
#[derive(Clone, Copy)]
struct Face {
    along_y: bool,
    sign: i32,
}

impl Battle {
    /// The nearest free place in contact with the target. Its flanks and rear count only where one can get round.
    pub(super) fn berth(&self, id: UnitId, target: UnitId) -> Option<Point> {
        let (me, them, side) = (self.state.units[id].square(), self.state.units[target].square(), self.side(id));
        let (offset, halves, flies) = (me.at - them.at, me.half + them.half, self.troop(id).flies);
        let mut nearby: Vec<(bool, Square)> = Vec::with_capacity(16);
        for other_side in self.field.sides() {
            for other in self.field.of_side(other_side, them.grown(2 * me.half).bounds()) {
                if other.id != id && other.id != target {
                    nearby.push((other_side != side, other.square));
                }
            }
        }
        let reachable = |place: Point| !self.map.is_blocked(place) && self.map.is_clear(place, them.at);
        let place = |face: Face, along: i32| {
            (them.at + Point { x: face.sign * halves, y: along }.transposed(face.along_y)).on_field()
        };
        let free_on = |face: Face| {
            let in_the_way = nearby.iter().filter_map(|(_, other)| {
                let (at, reach) = ((other.at - them.at).transposed(face.along_y), other.half + me.half);
                ((at.x - face.sign * halves).abs() < reach)
                    .then(|| Span { from: (at.y - reach).into(), to: (at.y + reach).into() })
            });
            let taken: Vec<Span> = in_the_way.collect();
            let wanted = offset.transposed(face.along_y).y.clamp(-halves / 2, halves / 2);
            let ends = [face.sign > 0, face.sign < 0].map(|onwards| free_place(&taken, wanted.into(), onwards) as i32);
            let middle = (free_place(&taken, 0.0, true) == 0.0 && self.map.has_blocks).then_some(0);
            let places =
                ends.into_iter().chain(middle).filter(|along| along.abs() <= halves).map(|along| place(face, along));
            places.filter(|&place| reachable(place)).min_by_key(|&place| (place - me.at).length() as i32)
        };
        let along_y = offset.y.abs() >= offset.x.abs();
        let toward = offset.transposed(along_y);
        let front = Face { along_y, sign: if toward.x < 0 { -1 } else { 1 } };
        let hand = if toward.y == 0 { front.sign } else { toward.y.signum() };
        let flanks = [hand, -hand].map(|sign| Face { along_y: !along_y, sign });
        let is_open = |&flank: &Face| {
            let beside = Square { at: place(flank, 0), half: me.half };
            let walled = !reachable(beside.at) || !self.map.is_clear(me.at, beside.at);
            flies || !walled && !nearby.iter().any(|&(enemy, other)| enemy && beside.gap(other) < 0)
        };
        free_on(front)
            .or_else(|| flanks.into_iter().filter(is_open).find_map(free_on))
            .or_else(|| flanks.iter().any(is_open).then(|| free_on(Face { sign: -front.sign, ..front })).flatten())
    }
}
