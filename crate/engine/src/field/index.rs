//! Finds units by place. Armies stand in lines, so each side is kept sorted along the field's longer axis.

use std::cell::Cell;

use super::geometry::{Bounds, Square};
use crate::battle::unit::Unit;
use crate::battle::{Point, UnitId};

#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub id: UnitId,
    pub square: Square,
    along: i32,
}

/// One side's units, sorted by `along`.
#[derive(Clone, Default)]
struct Lane {
    footprints: Vec<Footprint>,
    widest: i32,
    /// The least and most on the other axis that any has been since the lane was built.
    across: (i32, i32),
    /// Where the last search ended. Neighbours act in turn, so the next is seldom more than a few steps away.
    finger: Cell<usize>,
}

impl Lane {
    #[inline(always)]
    fn first_from(&self, along: i32) -> usize {
        const STEPS: usize = 8;
        let (list, mut place) = (self.footprints.as_slice(), self.finger.get());
        for _ in 0..STEPS {
            if list.get(place).is_some_and(|each| each.along < along) {
                place += 1;
            } else if place > 0 && list.get(place - 1).is_none_or(|each| each.along >= along) {
                place -= 1;
            } else {
                self.finger.set(place);
                return place;
            }
        }
        self.search(along)
    }

    #[inline(never)]
    fn search(&self, along: i32) -> usize {
        self.finger.set(self.footprints.partition_point(|each| each.along < along));
        self.finger.get()
    }

    fn find(&self, id: UnitId, along: i32) -> Option<usize> {
        let first = self.first_from(along);
        Some(first + self.footprints[first..].iter().position(|each| each.id == id)?)
    }

    #[inline(always)]
    fn admit(&mut self, id: UnitId, square: Square, along_y: bool) -> Footprint {
        let Point { x: along, y: across } = square.at.transposed(along_y);
        let (least, most) = if self.footprints.is_empty() { (across, across) } else { self.across };
        (self.across, self.widest) = ((least.min(across), most.max(across)), self.widest.max(square.half));
        Footprint { id, square, along }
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
            lane.widest = 0;
        }
        for (index, unit) in present() {
            let lane = &mut self.lanes[sides[unit.army.index()]];
            let footprint = lane.admit(UnitId::from_index(index), unit.square(), self.along_y);
            lane.footprints.push(footprint);
        }
        self.lanes.iter_mut().for_each(|lane| crate::sort_by_number(&mut lane.footprints, |each| each.along.into()));
    }

    pub fn insert(&mut self, side: usize, id: UnitId, square: Square) {
        let lane = &mut self.lanes[side];
        let footprint = lane.admit(id, square, self.along_y);
        lane.footprints.insert(lane.search(footprint.along), footprint);
    }

    pub fn remove(&mut self, side: usize, id: UnitId, at: Point) {
        let lane = &mut self.lanes[side];
        if let Some(place) = lane.find(id, at.transposed(self.along_y).x) {
            lane.footprints.remove(place);
        }
    }

    pub fn shift(&mut self, side: usize, id: UnitId, from: Point, to: Square) {
        let lane = &mut self.lanes[side];
        let Some(mut place) = lane.find(id, from.transposed(self.along_y).x) else { return };
        let moved = lane.admit(id, to, self.along_y);
        let footprints = &mut lane.footprints;
        while place > 0 && footprints[place - 1].along > moved.along {
            (footprints[place], place) = (footprints[place - 1], place - 1);
        }
        while place + 1 < footprints.len() && footprints[place + 1].along < moved.along {
            (footprints[place], place) = (footprints[place + 1], place + 1);
        }
        footprints[place] = moved;
    }

    pub fn sides(&self) -> std::ops::Range<usize> {
        0..self.lanes.len()
    }

    /// The units of one side that touch or overlap an area.
    #[inline(always)]
    pub fn of_side(&self, side: usize, area: Bounds) -> Touching<'_> {
        let lane = &self.lanes[side];
        let reach = area.grown(lane.widest);
        let (least, most) = (reach.least.transposed(self.along_y), reach.most.transposed(self.along_y));
        let beside = least.y <= lane.across.1 && lane.across.0 <= most.y;
        let from = if beside { lane.first_from(least.x) } else { lane.footprints.len() };
        Touching { rest: &lane.footprints[from..], until: most.x, area }
    }

    /// The enemy whose distance plus penalty is least. A penalty is at least `-favour`; `None` passes a unit over.
    #[inline(always)]
    pub fn nearest_enemy(
        &self,
        side: usize,
        from: Point,
        favour: i32,
        mut penalty: impl FnMut(UnitId) -> Option<i32>,
    ) -> Option<UnitId> {
        let here = from.transposed(self.along_y);
        let (mut least, mut nearest) = (i32::MAX / 2, None);
        for other_side in self.sides() {
            if other_side == side {
                continue;
            }
            let lane = &self.lanes[other_side];
            let across = (lane.across.0 - here.y).max(here.y - lane.across.1).max(0);
            let first = lane.first_from(here.x);
            for (mut place, step) in [(first, 1), (first.wrapping_sub(1), -1)] {
                while let Some(each) = lane.footprints.get(place) {
                    place = place.wrapping_add_signed(step);
                    let reach = |half: i32| i64::from(least + favour + half + 1).pow(2);
                    if (Point { x: each.along - here.x, y: across }).squared_length() >= reach(lane.widest) {
                        break;
                    }
                    let squared = (each.square.at - from).squared_length();
                    if squared < reach(each.square.half)
                        && let Some(penalty) = penalty(each.id)
                    {
                        let cost = (squared as f64).sqrt() as i32 - each.square.half + penalty;
                        if cost < least || cost == least && Some(each.id) < nearest {
                            (least, nearest) = (cost, Some(each.id));
                        }
                    }
                }
            }
        }
        nearest
    }
}

pub(crate) struct Touching<'a> {
    rest: &'a [Footprint],
    until: i32,
    area: Bounds,
}

impl<'a> Iterator for Touching<'a> {
    type Item = &'a Footprint;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Footprint> {
        loop {
            let each = self.rest.split_off_first().filter(|each| each.along <= self.until)?;
            if each.square.bounds().touches(self.area) {
                return Some(each);
            }
        }
    }
}
