import { hitPoints } from "../shared/hit-points.js";

/**
 * D35E and pf1 recompute the maximum, and only `hp.base` survives that, so it takes up the difference.
 * @param {any} actor
 * @param {number} max The maximum that is wanted.
 */
export function baseFor(actor, max) {
  return (Number(actor.system.attributes.hp.base) || 0) + max - hitPoints(actor).max;
}
