/**
 * Walls, read from their documents. Foundry's own collision test knows only the scene in view.
 *
 * @import { Point } from "../engine/types.js"
 * @import { Box } from "../geometry.js"
 */
import { wallIsOnLevel } from "../foundry/levels.js";

const NO_RESTRICTION = 0;
const NO_DOOR = 0;
const OPEN = 1;

/**
 * Twice the signed area of a triangle: its sign says on which side of the line from `a` to `b` the point lies.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} point
 */
const side = (a, b, point) => Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));

/**
 * Touching a wall's end counts, or a line would slip through the joint of two. A line that starts on a wall may leave it.
 * @param {Point} from
 * @param {Point} to
 * @param {[Point, Point]} wall
 */
function crosses(from, to, [a, b]) {
  const start = side(a, b, from);
  return start !== 0 && start !== side(a, b, to) && side(from, to, a) !== side(from, to, b);
}

/**
 * @param {Scene} scene
 * @param {string | null} level
 * @param {Box} area Only walls that come into it are looked at.
 * @returns {(from: Point, to: Point) => boolean} Whether a wall or a shut door stands between two points.
 */
export function wallTest(scene, level, area) {
  /** @type {[Point, Point][]} */
  const walls = [];
  for (const wall of scene.walls) {
    const { c, move, door, ds } = wall._source;
    if (move === NO_RESTRICTION || (door !== NO_DOOR && ds === OPEN) || !wallIsOnLevel(wall, level)) continue;
    const [x1, y1, x2, y2] = c;
    if (Math.max(x1, x2) < area.x || Math.min(x1, x2) > area.x + area.width) continue;
    if (Math.max(y1, y2) < area.y || Math.min(y1, y2) > area.y + area.height) continue;
    walls.push([
      { x: x1, y: y1 },
      { x: x2, y: y2 },
    ]);
  }
  return (from, to) => walls.some((wall) => crosses(from, to, wall));
}
