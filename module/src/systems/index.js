/**
 * The adapters by game system. Importing this touches no Foundry global, so scripts can use it too.
 *
 * @import { Adapter } from "./adapter.js"
 */

import { RULE_SETS } from "../engine/terms.js";
import d35e from "./d35e/index.js";
import dnd5e from "./dnd5e/index.js";
import generic from "./generic/index.js";
import { registerGenericSettings } from "./generic/settings.js";
import pf1 from "./pf1/index.js";
import pf2e from "./pf2e/index.js";

const METHODS = /** @type {const} */ (["read", "hitPoints", "tokenData", "actorData", "applyDamage", "readDamage"]);
const OPTIONAL_METHODS = /** @type {const} */ (["settleToken", "canUnlink", "sideData", "marksDefeated"]);

/** @type {Map<string, Adapter>} Keyed in lower case, since D35E's id is the only one with capitals. */
const adapters = new Map([d35e, pf1, dnd5e, pf2e].map((adapter) => [adapter.id.toLowerCase(), adapter]));

/**
 * @param {string} id A game system's id.
 * @returns {Adapter} Its adapter, or the generic one, whose id is `generic`.
 */
export function adapterFor(id) {
  return adapters.get(id.toLowerCase()) ?? generic;
}

/** @returns {Adapter} The adapter for this world's game system. */
export function currentAdapter() {
  return adapterFor(game.system.id);
}

/** Call it in `init`. */
export function registerSystemSettings() {
  registerGenericSettings(currentAdapter() === generic);
}

/**
 * Teaches Centuria a game system, in place of any adapter that it had for it.
 * @param {Adapter} adapter
 */
export function registerAdapter(adapter) {
  if (typeof adapter !== "object" || adapter === null) refuse("adapter", "an object", adapter);
  if (typeof adapter.id !== "string" || !adapter.id.trim()) refuse("adapter.id", "a game system's id", adapter.id);
  if (!RULE_SETS.includes(adapter.rules)) {
    refuse("adapter.rules", `one of "${RULE_SETS.join('", "')}"`, adapter.rules);
  }
  for (const method of METHODS) {
    if (typeof adapter[method] !== "function") refuse(`adapter.${method}`, "a function", adapter[method]);
  }
  for (const method of OPTIONAL_METHODS) {
    if (adapter[method] !== undefined && typeof adapter[method] !== "function") {
      refuse(`adapter.${method}`, "a function, or left out", adapter[method]);
    }
  }
  if (adapter.createOptions !== undefined && typeof adapter.createOptions !== "object") {
    refuse("adapter.createOptions", "an object, or left out", adapter.createOptions);
  }
  adapters.set(adapter.id.toLowerCase(), adapter);
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} given
 * @returns {never}
 */
function refuse(name, wanted, given) {
  const shown = typeof given === "string" ? JSON.stringify(given) : String(given);
  throw new TypeError(`registerAdapter: ${name} must be ${wanted}, not ${shown.slice(0, 40)}`);
}
