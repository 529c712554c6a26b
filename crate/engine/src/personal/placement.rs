//! Which of the free places around a hero the soldiers take.

use rustc_hash::FxHashSet;

use super::terms::{Ground, Spot};
use crate::battle::Point;
use crate::battle::muster::checked_name;
use crate::error::{Result, check_limit};
use crate::field::geometry::checked_point;

const MOST_SPOTS: u32 = 2000;
const MOST_STARTS: usize = 64;

impl Spot {
    fn at(&self) -> Point {
        Point { x: self.place.x, y: self.place.y }
    }
}

impl Ground {
    pub(super) fn check(&self) -> Result<()> {
        checked_name("ground.scene", &self.scene)?;
        checked_point("ground.centre", self.centre)?;
        check_limit("places around a hero", self.spots.len() as u64, MOST_SPOTS)?;
        check_limit(
            "cells around a hero",
            self.spots.iter().map(|spot| spot.cells.len() as u64).sum(),
            50 * MOST_SPOTS,
        )?;
        self.spots.iter().try_for_each(|spot| checked_point("ground.spots", spot.at()).map(drop))
    }
}

/// As many spots as can be had without sharing a cell: the first rank, then the second, each nearest first.
pub(super) fn choose_spots<'a>(ground: &'a Ground, ranks: u32, taken: &[i32]) -> Vec<&'a Spot> {
    let offset = |spot: &Spot| spot.at() - ground.centre;
    let bearing = |spot: &Spot| libm::atan2(offset(spot).y.into(), offset(spot).x.into());
    let mut taken: FxHashSet<i32> = taken.iter().copied().collect();
    let mut chosen = Vec::new();
    for rank in 1..=ranks {
        let mut ring: Vec<&Spot> = ground.spots.iter().filter(|spot| spot.rank == rank).collect();
        crate::sort_by_number(&mut ring, |spot| (1e6 * bearing(spot)) as i64);
        // Big soldiers fit best as a pinwheel, which going round from the right start finds.
        let packings = (0..ring.len().min(MOST_STARTS))
            .map(|start| pack(ring[start..].iter().chain(&ring[..start]).copied(), &taken));
        let distance = |spots: &[&Spot]| spots.iter().map(|spot| offset(spot).length() as i64).sum::<i64>();
        let mut best = packings.max_by_key(|spots| (spots.len(), -distance(spots))).unwrap_or_default();
        crate::sort_by_number(&mut best, |spot| offset(spot).length() as i64);
        taken.extend(best.iter().flat_map(|spot| &spot.cells));
        chosen.extend(best);
    }
    chosen
}

fn pack<'a>(spots: impl Iterator<Item = &'a Spot>, taken: &FxHashSet<i32>) -> Vec<&'a Spot> {
    let mut taken = taken.clone();
    let fits = |spot: &&Spot| {
        let free = !spot.cells.iter().any(|cell| taken.contains(cell));
        if free {
            taken.extend(&spot.cells);
        }
        free
    };
    spots.filter(fits).collect()
}
