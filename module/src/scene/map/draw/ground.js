/**
 * Terrain, under the units. Each kind has a pattern as well as a colour.
 *
 * @import { Point, Terrain } from "../../../engine/types.js"
 * @import { Scale } from "../scale.js"
 */
import { along, boundsOf, clipPolygon, edgesOf } from "../../../geometry.js";

/** Hatching runs across each of the given directions. */
const STYLES = {
  blocks: {
    colour: 0x24303d,
    alpha: 0.45,
    hatching: [
      { x: 1, y: 1 },
      { x: 1, y: -1 },
    ],
  },
  damage: { colour: 0xd8521c, alpha: 0.28, hatching: [{ x: 1, y: 0 }] },
  cover: { colour: 0x17401e, alpha: 0.32, hatching: [{ x: 1, y: 1 }] },
  slows: { colour: 0x8a6a35, alpha: 0.32, hatching: [{ x: 0, y: 1 }] },
  plain: { colour: 0xffffff, alpha: 0.1, hatching: [] },
};

/** @param {Terrain} terrain */
function styleOf({ blocks, damage, cover, slows }) {
  if (blocks) return STYLES.blocks;
  if (damage) return STYLES.damage;
  if (cover && cover !== "none") return STYLES.cover;
  return slows ? STYLES.slows : STYLES.plain;
}

/**
 * @param {PIXI.Graphics} graphics
 * @param {Point[]} corners
 * @param {Point} normal The lines run across it.
 * @param {number} spacing
 */
function hatch(graphics, corners, normal, spacing) {
  /** @param {Point} point */
  const level = ({ x, y }) => (x * normal.x + y * normal.y) / Math.hypot(normal.x, normal.y);
  const levels = corners.map(level);
  const edges = edgesOf(corners);
  for (let at = Math.ceil(Math.min(...levels) / spacing) * spacing; at < Math.max(...levels); at += spacing) {
    const crossings = edges
      .filter(([from, to]) => level(from) > at !== level(to) > at)
      .map(([from, to]) => along(from, to, (at - level(from)) / (level(to) - level(from))))
      .sort((one, other) => (one.x - other.x) * normal.y - (one.y - other.y) * normal.x);
    for (const [index, { x, y }] of crossings.entries()) graphics[index % 2 === 0 ? "moveTo" : "lineTo"](x, y);
  }
}

/**
 * @param {PIXI.Graphics} graphics
 * @param {Terrain[]} terrains
 * @param {Scale} scale
 * @param {number} pixel One pixel of the screen, roughly, in those of the scene.
 */
export function drawGround(graphics, terrains, scale, pixel) {
  graphics.clear();
  for (const terrain of terrains) {
    const corners = clipPolygon(
      terrain.points.map((point) => scale.toScene(point)),
      scale.box,
    );
    if (corners.length < 3) continue;
    const { colour, alpha, hatching } = styleOf(terrain);
    const { width, height } = boundsOf(corners);
    graphics
      .lineStyle(1.5 * pixel, colour, 0.85)
      .beginFill(colour, alpha)
      .drawPolygon(corners)
      .endFill();
    graphics.lineStyle(pixel, colour, 0.45);
    for (const normal of hatching) hatch(graphics, corners, normal, Math.max(14 * pixel, (width + height) / 300));
  }
}
