//! Points, squares and polygons, in feet. The WASM is compiled for size, so what is hot asks to be inlined.

use std::ops::{Add, Sub};

use crate::battle::Point;
use crate::error::Result;
use crate::format::input::check_range;
use crate::{greater, lesser, nearest_whole};

/// No coordinate is further than this from 0.
const EXTENT: i32 = 10_000_000;
/// Units this close are in melee.
pub(crate) const CONTACT: i32 = 5;
/// Far less than a foot, and far more than rounding.
pub(crate) const HAIR: f64 = 1e-6;

pub(crate) fn checked_point(field: &str, point: Point) -> Result<Point> {
    for value in [point.x, point.y] {
        check_range(field, value.into(), (-EXTENT).into()..=EXTENT.into())?;
    }
    Ok(point)
}

impl Add for Point {
    type Output = Point;
    #[inline(always)]
    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline(always)]
    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Point {
    #[inline(always)]
    pub(crate) fn on_field(self) -> Point {
        Point { x: self.x.clamp(-EXTENT, EXTENT), y: self.y.clamp(-EXTENT, EXTENT) }
    }

    #[inline(always)]
    pub(crate) fn vector(self) -> Vector {
        Vector { x: self.x.into(), y: self.y.into() }
    }

    #[inline(always)]
    pub(crate) fn length(self) -> f64 {
        self.vector().length()
    }

    #[inline(always)]
    pub(crate) fn squared_length(self) -> i64 {
        i64::from(self.x) * i64::from(self.x) + i64::from(self.y) * i64::from(self.y)
    }

    #[inline(always)]
    pub(crate) fn is_shorter_than(self, feet: i32) -> bool {
        feet > 0 && self.squared_length() < i64::from(feet) * i64::from(feet)
    }

    /// Only the step is rounded, so that a step and its opposite are the same length.
    #[inline(always)]
    pub(crate) fn step(self, way: Vector, feet: f64) -> Point {
        let feet = lesser(feet, (4 * EXTENT).into());
        (self + Point { x: nearest_whole(way.x * feet) as i32, y: nearest_whole(way.y * feet) as i32 }).on_field()
    }

    /// Swaps the axes if asked, so that code for one serves both.
    #[inline(always)]
    pub(crate) fn transposed(self, swap: bool) -> Point {
        if swap { Point { x: self.y, y: self.x } } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const NORTH: Vector = Vector { x: 0.0, y: -1.0 };

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1; north for a vector of no length.
    #[inline(always)]
    pub fn direction(self) -> Vector {
        let length = self.length();
        if length == 0.0 { Vector::NORTH } else { self.times(1.0 / length) }
    }

    #[inline(always)]
    pub fn times(self, factor: f64) -> Vector {
        Vector { x: self.x * factor, y: self.y * factor }
    }

    pub fn plus(self, other: Vector) -> Vector {
        Vector { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub fn dot(self, other: Vector) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Vector) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn clockwise on the map.
    pub fn right(self) -> Vector {
        Vector { x: -self.y, y: self.x }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Square {
    pub at: Point,
    pub half: i32,
}

impl Square {
    /// Whether at most so many feet lie between them, counting a diagonal as a straight step.
    #[inline(always)]
    pub fn is_within(self, feet: i32, other: Square) -> bool {
        let (offset, reach) = (other.at - self.at, self.half + other.half + feet);
        // An offset below `-reach` wraps round to a great number.
        let within = |offset: i32| (offset + reach) as u32 <= 2 * reach as u32;
        within(offset.x) && within(offset.y)
    }

    #[inline(always)]
    pub fn transposed(self, swap: bool) -> Square {
        Square { at: self.at.transposed(swap), ..self }
    }

    /// The open ground between them along each axis.
    #[inline(always)]
    fn gaps(self, other: Square) -> Point {
        let (offset, halves) = (other.at - self.at, self.half + other.half);
        Point { x: (offset.x.abs() - halves).max(0), y: (offset.y.abs() - halves).max(0) }
    }

    /// As an arrow flies, from edge to edge.
    #[inline(always)]
    pub fn distance_to(self, other: Square) -> i32 {
        self.gaps(other).length() as i32
    }

    /// Whether `distance_to` is at most so many feet.
    #[inline(always)]
    pub fn is_in_range(self, feet: i32, other: Square) -> bool {
        self.gaps(other).is_shorter_than(feet.saturating_add(1))
    }

    #[inline(always)]
    pub fn grown(self, feet: i32) -> Square {
        Square { half: self.half + feet, ..self }
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        Bounds { least: self.at, most: self.at }.grown(self.half)
    }

    /// Between which distances along a way from its place this square would overlap another.
    #[inline(always)]
    pub fn meets(self, way: Vector, other: Square) -> Option<Span> {
        let (offset, halves) = ((other.at - self.at).vector(), f64::from(self.half + other.half));
        let along = |offset: f64, pace: f64| {
            if pace == 0.0 {
                return if offset.abs() < halves { (f64::MIN, f64::MAX) } else { (f64::MAX, f64::MIN) };
            }
            // The one division is the same for all on the way.
            let slowness = 1.0 / pace;
            let (middle, half) = (offset * slowness, halves * slowness.abs());
            (middle - half, middle + half)
        };
        let (x, y) = (along(offset.x, way.x), along(offset.y, way.y));
        let span = Span { from: greater(x.0, y.0), to: lesser(x.1, y.1) };
        (span.from + HAIR < span.to && span.to > HAIR).then_some(span)
    }

    /// The share of it that lies in a polygon.
    pub fn share_within(self, polygon: &[Point]) -> f64 {
        let half = f64::from(self.half);
        let mut corners: Vec<Vector> = polygon.iter().map(|&corner| (corner - self.at).vector()).collect();
        let mut outward = Vector::NORTH;
        for _ in 0..4 {
            let mut kept = Vec::with_capacity(corners.len() + 2);
            for (from, to) in edges(&corners) {
                let (from_beyond, to_beyond) = (from.dot(outward) - half, to.dot(outward) - half);
                if from_beyond <= 0.0 {
                    kept.push(from);
                }
                if (from_beyond <= 0.0) != (to_beyond <= 0.0) {
                    let part = from_beyond / (from_beyond - to_beyond);
                    kept.push(from.times(1.0 - part).plus(to.times(part)));
                }
            }
            (corners, outward) = (kept, outward.right());
        }
        edges(&corners).map(|(from, to)| from.cross(to)).sum::<f64>().abs() / (8.0 * half * half)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub least: Point,
    pub most: Point,
}

impl Bounds {
    #[inline(always)]
    pub fn between(one: Point, other: Point) -> Bounds {
        Bounds {
            least: Point { x: one.x.min(other.x), y: one.y.min(other.y) },
            most: Point { x: one.x.max(other.x), y: one.y.max(other.y) },
        }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Bounds {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Bounds { least: first, most: first }, |Bounds { least, most }, point| Bounds {
            least: Point { x: least.x.min(point.x), y: least.y.min(point.y) },
            most: Point { x: most.x.max(point.x), y: most.y.max(point.y) },
        })
    }

    #[inline(always)]
    pub fn grown(self, feet: i32) -> Bounds {
        let margin = Point { x: feet, y: feet };
        Bounds { least: self.least - margin, most: self.most + margin }
    }

    #[inline(always)]
    pub fn touches(self, other: Bounds) -> bool {
        self.least.x <= other.most.x
            && other.least.x <= self.most.x
            && self.least.y <= other.most.y
            && other.least.y <= self.most.y
    }
}

/// A stretch of a line that is taken. Its ends are free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub from: f64,
    pub to: f64,
}

pub(crate) type Spans = smallvec::SmallVec<[Span; 16]>;

/// The free place nearest to `at`, searching onwards or back.
#[inline(always)]
pub(crate) fn free_place(taken: &[Span], mut at: f64, onwards: bool) -> f64 {
    while let Some(span) = taken.iter().find(|span| span.from + HAIR < at && at < span.to - HAIR) {
        at = if onwards { span.to } else { span.from };
    }
    at
}

pub(crate) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(crate) fn contains(polygon: &[Point], point: Point) -> bool {
    let crossed = edges(polygon).filter(|&(from, to)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).vector().cross((point - from).vector()) > 0.0) == (to.y > from.y)
    });
    crossed.count() % 2 == 1
}
