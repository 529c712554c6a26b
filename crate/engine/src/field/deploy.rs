//! Drawing units up in lines, and putting them somewhere by hand.

use super::geometry::{Square, Vector, checked_point};
use crate::battle::{Battle, Point, UnitId};
use crate::dice::Rng;
use crate::error::Result;

/// Open ground between neighbours, between lines, and in front of the reserve.
const INTERVAL: f64 = 10.0;
const BETWEEN_LINES: f64 = 20.0;
const BEFORE_RESERVE: f64 = 100.0;
const UNITS_IN_LINE: usize = 25;
const MOST_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Line,
    Missile,
    Reserve,
}

struct Line {
    units: Vec<UnitId>,
    interval: f64,
    /// Open ground in front of it, if it is not the first.
    behind: f64,
}

/// A wing that is called left or right stands there.
fn flank(wing: &str) -> i32 {
    let called = |word: &str| i32::from(wing.split_whitespace().any(|each| each.eq_ignore_ascii_case(word)));
    called("right") - called("left")
}

impl Battle {
    fn role(&self, id: UnitId) -> Role {
        match self.troop(id) {
            _ if self.in_reserve(&self.state.units[id]) => Role::Reserve,
            troop if troop.missile || troop.artillery => Role::Missile,
            _ => Role::Line,
        }
    }

    fn width(&self, units: &[UnitId], interval: f64) -> f64 {
        units.iter().map(|&id| f64::from(2 * self.state.units[id].half) + interval).sum::<f64>() - interval
    }

    /// Wings and types stand together, in an order that does not depend on how they were listed.
    fn lines(&self, mut units: Vec<UnitId>, in_contact: bool) -> Vec<Line> {
        let role = |id| if in_contact && self.role(id) == Role::Missile { Role::Line } else { self.role(id) };
        units.sort_by_cached_key(|&id| {
            let unit = &self.state.units[id];
            let wing = unit.wing.map(|wing| &self.state.wings[wing].name);
            (
                role(id),
                &self.state.armies[unit.army].name,
                wing.map_or(0, |name| flank(name)),
                wing,
                &self.profile_of(id).name,
                !unit.mustered,
            )
        });
        let mut lines = Vec::new();
        for group in units.chunk_by(|&one, &other| role(one) == role(other)) {
            let touching = in_contact && role(group[0]) == Role::Line;
            let across = lines.first().map_or(0, |front: &Line| front.units.len()).max(UNITS_IN_LINE);
            let deep = if touching { 1 } else { group.len().div_ceil(across).min(MOST_LINES) };
            lines.extend((0..deep).map(|line| Line {
                units: group.iter().copied().skip(line).step_by(deep).collect(),
                interval: if touching { 0.0 } else { INTERVAL },
                behind: if line == 0 && role(group[0]) == Role::Reserve { BEFORE_RESERVE } else { BETWEEN_LINES },
            }));
        }
        lines
    }

    /// The middle of the first line's front edge is at `front`.
    fn stand_in_lines(&mut self, lines: &[Line], front: Point, facing: Vector) {
        // Squares that do not turn need more room in a line that slants.
        let (stretch, thicken) = (1.0 / facing.x.abs().max(facing.y.abs()), facing.x.abs() + facing.y.abs());
        let mut depth = 0.0;
        for (index, line) in lines.iter().enumerate() {
            depth += if index == 0 { 0.0 } else { line.behind };
            let mut along = -self.width(&line.units, line.interval) / 2.0;
            let mut deepest: f64 = 0.0;
            for &id in &line.units {
                let unit = &mut self.state.units[id];
                let half = f64::from(unit.half);
                let offset = facing
                    .right()
                    .times(libm::floor(along + half) * stretch)
                    .plus(facing.times(-depth - half * thicken));
                Point { x: unit.x, y: unit.y } = front.step(offset, 1.0);
                unit.face(unit.at() + Point::default().step(facing, 1000.0));
                (unit.banked, unit.nearest) = (0, 0);
                along += 2.0 * half + line.interval;
                deepest = deepest.max(2.0 * half * thicken);
            }
            depth += deepest;
        }
    }

