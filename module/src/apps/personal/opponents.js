/**
 * Guesses which unit the GM means, where none is named.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { UnitView } from "../../engine/types.js"
 */
import { enemyArmies, enrolledHero } from "../../battle/heroes.js";
import { refusal } from "../../errors.js";
import { distance } from "../../geometry.js";

/**
 * Units by how likely a hero is to be dealing with them: those that reach or fight the hero, then those in the open
 * by distance. For a hero who is not on the field, those in melee come first.
 * @param {Battle} battle
 * @param {UnitView[]} units
 * @param {string} [key]
 */
export function byNearness({ view }, units, key) {
  const hero = enrolledHero(view, key);
  /** @param {{hero: string, unit: number}[]} records */
  const unitsAtHero = (records) => new Set(records.filter((record) => record.hero === key).map(({ unit }) => unit));
  const reaching = unitsAtHero(view.threats.filter(({ danger }) => danger.type === "melee"));
  const duelling = unitsAtHero(view.soldiers);
  /** @param {UnitView} unit */
  const gap = (unit) => (hero?.at ? distance(unit, hero.at) - unit.footprint / 2 : 0);
  /** @type {((unit: UnitView) => number | boolean | undefined)[]} Lower comes first. */
  const tests = [
    (unit) => !reaching.has(unit.id),
    (unit) => !duelling.has(unit.id),
    (unit) => unit.hidden,
    (unit) => unit.id !== hero?.unit,
    gap,
    (unit) => !unit.engaged,
  ];
  return units.toSorted((one, other) =>
    tests.reduce((order, test) => order || Number(test(one) ?? 0) - Number(test(other) ?? 0), 0),
  );
}

/** The enemy units that could send soldiers against a hero, likeliest first. @param {Battle} battle @param {string} key */
export function possibleAttackers(battle, key) {
  const enemies = enemyArmies(battle, key);
  const able = battle.units.filter((unit) => enemies.has(unit.armyId) && unit.canDetach);
  return byNearness(battle, able, key);
}

/** @param {Battle} battle @param {string} key */
export function likelyAttacker(battle, key) {
  const [unit] = possibleAttackers(battle, key);
  if (!unit) throw refusal("noEnemyUnit");
  return unit;
}
