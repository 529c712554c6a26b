/**
 * A prepared action's numbers, from the system's own methods.
 *
 * @import { AreaAttack, EffectSave } from "../../engine/types.js"
 * @import { ReadingBuilder } from "../shared/reading.js"
 * @import { Term } from "../shared/terms.js"
 */
import { shortName } from "../d20/abilities.js";
import { saveKindIn, shapeName } from "../d20/prose.js";
import { spellRange } from "../d20/weapons.js";
import { listOf, numberOrNothing } from "../shared/data.js";
import { FormulaError, resolveNumber } from "../shared/formula.js";
import { formatTerms, withType } from "../shared/terms.js";
import { damageType, feet } from "../shared/vocabulary.js";

/** The system's helpers, which Foundry's types do not declare. */
function formulas() {
  return /** @type {any} */ (globalThis).pf1.utils.formula;
}

/**
 * @param {any} action
 * @param {unknown} formula
 * @returns {string} With its references and functions resolved.
 */
function simplified(action, formula) {
  if (!String(formula ?? "").trim()) return "";
  try {
    return formulas().simplify(String(formula), action.getRollData());
  } catch {
    throw new FormulaError(String(formula));
  }
}

/**
 * @param {any} types A list or Set of ids, or `{values}` before version 11.
 * @returns {string[]}
 */
export function typeNames(types) {
  return listOf(Array.isArray(types?.values) ? types.values : types)
    .map(damageType)
    .filter((type) => type && type !== "untyped");
}

/** @param {Term[]} terms */
function negated(terms) {
  return terms.map((term) => ({ ...term, count: -term.count }));
}

/**
 * The system gives the whole damage as one untyped sum. It takes the first part's type, and the other parts are moved
 * out of it under their own.
 * @param {ReadingBuilder} reading
 * @param {string} field
 * @param {any} action
 * @returns {{main: Term[], extra: Term[], types: string[]}}
 */
export function damageOf(reading, field, action) {
  /** @param {any} part */
  const termsOf = (part) =>
    reading.dice(field, simplified(action, part.formula), { type: typeNames(part.types ?? part.type)[0] });
  const [first, ...later] = listOf(action.damage.parts);
  const whole = formulas().actionDamage(action);
  if (whole === "NaN") throw new FormulaError(String(first.formula));
  const types = typeNames(first.types ?? first.type);
  const others = later.flatMap(termsOf);
  const extra = listOf(action.damage.nonCritParts).flatMap(termsOf);
  const moved = negated([...others, ...extra]).map((term) => ({ ...term, type: undefined }));
  return { main: [...withType([...reading.dice(field, whole), ...moved], types[0]), ...others], extra, types };
}

/**
 * @param {any} action
 * @returns {EffectSave | undefined}
 */
export function saveOf(action) {
  const kind = saveKindIn(action.save?.type);
  const dc = kind && numberOrNothing(action.getDC());
  return kind && dc ? { kind, dc } : undefined;
}

/**
 * In feet. The system's `getRange` gives metres in a metric world.
 * @param {any} action
 */
export function rangeOf(action) {
  const { units, value } = action.range ?? {};
  if (["ft", "mi", "m", "km"].includes(units)) return feet(resolveNumber(simplified(action, value)), units);
  return spellRange(units, numberOrNothing(action.getRollData().cl) ?? 0) ?? 0;
}

/**
 * @param {ReadingBuilder} reading
 * @param {any} item
 * @param {any} action
 * @returns {AreaAttack | undefined}
 */
export function areaOf(reading, item, action) {
  const shape = shapeName(action.measureTemplate?.type);
  if (!shape || !action.hasDamage || action.hasAttack || action.actionType === "heal") return undefined;
  const size = resolveNumber(simplified(action, action.measureTemplate.size));
  if (!size) return undefined;
  const { main, extra } = damageOf(reading, "areaAttacks", action);
  const save = saveOf(action);
  return {
    name: shortName(item.name),
    damage: formatTerms([...main, ...extra]),
    save: save && { ...save, success: saveSuccess(action) },
    shape,
    size,
    range: (shape !== "cone" && shape !== "line" && rangeOf(action)) || undefined,
  };
}

/**
 * Only the save's description says.
 * @param {any} action
 * @returns {"half" | "none"}
 */
export function saveSuccess(action) {
  const description = String(action?.save?.description ?? "");
  return /negates/i.test(description) && !/half/i.test(description) ? "none" : "half";
}
