/**
 * What the rows of armies, groups and units have in common.
 *
 * @import { UnitView } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 */

import { isOnField, liesDown, shared, standing } from "../../../battle/units.js";
import { ORDERS } from "../../../engine/terms.js";
import { number, t } from "../../../text.js";

/**
 * @typedef {object} Badge
 * @property {string} icon
 * @property {string} label
 * @property {string} [hint]
 */

/** Adds up these units, and no others, so that hidden ones stay out of a player's totals. @param {UnitView[]} units */
export function tally(units) {
  const sums = {
    mustered: 0,
    inRanks: 0,
    down: 0,
    detached: 0,
    dead: 0,
    fled: 0,
    lost: 0,
    fleeing: 0,
    shaken: 0,
    routed: 0,
  };
  for (const unit of units) {
    sums.mustered += unit.mustered;
    sums[liesDown(unit) ? "down" : "inRanks"] += unit.inRanks;
    sums.detached += unit.detached;
    sums.dead += unit.dead;
    sums.fled += unit.fled;
    sums.lost += unit.lost ?? 0;
    if (unit.morale === "routed") sums.fleeing += standing(unit);
    if (unit.morale !== "steady" && isOnField(unit)) sums[unit.morale]++;
  }
  return sums;
}

/** The context of the strength bar. @param {ReturnType<typeof tally>} sums */
export function strength({ mustered, inRanks, down, detached, dead, fled, lost, fleeing }) {
  /** @param {number} soldiers */
  const share = (soldiers) => ((100 * soldiers) / Math.max(1, mustered)).toFixed(1);
  const counts = Object.entries({ inRanks, down, detached, dead, fled }).filter(
    ([name, count]) => count > 0 || name === "inRanks",
  );
  return {
    standing: number(inRanks + detached),
    mustered: number(mustered),
    lost: lost > 0 && number(lost),
    fighting: share(inRanks + detached - fleeing),
    fleeing: share(fleeing),
    detail: counts.map(([name, count]) => t(`WarRoom.Count.${name}`, { count: number(count) })).join(", "),
  };
}

/**
 * The context of the order picker, if this user may order any of the units.
 * @param {Survey} survey
 * @param {UnitView[]} units
 */
export function orderPicker(survey, units) {
  const ordered = units.filter((unit) => survey.commands(unit) && isOnField(unit));
  if (ordered.length === 0) return null;
  const current = shared(ordered, (unit) => unit.order);
  return {
    various: !current,
    choices: ORDERS.map((value) => ({
      value,
      label: t(`Order.${value}`),
      hint: t(`WarRoom.OrderHint.${value}`),
      chosen: value === current,
    })),
  };
}

/** @param {Survey} survey @param {UnitView[]} units */
export function selectionState({ selectedIds }, units) {
  const count = units.filter((unit) => selectedIds.has(unit.id)).length;
  return { selected: count > 0 && count === units.length, partly: count > 0 && count < units.length };
}
