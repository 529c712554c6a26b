//! Finds units by place. Armies stand in lines, so each side is kept sorted along the field's longer axis.

use std::cell::Cell;

use super::geometry::{Bounds, Square};
use crate::battle::unit::Unit;
use crate::battle::{Point, UnitId};

/// Beyond this many half widths of a unit, a binary search is quicker than a walk from the finger.
const FINGER_REACH: i32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub id: UnitId,
    pub square: Square,
    along: i32,
    across: i32,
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
        let (list, mut place) = (self.footprints.as_slice(), self.finger.get());
        let near = |each: &&Footprint| (each.along - along).abs() <= FINGER_REACH * self.widest;
        let Some(last) = list.get(place).filter(near) else { return self.search(along) };
        if last.along < along {
            place += 1;
            while list.get(place).is_some_and(|each| each.along < along) {
                place += 1;
            }
        } else {
            while list.get(place.wrapping_sub(1)).is_some_and(|each| each.along >= along) {
                place -= 1;
            }
        }
        self.finger.set(place);
        place
    }

    #[inline(never)]
    fn search(&self, along: i32) -> usize {
        self.finger.set(self.footprints.partition_point(|each| each.along < along));
        self.finger.get()
    }

    #[inline(always)]
    fn find(&self, id: UnitId, along: i32) -> Option<usize> {
        let first = self.first_from(along);
        Some(first + self.footprints[first..].iter().position(|each| each.id == id)?)
    }

    #[inline(always)]
    fn admit(&mut self, id: UnitId, square: Square, along_y: bool) -> Footprint {
        let Point { x: along, y: across } = square.at.transposed(along_y);
        let (least, most) = if self.footprints.is_empty() { (across, across) } else { self.across };
        (self.across, self.widest) = ((least.min(across), most.max(across)), self.widest.max(square.half));
        Footprint { id, square, along, across }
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

    /// Visits the units of the wanted sides that touch or overlap an area, each with its side.
    #[inline(always)]
    pub fn for_touching(&self, area: Bounds, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(usize, &Footprint)) {
        let (least, most) = (area.least.transposed(self.along_y), area.most.transposed(self.along_y));
        for (side, lane) in self.lanes.iter().enumerate() {
            if !wanted(side) || lane.across.1 < least.y - lane.widest || most.y + lane.widest < lane.across.0 {
                continue;
            }
            let until = most.x + lane.widest;
            for each in &lane.footprints[lane.first_from(least.x - lane.widest)..] {
                let Footprint { along, across, square: Square { half, .. }, .. } = *each;
                if along > until {
                    break;
                }
                if least.y <= across + half
                    && across - half <= most.y
                    && least.x <= along + half
                    && along - half <= most.x
                {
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

    /// The enemy whose distance plus penalty is least. A penalty is at least `-favour`, and `None` passes a unit over.
    /// `penalty` is told the most with which the unit could still be chosen, to spare it the working of a greater one.
    #[inline(always)]
    pub fn nearest_enemy(
        &self,
        side: usize,
        from: Point,
        favour: i32,
        mut penalty: impl FnMut(UnitId, i32) -> Option<i32>,
    ) -> Option<UnitId> {
        let here = from.transposed(self.along_y);
        let (mut least, mut nearest) = (i32::MAX / 2, None);
        for (other_side, lane) in self.lanes.iter().enumerate() {
            if other_side == side {
                continue;
            }
            let across = (lane.across.0 - here.y).max(here.y - lane.across.1).max(0);
            let first = lane.first_from(here.x);
            for step in [1, -1] {
                let mut place = if step > 0 { first } else { first.wrapping_sub(1) };
                while let Some(each) = lane.footprints.get(place) {
                    place = place.wrapping_add_signed(step);
                    let reach = i64::from(least + favour + lane.widest + 1).pow(2);
                    if (Point { x: each.along - here.x, y: across }).squared_length() >= reach {
                        break;
                    }
                    let offset = each.square.at - from;
                    // Never more than the distance, and spares most units the root.
                    let at_least = offset.x.abs().max(offset.y.abs()) - each.square.half;
                    if at_least - favour <= least
                        && let Some(penalty) = penalty(each.id, least - at_least)
                        && at_least + penalty <= least
                    {
                        let cost = offset.length() as i32 - each.square.half + penalty;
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
