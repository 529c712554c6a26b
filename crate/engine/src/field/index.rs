//! Finds units by place. Armies stand in lines, so each side is kept sorted along the field's longer axis.

use std::cell::Cell;

use super::geometry::{Bounds, HAIR, Square};
use crate::battle::unit::Unit;
use crate::battle::{Point, UnitId};
use crate::nearest_whole;

/// Beyond this many widths of a unit, a binary search is quicker than a walk from the finger.
const FINGER_REACH: i32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub id: UnitId,
    pub square: Square,
    /// With `x` along the lane.
    edges: Bounds,
}

impl Footprint {
    #[inline(always)]
    fn start(&self) -> i32 {
        self.edges.least.x
    }
}

/// One side's units, sorted by where they start.
#[derive(Clone, Default)]
struct Lane {
    footprints: Vec<Footprint>,
    widest: i32,
    /// The least and most on the other axis that any has covered since the lane was built.
    across: (i32, i32),
    /// Where the last search ended. Neighbours act in turn, so the next is seldom more than a few steps away.
    finger: Cell<usize>,
}

impl Lane {
    #[inline(always)]
    fn first_from(&self, start: i32) -> usize {
        let (list, mut place) = (self.footprints.as_slice(), self.finger.get());
        match list.get(place).map(|last| start - last.start()) {
            Some(ahead) if ahead > 0 && ahead <= FINGER_REACH * self.widest => {
                place += 1;
                while list.get(place).is_some_and(|each| each.start() < start) {
                    place += 1;
                }
            }
            Some(ahead) if ahead <= 0 && -ahead <= FINGER_REACH * self.widest => {
                while list.get(place.wrapping_sub(1)).is_some_and(|each| each.start() >= start) {
                    place -= 1;
                }
            }
            _ => place = self.search(start),
        }
        self.finger.set(place);
        place
    }

    #[inline(never)]
    fn search(&self, start: i32) -> usize {
        self.footprints.partition_point(|each| each.start() < start)
    }

    #[inline(always)]
    fn find(&self, id: UnitId, start: i32) -> Option<usize> {
        let first = self.first_from(start);
        Some(first + self.footprints[first..].iter().position(|each| each.id == id)?)
    }

    #[inline(always)]
    fn admit(&mut self, id: UnitId, square: Square, along_y: bool) -> Footprint {
        let edges = square.transposed(along_y).bounds();
        self.across = (self.across.0.min(edges.least.y), self.across.1.max(edges.most.y));
        self.widest = self.widest.max(2 * square.half);
        Footprint { id, square, edges }
    }
}

/// The best of the units weighed so far, by its distance from a point plus a penalty.
pub(crate) struct Nearest {
    from: Point,
    cost: i32,
    pub id: Option<UnitId>,
}

impl Nearest {
    pub fn to(from: Point) -> Nearest {
        Nearest { from, cost: i32::MAX / 2, id: None }
    }

    /// Whether a unit would be no worse than the best.
    #[inline(always)]
    pub fn could_be(&self, square: Square, penalty: i32) -> bool {
        (square.at - self.from).is_shorter_than(self.cost - penalty + square.half + 1)
    }

    /// Gives whether the unit is now the best.
    #[inline(always)]
    pub fn weigh(&mut self, id: UnitId, square: Square, penalty: i32) -> bool {
        // Rounded down.
        let cost = nearest_whole((square.at - self.from).length() - 0.5 + HAIR) as i32 - square.half + penalty;
        let better = cost < self.cost || cost == self.cost && Some(id) < self.id;
        if better {
            (self.cost, self.id) = (cost, Some(id));
        }
        better
    }

    /// How far along a lane a better unit could be, when the lane is so far off.
    #[inline(always)]
    fn reach(&self, across: i32) -> i32 {
        let most = self.cost.max(0) + 1;
        if 2 * across < most { most } else { (f64::from(most - across) * f64::from(most + across)).sqrt() as i32 + 1 }
    }
}

#[derive(Clone, Default)]
pub(crate) struct FieldIndex {
    along_y: bool,
    lanes: Vec<Lane>,
}

impl FieldIndex {
    pub fn rebuild(&mut self, units: &[Unit], sides: &[usize]) {
        let present = || units.iter().enumerate().filter(|(_, unit)| unit.on_field());
        let Bounds { least, most } = Bounds::around(present().map(|(_, unit)| unit.at()));
        self.along_y = most.y - least.y > most.x - least.x;
        self.lanes.resize_with(sides.len(), Lane::default);
        for lane in &mut self.lanes {
            lane.footprints.clear();
            (lane.widest, lane.across) = (0, (i32::MAX / 2, i32::MIN / 2));
        }
        for (index, unit) in present() {
            let lane = &mut self.lanes[sides[unit.army.index()]];
            let footprint = lane.admit(UnitId::from_index(index), unit.square(), self.along_y);
            lane.footprints.push(footprint);
        }
        self.lanes.iter_mut().for_each(|lane| crate::sort_by_number(&mut lane.footprints, |each| each.start().into()));
    }

    pub fn insert(&mut self, side: usize, id: UnitId, square: Square) {
        let lane = &mut self.lanes[side];
        let footprint = lane.admit(id, square, self.along_y);
        lane.footprints.insert(lane.search(footprint.start()), footprint);
    }

