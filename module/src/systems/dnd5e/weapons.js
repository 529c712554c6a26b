/** Reads each item's plain attack. */

import { compact, numberOrNothing } from "../shared/data.js";
import { readEffect } from "../shared/effects.js";
import { average, formatTerms } from "../shared/terms.js";
import { feet } from "../shared/vocabulary.js";
import { activitiesOf, has, proseOf, rechargeOn } from "./items.js";
import { attackBonus, damageTerms, isRangedWeapon, isSpellAttack, saveDc } from "./rolls.js";
import { materialTraits, saveKind } from "./vocabulary.js";

/**
 * @import { Attack } from "../../engine/types.js"
 * @import { Use } from "./rolls.js"
 * @import { Sheet } from "./sheet.js"
 *
 * @typedef {object} Weapon An item's attack, in melee or at range.
 * @property {any} item
 * @property {"melee" | "ranged"} kind
 * @property {Attack} attack
 * @property {number} reach
 * @property {boolean} occasional It needs a prone foe, a recharge or the like, so a unit cannot count on it.
 */

const HELPLESS_TARGET = /\bone (?:\w+ )?(?:prone|willing|grappled|incapacitated)\b/i;
const CONDITIONS = /\b(?:prone|grappled|restrained|poisoned|frightened|charmed|blinded|cursed|swallowed|diseased)\b/gi;

/**
 * @param {Sheet} sheet
 * @returns {Weapon[]}
 */
export function readWeapons(sheet) {
  const enchanter = sheet.features(/weapons$/).find((item) => /weapon attacks are magical/i.test(proseOf(item)));
  if (enchanter && sheet.features(/^magic-weapons$/).includes(enchanter)) sheet.modelled.add(enchanter);
  const items = sheet.items.filter(({ type }) => type === "weapon" || type === "feat");
  return items.flatMap((item) => {
    const attacks = activitiesOf(item).filter(({ type, activation }) => type === "attack" && isAction(activation));
    const activity = attacks.find(({ name }) => !name) ?? attacks[0];
    if (!activity) return [];
    return usesOf(item, activity).flatMap(
      (use) => sheet.reading.attempt(use.field, item.name, () => readWeapon(sheet, use, Boolean(enchanter))) ?? [],
    );
  });
}

/** @param {any} activation */
function isAction(activation) {
  return !activation?.type || activation.type === "action" || activation.type === "attack";
}

/**
 * @param {any} item
 * @param {any} activity
 * @returns {(Use & {field: "melee" | "ranged"})[]}
 */
function usesOf(item, activity) {
  const declared = activity.attack?.type?.value || (isRangedWeapon(item) ? "ranged" : "melee");
  const kind = item.system.type?.value;
  const { range, reach } = distances(item, activity);
  const isMelee = declared === "melee" || ((kind === "simpleM" || kind === "martialM") && has(item, "thr"));
  const isThrown = isMelee && range > reach && (has(item, "thr") || kind === "natural");
  /** @type {(Use & {field: "melee" | "ranged"})[]} */
  const uses = isMelee ? [{ item, activity, field: "melee" }] : [{ item, activity, field: "ranged" }];
  if (isThrown) uses.push({ item, activity, field: "ranged", attackMode: "thrown" });
  return uses;
}

/**
 * @param {any} item
 * @param {any} activity
 */
function distances(item, activity) {
  const { value, long, reach, units } = item.system.range ?? {};
  /** @param {unknown} distance */
  const inFeet = (distance, unit = units) =>
    numberOrNothing(distance) === undefined ? undefined : feet(Number(distance), unit);
  const own =
    activity.range?.override || item.type !== "weapon"
      ? inFeet(activity.range?.value, activity.range?.units)
      : undefined;
  const usualReach = inFeet(reach) ?? (has(item, "rch") ? 10 : 5);
  const overridesReach = own !== undefined && activity.attack?.type?.value !== "ranged";
  const range = (overridesReach ? undefined : own) ?? inFeet(value) ?? 0;
  return { reach: overridesReach ? own : usualReach, range, maxRange: Math.max(range, inFeet(long) ?? 0) };
}

