//! The edges of blocking terrain, in a tree of boxes, so that a line is tried only against those near it.

use super::geometry::{Bounds, Vector, edges};
use crate::battle::{Area, Point};

#[derive(Clone, Copy)]
pub(super) struct Wall {
    start: Point,
    end: Point,
    /// The index of the area that it bounds.
    pub area: usize,
}

impl Wall {
    /// The part of the way from `from` to `to` at which it is met.
    #[inline(always)]
    pub fn crossing(&self, from: Point, to: Point) -> Option<f64> {
        let (way, wall, offset) =
            ((to - from).vector(), (self.end - self.start).vector(), (self.start - from).vector());
        let turn = way.cross(wall);
        let (sign, whole) = (1.0f64.copysign(turn), turn.abs());
        let (along_way, along_wall) = (sign * offset.cross(wall), sign * offset.cross(way));
        let meets = 0.0 < along_way && along_way <= whole && 0.0 <= along_wall && along_wall <= whole;
        meets.then(|| along_way / whole)
    }
}

enum Contents {
    One(Wall),
    /// This many of the nodes that follow lie inside.
    Nodes(usize),
}

struct Node {
    bounds: Bounds,
    contents: Contents,
}

#[derive(Default)]
pub(super) struct Walls(Vec<Node>);

impl Walls {
    pub fn new(areas: &[Area]) -> Walls {
        let (mut walls, mut tree) = (Vec::new(), Walls::default());
        for (area, Area { terrain, .. }) in areas.iter().enumerate().filter(|(_, area)| area.terrain.blocks) {
            edges(&terrain.points).for_each(|(start, end)| walls.push(Wall { start, end, area }));
        }
        tree.add(&mut walls);
        tree
    }

    fn add(&mut self, walls: &mut [Wall]) {
        let bounds = Bounds::around(walls.iter().flat_map(|wall| [wall.start, wall.end]));
        match *walls {
            [] => {}
            [wall] => self.0.push(Node { bounds, contents: Contents::One(wall) }),
            _ => {
                self.0.push(Node { bounds, contents: Contents::Nodes(2 * walls.len() - 2) });
                let size = bounds.most - bounds.least;
                crate::sort_by_number(walls, |wall| (wall.start + wall.end).transposed(size.y > size.x).x.into());
                let (lower, upper) = walls.split_at_mut(walls.len() / 2);
                self.add(lower);
                self.add(upper);
            }
        }
    }

    /// The first wall on the way for which `stops` holds, which is also told the part of the way. They come in no order.
    pub fn find(&self, from: Point, to: Point, stops: &mut dyn FnMut(&Wall, f64) -> bool) -> Option<Wall> {
        let (swept, way, mut index) = (Bounds::between(from, to), (to - from).vector(), 0);
        while let Some(Node { bounds, contents }) = self.0.get(index) {
            index += 1;
            match contents {
                Contents::Nodes(_) if bounds.touches(swept) && straddles(*bounds, from, way) => {}
                Contents::Nodes(inside) => index += inside,
                Contents::One(wall) => match wall.crossing(from, to) {
                    Some(part) if stops(wall, part) => return Some(*wall),
                    _ => {}
                },
            }
        }
        None
    }
}

/// Whether a box has corners on both sides of a line, or on it.
#[inline(always)]
fn straddles(Bounds { least, most }: Bounds, from: Point, way: Vector) -> bool {
    let (twice_the_offset, size) = ((least + most - from - from).vector(), (most - least).vector());
    way.cross(twice_the_offset).abs() <= way.x.abs() * size.y + way.y.abs() * size.x
}