    pub fn remove(&mut self, side: usize, id: UnitId, square: Square) {
        let lane = &mut self.lanes[side];
        if let Some(place) = lane.find(id, square.transposed(self.along_y).bounds().least.x) {
            lane.footprints.remove(place);
        }
    }

    #[inline(always)]
    pub fn shift(&mut self, side: usize, id: UnitId, from: Square, to: Point) {
        let lane = &mut self.lanes[side];
        let Some(mut place) = lane.find(id, from.transposed(self.along_y).bounds().least.x) else { return };
        let moved = lane.admit(id, Square { at: to, ..from }, self.along_y);
        let footprints = lane.footprints.as_mut_slice();
        while place > 0 && footprints[place - 1].start() > moved.start() {
            (footprints[place], place) = (footprints[place - 1], place - 1);
        }
        while place + 1 < footprints.len() && footprints[place + 1].start() < moved.start() {
            (footprints[place], place) = (footprints[place + 1], place + 1);
        }
        footprints[place] = moved;
    }

    /// Visits the units of the wanted sides that touch or overlap an area, each with its side.
    #[inline(always)]
    pub fn for_touching(&self, area: Bounds, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(usize, &Footprint)) {
        let (least, most) = (area.least.transposed(self.along_y), area.most.transposed(self.along_y));
        for (side, lane) in self.lanes.iter().enumerate() {
            if !wanted(side) || lane.across.1 < least.y || most.y < lane.across.0 {
                continue;
            }
            for each in &lane.footprints[lane.first_from(least.x - lane.widest)..] {
                if each.start() > most.x {
                    break;
                }
                if least.y <= each.edges.most.y && each.edges.least.y <= most.y && least.x <= each.edges.most.x {
                    visit(side, each);
                }
            }
        }
    }

    /// Whether no unit but this one touches an area.
    pub fn has_only(&self, id: UnitId, area: Bounds) -> bool {
        let mut alone = true;
        self.for_touching(area, |_| true, |_, other| alone &= other.id == id);
        alone
    }

    /// Offers `weigh` the enemies of a side, outwards, until none is left that could be the nearest. `weigh` gives
    /// whether that one is now the best, and adds no penalty below 0.
    #[inline(always)]
    pub fn search_enemies(
        &self,
        side: usize,
        nearest: &mut Nearest,
        mut weigh: impl FnMut(&mut Nearest, &Footprint) -> bool,
    ) {
        let here = nearest.from.transposed(self.along_y);
        for (other_side, lane) in self.lanes.iter().enumerate() {
            if other_side == side || lane.footprints.is_empty() {
                continue;
            }
            let across = (lane.across.0 - here.y).max(here.y - lane.across.1).max(0);
            if across > nearest.cost.max(0) {
                continue;
            }
            let (before, after) = lane.footprints.split_at(lane.first_from(here.x - lane.widest / 2));
            let mut reach = nearest.reach(across);
            for each in after {
                if each.start() - here.x > reach {
                    break;
                }
                if weigh(nearest, each) {
                    reach = nearest.reach(across);
                }
            }
            for each in before.iter().rev() {
                if here.x - each.start() - lane.widest > reach {
                    break;
                }
                if weigh(nearest, each) {
                    reach = nearest.reach(across);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::ArmyId;
    use crate::dice::Rng;
    use crate::matchup::Ranks;

    #[test]
    fn it_finds_what_a_look_at_every_unit_would() {
        for seed in 0..300 {
            let rng = &mut Rng::new(seed);
            let (width, depth) = (1 << rng.die(12), 1 << rng.die(12));
            let point = |rng: &mut Rng| Point { x: rng.below(width) as i32, y: rng.below(depth) as i32 };
            let unit = |_| {
                let (Point { x, y }, army) = (point(rng), ArmyId::from_index(rng.below(3) as usize));
                Unit {
                    army,
                    x,
                    y,
                    half: [1, 25, 25, 90][rng.below(4) as usize],
                    ranks: Ranks::fresh(1),
                    ..Unit::default()
                }
            };
            let mut units: Vec<Unit> = (0..60).map(unit).collect();
            let mut index = FieldIndex::default();
            index.rebuild(&units, &[0, 1, 2]);
            for _ in 0..30 {
                let (id, to) = (UnitId::from_index(rng.below(60) as usize), point(rng));
                index.shift(units[id].army.index(), id, units[id].square(), to);
                (units[id].x, units[id].y) = (to.x, to.y);
                let ids = || (0..units.len()).map(UnitId::from_index);

                let (area, mut found) = (Square { at: point(rng), half: rng.below(100) as i32 }.bounds(), Vec::new());
                index.for_touching(area, |_| true, |_, each| found.push(each.id));
                found.sort();
                assert!(ids().filter(|&id| units[id].square().bounds().touches(area)).eq(found), "seed {seed}");

                let (from, penalty) = (point(rng), |id: UnitId| id.index() as i32 % 4 * 40);
                let cost = |&id: &UnitId| (units[id].at() - from).length() as i32 - units[id].half + penalty(id);
                let mut nearest = Nearest::to(from);
                index.search_enemies(0, &mut nearest, |nearest, &Footprint { id, square, .. }| {
                    nearest.could_be(square, penalty(id)) && nearest.weigh(id, square, penalty(id))
                });
                assert_eq!(nearest.id, ids().filter(|&id| units[id].army.index() != 0).min_by_key(cost), "seed {seed}");
            }
        }
    }
}
