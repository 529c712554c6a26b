/**
 * @import { Term } from "../shared/terms.js"
 * @import { Sheet, SheetItem } from "./sheet.js"
 */
import { listOf, numberOrNothing, sumOf } from "../shared/data.js";
import { flat } from "../shared/terms.js";
import { damageTypes, termsOf } from "./dice.js";

/** The sheet's value for "by the rules for natural attacks". */
const AUTOMATIC = -1;

/**
 * An item's damage as the system rolls it: a critical multiplies the first part and the bonuses, not the other parts.
 * @param {Sheet} sheet
 * @param {string} field
 * @param {SheetItem} item
 * @param {{data?: object, ability?: any, strengthShare?: number}} [options]
 * @returns {{main: Term[], extra: Term[], types: string[]} | undefined} Nothing if it deals no damage.
 */
export function damageOf(sheet, field, { system }, options = {}) {
  const { data = { ...sheet.rollData, item: system }, ability = system.ability } = options;
  const parts = listOf(system.damage?.parts)
    .filter(([formula]) => String(formula ?? "").trim())
    .map(([formula, label, uid]) => {
      const types = damageTypes(label, uid);
      return { types, terms: termsOf(sheet.reading, field, formula, data, types[0]) };
    });
  if (parts.length === 0) return undefined;
  const [{ terms, types }, ...others] = parts;
  const modifier = sheet.modifier(ability?.damage);
  const share = options.strengthShare ?? abilityShare(sheet, system, ability);
  const general = sheet.system.attributes?.damage ?? {};
  const bonuses = [
    modifier < 0 ? modifier : Math.floor(modifier * share),
    system.enh,
    general.general,
    /^[mr]wak$/.test(system.actionType) && general.weapon,
    /^(?:[mr]sak|spellsave)$/.test(system.actionType) && general.spell,
  ];
  return { main: [...terms, flat(sumOf(bonuses), types[0])], extra: others.flatMap((part) => part.terms), types };
}

/**
 * @param {Sheet} sheet
 * @param {any} system
 * @param {any} ability
 */
function abilityShare(sheet, system, ability) {
  const stated = numberOrNothing(ability?.damageMult) || 1;
  if (stated !== AUTOMATIC) return stated;
  if (system.attackType !== "natural") return 1;
  if (system.primaryAttack === false) return 0.5;
  return sheet.system.naturalAttackCount === 1 ? 1.5 : 1;
}
