/**
 * What a player's tokens can see of a unit. Fog that has been explored hides nothing, so it cannot be left to that.
 *
 * @import { Point } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 *
 * @typedef {object} Glimpse The unit's ground on the scene, in patches of about a grid space.
 * @property {number} across
 * @property {string} patches Row by row, "1" for each that is seen.
 */
import { isV14 } from "../../../foundry/version.js";
import { clamp } from "../../../geometry.js";

const MOST_ACROSS = 12;

/** @type {Glimpse} */
export const IN_FULL_VIEW = { across: 1, patches: "1" };

/** The height of the ground in view, on which the armies stand. */
export function groundElevation() {
  const bottom = isV14() ? Reflect.get(canvas, "level")?.elevation.bottom : 0;
  return Number.isFinite(bottom) ? bottom : 0;
}

/** Whether this user sees only what their tokens do. */
export const sightIsLimited = () => !game.user.isGM && Boolean(canvas.visibility?.tokenVision);

/** @param {Point} point */
export function tokensSee(point) {
  return Boolean(canvas.visibility?.testVisibility({ ...point, elevation: groundElevation() }, { tolerance: 0 }));
}

/** @param {Box} box @param {number} gridSize @returns {Glimpse | null} Null if none of it is seen. */
export function glimpseOf({ x, y, width, height }, gridSize) {
  const across = clamp(Math.round(Math.max(width, height) / gridSize), 1, MOST_ACROSS);
  const patches = Array.from({ length: across * across }, (_, patch) => {
    const [column, row] = [(patch % across) + 0.5, Math.floor(patch / across) + 0.5];
    return tokensSee({ x: x + (column * width) / across, y: y + (row * height) / across }) ? "1" : "0";
  }).join("");
  if (!patches.includes("1")) return null;
  return patches.includes("0") ? { across, patches } : IN_FULL_VIEW;
}

/** @param {Glimpse} glimpse @param {Box} box @param {Point} point */
export function isSeen({ across, patches }, box, { x, y }) {
  /** @param {number} part */
  const index = (part) => clamp(Math.floor(part * across), 0, across - 1);
  return patches[index((y - box.y) / box.height) * across + index((x - box.x) / box.width)] === "1";
}
