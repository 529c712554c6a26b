/**
 * What a sheet can do without an attack roll: abilities, swarm damage, area spells and potions.
 *
 * @import { AreaAttack } from "../../engine/types.js"
 * @import { Sheet, SheetItem } from "./sheet.js"
 */
import { readBestPotion, readSwarmAttack, shortName } from "../d20/abilities.js";
import { shapeName } from "../d20/prose.js";
import { spellRange } from "../d20/weapons.js";
import { listOf, sumOf } from "../shared/data.js";
import { formatTerms } from "../shared/terms.js";
import { feet } from "../shared/vocabulary.js";
import { kindOf } from "./attack.js";
import { damageOf } from "./damage.js";

/** @param {SheetItem} item */
export function isSwarmAttack(item) {
  return item.type === "attack" && !kindOf(item) && /^swarm\b/i.test(item.name);
}

/**
 * Fills `sheet.abilities`, on which the attacks draw.
 * @param {Sheet} sheet
 */
export function collectAbilities(sheet) {
  const { reading } = sheet;
  const specialAttacks = sheet.ofType("attack").filter((item) => !kindOf(item) && !isSwarmAttack(item));
  const features = sheet.activeItems.filter(({ type }) => ["feat", "buff", "aura"].includes(type));
  for (const item of [...specialAttacks, ...features]) {
    const { name, system } = item;
    const flagged = Object.values(system.changeFlags ?? {}).includes(true);
    sheet.abilities.set(item.id, {
      name,
      description: system.description?.value,
      counted: flagged || listOf(system.changes).length > 0,
      ...reading.attempt("areaAttacks", name, () => ({
        save: sheet.saveOf("areaAttacks", item),
        area: abilityArea(sheet, item),
      })),
    });
  }
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @returns {AreaAttack | undefined}
 */
function abilityArea(sheet, item) {
  const area = areaOf(sheet, item, sheet.rollData);
  // A tail sweep catches only much smaller creatures, which an area attack cannot express.
  if (!area || /size categor/i.test(item.system.description?.value)) return undefined;
  const { recharge, uses } = item.system;
  if (recharge?.enabled && recharge.formula) return { ...area, recharge: String(recharge.formula) };
  return { ...area, uses: (uses?.per && sumOf([uses.max])) || undefined };
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {Record<string, any>} data
 * @param {unknown} [baseDc]
 * @returns {AreaAttack | undefined}
 */
function areaOf(sheet, item, data, baseDc) {
  const { measureTemplate, range, actionType, save: written } = item.system;
  const shape = shapeName(measureTemplate?.type);
  const size = shape && actionType !== "heal" && sheet.number("areaAttacks", measureTemplate.size, data);
  const damage = size && damageOf(sheet, "areaAttacks", item, { data });
  if (!shape || !size || !damage) return undefined;
  const save = sheet.saveOf("areaAttacks", item, data, baseDc);
  const distance = spellRange(range?.units, data.cl ?? 0) ?? feet(sumOf([range?.value]), range?.units);
  return {
    name: shortName(item.name),
    damage: formatTerms([...damage.main, ...damage.extra]),
    save: save && { ...save, success: /negates/i.test(written.type || written.description) ? "none" : "half" },
    shape,
    size,
    // A cone or a line starts at its user, and its "range" is its length.
    range: (shape !== "cone" && shape !== "line" && distance) || undefined,
  };
}

/** @param {Sheet} sheet */
export function readSwarmDamage(sheet) {
  const item = sheet.items.find(isSwarmAttack);
  if (item) readSwarmAttack(sheet.reading, item.name, () => damageOf(sheet, "automaticDamage", item));
}

/** @param {Sheet} sheet */
export function readSpells(sheet) {
  const spells = sheet.ofType("spell");
  const areas = spells.flatMap((spell) => {
    const area = sheet.reading.attempt("areaAttacks", spell.name, () => spellArea(sheet, spell));
    return area ? [{ area, source: spell.name }] : [];
  });
  for (const { area, source } of areas) sheet.reading.add("areaAttacks", area, source);
  if (spells.length > areas.length) sheet.reading.unmodelled(`Spells (${spells.length - areas.length})`);
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} spell
 * @returns {AreaAttack | undefined}
 */
function spellArea(sheet, spell) {
  const { system } = spell;
  const book = sheet.system.attributes?.spells?.spellbooks?.[system.spellbook];
  const uses = sumOf([
    book?.spontaneous ? book.spells?.[`spell${system.level}`]?.value : system.preparation?.preparedAmount,
  ]);
  if (!book || !system.measureTemplate?.type || !(system.atWill || uses > 0)) return undefined;
  const data = {
    ...sheet.rollData,
    item: system,
    cl: Math.max(sumOf([book.cl?.total, system.clOffset]), sumOf([system.baseCl])),
    sl: sumOf([system.level, system.slOffset]),
    ablMod: sheet.modifier(book.ability),
    maxDamageDice: sumOf([system.maxDamageDice]),
  };
  const area = areaOf(sheet, spell, data, book.baseDCFormula);
  return area && { ...area, uses: system.atWill ? undefined : uses };
}

/** @param {Sheet} sheet */
export function readPotion(sheet) {
  const potions = sheet.ofType("consumable").flatMap((item) => {
    const { consumableType, actionType, quantity, baseCl } = item.system;
    if (consumableType !== "potion" || actionType !== "heal" || quantity === 0) return [];
    const data = { ...sheet.rollData, item: item.system, cl: sumOf([baseCl]) || 1 };
    const healing = sheet.reading.attempt("potion", item.name, () => damageOf(sheet, "potion", item, { data }));
    return healing ? [{ name: item.name, terms: healing.main }] : [];
  });
  readBestPotion(sheet.reading, potions);
}
