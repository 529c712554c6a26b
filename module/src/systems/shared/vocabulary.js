/**
 * The words that profiles use, whichever system a sheet comes from.
 *
 * @import { Size } from "../../engine/types.js"
 */

export const PHYSICAL_TYPES = ["bludgeoning", "piercing", "slashing"];

const DAMAGE_TYPES = new Set([
  ...PHYSICAL_TYPES,
  ...["acid", "cold", "electricity", "fire", "sonic", "force", "poison", "bleed", "precision"],
  ...["necrotic", "radiant", "psychic", "mental", "spirit", "positive", "negative", "vitality", "void"],
]);

const DAMAGE_SYNONYMS = new Map([
  ["b", "bludgeoning"],
  ["p", "piercing"],
  ["s", "slashing"],
  ["lightning", "electricity"],
  ["electric", "electricity"],
  ["thunder", "sonic"],
]);

/** An effect's name is also the immunity that stops it, so both must be spelt one way. */
const EFFECT_SYNONYMS = new Map([
  ["paralyzed", "paralysis"],
  ["paralyze", "paralysis"],
  ["petrified", "petrification"],
  ["stunned", "stun"],
  ["unconscious", "sleep"],
  ["frightened", "fear"],
  ["fear-effects", "fear"],
]);

/** @type {Record<Size, string>} */
const SIZE_KEYS = {
  fine: "fine",
  diminutive: "dim",
  tiny: "tiny",
  small: "sm",
  medium: "med",
  large: "lg",
  huge: "huge",
  gargantuan: "grg",
  colossal: "col",
};

/** Smallest first. */
export const SIZES = /** @type {Size[]} */ (Object.keys(SIZE_KEYS));

/** Game metres, as translated rule books have them: a 5 ft square is 1.5 m. */
export const FEET_IN = { m: 10 / 3, km: 10_000 / 3, mi: 5280 };

export const ROUNDS_IN_A_MINUTE = 10;
/** In rounds: longer than any battle. */
export const FOR_GOOD = 100;

/**
 * Lower case with hyphens, and nothing that could end a formula's `[type]`.
 * @param {unknown} text
 */
export function slug(text) {
  const words = String(text ?? "").toLowerCase();
  return (words.match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/**
 * A system's name for a damage type, as profiles spell it. An unknown one is kept.
 * @param {unknown} name
 */
export function damageType(name) {
  return DAMAGE_SYNONYMS.get(slug(name)) ?? slug(name);
}

/**
 * For labels that may be anything, such as a formula's `[Strength]`.
 * @param {unknown} label
 */
export function knownDamageType(label) {
  return DAMAGE_TYPES.has(damageType(label)) ? damageType(label) : undefined;
}

/**
 * A system's name for a condition, as profiles spell it in effects and immunities.
 * @param {unknown} condition
 */
export function effectName(condition) {
  return EFFECT_SYNONYMS.get(slug(condition)) ?? slug(condition);
}

/** @param {unknown} key Such as `lg` or `large`. */
export function sizeName(key) {
  return SIZES.find((size) => [size, SIZE_KEYS[size]].includes(slug(key)));
}

/**
 * The system's own key for a size.
 * @param {Size} [size]
 */
export function sizeKey(size = "medium") {
  return SIZE_KEYS[size];
}

/**
 * @param {number} distance
 * @param {string | null} [units] Feet unless `m`, `km` or `mi`.
 */
export function feet(distance, units) {
  const [, scale = 1] = Object.entries(FEET_IN).find(([name]) => name === units) ?? [];
  return Math.max(0, Math.round(distance * scale));
}
