//! The way round blocking terrain, by waypoints set off its corners.

use super::map::TerrainMap;
use super::walls::{Wall, Walls};
use super::waypoints::waypoints_round;
use crate::battle::Point;

/// How much longer than a straight line the first ways to be tried are, in feet.
const FIRST_SLACK: f64 = 25.0;

pub(super) struct Routes {
    waypoints: Vec<Point>,
    /// The length of the shortest way from each waypoint to itself and each earlier one.
    between: Vec<Vec<f64>>,
    /// A unit asks its way more than once in a turn.
    last: Option<(Point, Point, Leg)>,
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

/// Looks from one point to many others, none of which is in a block.
struct Lookout<'a> {
    walls: &'a Walls,
    at: Point,
    /// Neighbouring waypoints tend to be behind the same wall.
    last_in_the_way: Option<Wall>,
}

impl<'a> Lookout<'a> {
    fn new(map: &'a TerrainMap, at: Point) -> Self {
        Lookout { walls: &map.walls, at, last_in_the_way: None }
    }

    fn is_seen_from(&mut self, point: Point) -> bool {
        if self.last_in_the_way.is_none_or(|wall| wall.crossing(point, self.at).is_none()) {
            self.last_in_the_way = self.walls.find(point, self.at, &mut |_, _| true);
        }
        self.last_in_the_way.is_none()
    }
}

impl Routes {
    fn new(map: &TerrainMap) -> Self {
        let waypoints: Vec<Point> = map.blocks().flat_map(|block| waypoints_round(map, block)).collect();
        let straight_lengths = |(index, &to): (usize, &Point)| {
            let mut lookout = Lookout::new(map, to);
            let length = |&from: &Point| if lookout.is_seen_from(from) { (to - from).length() } else { f64::INFINITY };
            waypoints[..=index].iter().map(length).collect()
        };
        let between = waypoints.iter().enumerate().map(straight_lengths).collect();
        let mut routes = Routes { waypoints, between, last: None };
        for via in 0..routes.waypoints.len() {
            let onward: Vec<f64> = (0..routes.waypoints.len()).map(|other| routes.length(via, other)).collect();
            routes.between.iter_mut().zip(&onward).for_each(|(row, &first)| shorten_by(row, first, &onward));
        }
        routes
    }

    #[inline(always)]
    fn length(&self, one: usize, other: usize) -> f64 {
        if one > other { self.between[one][other] } else { self.between[other][one] }
    }

    /// No way by a waypoint is shorter than the two straight lines that meet there. So waypoints are tried in ever
    /// wider ellipses, until the best way so far is shorter than any that is left.
    fn shortest(&self, map: &TerrainMap, from: Point, to: Point) -> Option<Leg> {
        let lines: Vec<_> = self.waypoints.iter().map(|&at| ((at - from).length(), (to - at).length())).collect();
        let (mut start, mut goal) = (Lookout::new(map, from), Lookout::new(map, to));
        let (starts_in_a_block, straight) = (map.is_blocked(from), (to - from).length());
        let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
        let (mut best, mut best_first) = (f64::INFINITY, None);
        let (mut tried, mut slack, mut untried) = (-1.0, FIRST_SLACK, lines.len());
        while tried < best && untried > 0 {
            let (known_firsts, known_lasts) = (firsts.len(), lasts.len());
            let widest = if straight + slack < best { straight + slack } else { best };
            for (index, (&at, &(before, after))) in self.waypoints.iter().zip(&lines).enumerate() {
                if tried < before + after && before + after <= widest {
                    untried -= 1;
                    if at != from && if starts_in_a_block { map.is_clear(from, at) } else { start.is_seen_from(at) } {
                        firsts.push((index, before));
                    }
                    if goal.is_seen_from(at) {
                        lasts.push((index, after));
                    }
                }
            }
            for (place, &(first, before)) in firsts.iter().enumerate() {
                for &(last, after) in &lasts[if place < known_firsts { known_lasts } else { 0 }..] {
                    let length = before + self.length(first, last) + after;
                    if length < best {
                        (best, best_first) = (length, Some(first));
                    }
                }
            }
            (tried, slack) = (widest, 3.0 * slack);
        }
        best_first.map(|first| Leg { next: self.waypoints[first], length: best })
    }
}

