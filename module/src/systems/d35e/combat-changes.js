/**
 * Feats and buffs act on an attack through rows of `[when, actionType, condition, field, formula]`.
 *
 * @import { Sheet, SheetItem } from "./sheet.js"
 */
import { listOf, valueAt } from "../shared/data.js";
import { COMPARISONS } from "../shared/formula.js";

const UNDERSTOOD = /^(?:featAttackBonus|featDamage(?:Bonus|Precision|\..+)|isKeen|item\.ability\.\w+)$/;

/**
 * The rows that always apply to this attack. Optional ones, such as Power Attack, are the player's choice.
 * @param {Sheet} sheet
 * @param {SheetItem} attack
 * @returns {{field: string, formula: string, data: object}[]}
 */
export function combatChanges(sheet, attack) {
  return sheet.activeItems.flatMap((item) => {
    const rows = listOf(item.system.combatChanges).filter(([when]) => when === "attack" || when === "all");
    if (rows.length === 0) return [];
    const self = { ...item.system, custom: customAttributes(item) };
    const data = { ...sheet.rollData, item: attack.system, self, source: self };
    return rows.flatMap(([, actionType, condition, target, formula]) => {
      const field = String(target).replace(/^[$&]/, "");
      if (!UNDERSTOOD.test(field) || (actionType && actionType !== attack.system.actionType)) return [];
      if (!holds(String(condition ?? ""), data)) return [];
      const ability = sheet.abilities.get(item.id);
      if (ability) ability.counted = true;
      return [{ field, formula, data }];
    });
  });
}

/** @param {SheetItem} item */
function customAttributes({ system }) {
  const named = listOf(system.customAttributes).map(({ name, id, value }) => [
    String(name || id)
      .replaceAll(" ", "")
      .toLowerCase(),
    value,
  ]);
  return Object.fromEntries(named);
}

/**
 * @param {string} condition Such as `'@item.baseWeaponType' === '@self.custom.weaponname' && @size > 0`.
 * @param {object} data
 */
function holds(condition, data) {
  if (!condition.trim()) return true;
  return condition.split("&&").every((clause) => {
    const [left, operator, right] = clause.split(/(===|!==|>=|<=|>|<)/);
    const compare = COMPARISONS.get(operator);
    return compare ? compare(operand(left, data), operand(right, data)) : operand(left, data);
  });
}

/**
 * @param {string} text
 * @param {object} data
 */
function operand(text, data) {
  const value = text.trim().replace(/@([\w.]+)/g, (_, path) => String(valueAt(data, path) ?? null).trim());
  if (/^(['"]).*\1$/.test(value)) return value.slice(1, -1);
  if (value === "true" || value === "false") return value === "true";
  return value === "null" ? null : Number(value);
}
