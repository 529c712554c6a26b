//! Finds units by place. Armies stand in lines, so each side is kept sorted along the field's longer axis.

use super::geometry::{Bounds, Square};
use crate::battle::unit::Unit;
use crate::battle::{Point, UnitId};

#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub id: UnitId,
    pub square: Square,
}

#[derive(Default)]
struct Lane {
    footprints: Vec<Footprint>,
    widest: i32,
}

#[derive(Default)]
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
            lane.footprints.push(Footprint { id: UnitId::from_index(index), square: unit.square() });
            lane.widest = lane.widest.max(unit.half);
        }
        let along_y = self.along_y;
        for lane in &mut self.lanes {
            crate::sort_by_number(&mut lane.footprints, |each| each.square.at.transposed(along_y).x.into());
        }
    }

    fn along(&self, point: Point) -> i32 {
        point.transposed(self.along_y).x
    }

    fn place(&self, side: usize, id: UnitId, at: Point) -> Result<usize, usize> {
        self.lanes[side]
            .footprints
            .binary_search_by_key(&(self.along(at), id), |each| (self.along(each.square.at), each.id))
    }

    pub fn insert(&mut self, side: usize, id: UnitId, square: Square) {
        if let Err(place) = self.place(side, id, square.at) {
            let lane = &mut self.lanes[side];
            lane.footprints.insert(place, Footprint { id, square });
            lane.widest = lane.widest.max(square.half);
        }
    }

    pub fn remove(&mut self, side: usize, id: UnitId, at: Point) {
        if let Ok(place) = self.place(side, id, at) {
            self.lanes[side].footprints.remove(place);
        }
    }

    pub fn shift(&mut self, side: usize, id: UnitId, from: Point, to: Point) {
        let Ok(mut place) = self.place(side, id, from) else { return };
        let along_y = self.along_y;
        let key = |each: &Footprint| (each.square.at.transposed(along_y).x, each.id);
        let footprints = &mut self.lanes[side].footprints;
        footprints[place].square.at = to;
        while place > 0 && key(&footprints[place - 1]) > key(&footprints[place]) {
            footprints.swap(place - 1, place);
            place -= 1;
        }
        while place + 1 < footprints.len() && key(&footprints[place + 1]) < key(&footprints[place]) {
            footprints.swap(place, place + 1);
            place += 1;
        }
    }

    pub fn sides(&self) -> std::ops::Range<usize> {
        0..self.lanes.len()
    }

    /// The units of one side that touch or overlap an area.
    pub fn of_side(&self, side: usize, area: Bounds) -> impl Iterator<Item = &Footprint> {
        let Lane { footprints, widest } = &self.lanes[side];
        let (least, most) = (self.along(area.least) - widest, self.along(area.most) + widest);
        footprints[footprints.partition_point(|each| self.along(each.square.at) < least)..]
            .iter()
            .take_while(move |each| self.along(each.square.at) <= most)
            .filter(move |each| each.square.bounds().touches(area))
    }

    /// The same for all sides, each unit with its side.
    pub fn within(&self, area: Bounds) -> impl Iterator<Item = (usize, &Footprint)> {
        self.sides().flat_map(move |side| self.of_side(side, area).map(move |each| (side, each)))
    }

    /// The enemy whose distance plus penalty is least. A penalty is at least `-favour`; `None` passes a unit over.
    pub fn nearest_enemy(
        &self,
        side: usize,
        from: Square,
        favour: i32,
        mut penalty: impl FnMut(UnitId) -> Option<i32>,
    ) -> Option<UnitId> {
        let here = self.along(from.at);
        let mut best: Option<(i32, UnitId)> = None;
        for Lane { footprints, widest } in self.sides().filter(|&other| other != side).map(|other| &self.lanes[other]) {
            let (mut before, mut after) =
                footprints.split_at(footprints.partition_point(|each| self.along(each.square.at) < here));
            let apart = |each: &Footprint| (self.along(each.square.at) - here).abs();
            loop {
                let next = match (before.last(), after.first()) {
                    (Some(back), Some(on)) if apart(on) <= apart(back) => after.split_off_first(),
                    (Some(_), _) => before.split_off_last(),
                    (None, _) => after.split_off_first(),
                };
                let to_beat = best.map_or(i32::MAX, |(score, _)| score);
                let Some(each) = next.filter(|each| apart(each) - widest - favour <= to_beat) else { break };
                let distance = (each.square.at - from.at).length() as i32 - each.square.half;
                if distance - favour <= to_beat {
                    let scored = penalty(each.id).map(|penalty| (distance + penalty, each.id));
                    best = best.into_iter().chain(scored).min();
                }
            }
        }
        best.map(|(_, id)| id)
    }
}
