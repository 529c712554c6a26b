/** What an item says of itself, live or stored. */

import { listOf, numberOrNothing } from "../shared/data.js";
import { htmlToText } from "../shared/text.js";
import { slug } from "../shared/vocabulary.js";

/** @param {any} item */
export function identifierOf(item) {
  return String(item.system.identifier || slug(item.name));
}

/**
 * @param {any} item
 * @param {string} property
 */
export function has(item, property) {
  return listOf(item.system.properties).includes(property);
}

/** @param {any} system An item's. */
export const isAttuned = (system) => system.attuned || system.attunement !== "required";

/** @param {any} system An item's. */
export function isMagicAwake(system) {
  return listOf(system.properties).includes("mgc") && isAttuned(system);
}

/** @param {any} item */
export function activitiesOf(item) {
  return listOf(item.system.activities);
}

/**
 * An item's description, with each link to a rule left as the rule's name.
 * @param {any} item
 */
export function proseOf(item) {
  const html = String(item.system.description?.value ?? "");
  return htmlToText(html.replace(/&(?:amp;)?Reference\[(?:\w+=)?(\w+)(?: [^[\]]*)?\](?:\{[^{}]*\})?/gi, "$1"));
}

/**
 * The lowest d6 that recharges an ability.
 * @param {{item: any, activity: any}} use
 */
export function rechargeOn({ item, activity }) {
  const recoveries = [...listOf(activity.uses?.recovery), ...listOf(item.system.uses?.recovery)];
  const recharge = recoveries.find(({ period }) => period === "recharge");
  return recharge && Math.min(6, Math.max(1, numberOrNothing(recharge.formula) ?? 6));
}
