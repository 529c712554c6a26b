/**
 * The formulas that an activity rolls. A live activity gives its own, with every effect counted; for stored JSON they
 * are put together in the same shape.
 */

import { listOf, numberOrNothing } from "../shared/data.js";
import { resolveFormula, resolveNumber } from "../shared/formula.js";
import { average, formatTerms, hasDice } from "../shared/terms.js";
import { damageType } from "../shared/vocabulary.js";
import { isMagicAwake } from "./items.js";
import { ABILITIES } from "./vocabulary.js";

/**
 * @import { Sheet } from "./sheet.js"
 *
 * @typedef {object} Use One way to use an activity.
 * @property {any} item
 * @property {any} activity
 * @property {"melee" | "ranged" | "areaAttacks"} field
 * @property {"thrown"} [attackMode]
 */

const RANGED_WEAPONS = ["simpleR", "martialR", "siege"];

/** @param {any} item */
export function isRangedWeapon(item) {
  return RANGED_WEAPONS.includes(item.system.type?.value);
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
export function attackBonus(sheet, use) {
  const { parts, data } = use.activity.getAttackData?.({ attackMode: use.attackMode }) ?? storedAttack(sheet, use);
  const terms = parts.flatMap((/** @type {string} */ part) => resolveFormula(part, data));
  const bonus = Math.floor(average(terms));
  if (hasDice(terms))
    sheet.reading.guess(use.field, "diceInBonus", { source: use.item.name, formula: formatTerms(terms), bonus });
  return bonus;
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 * @returns {import("../shared/terms.js").Term[]}
 */
export function damageTerms(sheet, use) {
  const rolls = use.activity.getDamageConfig?.({ attackMode: use.attackMode }).rolls ?? storedDamage(sheet, use);
  return listOf(rolls).flatMap(({ parts, data, options }) =>
    listOf(parts).flatMap((part) => sheet.reading.dice(use.field, part, { data, type: damageType(options?.type) })),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
export function saveDc(sheet, use) {
  const { value, calculation, formula } = use.activity.save.dc ?? {};
  if (numberOrNothing(value) !== undefined) return value;
  const data = rollData(sheet, use);
  return calculation ? 8 + sheet.proficiency + data.mod : resolveNumber(formula, data) || 8 + sheet.proficiency;
}

/** @param {any} part A damage or healing field. */
export function partFormula(part) {
  if (part?.custom?.enabled) return String(part.custom.formula ?? "");
  const dice = part?.number && part.denomination ? `${part.number}d${part.denomination}` : "";
  return [dice, part?.bonus].filter(Boolean).join(" + ");
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function rollData(sheet, use) {
  return { ...sheet.data, item: use.item.system, mod: abilityModifier(sheet, use), scaling: 1 };
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function abilityModifier(sheet, { item, activity }) {
  const named = activity.attack?.ability ?? activity.save?.dc?.calculation;
  if (named === "none") return 0;
  if (ABILITIES.has(named)) return sheet.modifier(named);
  if (named === "spellcasting" || isSpellAttack(activity))
    return sheet.modifier(item.system.ability || sheet.spellcasting);
  if (activity.save) return sheet.modifier(listOf(activity.save.ability)[0]);
  const kind = item.system.type?.value;
  if (kind === "natural" || listOf(item.system.properties).includes("fin")) {
    return Math.max(sheet.modifier("str"), sheet.modifier("dex"));
  }
  const isMeleeWeapon = kind === "simpleM" || kind === "martialM";
  const shoots = isRangedWeapon(item) || (!isMeleeWeapon && activity.attack?.type?.value === "ranged");
  return sheet.modifier(shoots ? "dex" : "str");
}

/** @param {any} activity */
export function isSpellAttack(activity) {
  return activity.attack?.type?.classification === "spell";
}

/**
 * The actor's own bonuses to this kind of attack, such as the Archery style's.
 * @param {Sheet} sheet
 * @param {Use} use
 */
function actorBonuses(sheet, { activity, field }) {
  if (!activity.attack) return undefined;
  return sheet.system.bonuses?.[`${field === "ranged" ? "r" : "m"}${isSpellAttack(activity) ? "sak" : "wak"}`];
}

/** @param {any} item */
function magicalBonus({ system }) {
  return isMagicAwake(system) ? system.magicalBonus : undefined;
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function storedAttack(sheet, use) {
  const { flat, bonus } = use.activity.attack ?? {};
  const proficiency = Math.floor(proficiencyShare(sheet, use.item) * sheet.proficiency);
  const parts = flat ? [bonus] : ["@mod", proficiency, bonus, magicalBonus(use.item), actorBonuses(sheet, use)?.attack];
  return { parts, data: rollData(sheet, use) };
}

/**
 * @param {Sheet} sheet
 * @param {any} item
 */
function proficiencyShare(sheet, { type, system }) {
  const stated = numberOrNothing(system.proficient);
  if (stated !== undefined) return stated;
  const { value: kind, baseItem } = system.type ?? {};
  if (!sheet.isCharacter || type !== "weapon" || kind === "natural") return 1;
  const trained = listOf(sheet.system.traits?.weaponProf?.value);
  return Number(trained.includes(baseItem) || trained.includes(String(kind).slice(0, 3)));
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function storedDamage(sheet, use) {
  const { item, activity } = use;
  const data = rollData(sheet, use);
  /** @param {any} part */
  const rollOf = (part) => ({ parts: [partFormula(part)], data, options: { type: listOf(part.types)[0] } });
  const rolls = listOf(activity.damage?.parts).filter(partFormula).map(rollOf);
  const base = item.system.damage?.base;
  if (
    activity.type === "attack" &&
    item.type === "weapon" &&
    activity.damage?.includeBase !== false &&
    partFormula(base)
  ) {
    const roll = rollOf(base);
    const isInnateSpell = isSpellAttack(activity) && item.system.type?.value === "natural";
    const [formula] = roll.parts;
    if (!isInnateSpell && !formula.includes("@mod") && hasDice(resolveFormula(formula, data))) roll.parts.push("@mod");
    roll.parts.push(magicalBonus(item));
    rolls.unshift(roll);
  }
  rolls[0]?.parts.push(actorBonuses(sheet, use)?.damage);
  return rolls;
}
