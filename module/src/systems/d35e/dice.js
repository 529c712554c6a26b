/**
 * D35E's formulas: its dice by size, its template expressions and its damage types.
 *
 * @import { ReadingBuilder } from "../shared/reading.js"
 * @import { Functions } from "../shared/formula.js"
 */

import { valueAt } from "../shared/data.js";
import { FormulaError } from "../shared/formula.js";
import { damageType, knownDamageType, PHYSICAL_TYPES } from "../shared/vocabulary.js";

const LADDER = "1 1d2 1d3 1d4 1d6 1d8 1d10 2d6 2d8 3d6 3d8 4d6 4d8 6d6 6d8 8d6 8d8 12d6 12d8 16d6 16d8".split(" ");
const D6_RUNG = LADDER.indexOf("1d6");

/** From Fine to Gargantuan. The system has no entry for Colossal. */
const NATURAL_DICE = [
  "1 1 1d3 1d4 1d6 1d8 2d6 2d8",
  "1d2 1d3 1d4 1d6 1d8 2d6 2d8 4d6",
  "1 1d2 1d3 1d4 1d6 1d8 2d6 2d8",
  "1 1d2 1d4 1d6 1d8 2d6 2d8 4d6",
].map((row) => row.split(" "));

/** By size from Small to Large, then by every fourth level. */
const MONK_DICE = ["1d4 1d6 1d8 1d10 2d6 2d8", "1d6 1d8 1d10 2d6 2d8 2d10", "1d8 2d6 2d8 3d6 3d8 4d8"].map((row) =>
  row.split(" "),
);

/** @param {string} dice */
function highestRoll(dice) {
  return dice.split("d").reduce((product, factor) => product * Number(factor), 1);
}

/**
 * @param {number} count
 * @param {number} faces
 * @param {number} [size] 0 is Medium.
 */
export function sizeRoll(count, faces, size = 0) {
  const medium = `${count}d${faces}`;
  const ladder = LADDER.includes(medium)
    ? LADDER
    : LADDER.map((dice) => (dice !== "1" && highestRoll(dice) === count * faces ? medium : dice));
  let rung = ladder.indexOf(medium);
  if (rung < 0) return medium;
  if (size < 0) rung += Math.max(size, -4);
  for (let step = 0; step < Math.min(size, 4); step++) rung += rung <= D6_RUNG ? 1 : 2;
  return ladder[Math.min(Math.max(rung, 0), ladder.length - 1)];
}

/** @type {Functions} */
export const FUNCTIONS = {
  sizeRoll,
  sizeNaturalRoll(row, size = 0) {
    const dice = NATURAL_DICE[row]?.[size + 4];
    if (!dice) throw new FormulaError(`sizeNaturalRoll(${row}, ${size})`);
    return dice;
  },
  sizeMonkDamageRoll(level, size = 0) {
    const column = Math.floor(Math.min(Math.max(level, 1), 20) / 4);
    const [count, faces] = MONK_DICE[1][column].split("d").map(Number);
    return MONK_DICE[size + 1]?.[column] ?? sizeRoll(count, faces, size);
  },
};

/**
 * Resolves a formula as the system would roll it. Call it inside `reading.attempt`.
 * @param {ReadingBuilder} reading
 * @param {string} field
 * @param {unknown} formula
 * @param {object} data
 * @param {string} [type]
 */
export function termsOf(reading, field, formula, data, type) {
  const plain = String(formula ?? "")
    .replace(/\$\{([^{}]*)\}/g, (_, script) => `(${script.replaceAll("this.", "@").replace(/['"]/g, "")})`)
    .replace(/@[\w.]+/g, (reference) => {
      if (valueAt(data, reference.slice(1)) !== undefined) return reference;
      reading.guess(field, "unknownReference", { reference });
      return "0";
    });
  return reading.dice(field, plain, { data, functions: FUNCTIONS, type });
}

const ODD_UIDS = new Map([
  ["damage-bludg", ["bludgeoning"]],
  ["damage-piercing-or-bludgeoning", ["piercing", "bludgeoning", "slashing"]],
  ["damage-untyped", []],
  ["damage-untyped-energy", ["energy"]],
]);

/**
 * @param {unknown} label Such as `B and P`, which counts when there is no uid.
 * @param {unknown} uid Such as `energy-fire`.
 * @returns {string[]}
 */
export function damageTypes(label, uid) {
  if (uid)
    return (
      ODD_UIDS.get(String(uid)) ??
      String(uid)
        .split("-")
        .slice(1)
        .filter((word) => word !== "or")
        .map(damageType)
    );
  return String(label ?? "")
    .split(/\W+/)
    .flatMap((word) => knownDamageType(word) ?? []);
}

const ENERGY_TYPES = ["acid", "cold", "fire", "force", "sonic", "positive", "negative", "divine"];

/**
 * The system throws on a uid that it does not know, so any other type is untyped energy, which DR leaves alone.
 * @param {string} type
 */
export function damageUid(type) {
  if (!type || type === "untyped" || type === "physical") return "damage-untyped";
  if (type === "bludgeoning") return "damage-bludg";
  if (type === "electricity") return "energy-electric";
  if (PHYSICAL_TYPES.includes(type) || type === "precision" || type === "nonlethal") return `damage-${type}`;
  return ENERGY_TYPES.includes(type) ? `energy-${type}` : "damage-untyped-energy";
}
