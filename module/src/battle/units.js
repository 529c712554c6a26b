/** @import { Point, UnitView } from "../engine/types.js" */
import { distance } from "../geometry.js";

/** @param {UnitView} unit */
export const isOnField = ({ inRanks, detached }) => inRanks + detached > 0;

/** All who are left of it are felled, and regenerating. @param {UnitView} unit */
export const liesDown = ({ inRanks, detached, downed }) => downed === inRanks + detached;

/** Only such a unit can be given as a target. @param {UnitView} unit */
export const hasRanksStanding = ({ inRanks, downed = 0 }) => inRanks > downed;

/** The soldiers who are still on the field, unless the whole unit is down. @param {UnitView} unit */
export const standing = (unit) => (liesDown(unit) ? 0 : unit.inRanks + unit.detached);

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
