/**
 * What a GM tells Centuria, once, about a game system that has no adapter.
 *
 * @import { Rules } from "../../engine/types.js"
 */

import { RULE_SETS } from "../../engine/terms.js";
import { registerSetting, setting } from "../../settings.js";

/** Each hit point field, and its setting. */
export const HP_SETTINGS = /** @type {const} */ ({ value: "hpValueField", max: "hpMaxField" });

/**
 * The key of a rule set's name. A dot would split it.
 * @param {Rules} rules
 */
export function rulesLabel(rules) {
  return `CENTURIA.System.Rules.${rules.replace(".", "")}`;
}

/** @param {boolean} shown Whether this world's system needs them. */
export function registerGenericSettings(shown) {
  const choices = Object.fromEntries(RULE_SETS.map((rules) => [rules, rulesLabel(rules)]));
  registerSetting("systemRules", { config: shown, type: String, choices, default: "3.5" });
  const bar = game.system.primaryTokenAttribute;
  for (const [part, key] of Object.entries(HP_SETTINGS)) {
    registerSetting(key, { config: shown, type: String, default: bar ? `system.${bar}.${part}` : "" });
  }
}

/** @returns {Rules} */
export function chosenRules() {
  return setting("systemRules");
}

/** @returns {{value: string, max: string}} Paths on an actor, or blanks. */
export function hpFields() {
  return { value: actorPath(setting(HP_SETTINGS.value)), max: actorPath(setting(HP_SETTINGS.max)) };
}

/**
 * People type such a path as a token bar has it, as a formula does, or in full.
 * @param {string} typed
 */
export function actorPath(typed) {
  const path = typed.trim().replace(/^(?:@|(?:actor\.)?system\.)/, "");
  return path && `system.${path}`;
}
