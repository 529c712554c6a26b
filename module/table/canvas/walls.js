import { game } from "../core/game.js";
import { refuse, strict } from "../core/strict.js";

/**
 * @import { Point } from "../core/grid.js"
 * @import { Data } from "../core/utils.js"
 */

const OPEN_DOOR = 1;

/** @param {Point} a @param {Point} b @param {Point} c */
const turn = (a, b, c) => (a.y - c.y) * (b.x - c.x) - (a.x - c.x) * (b.y - c.y);

/** Only the viewed scene's walls count. @param {Point} a @param {Point} b @param {string} type */
function isBlocked(a, b, type) {
  return (game.canvas.scene?.walls ?? []).some((/** @type {Data} */ wall) => {
    if (!wall[type] || wall.ds === OPEN_DOOR) return false;
    const [c, d] = [0, 2].map((end) => ({ x: wall.c[end], y: wall.c[end + 1] }));
    const [sideOfC, sideOfD] = [turn(a, b, c), turn(a, b, d)];
    return (sideOfC !== 0 || sideOfD !== 0) && sideOfC * sideOfD <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
  });
}

const backend = strict("a polygon backend", {
  /** @param {Point} from @param {Point} to @param {{type?: string, mode?: string}} options */
  testCollision(from, to, { type, mode } = {}) {
    if (type !== "move" && type !== "sight") throw new Error("A valid wall restriction type is required");
    return mode === "any" ? isBlocked(from, to, type) : refuse('testCollision without mode: "any"');
  },
});

export const polygonBackends = { move: backend, sight: backend };

/** There is no light or fog: a user sees whatever one of their tokens has a line to. */
export const visibility = strict("canvas.visibility", {
  get tokenVision() {
    return game.canvas.scene.tokenVision;
  },

  /** @param {Point} point */
  testVisibility(point) {
    if (game.user.isGM || !this.tokenVision) return true;
    return game.canvas.scene.tokens.some(
      (/** @type {Data} */ token) => token.isOwner && !isBlocked(token.getCenterPoint(token._source), point, "sight"),
    );
  },
});
