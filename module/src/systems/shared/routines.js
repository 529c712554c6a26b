/** Puts attacks and routines in order of merit. */

import { resolveFormula } from "./formula.js";
import { average } from "./terms.js";

/** @import { Attack } from "../../engine/types.js" */

/** Attacks are compared against a foe whom the most accurate of them hits on this many faces of the d20. */
const USUAL_HITTING_FACES = 12;

/** @param {Attack} attack */
export function averageDamage(attack) {
  return average([...resolveFormula(attack.damage), ...resolveFormula(attack.extraDamage)]);
}

/** @param {Attack[]} attacks */
export function bestAttackFirst(attacks) {
  const bestBonus = Math.max(...attacks.map((attack) => attack.bonus));
  /** @param {Attack} attack */
  const worth = (attack) => averageDamage(attack) * Math.max(1, USUAL_HITTING_FACES + attack.bonus - bestBonus);
  return rankedBy(attacks, (attack) => [worth(attack), attack.bonus]);
}

/**
 * The most damage first; then the longer range, the higher bonus and the order on the sheet.
 * @param {Attack[]} attacks
 */
export function routineMerit(attacks) {
  return [
    attacks.reduce((sum, attack) => sum + averageDamage(attack), 0),
    Math.max(...attacks.map((attack) => attack.range ?? 0)),
    attacks.reduce((sum, attack) => sum + attack.bonus, 0) / attacks.length,
  ];
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number[]} merit Higher is better, and later numbers break ties.
 * @returns {T[]}
 */
export function rankedBy(things, merit) {
  return things
    .map((thing) => ({ thing, scores: merit(thing) }))
    .sort((a, b) => b.scores.map((score, index) => score - a.scores[index]).find(Boolean) ?? 0)
    .map(({ thing }) => thing);
}

/** @param {Attack[]} attacks Named like `Bite, Claw ×2`. */
export function routineName(attacks) {
  /** @type {Map<string | undefined, number>} */
  const counts = new Map();
  for (const { name } of attacks) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(", ");
}
