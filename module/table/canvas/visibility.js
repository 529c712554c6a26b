import { game } from "../core/game.js";
import { strict } from "../core/strict.js";

/**
 * @import { Point } from "../core/grid.js"
 * @import { Data } from "../core/utils.js"
 */

const OPEN_DOOR = 1;

/** @param {Point} a @param {Point} b @param {Point} c */
const turn = (a, b, c) => (a.y - c.y) * (b.x - c.x) - (a.x - c.x) * (b.y - c.y);

/** @param {Point} a @param {Point} b */
function isBlocked(a, b) {
  return game.canvas.scene.walls.some((/** @type {Data} */ wall) => {
    if (!wall.sight || wall.ds === OPEN_DOOR) return false;
    const [c, d] = [0, 2].map((end) => ({ x: wall.c[end], y: wall.c[end + 1] }));
    const [sideOfC, sideOfD] = [turn(a, b, c), turn(a, b, d)];
    return (sideOfC !== 0 || sideOfD !== 0) && sideOfC * sideOfD <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
  });
}

/** There is no light or fog: a user sees whatever one of their tokens has a line to. */
export const visibility = strict("canvas.visibility", {
  get tokenVision() {
    return game.canvas.scene.tokenVision;
  },

  /** @param {Point} point */
  testVisibility(point) {
    if (game.user.isGM || !this.tokenVision) return true;
    return game.canvas.scene.tokens.some(
      (/** @type {Data} */ token) => token.isOwner && !isBlocked(token.getCenterPoint(token._source), point),
    );
  },
});