    /// The units of each side. Two sides are south and north as listed; more go round a ring by lot.
    fn by_side(&self, wanted: impl Fn(UnitId) -> bool) -> Vec<(Vector, Vec<UnitId>)> {
        let mut sides: Vec<usize> =
            self.army_ids().filter(|&army| self.sides[army] == army.index()).map(|army| army.index()).collect();
        if sides.len() > 2 {
            // An army that has yet to muster must not turn two lines into a ring.
            sides.retain(|&side| self.all_units().any(|(id, _)| self.side(id) == side));
        }
        if sides.len() > 2 {
            let name = |side: usize| &self.state.armies[side].name;
            let listed = sides.clone();
            crate::sort_by_number(&mut sides, |&side| {
                listed.iter().filter(|&&other| name(other) < name(side)).count() as i64
            });
            Rng::new(self.state.lots.into()).shuffle(&mut sides);
        }
        let facing = |index: usize| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * index as f64 / sides.len().max(2) as f64);
            let tidy = |value: f64| libm::round(value * 1e9) / 1e9;
            Vector { x: tidy(sin), y: tidy(-cos) }
        };
        let units = |side| {
            self.all_units()
                .filter(|&(id, unit)| self.side(id) == side && unit.on_field() && wanted(id))
                .map(|(id, _)| id)
                .collect()
        };
        sides.iter().enumerate().map(|(index, &side)| (facing(index), units(side))).collect()
    }

    pub(crate) fn draw_lots(&mut self) {
        self.state.lots = self.rng.below(u32::MAX);
    }

    pub(crate) fn deploy_armies(&mut self) {
        let distance = self.state.distance;
        let sides = self.by_side(|id| !self.state.units[id].placed);
        let mut armies: Vec<(Vector, Vec<Line>)> =
            sides.into_iter().map(|(facing, units)| (facing, self.lines(units, distance == 0))).collect();
        let widest = armies
            .iter()
            .flat_map(|(_, lines)| lines.first())
            .map(|line| self.width(&line.units, line.interval))
            .fold(0.0, f64::max);
        if let ([(_, south), (_, north)], 0) = (&mut armies[..], distance)
            && let (Some(south), Some(north)) = (south.first_mut(), north.first_mut())
        {
            self.spread(south, north, widest);
            self.spread(north, south, widest);
        }
        let ring =
            if armies.len() > 2 { 0.75 * widest / libm::tan(std::f64::consts::PI / armies.len() as f64) } else { 0.0 };
        for (index, (facing, lines)) in armies.iter().enumerate() {
            let from_middle = f64::from((distance + index as u32 % 2) / 2).max(ring);
            self.stand_in_lines(lines, Point::default().step(*facing, -from_middle), *facing);
        }
        if self.map.has_blocks || armies.len() > 2 || self.state.units.iter().any(|unit| unit.placed) {
            self.survey();
            armies.iter().flat_map(|(_, lines)| lines).flat_map(|line| &line.units).for_each(|&id| self.settle(id));
        }
    }

    /// The shorter of two lines in contact opens out, so that as much of the longer as can be is engaged.
    fn spread(&self, line: &mut Line, enemy: &Line, widest: f64) {
        let enemy_width = enemy.units.iter().map(|&id| 2 * self.state.units[id].half).min().unwrap_or(0);
        let spare = (widest - self.width(&line.units, 0.0)) / line.units.len() as f64;
        line.interval = libm::floor(spare.min(enemy_width.into()));
    }

    /// Before the battle the armies are drawn up afresh. After it has begun, newcomers come up behind their side.
    pub(crate) fn deploy_newcomers(&mut self, units: &[UnitId]) {
        if !self.has_begun() {
            return self.deploy_armies();
        }
        let is_new = |id| units.binary_search(&id).is_ok();
        for ((facing, new), (_, old)) in self
            .by_side(|id| is_new(id) && !self.state.units[id].placed)
            .into_iter()
            .zip(self.by_side(|id| !is_new(id)))
        {
            let middle = self.middle_of(&old);
            let depth = |&id: &UnitId| {
                f64::from(self.state.units[id].half) - (self.state.units[id].at() - middle).vector().dot(facing)
            };
            let rear = old
                .iter()
                .map(depth)
                .reduce(f64::max)
                .map_or(f64::from(self.state.distance), |rear| rear + BETWEEN_LINES);
            self.stand_in_lines(&self.lines(new, false), middle.step(facing, -rear), facing);
        }
        self.survey();
        units.iter().for_each(|&id| self.settle(id));
    }

    pub(crate) fn middle_of(&self, units: &[UnitId]) -> Point {
        let total =
            units.iter().fold(Vector { x: 0.0, y: 0.0 }, |total, &id| total.plus(self.state.units[id].at().vector()));
        Point::default().step(total, 1.0 / units.len().max(1) as f64)
    }

    pub(crate) fn deploy(&mut self, units: Vec<UnitId>, from: Point, to: Option<Point>) -> Result<()> {
        let mut units = self.known_units(units)?;
        let (from, to) = (checked_point("from", from)?, checked_point("to", to.unwrap_or(from))?);
        let middle = from.step((to - from).vector(), 0.5);
        let enemies = self.units_where(|unit| unit.on_field() && self.sides[unit.army] != self.side(units[0]));
        let to_enemy = (self.middle_of(&enemies) - middle).vector();
        if from == to {
            let axis = if to_enemy.x.abs() > to_enemy.y.abs() {
                Vector { x: to_enemy.x, y: 0.0 }
            } else {
                Vector { x: 0.0, y: to_enemy.y }
            };
            self.form_up(&units, from, axis.direction());
        } else {
            let across = (to - from).vector().direction().right();
            let facing = if across.dot(to_enemy) < 0.0 { across.times(-1.0) } else { across };
            let length = (to - from).length() * facing.x.abs().max(facing.y.abs());
            crate::sort_by_number(&mut units, |&id| self.role(id) as i64);
            let deep = (libm::ceil(self.width(&units, INTERVAL) / length) as usize).clamp(1, units.len());
            let line = |units: &[UnitId]| {
                let spare = (length - self.width(units, 0.0)) / units.len().max(2).saturating_sub(1) as f64;
                Line { units: units.to_vec(), interval: spare.max(2.0), behind: BETWEEN_LINES }
            };
            let lines: Vec<Line> = units.chunks(units.len().div_ceil(deep)).map(line).collect();
            self.stand_in_lines(&lines, middle, facing);
        }
        self.pin(&units);
        Ok(())
    }

    /// Lines whose middle is at `middle`.
    pub(crate) fn form_up(&mut self, units: &[UnitId], middle: Point, facing: Vector) {
        self.stand_in_lines(&self.lines(units.to_vec(), false), middle, facing);
        let by = middle - self.middle_of(units);
        self.carry(units, by);
    }

    fn carry(&mut self, units: &[UnitId], by: Point) {
        for &id in units {
            let unit = &mut self.state.units[id];
            Point { x: unit.x, y: unit.y } = (unit.at() + by).on_field();
            (unit.placed, unit.banked, unit.nearest) = (true, 0, 0);
        }
    }

    pub(crate) fn shift(&mut self, units: Vec<UnitId>, by: Point) -> Result<()> {
        let units = self.known_units(units)?;
        self.carry(&units, checked_point("by", by)?);
        self.pin(&units);
        Ok(())
    }

    /// Once the GM moves one unit by hand, the rest stay where he saw them.
    fn pin(&mut self, units: &[UnitId]) {
        self.state.units.iter_mut().for_each(|unit| unit.placed = true);
        self.survey();
        units.iter().for_each(|&id| self.settle(id));
    }

    /// Nudges a unit to the nearest free ground if it stands on another or in a block. The field must have been surveyed.
    pub(crate) fn settle(&mut self, id: UnitId) {
        const RINGS: i32 = 24;
        let Square { at, half } = self.state.units[id].square();
        let is_free = |&at: &Point| {
            let inside = Square { at, half: half - 1 }.bounds();
            !self.map.is_blocked(at) && self.field.has_only(id, inside)
        };
        if !self.state.units[id].on_field() || is_free(&at) {
            return;
        }
        let ring = |ring: i32| {
            let pace = half.max(ring);
            let edge =
                (-ring..=ring).flat_map(move |along| [(along, ring), (along, -ring), (ring, along), (-ring, along)]);
            let places = edge.map(|(x, y)| (at + Point { x: x * pace, y: y * pace }).on_field());
            places.filter(is_free).min_by_key(|&place| (place - at).length() as i32)
        };
        if let Some(place) = (1..=RINGS).find_map(ring) {
            self.put(id, place);
        }
    }
}
