//! The places, off the corners of a block, by which units go round it.

use super::geometry::{Vector, edges};
use super::map::TerrainMap;
use crate::battle::Point;

/// How far off a corner to pass: as far as there is room for.
const CLEARANCES: [f64; 3] = [40.0, 12.0, 4.0];

pub(super) fn waypoints_round(map: &TerrainMap, block: &[Point]) -> Vec<Point> {
    let sides: Vec<(Point, Point)> = edges(block).filter(|(from, to)| from != to).collect();
    let winding: f64 = sides.iter().map(|(from, to)| from.vector().cross(to.vector())).sum();
    let corners = edges(&sides).filter_map(|((before, corner), (_, after))| {
        let (arriving, leaving) = ((corner - before).vector().direction(), (after - corner).vector().direction());
        let outward = arriving.plus(leaving.times(-1.0)).direction();
        // More than the clearance must be open, so that the waypoint is well inside a gap.
        let has_room = |&feet: &f64| {
            let start = corner.step(outward, 2.0);
            !map.is_blocked(start)
                && !map.is_blocked(corner.step(outward, feet))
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
