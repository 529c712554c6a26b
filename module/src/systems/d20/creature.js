/**
 * What D35E and pf1 sheets keep in the same places, and what a creature's type means in both games.
 *
 * @import { Size } from "../../engine/types.js"
 * @import { ReadingBuilder } from "../shared/reading.js"
 * @import { Term } from "../shared/terms.js"
 */
import { listOf, numberOrNothing, valueAt } from "../shared/data.js";
import { average, flat, formatTerms } from "../shared/terms.js";
import { damageType, effectName, SIZES, slug } from "../shared/vocabulary.js";

const TOTALS = /** @type {const} */ ([
  ["ac", "attributes.ac.normal.total"],
  ["touchAc", "attributes.ac.touch.total"],
  ["hp", "attributes.hp.max"],
  ["speed", "attributes.speed.land.total"],
  ["initiative", "attributes.init.total"],
]);

const UNFEELING = ["paralysis", "sleep", "stun", "poison"];

/** @type {Map<string, string[]>} */
const TYPE_IMMUNITIES = new Map([
  ["undead", [...UNFEELING, "fear"]],
  ["construct", [...UNFEELING, "fear"]],
  ["plant", [...UNFEELING, "fear"]],
  ["ooze", [...UNFEELING, "fear", "critical-hits"]],
  ["elemental", [...UNFEELING, "critical-hits"]],
  ["dragon", ["paralysis", "sleep"]],
]);

/** Most creatures of these types go on all fours, and so have the shorter reach. */
const LONG_TYPES = ["animal", "magicalBeast", "vermin"];

/** @type {Partial<Record<Size, number>>} */
const LONG_REACH = { small: 5, medium: 5, large: 5, huge: 10, gargantuan: 15, colossal: 20 };

/** The bonus that a size gives to attacks and AC, smallest first. */
const SIZE_MODIFIERS = [8, 4, 2, 1, 0, -1, -2, -4, -8];

/** @param {Size} [size] */
export function sizeModifier(size = "medium") {
  return SIZE_MODIFIERS[SIZES.indexOf(size)];
}

/**
 * @param {ReadingBuilder} reading
 * @param {any} system
 */
export function readTotals(reading, system) {
  for (const [field, path] of TOTALS) reading.set(field, numberOrNothing(valueAt(system, path)), `system.${path}`);
  const flight = "attributes.speed.fly.total";
  reading.set("flySpeed", numberOrNothing(valueAt(system, flight)) || undefined, `system.${flight}`);
  const [fortitude, reflex, will] = ["fort", "ref", "will"].map((save) =>
    numberOrNothing(system.attributes?.savingThrows?.[save]?.total),
  );
  if (will !== undefined) reading.set("saves", { fortitude, reflex, will }, "system.attributes.savingThrows");
  const resistance = numberOrNothing(system.attributes?.sr?.total);
  if (resistance) reading.unmodelled(`Spell resistance ${resistance}`);
}

/**
 * @param {ReadingBuilder} reading
 * @param {{name: string, count: number, faces: number, hp?: number}[]} classes `hp` is the dice's share of the maximum,
 *   where the sheet can be trusted for it. Otherwise that share is their average.
 */
export function readHitDice(reading, classes) {
  const { hp } = reading.profile;
  const rolled = classes.filter(({ count, faces }) => count >= 1 && faces >= 1);
  if (rolled.length === 0) {
    if (hp && hp > 0) reading.guess("hitDice", "noHitDice", { hp });
    return;
  }
  /** @type {Term[]} */
  const dice = rolled.map(({ count, faces }) => ({ count, faces }));
  const stated = rolled.reduce((sum, one) => sum + (one.hp ?? 0), 0);
  // A world that works hit points out by itself leaves the classes' own figures at their first level's.
  const share = stated > average(dice) / 2 ? stated : Math.floor(average(dice));
  const bonus = hp && hp > 0 ? hp - share : 0;
  reading.set("hitDice", formatTerms([...dice, flat(bonus)]), rolled.map(({ name }) => name).join(", "));
}

/**
 * For a sheet that stores no reach. A tall creature above Medium is left to the rules' default.
 * @param {ReadingBuilder} reading
 * @param {string} creatureType
 * @param {boolean} quadruped
 */
export function readReachFromSize(reading, creatureType, quadruped) {
  const { size = "medium" } = reading.profile;
  const reach = LONG_REACH[size];
  const certain = quadruped || size === "small" || size === "medium";
  if (!reach || !(certain || LONG_TYPES.includes(creatureType))) return;
  reading.set("reach", reach, "system.traits.actualSize");
  if (!certain) reading.guess("reach", "longReach", { reach });
}

/**
 * @param {ReadingBuilder} reading
 * @param {string[]} types The creature's type and subtypes.
 * @param {string} source
 */
export function readTypes(reading, types, source) {
  const slugs = types.map(slug);
  for (const immunity of slugs.flatMap((type) => TYPE_IMMUNITIES.get(type) ?? [])) {
    addImmunity(reading, immunity, source);
  }
  if (slugs.includes("swarm")) readSwarm(reading, source);
}

/**
 * @param {ReadingBuilder} reading
 * @param {string} source
 */
function readSwarm(reading, source) {
  reading.set("body", "swarm", source);
  reading.add("weaknesses", { type: "area" }, source);
  addImmunity(reading, "critical-hits", source);
  const { size } = reading.profile;
  if (size === "fine" || size === "diminutive") addImmunity(reading, "physical", source);
  if (size === "tiny") for (const type of ["slashing", "piercing"]) reading.add("resistances", { type }, source);
}

/**
 * @param {ReadingBuilder} reading
 * @param {string} name As any sheet spells it.
 * @param {string} source
 */
export function addImmunity(reading, name, source) {
  const immunity = /^mind-?affecting|^morale/.test(slug(name)) ? "fear" : effectName(damageType(name));
  if (!immunity) return;
  reading.add("immunities", immunity === "weapon-damage" ? "physical" : immunity, source);
  if (immunity === "fear" && !reading.profile.fearless) reading.set("fearless", true, source);
}

/**
 * The entries of a trait such as `traits.ci`: a list, or ticked and typed lists, the latter perhaps as one string.
 * @param {any} trait
 * @returns {string[]}
 */
export function traitEntries(trait) {
  const lists = trait?.custom === undefined && !trait?.value ? [trait] : [trait.value ?? trait.standard, trait.custom];
  return lists
    .flatMap(listOf)
    .filter((entry) => typeof entry === "string")
    .flatMap((entry) => entry.split(/[,;]/))
    .map((entry) => entry.trim().replace(/([a-z])([A-Z])/g, "$1 $2"))
    .filter(Boolean);
}

/**
 * @param {ReadingBuilder} reading
 * @param {any} traits
 */
export function readListedDefences(reading, traits) {
  for (const key of ["di", "ci"]) {
    for (const entry of traitEntries(traits?.[key])) addImmunity(reading, entry, `system.traits.${key}`);
  }
  for (const entry of traitEntries(traits?.dv))
    reading.add("weaknesses", { type: damageType(entry) }, "system.traits.dv");
}
