//! Laying out the field: areas that slow, shelter, hurt or block, who stands in one, and the scenes that show it.

use std::sync::Arc;

use super::geometry::{Bounds, checked_point};
use crate::battle::muster::checked_name;
use crate::battle::{Area, Battle, Point, SceneLink, Terrain, UnitId};
use crate::error::{Refusal, Result, check_limit};

const MOST_AREAS: u32 = 200;
const MOST_CORNERS: u32 = 4000;
const MOST_BLOCK_CORNERS: u32 = 400;

pub(crate) fn check_terrain(areas: &[Area]) -> Result<()> {
    let corners = |blocks_only: bool| {
        areas
            .iter()
            .filter(|area| area.terrain.blocks || !blocks_only)
            .map(|area| area.terrain.points.len() as u64)
            .sum()
    };
    check_limit("areas of terrain", areas.len() as u64, MOST_AREAS)?;
    check_limit("corners of terrain", corners(false), MOST_CORNERS)?;
    check_limit("corners of blocking terrain", corners(true), MOST_BLOCK_CORNERS)?;
    areas.iter().flat_map(|area| &area.terrain.points).try_for_each(|&point| checked_point("points", point).map(drop))
}

impl Battle {
    pub(crate) fn add_terrain(&mut self, mut terrain: Terrain, key: Option<String>) -> Result<()> {
        match terrain.points[..] {
            [one, other] if one.x != other.x && one.y != other.y => {
                terrain.points = vec![one, Point { x: other.x, y: one.y }, other, Point { x: one.x, y: other.y }];
            }
            [_, _, _, ..] => {}
            _ => {
                return Err(Refusal::bad(
                    "points",
                    "terrain needs three corners, or two opposite corners of a rectangle",
                ));
            }
        }
        if !terrain.name.trim().is_empty() {
            terrain.name = checked_name("name", &terrain.name)?.into();
        }
        let id = self.next_serial();
        let areas = Arc::make_mut(&mut self.state.terrain);
        areas.retain(|area| key.is_none() || area.key != key);
        areas.push(Area { id, key, terrain });
        check_terrain(areas)
    }

    pub(crate) fn show_on_scene(&mut self, link: SceneLink) -> Result<()> {
        checked_name("scene", &link.scene)?;
        checked_point("centre", link.centre)?;
        self.state.scenes.retain(|shown| shown.scene != link.scene);
        self.state.scenes.push(link);
        check_limit("scenes", self.state.scenes.len() as u64, 100)
    }

    /// The units with soldiers in these polygons, and how many. The polygons should not overlap.
    pub(crate) fn soldiers_within(&self, polygons: &[Vec<Point>]) -> Vec<(UnitId, u32)> {
        let bounds = Bounds::around(polygons.iter().flatten().copied());
        let near = self.all_units().filter(|(_, unit)| unit.square().bounds().touches(bounds));
        let counted = near.map(|(id, unit)| {
            let share: f64 = polygons.iter().map(|polygon| unit.square().share_within(polygon)).sum();
            // An area that clips a lone giant catches him.
            let least = u32::from(share * f64::from(unit.mustered) >= 0.1).min(unit.exposed());
            let soldiers = libm::round(share.min(1.0) * f64::from(unit.exposed())) as u32;
            (id, if unit.mustered == 1 { soldiers.max(least) } else { soldiers })
        });
        counted.filter(|&(_, soldiers)| soldiers > 0).collect()
    }
}
