/** Immunities, weaknesses, resistances, and the other things that keep a soldier standing. */

import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { resolveNumber } from "../shared/formula.js";
import { formatTerms } from "../shared/terms.js";
import { effectName, knownDamageType } from "../shared/vocabulary.js";
import { slugOf } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

const GROUPS = new Map([
  ["all-damage", "all"],
  ["area-damage", "area"],
  ["physical", "physical"],
]);

/** The system adds these to a live actor. */
const IMMUNITIES_BY_TRAIT = new Map([
  ["construct", ["bleed", "paralyzed", "poison", "spirit", "unconscious", "vitality", "void"]],
  ["mindless", ["mental"]],
]);

/** @param {Sheet} sheet */
export function readDefences(sheet) {
  const { reading } = sheet;
  readImmunities(sheet);
  readResistances(sheet);
  for (const { type, value } of entriesOf(sheet, "weaknesses", "Weakness")) {
    if (value)
      reading.add("weaknesses", { type: GROUPS.get(type) ?? type, amount: value }, "system.attributes.weaknesses");
  }
  for (const { item, rule } of sheet.rules("FastHealing")) {
    reading.attempt("regeneration", item.name, () => readHealing(sheet, item, rule));
  }
  for (const item of sheet.items) {
    const knack = /** @type {const} */ (["evasion", "pounce"]).find((name) => name === slugOf(item));
    if (!knack) continue;
    reading.set(knack, true, item.name);
    sheet.modelled.add(item);
  }
  readPotion(sheet);
}

/**
 * @param {Sheet} sheet
 * @param {string} list
 * @param {string} ruleKey The rule element that adds to the list on a live actor.
 * @returns {{type: string, value?: number, bypass: string[], doubleVs: string[]}[]}
 */
function entriesOf(sheet, list, ruleKey) {
  const granted = sheet.isLive ? [] : sheet.rules(ruleKey).filter(({ rule }) => rule.mode !== "remove");
  return [...listOf(sheet.system.attributes?.[list]), ...granted.map(({ rule }) => rule)].flatMap((entry) =>
    listOf(entry.type)
      .filter((type) => /^[a-z-]+$/.test(type))
      .map((type) => ({
        type,
        value: numberOrNothing(entry.value),
        bypass: listOf(entry.exceptions).filter((exception) => typeof exception === "string"),
        doubleVs: listOf(entry.doubleVs),
      })),
  );
}

/** @param {Sheet} sheet */
function readImmunities(sheet) {
  const { reading, traits } = sheet;
  const source = "system.attributes.immunities";
  for (const { type, bypass } of entriesOf(sheet, "immunities", "Immunity")) {
    const name = GROUPS.get(type) ?? effectName(type);
    reading.add("immunities", bypass.length ? `${name} except ${bypass.join(", ")}` : name, source);
  }
  for (const type of traits.flatMap((trait) => IMMUNITIES_BY_TRAIT.get(trait) ?? [])) {
    reading.add("immunities", effectName(type), "system.traits");
  }
  if (traits.includes("mindless")) reading.set("mindless", true, "system.traits");
  else
    reading.set(
      "fearless",
      reading.profile.immunities?.some((name) => ["fear", "emotion", "mental"].includes(name)),
      source,
    );
}

/** @param {Sheet} sheet */
function readResistances(sheet) {
  const { reading } = sheet;
  const source = "system.attributes.resistances";
  for (const { type: key, value: amount, bypass, doubleVs } of entriesOf(sheet, "resistances", "Resistance")) {
    const type = GROUPS.get(key) ?? knownDamageType(key);
    if (!amount) continue;
    if (!type) reading.unmodelled(`${key} ${amount}`);
    else reading.add("resistances", { type, amount, bypass }, source);
    if (type && doubleVs.includes("non-magical")) {
      reading.add("resistances", { type, amount: 2 * amount, bypass: [...bypass, "magical", "magic"] }, source);
    }
  }
  const hardness = numberOrNothing(sheet.system.attributes?.hardness?.value);
  if (hardness) reading.add("resistances", { type: "all", amount: hardness }, "system.attributes.hardness");
}

/**
 * @param {Sheet} sheet
 * @param {any} item
 * @param {any} rule
 */
function readHealing(sheet, item, rule) {
  const { reading } = sheet;
  const amount = resolveNumber(rule.value, sheet.dataFor(item));
  if (amount < 1) return;
  const field = rule.type === "regeneration" ? "regeneration" : "fastHealing";
  const stoppedBy = listOf(rule.deactivatedBy).map(String);
  if (field === "fastHealing") reading.set(field, amount, item.name);
  else reading.set(field, compact({ amount, stoppedBy }), item.name);
  if (field === "regeneration" && !stoppedBy.length)
    reading.guess(field, "nothingStopsRegeneration", { source: item.name });
  if (field === "fastHealing" && (rule.details || item.name.includes("(")))
    reading.guess(field, "alwaysOn", { source: item.name });
  sheet.modelled.add(item);
}

/** @param {Sheet} sheet */
function readPotion(sheet) {
  const { reading } = sheet;
  const potion = sheet
    .itemsOf("consumable")
    .find(
      ({ system }) =>
        ["potion", "elixir"].includes(system.category) && system.damage?.kind === "healing" && system.quantity !== 0,
    );
  if (!potion) return;
  const terms = reading.attempt("potion", potion.name, () => reading.dice("potion", potion.system.damage.formula));
  reading.set("potion", terms && formatTerms(terms), potion.name);
}