/**
 * @param {Sheet} sheet
 * @param {Use & {field: "melee" | "ranged"}} use
 * @param {boolean} alwaysMagic
 * @returns {Weapon | undefined}
 */
function readWeapon(sheet, use, alwaysMagic) {
  const { item, activity, field } = use;
  const damage = damageTerms(sheet, use);
  if (
    !damage.some((term) => average([term]) > 0) ||
    (average(damage) <= 0 && damage.every(({ faces }) => faces === 1))
  ) {
    return undefined;
  }
  const { reach } = distances(item, activity);
  const text = proseOf(item);
  const threat = Math.min(
    activity.attack?.critical?.threshold || 20,
    Number(sheet.flags.weaponCriticalThreshold) || 20,
  );
  const traits = new Set(materialTraits(item.system.properties));
  if (alwaysMagic || isSpellAttack(activity)) traits.add("magic");
  if (field === "melee" && has(item, "rch")) traits.add("reach");
  if (field === "ranged" && has(item, "thr")) traits.add("thrown");
  if (item.system.type?.baseItem === "lance") traits.add("lance");
  const attack = compact({
    name: String(item.name),
    bonus: attackBonus(sheet, use),
    damage: formatTerms(damage),
    threat: threat < 20 ? threat : undefined,
    traits: [...traits],
    ...(field === "ranged" && shooting(sheet, use)),
    effect: readRider(sheet, use, text),
  });
  sheet.modelled.add(item);
  const isLimited = field === "melee" && Boolean(rechargeOn(use));
  const occasional = isLimited || HELPLESS_TARGET.test(`${activity.activation?.condition} ${text.split("\n")[0]}`);
  return { item, kind: field, attack, reach, occasional };
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function shooting(sheet, use) {
  const { item, activity } = use;
  const source = String(item.name);
  let { range, maxRange } = distances(item, activity);
  if (!range) {
    range = maxRange = feet(numberOrNothing(activity.range?.value) || 30, activity.range?.units);
    sheet.reading.guess("ranged", "rangeAssumed", { source, range });
  }
  const lowestFace = rechargeOn(use);
  if (lowestFace) {
    const reload = Math.round(6 / (7 - lowestFace)) - 1;
    sheet.reading.guess("ranged", "rechargeAsReload", { source, reload });
    return { range, maxRange, reload };
  }
  // A quantity of 1 is what every item starts with, so it does not say how many javelins a soldier carries.
  const carried = has(item, "thr") && !has(item, "ret") && item.system.quantity > 1 ? item.system.quantity : undefined;
  const charges = has(item, "mgc") ? undefined : numberOrNothing(item.system.uses?.max);
  return { range, maxRange, ammunition: charges || carried };
}

/**
 * What a hit does besides its damage. Whatever the rules of war cannot use is listed for the GM.
 * @param {Sheet} sheet
 * @param {Use} use
 * @param {string} text
 */
function readRider(sheet, { item, field }, text) {
  const others = activitiesOf(item).filter(({ type }) => type !== "attack");
  const activity = others.find(saveKind);
  const kind = saveKind(activity);
  const save = kind && { kind, dc: saveDc(sheet, { item, activity, field }) };
  const effect = has(item, "mgc") ? undefined : readEffect(sheet.reading, { field, source: item.name, text, save });
  const damage = others.flatMap((other) => damageTerms(sheet, { item, activity: other, field }));
  const conditions = effect || sheet.isCharacter ? [] : (text.toLowerCase().match(CONDITIONS) ?? []);
  const leftOut = [...(damage.length ? [formatTerms(damage)] : []), ...new Set(conditions)];
  const variants = activitiesOf(item).filter(({ type, name }) => type === "attack" && name && !/^attack$/i.test(name));
  leftOut.push(...variants.map(({ name }) => name));
  if (leftOut.length) sheet.reading.unmodelled(`${item.name}: ${leftOut.join(", ")}`);
  else if (others.length && !effect)
    sheet.reading.unmodelled(`${item.name}: ${others[0].name || others[0].type || "?"}`);
  return effect;
}
