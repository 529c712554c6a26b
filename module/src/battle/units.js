/** @import { Point, UnitView } from "../engine/types.js" */
import { distance } from "../geometry.js";

/** The soldiers who are still on the field. @param {{inRanks: number, detached: number}} count */
export const standing = ({ inRanks, detached }) => inRanks + detached;

/** @param {UnitView} unit */
export const isOnField = (unit) => standing(unit) > 0;

/** @param {UnitView[]} units */
export const idsOf = (units) => units.map((unit) => unit.id);

/**
 * @template T
 * @param {UnitView[]} units
 * @param {(unit: UnitView) => T} read
 * @returns {T | undefined} The value that all of them share.
 */
export function shared(units, read) {
  const first = units.length > 0 ? read(units[0]) : undefined;
  return units.every((unit) => read(unit) === first) ? first : undefined;
}

/** @param {UnitView[]} units @returns {Point} */
export function middleOf(units) {
  /** @param {"x" | "y"} axis */
  const mean = (axis) => Math.round(units.reduce((sum, unit) => sum + unit[axis], 0) / units.length);
  return { x: mean("x"), y: mean("y") };
}

/** @param {UnitView[]} units @param {Point} point @returns {UnitView[]} Nearest first. */
export function byDistance(units, point) {
  return units.toSorted((one, other) => distance(one, point) - distance(other, point));
}
