/**
 * Templates and Regions as polygons of the field.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Covered, Point } from "../../engine/types.js"
 * @import { Scale } from "./scale.js"
 */
import { restartingOnTrap } from "../../engine/index.js";
import { encloses, heading, simplified, withHole } from "../../geometry.js";
import { scaleOn } from "./scale.js";

const ARC_STEPS = 64;
/** Of each ring of a spell's area. The engine takes 10,000 in all. */
const SPELL_CORNERS = 128;

/**
 * The soldiers under a spell's area.
 * @param {Battle} battle
 * @param {MeasuredTemplateDocument | RegionDocument} area
 * @returns {Covered[]} Nobody, unless the battle is laid on the area's scene.
 */
export function coveredBy(battle, area) {
  const scale = scaleOn(battle.view, area.parent);
  if (!scale) return [];
  const polygons =
    area.documentName === "Region"
      ? regionOnField(area, scale, SPELL_CORNERS)
      : [templateOutline(area, scale.scene).map((point) => scale.toField(point))];
  return restartingOnTrap(() => battle.handle.covered(polygons));
}

/**
 * From the template's fields, since its shape exists only while it is drawn.
 * @param {MeasuredTemplateDocument} template
 * @param {Scene} scene
 * @returns {Point[]} In pixels.
 */
function templateOutline({ t: type, x, y, distance, direction, angle, width }, { grid }) {
  const pixels = grid.size / grid.distance;
  const length = (distance ?? 0) * pixels;
  /** A template's direction counts from the east. @type {(from: Point, turn: number, reach: number) => Point} */
  const step = (from, turn, reach) => {
    const way = heading(direction + 90 + turn);
    return { x: from.x + way.x * reach, y: from.y + way.y * reach };
  };
  const origin = { x, y };
  const end = step(origin, 0, length);
  /** @param {number} degrees */
  const arc = (degrees) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, index) => step(origin, (index / ARC_STEPS - 0.5) * degrees, length));

  if (type === "circle") return arc(360);
  if (type === "cone") return [origin, ...arc(angle || 90)];
  if (type === "rect") return [origin, { x: end.x, y }, end, { x, y: end.y }];
  const half = ((width || grid.distance) * pixels) / 2;
  return [step(origin, -90, half), step(end, -90, half), step(end, 90, half), step(origin, 90, half)];
}

/** A Region's rings, holes included. @param {RegionDocument} region @returns {Point[][]} In pixels. */
export function ringsOf(region) {
  const rings = region.polygons.map(({ points }) =>
    Array.from({ length: points.length / 2 }, (_, index) => ({ x: points[2 * index], y: points[2 * index + 1] })),
  );
  return rings.filter((ring) => ring.length >= 3);
}

/**
 * One polygon for each separate piece of a Region. A ring that lies within an odd number of others is a hole.
 * @param {RegionDocument} region
 * @param {Scale} scale
 * @param {number} mostCorners Of each ring.
 * @returns {Point[][]}
 */
export function regionOnField(region, scale, mostCorners) {
  const rings = ringsOf(region);
  const nested = rings.map((ring) => ({
    ring,
    within: rings.filter((other) => other !== ring && encloses(other, ring[0])),
    corners: simplified(ring, mostCorners).map((point) => scale.toField(point)),
  }));
  return nested
    .filter(({ within }) => within.length % 2 === 0)
    .map((outer) =>
      nested
        .filter(({ within }) => within.length === outer.within.length + 1 && within.includes(outer.ring))
        .reduce((polygon, hole) => withHole(polygon, hole.corners), outer.corners),
    );
}