/// Takes each way that is shorter by a waypoint `first` feet off, from which the ways are `onward`.
fn shorten_by(lengths: &mut [f64], first: f64, onward: &[f64]) {
    if first.is_finite() {
        for (length, onward) in lengths.iter_mut().zip(onward) {
            if first + onward < *length {
                *length = first + onward;
            }
        }
    }
}

impl TerrainMap {
    /// Where there is no way round, the way is straight, and a unit goes as far as it can.
    #[inline(always)]
    pub fn route(&mut self, from: Point, to: Point) -> Leg {
        if self.is_clear(from, to) { Leg::straight(from, to) } else { self.detour(from, to) }
    }

    fn detour(&mut self, from: Point, to: Point) -> Leg {
        let mut routes = self.routes.take().unwrap_or_else(|| Routes::new(self));
        let leg = match routes.last {
            Some((start, goal, leg)) if (start, goal) == (from, to) => leg,
            _ => routes.shortest(self, from, to).unwrap_or(Leg::straight(from, to)),
        };
        routes.last = Some((from, to, leg));
        self.routes = Some(routes);
        leg
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::super::geometry::{contains, edges};
    use super::*;
    use crate::battle::Area;
    use crate::dice::Rng;

    fn point(rng: &mut Rng, within: u32) -> Point {
        Point { x: rng.below(within) as i32, y: rng.below(within) as i32 }
    }

    fn rocks(rng: &mut Rng) -> TerrainMap {
        let rock = |id| {
            let (at, size) = (point(rng, 90_000), 5_000 + rng.below(30_000));
            let points = [(); 3].map(|()| at + point(rng, size));
            let terrain = serde_json::from_value(json!({ "blocks": true, "points": points })).unwrap();
            Area { id, key: None, terrain }
        };
        TerrainMap::new(Arc::new((0..25).map(rock).collect()))
    }

    fn is_clear_of_every_edge(map: &TerrainMap, from: Point, to: Point) -> bool {
        let apart = |(start, end): (Point, Point), one: Point, other: Point| {
            let side = |point: Point| (end - start).vector().cross((point - start).vector());
            side(one) * side(other) < 0.0
        };
        let mut walls = map.blocks().filter(|block| !contains(block, from)).flat_map(edges);
        !walls.any(|wall| apart(wall, from, to) && apart((from, to), wall.0, wall.1))
    }

    /// Relaxes every line of sight until nothing changes.
    fn lengths_to(map: &TerrainMap, places: &[Point], to: Point) -> Vec<f64> {
        let line = |from: Point, to: Point| {
            if is_clear_of_every_edge(map, from, to) { (to - from).length() } else { f64::INFINITY }
        };
        let lines: Vec<Vec<f64>> =
            places.iter().map(|&from| places.iter().map(|&to| line(from, to)).collect()).collect();
        let mut lengths: Vec<f64> = places.iter().map(|&from| line(from, to)).collect();
        for _ in places {
            let best =
                |row: &Vec<f64>| row.iter().zip(&lengths).map(|(line, rest)| line + rest).fold(f64::INFINITY, f64::min);
            lengths = lines.iter().map(best).collect();
        }
        lengths
    }

    #[test]
    fn a_route_is_the_shortest_by_any_waypoints() {
        let (mut rng, mut detours) = (Rng::new(1), 0);
        for _ in 0..10 {
            let mut map = rocks(&mut rng);
            let waypoints = Routes::new(&map).waypoints;
            for _ in 0..20 {
                let (from, to) = (point(&mut rng, 110_000), point(&mut rng, 110_000));
                let places = [&[from], &waypoints[..], &[to]].concat();
                let (lengths, leg) = (lengths_to(&map, &places, to), map.route(from, to));
                assert_eq!(map.is_clear(from, to), is_clear_of_every_edge(&map, from, to));
                if lengths[0].is_finite() {
                    let onward = lengths[places.iter().position(|&place| place == leg.next).unwrap()];
                    assert!(is_clear_of_every_edge(&map, from, leg.next));
                    assert!((leg.length - lengths[0]).abs() < 1e-6, "{} and not {}", leg.length, lengths[0]);
                    assert!(((leg.next - from).length() + onward - leg.length).abs() < 1e-6);
                    detours += u32::from(leg.next != to);
                } else {
                    assert_eq!(leg.next, to);
                }
            }
        }
        assert!(detours > 50, "{detours}");
    }
}
