/**
 * @import { Attack } from "../../engine/types.js"
 * @import { Sheet, SheetItem } from "./sheet.js"
 */
import { listOf } from "../shared/data.js";
import { attacksOf, kindOf, repeated } from "./attack.js";

/** The sheet's full attacks come first. Without any, its single attacks do, and last those that need a hold, as a rake does. */
const PRIORITY = { fullAttack: 2, single: 1, other: 0 };

/** @param {Sheet} sheet */
export function readRoutines(sheet) {
  const rolled = sheet.ofType("attack").filter(kindOf);
  const inFullAttacks = new Set(sheet.ofType("full-attack").flatMap((item) => readFullAttack(sheet, item)));
  for (const kind of /** @type {const} */ (["melee", "ranged"])) {
    /** @type {Attack[][]} */
    const natural = [];
    for (const item of rolled.filter((one) => kindOf(one) === kind && !inFullAttacks.has(one))) {
      const { attackType, weaponSubtype } = item.system;
      const attacks = rollsOf(sheet, item, kind, weaponSubtype === "2h" ? "two-handed" : "primary");
      const situational = attackType === "misc" && rolled.length > 1;
      if (situational) sheet.reading.unmodelled(item.name);
      if (attackType === "natural") natural.push(attacks);
      offer(sheet, kind, attacks, situational ? PRIORITY.other : PRIORITY.single);
    }
    if (natural.length > 1) offer(sheet, kind, natural.flat(), PRIORITY.other);
  }
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} fullAttack
 * @returns {SheetItem[]} The items that it rolls.
 */
function readFullAttack(sheet, fullAttack) {
  const slots = listOf(fullAttack.system.attacks).flatMap(({ id, name, count, attackMode }) => {
    const item = id ? sheet.items.find((one) => one.id === id) : undefined;
    if (id && !item) sheet.reading.guess("melee", "lostAttack", { source: fullAttack.name, name: String(name || id) });
    return item ? [{ item, count, mode: String(attackMode ?? "primary") }] : [];
  });
  for (const kind of /** @type {const} */ (["melee", "ranged"])) {
    const attacks = slots
      .filter(({ item }) => kindOf(item) === kind)
      .flatMap(({ item, count, mode }) => {
        const rolls = rollsOf(sheet, item, kind, mode);
        return repeated(count).flatMap(() => rolls);
      });
    offer(sheet, kind, attacks, PRIORITY.fullAttack, fullAttack.name);
  }
  return slots.map(({ item }) => item);
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {"melee" | "ranged"} kind
 * @param {string} mode
 */
function rollsOf(sheet, item, kind, mode) {
  const attacks = sheet.reading.attempt(kind, item.name, () => attacksOf(sheet, item, kind, mode));
  if (attacks?.length === 0) sheet.reading.unmodelled(item.name);
  return attacks ?? [];
}

/**
 * @param {Sheet} sheet
 * @param {"melee" | "ranged"} kind
 * @param {Attack[]} attacks
 * @param {number} priority
 * @param {string} [source]
 */
function offer(sheet, kind, attacks, priority, source) {
  const hasted =
    sheet.hasFlag("hasted") || sheet.activeItems.some(({ type, name }) => type === "buff" && name === "Haste");
  const all = hasted ? [...attacks.slice(0, 1), ...attacks] : attacks;
  sheet.reading.routine(kind, all, { priority, source });
}
