/** Helps to make an actor for a profile that has no sheet. */

import { resolveFormula } from "./formula.js";
import { formatTerms } from "./terms.js";
import { damageType, SIZES, sizeKey } from "./vocabulary.js";

/** @import { Attack, Profile } from "../../engine/types.js" */

/**
 * One unlabelled formula for each type of damage.
 * @param {(string | null | undefined)[]} formulas
 * @returns {{formula: string, type: string}[]}
 */
export function damageByType(...formulas) {
  /** @type {Map<string, import("./terms.js").Term[]>} */
  const termsByType = new Map();
  for (const formula of formulas) {
    let type = "";
    for (const term of resolveFormula(formula)) {
      type = term.type ?? type;
      termsByType.set(type, [...(termsByType.get(type) ?? []), { ...term, type: undefined }]);
    }
  }
  return [...termsByType].map(([type, terms]) => ({ formula: formatTerms(terms), type }));
}

/**
 * Each different attack of a routine, with how often it is made.
 * @param {Attack[]} [attacks]
 */
export function countAttacks(attacks = []) {
  /** @type {Map<string, {attack: Attack, count: number}>} */
  const counted = new Map();
  for (const attack of attacks) {
    const key = JSON.stringify(attack);
    counted.set(key, { attack, count: (counted.get(key)?.count ?? 0) + 1 });
  }
  return [...counted.values()];
}

/**
 * A profile's defences, each with its type spelt one way and with what bypasses it.
 * @param {Profile} profile
 */
export function defencesOf({ damageReduction = [], immunities = [], resistances = [], weaknesses = [] }) {
  /** @param {{type: string, amount?: number | null, bypass?: string[]}} entry */
  const plain = ({ type, amount, bypass = [] }) => ({
    type: damageType(type),
    amount: amount ?? undefined,
    bypass: bypass.flatMap((need) => need.trim().toLowerCase().split(" or ")),
  });
  return {
    reductions: damageReduction.map((entry) => ({ ...plain({ ...entry, type: "physical" }), amount: entry.amount })),
    immunities: immunities
      .map((text) => text.split(/ except /i))
      .map(([type, exceptions]) => plain({ type, bypass: exceptions?.split(",") })),
    resistances: resistances.map(plain),
    weaknesses: weaknesses.map(plain),
  };
}

/**
 * The size's key in a system whose sizes run only from Tiny to Gargantuan.
 * @param {Profile} profile
 */
export function standInSize({ size = "medium" }) {
  if (SIZES.indexOf(size) < SIZES.indexOf("tiny")) return sizeKey("tiny");
  return sizeKey(size === "colossal" ? "gargantuan" : size);
}
