/** Turns weapons, Multiattack and Extra Attack into the routines that a GM can choose from. */

import { averageDamage, rankedBy } from "../shared/routines.js";
import { numberFromWord } from "../shared/text.js";
import { has, identifierOf, proseOf } from "./items.js";
import { parseMultiattack } from "./multiattack.js";
import { readWeapons } from "./weapons.js";

/**
 * @import { Slot, Swap } from "./multiattack.js"
 * @import { Sheet } from "./sheet.js"
 * @import { Weapon } from "./weapons.js"
 */

const MOST_CHOICES = 12;
const DOUBT_CODES = { unclear: "multiattackUnclear", variable: "multiattackVaries", assumed: "multiattackAssumed" };
const EXTRA_ATTACKS = new Map([
  ["extra-attack", 2],
  ["thirsting-blade", 2],
  ["two-extra-attacks", 3],
  ["three-extra-attacks", 4],
]);

/** @param {Sheet} sheet */
export function readRoutines(sheet) {
  const weapons = readWeapons(sheet);
  for (const feature of sheet.features(/^multiattack/)) readMultiattack(sheet, feature, weapons);
  const swings = attacksInAction(sheet);
  for (const weapon of weapons) {
    const count = weapon.item.type === "weapon" && !has(weapon.item, "lod") ? swings : 1;
    offer(sheet, Array(count).fill(weapon), weapon.item.name, weapon.occasional);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Weapon[]} weapons One for each attack roll, all of one kind.
 * @param {string} source
 * @param {boolean | undefined} occasional
 */
function offer(sheet, weapons, source, occasional) {
  if (!weapons.length) return;
  const reach = Math.max(...weapons.map((weapon) => weapon.reach));
  const attacks = weapons.map((weapon) => weapon.attack);
  sheet.reading.routine(weapons[0].kind, attacks, { source, reach, priority: occasional ? -1 : 0 });
}

/** @param {Sheet} sheet */
function attacksInAction(sheet) {
  const features = sheet.items.filter((item) => EXTRA_ATTACKS.has(identifierOf(item)));
  for (const feature of features) sheet.modelled.add(feature);
  if (!features.length) return 1;
  // In the 2014 rules one feature covers all of a fighter's further attacks.
  const fighter = sheet.data.classes.fighter?.levels ?? 0;
  const byLevel = 2 + Number(fighter >= 11) + Number(fighter >= 20);
  return Math.max(byLevel, ...features.map((item) => EXTRA_ATTACKS.get(identifierOf(item)) ?? 1));
}

/**
 * @param {Sheet} sheet
 * @param {any} feature
 * @param {Weapon[]} weapons
 */
function readMultiattack(sheet, feature, weapons) {
  const named = [
    ...weapons.map(({ item }) => item),
    ...sheet.items.filter(({ type }) => type === "weapon" || type === "feat"),
  ];
  const { plans, swaps, doubts } = parseMultiattack(proseOf(feature), [...new Set(named)], partCounter(sheet));
  let found = false;
  for (const kind of /** @type {const} */ (["melee", "ranged"])) {
    const ofKind = rankedBy(
      weapons.filter((weapon) => weapon.kind === kind),
      ({ attack }) => [averageDamage(attack)],
    );
    for (const plan of plans) {
      const variants = swaps.flatMap((swap) => swapped(plan.slots, swap, ofKind).map((slots) => ({ ...swap, slots })));
      for (const { slots, conditional } of [plan, ...variants]) {
        for (const routine of fillings(slots, ofKind)) {
          found ||= routine.length > 0;
          offer(sheet, routine, feature.name, conditional || plan.conditional);
        }
      }
    }
  }
  if (!found) doubts.add("unclear");
  for (const doubt of doubts) sheet.reading.guess("melee", DOUBT_CODES[doubt], { source: feature.name });
  sheet.modelled.add(feature);
}

/**
 * Looks up "has five heads" among the creature's features.
 * @param {Sheet} sheet
 * @returns {(noun: string) => number | undefined}
 */
function partCounter(sheet) {
  /** @type {Map<string, number | undefined> | undefined} */
  let counts;
  return (noun) => {
    counts ??= new Map(
      sheet
        .features(/./)
        .flatMap((item) => [...proseOf(item).matchAll(/\bhas (\w{1,8}) (\w{1,20})/g)])
        .filter(([, number]) => numberFromWord(number))
        .map(([, number, part]) => [part, numberFromWord(number)]),
    );
    return counts.get(noun);
  };
}

/**
 * The ways to make one replacement.
 * @param {Slot[]} slots
 * @param {Swap} swap
 * @param {Weapon[]} weapons
 * @returns {Slot[][]}
 */
function swapped(slots, { items, replaced, count, repeatable }, weapons) {
  if (!weapons.some(({ item }) => items.includes(item))) return [];
  /** @param {Slot} slot */
  const isReplaceable = (slot) => !replaced.length || slot.items.some((item) => replaced.includes(item));
  if (repeatable) {
    return [
      slots.map((slot) => (isReplaceable(slot) ? { count: slot.count, items: [...slot.items, ...items] } : slot)),
    ];
  }
  return slots
    .filter((slot) => isReplaceable(slot) && slot.count >= count)
    .map((old) => [
      ...slots.map((slot) => (slot === old ? { ...slot, count: slot.count - count } : slot)),
      { count: 1, items },
    ]);
}

/**
 * The ways to fill the slots, the hardest-hitting first. A slot that no weapon of this kind fits stays empty.
 * @param {Slot[]} slots
 * @param {Weapon[]} weapons Best first.
 */
function fillings(slots, weapons) {
  /** @type {Weapon[][]} */
  let routines = [[]];
  for (const slot of slots) {
    const fitting = weapons.filter((weapon) => fits(weapon, slot)).slice(0, MOST_CHOICES);
    if (!fitting.length) continue;
    const { count } = slot;
    const choices = slot.different ? [fitting.slice(0, count)] : fitting.map((weapon) => Array(count).fill(weapon));
    routines = routines.flatMap((routine) => choices.map((choice) => [...routine, ...choice])).slice(0, MOST_CHOICES);
  }
  return routines;
}

/**
 * @param {Weapon} weapon
 * @param {Slot} slot
 */
function fits({ item, kind, occasional }, slot) {
  if ((slot.kind ?? kind) !== kind || item === slot.except) return false;
  return slot.items.length ? slot.items.includes(item) : !occasional;
}
