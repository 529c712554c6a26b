/** dnd5e's keys, and what profiles call them. */

import { listOf } from "../shared/data.js";
import { PHYSICAL_TYPES } from "../shared/vocabulary.js";

/** @import { SaveKind, Shape } from "../../engine/types.js" */

/** @type {Map<string, SaveKind>} */
export const ABILITIES = new Map([
  ["str", "strength"],
  ["dex", "dexterity"],
  ["con", "constitution"],
  ["int", "intelligence"],
  ["wis", "wisdom"],
  ["cha", "charisma"],
]);

/** The item properties that get through a defence. */
export const MATERIALS = new Map([
  ["mgc", "magic"],
  ["sil", "silver"],
  ["ada", "adamantine"],
]);

/** @type {Map<string, Shape>} */
export const SHAPES = new Map([
  ["cone", "cone"],
  ["line", "line"],
  ["cube", "cube"],
  ["square", "cube"],
  ["sphere", "burst"],
  ["radius", "burst"],
  ["circle", "burst"],
  ["cylinder", "burst"],
]);

export const DAMAGE_TYPES = [
  ...PHYSICAL_TYPES,
  ...["acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"],
];

const OWN_DAMAGE_TYPES = new Map([
  ["electricity", "lightning"],
  ["sonic", "thunder"],
  ["mental", "psychic"],
  ["negative", "necrotic"],
  ["void", "necrotic"],
  ["positive", "radiant"],
  ["vitality", "radiant"],
]);

/** @param {string} type As profiles spell it. */
export function ownDamageType(type) {
  return OWN_DAMAGE_TYPES.get(type) ?? type;
}

/** @param {unknown} properties An item's or a roll's. */
export function materialTraits(properties) {
  return listOf(properties).flatMap((key) => MATERIALS.get(key) ?? []);
}

/** @param {string[]} traits */
export function materialProperties(traits) {
  return [...MATERIALS].filter(([, trait]) => traits.includes(trait)).map(([key]) => key);
}

/** @param {any} activity */
export function saveKind(activity) {
  return ABILITIES.get(listOf(activity?.save?.ability)[0]);
}
