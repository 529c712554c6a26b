/**
 * The units that this user has selected, shared by the war room and the canvas.
 *
 * @import { Battle } from "../battle/battle.js"
 */

/** @type {number[]} */
let selected = [];
/** @type {string | undefined} */
let battleId;

/** @returns {number[]} Unit ids of the current battle. */
export function selectedUnits() {
  return [...selected];
}

/**
 * Replaces the selection, and calls the hook `centuria.selectionChanged` with the ids if it differs.
 * @param {Iterable<number>} ids
 */
export function selectUnits(ids) {
  const next = [...new Set(ids)];
  if (next.length === selected.length && next.every((id, place) => id === selected[place])) return;
  selected = next;
  Hooks.callAll("centuria.selectionChanged", selectedUnits());
}

/**
 * Adds these units to the selection or, if all are in it already, takes them out.
 * @param {number[]} ids
 */
export function toggleUnits(ids) {
  const before = new Set(selected);
  const toggled = new Set(ids);
  selectUnits(ids.every((id) => before.has(id)) ? selected.filter((id) => !toggled.has(id)) : [...selected, ...ids]);
}

/**
 * Forgets units that are gone, and all of them when another battle becomes current.
 * @param {Battle | null} battle
 */
export function pruneSelection(battle) {
  const switched = battleId !== undefined && battle?.id !== battleId;
  battleId = battle?.id;
  if (selected.length === 0) return;
  const present = new Set(battle && !switched ? battle.units.map((unit) => unit.id) : []);
  selectUnits(selected.filter((id) => present.has(id)));
}
