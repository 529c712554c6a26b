//! What terrain lies at a point or along a line. A unit is where its middle is, so it can squeeze through any gap.

use std::sync::Arc;

use super::geometry::{Bounds, contains};
use super::route::Routes;
use super::walls::Walls;
use crate::battle::{Area, Cover, Point, Terrain};

#[derive(Default)]
pub(crate) struct TerrainMap {
    areas: Arc<Vec<Area>>,
    bounds: Vec<Bounds>,
    pub has_blocks: bool,
    pub(super) walls: Walls,
    /// Worked out when a unit first has to go round something.
    pub(super) routes: Option<Routes>,
}

impl TerrainMap {
    pub fn new(areas: Arc<Vec<Area>>) -> Self {
        let bounds = areas.iter().map(|area| Bounds::around(area.terrain.points.iter().copied())).collect();
        let has_blocks = areas.iter().any(|area| area.terrain.blocks);
        TerrainMap { has_blocks, walls: Walls::new(&areas), areas, bounds, routes: None }
    }

    /// It has no terrain at all.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn is_of(&self, areas: &Arc<Vec<Area>>) -> bool {
        Arc::ptr_eq(&self.areas, areas)
    }

    fn near(&self, area: Bounds) -> impl Iterator<Item = &Terrain> {
        self.areas
            .iter()
            .zip(&self.bounds)
            .filter(move |(_, bounds)| bounds.touches(area))
            .map(|(area, _)| &area.terrain)
    }

    /// The areas of one kind that a point lies in.
    fn at(&self, point: Point, is_wanted: fn(&Terrain) -> bool) -> impl Iterator<Item = &Terrain> {
        self.near(Bounds::between(point, point))
            .filter(move |terrain| is_wanted(terrain) && contains(&terrain.points, point))
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Point]> {
        self.areas.iter().filter(|area| area.terrain.blocks).map(|area| area.terrain.points.as_slice())
    }

    pub fn cover(&self, point: Point) -> Cover {
        self.at(point, |terrain| terrain.cover != Cover::None).map(|terrain| terrain.cover).max().unwrap_or_default()
    }

    pub fn is_slow(&self, point: Point) -> bool {
        self.at(point, |terrain| terrain.slows).next().is_some()
    }

    pub fn is_blocked(&self, point: Point) -> bool {
        self.has_blocks && self.at(point, |terrain| terrain.blocks).next().is_some()
    }

    /// The part of the way at which a block stops it. One that starts in a block can get out of it.
    pub fn first_block(&self, from: Point, to: Point) -> Option<f64> {
        let mut first = None;
        self.walls.find(from, to, &mut |wall, part| {
            if first.is_none_or(|first| part < first) && !contains(&self.areas[wall.area].terrain.points, from) {
                first = Some(part);
            }
            false
        });
        first
    }

    #[inline(always)]
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        !self.has_blocks || self.first_block(from, to).is_none()
    }

    /// The width of the narrowest gap on the way, if there are blocks within `widest` on both hands.
    pub fn narrowest(&self, from: Point, to: Point, widest: i32) -> Option<u32> {
        if !self.near(Bounds::between(from, to).grown(widest)).any(|terrain| terrain.blocks) {
            return None;
        }
        let (way, length) = ((to - from).vector().direction(), (to - from).length());
        let steps = ((length / 5.0) as u32).clamp(1, 40);
        let widths = (0..=steps).filter_map(|step| {
            let here = from.step(way, length * f64::from(step) / f64::from(steps));
            let room = |feet: i32| self.first_block(here, here.step(way.right(), feet.into()));
            Some(libm::round((room(widest)? + room(-widest)?) * f64::from(widest)) as u32)
        });
        widths.min()
    }
}
