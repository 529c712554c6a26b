/** What the weapon tables of 3.5 and Pathfinder say, for attacks whose sheet has no weapon to carry the properties. */

import { PHYSICAL_TYPES } from "../shared/vocabulary.js";

/** For a ranged attack whose sheet gives none: that of a thrown dagger. */
export const USUAL_RANGE = 10;

/** @type {[trait: string, property: string, kind: "melee" | "ranged", names: RegExp][]} */
const WEAPON_TRAITS = [
  ["reach", "rch", "melee", /\b(?:glaive|guisarme|lance|longspear|ranseur|bardiche|whip)\b/i],
  ["brace", "brc", "melee", /\b(?:(?:long)?spear|trident|halberd|urgrosh)\b/i],
  ["lance", "", "melee", /\blance\b/i],
  ["thrown", "thr", "ranged", /javelin|spear|dagger|\baxe|hammer|dart|trident|shuriken|club|rock|boulder|thrown/i],
];

/**
 * @param {"melee" | "ranged"} kind
 * @param {string} name The weapon's type or name.
 * @param {Record<string, boolean>} [properties] The sheet's weapon properties.
 */
export function weaponTraits(kind, name, properties) {
  return WEAPON_TRAITS.filter(
    ([, property, forKind, names]) => forKind === kind && (properties?.[property] || names.test(name)),
  ).map(([trait]) => trait);
}

/**
 * A light crossbow is loaded with a move action, so only a heavy one loses a round.
 * @param {string} name
 * @param {string[]} feats
 */
export function reloadRounds(name, feats) {
  const slow = /crossbow/i.test(name) && /heavy/i.test(name) && !/repeating/i.test(name);
  return slow && !feats.some((feat) => /^rapid reload/i.test(feat)) ? 1 : undefined;
}

/**
 * A formula's term has one type. The others of a bite or a morningstar go in as traits, which bypass DR as well.
 * @param {string[]} types
 */
export function furtherTypes(types) {
  return types.slice(1).filter((type) => PHYSICAL_TYPES.includes(type));
}

/** @param {number} enhancement */
export function magicTraits(enhancement) {
  return [...(enhancement > 0 ? ["magic"] : []), ...(enhancement > 5 ? ["epic"] : [])];
}

export const ALIGNMENTS = ["good", "evil", "lawful", "chaotic"];

/**
 * @param {unknown} units A spell's range category.
 * @param {number} casterLevel
 */
export function spellRange(units, casterLevel) {
  if (units === "close") return 25 + 5 * Math.floor(casterLevel / 2);
  if (units === "medium") return 100 + 10 * casterLevel;
  return units === "long" ? 400 + 40 * casterLevel : undefined;
}
