/** A scene has levels from Foundry 14 on. Before that, everything is on the level `null`. */
import { isV14 } from "./version.js";

/**
 * @param {TokenDocument} token
 * @returns {string | null}
 */
export function levelOf(token) {
  return isV14() ? /** @type {any} */ (token._source).level : null;
}

/**
 * The token data that puts it on a level, or on the scene's first if that one is gone.
 * @param {Scene} scene
 * @param {string | null | undefined} level
 */
export function onLevel(scene, level) {
  if (!isV14()) return {};
  const { levels, initialLevel } = /** @type {any} */ (scene);
  return { level: levels.has(level) ? level : initialLevel.id };
}

/**
 * A wall that names no level stands on all of them.
 * @param {WallDocument} wall
 * @param {string | null} level
 */
export function wallIsOnLevel(wall, level) {
  const { levels = [] } = /** @type {{levels?: (string | null)[]}} */ (wall._source);
  return levels.length === 0 || levels.includes(level);
}
