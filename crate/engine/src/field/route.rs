//! The way round blocking terrain, by waypoints set off its corners.

use rustc_hash::FxHashMap;

use super::geometry::{Vector, edges};
use super::terrain::TerrainMap;
use crate::battle::Point;

/// How far off a corner to pass: as far as there is room for.
const CLEARANCES: [f64; 3] = [40.0, 12.0, 4.0];
const MOST_GOALS: usize = 4096;

pub(super) struct Routes {
    waypoints: Vec<Point>,
    /// The length of the shortest way between each two waypoints.
    between: Vec<Vec<f64>>,
    /// From each waypoint to a goal.
    to_goal: FxHashMap<Point, Vec<f64>>,
}

/// Where to make for next, and how far the whole way is.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub next: Point,
    pub length: f64,
}

impl Leg {
    pub fn straight(from: Point, to: Point) -> Leg {
        Leg { next: to, length: (to - from).length() }
    }
}

impl Routes {
    fn new(map: &TerrainMap) -> Self {
        let waypoints: Vec<Point> = map.blocks().flat_map(|block| waypoints_round(map, block)).collect();
        let mut between: Vec<Vec<f64>> =
            waypoints.iter().map(|&from| straight_lengths(map, &waypoints, from)).collect();
        for via in 0..waypoints.len() {
            let onward = between[via].clone();
            for row in &mut between {
                let first = row[via];
                shorten_by(row, first, &onward);
            }
        }
        Routes { waypoints, between, to_goal: FxHashMap::default() }
    }

    fn leg(&mut self, map: &TerrainMap, from: Point, to: Point) -> Option<Leg> {
        if self.to_goal.len() >= MOST_GOALS {
            self.to_goal.clear();
        }
        let onward = self.to_goal.entry(to).or_insert_with(|| {
            let mut lengths = vec![f64::INFINITY; self.waypoints.len()];
            for (row, last) in self.between.iter().zip(straight_lengths(map, &self.waypoints, to)) {
                shorten_by(&mut lengths, last, row);
            }
            lengths
        });
        let mut best: Option<Leg> = None;
        for (&next, onward) in self.waypoints.iter().zip(onward.iter()) {
            let length = (next - from).length() + onward;
            if next != from && length < best.map_or(f64::INFINITY, |leg| leg.length) && map.is_clear(from, next) {
                best = Some(Leg { next, length });
            }
        }
        best
    }
}

/// Takes each way that is shorter by a waypoint `first` feet off, from which the ways are `onward`.
fn shorten_by(lengths: &mut [f64], first: f64, onward: &[f64]) {
    if first.is_finite() {
        for (length, onward) in lengths.iter_mut().zip(onward) {
            *length = if first + onward < *length { first + onward } else { *length };
        }
    }
}

fn straight_lengths(map: &TerrainMap, waypoints: &[Point], to: Point) -> Vec<f64> {
    waypoints.iter().map(|&from| if map.is_clear(from, to) { (to - from).length() } else { f64::INFINITY }).collect()
}

fn waypoints_round(map: &TerrainMap, block: &[Point]) -> Vec<Point> {
    let sides: Vec<(Point, Point)> = edges(block).filter(|(from, to)| from != to).collect();
    let winding: f64 = sides.iter().map(|(from, to)| from.vector().cross(to.vector())).sum();
    let corners = edges(&sides).filter_map(|((before, corner), (_, after))| {
        let (arriving, leaving) = ((corner - before).vector().direction(), (after - corner).vector().direction());
        let outward = arriving.plus(leaving.times(-1.0)).direction();
        // More than the clearance must be open, so that the waypoint is well inside a gap.
        let has_room = |&feet: &f64| {
            let start = corner.step(outward, 2.0);
            !map.is_blocked(start)
                && map.is_clear(start, corner.step(outward, 1.5 * feet))
                && across_is_clear(map, corner, outward, feet)
        };
        let convex = arriving.cross(leaving) * winding > 0.0;
        CLEARANCES.into_iter().find(has_room).filter(|_| convex).map(|feet| corner.step(outward, feet))
    });
    corners.collect()
}

/// Whether one can see from the waypoint back past the corner on both hands, which a gap narrower than the clearance prevents.
fn across_is_clear(map: &TerrainMap, corner: Point, outward: Vector, feet: f64) -> bool {
    let waypoint = corner.step(outward, feet);
    [1.0, -1.0].into_iter().all(|hand| {
        let along_side = outward.right().times(hand).plus(outward.times(-1.0)).direction();
        map.is_clear(waypoint, waypoint.step(along_side, feet))
    })
}

impl TerrainMap {
    /// Where there is no way round, the way is straight, and a unit goes as far as it can.
    #[inline(always)]
    pub fn route(&mut self, from: Point, to: Point) -> Leg {
        if self.is_clear(from, to) { Leg::straight(from, to) } else { self.detour(from, to) }
    }

    fn detour(&mut self, from: Point, to: Point) -> Leg {
        let mut routes = self.routes.take().unwrap_or_else(|| Routes::new(self));
        let leg = routes.leg(self, from, to);
        self.routes = Some(routes);
        leg.unwrap_or(Leg::straight(from, to))
    }
}
