/** Stored JSON lacks what a species and the active effects give a live actor. */

import { listOf, numberOrNothing } from "../shared/data.js";
import { isAttuned } from "./items.js";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const SAFE_PATH = /^(?:system|flags)(?:\.(?!__proto__|constructor|prototype)[\w-]+)+$/;

/**
 * @param {any} actor
 * @param {any[]} items
 * @returns {{system: any, flags: any}} Copies.
 */
export function withStoredEffects(actor, items) {
  const copy = structuredClone({ system: actor.system ?? {}, flags: actor.flags ?? {} });
  const species = items.find((item) => item.type === "race")?.system.movement;
  const movement = copy.system.attributes?.movement;
  if (species && movement) {
    for (const key of ["walk", "fly", "units"]) (movement.speeds ?? movement)[key] ||= (species.speeds ?? species)[key];
  }
  const granted = items.filter(isInUse).flatMap((item) => listOf(item.effects).filter((effect) => effect.transfer));
  const changes = [...listOf(actor.effects), ...granted]
    .filter((effect) => !effect.disabled && effect.type !== "enchantment")
    .flatMap((effect) => listOf(effect.changes ?? effect.system?.changes))
    .map((change) => ({ ...change, type: change.type ?? MODES[change.mode] }));
  /** @param {any} change */
  const priority = (change) => change.priority ?? MODES.indexOf(change.type) * 10;
  for (const change of changes.sort((a, b) => priority(a) - priority(b))) apply(copy, change);
  return copy;
}

/** @param {any} item */
function isInUse({ system }) {
  return system.equipped !== false && isAttuned(system);
}

/**
 * @param {any} target
 * @param {{key: string, type: string, value: unknown}} change
 */
function apply(target, { key, type, value }) {
  if (!SAFE_PATH.test(key)) return;
  const path = key.split(".");
  const last = String(path.pop());
  let parent = target;
  for (const step of path) {
    if (typeof parent[step] !== "object" || parent[step] === null) parent[step] = {};
    parent = parent[step];
  }
  const isList = Array.isArray(parent[last]) || /^system\.traits\.\w+\.(?:value|bypasses)$/.test(key);
  parent[last] = isList ? [...listOf(parent[last]), value] : changed(parent[last], type, value);
}

/**
 * @param {unknown} current
 * @param {string} type
 * @param {unknown} value
 */
function changed(current, type, value) {
  if (value === "true" || value === "false") return value === "true";
  const [was, by] = [numberOrNothing(current), numberOrNothing(value)];
  if (type === "override" || current === undefined || current === null || current === "") return by ?? value;
  if (was === undefined || by === undefined) return type === "add" ? `${current} + ${value}` : current;
  return (
    { add: was + by, multiply: was * by, upgrade: Math.max(was, by), downgrade: Math.min(was, by) }[type] ?? current
  );
}
