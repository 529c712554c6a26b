/** Resistances, regeneration and the other things that keep a soldier standing. */

import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { formatTerms } from "../shared/terms.js";
import { damageType, effectName, knownDamageType, PHYSICAL_TYPES } from "../shared/vocabulary.js";
import { activitiesOf, proseOf } from "./items.js";
import { partFormula } from "./rolls.js";
import { materialTraits } from "./vocabulary.js";

/** @import { Sheet } from "./sheet.js" */

const DISABLING_CONDITIONS = ["paralyzed", "petrified", "stunned", "unconscious", "incapacitated", "frightened"];
const UNTHINKING_TYPES = ["undead", "construct", "ooze"];
const HIGHEST_MINDLESS_INTELLIGENCE = 6;

/** @param {Sheet} sheet */
export function readDefences(sheet) {
  readDamageTraits(sheet);
  readNerve(sheet);
  for (const item of sheet.features(/^regeneration/)) {
    sheet.reading.attempt("regeneration", item.name, () => readRegeneration(sheet, item));
  }
  for (const item of sheet.features(/^evasion$/)) {
    sheet.reading.set("evasion", true, item.name);
    sheet.modelled.add(item);
  }
  readPotion(sheet);
}

/**
 * @param {unknown} keys
 * @param {unknown} bypasses They defeat only the physical types.
 */
function typesOf(keys, bypasses) {
  return listOf(keys)
    .map(damageType)
    .map((type) => ({ type, bypass: PHYSICAL_TYPES.includes(type) ? materialTraits(bypasses) : [] }));
}

/** @param {Sheet} sheet */
function readDamageTraits(sheet) {
  const { reading } = sheet;
  const { dr, di, dv, dm } = sheet.system.traits ?? {};
  for (const resistance of typesOf(dr?.value, dr?.bypasses)) reading.add("resistances", resistance, "system.traits.dr");
  for (const { type, bypass } of typesOf(di?.value, di?.bypasses)) {
    reading.add("immunities", bypass.length ? `${type} except ${bypass.join(", ")}` : type, "system.traits.di");
  }
  for (const { type } of typesOf(dv?.value, [])) reading.add("weaknesses", { type }, "system.traits.dv");
  for (const [key, formula] of Object.entries(dm?.amount ?? {})) {
    const [{ type, bypass }] = typesOf([key], dm.bypasses);
    const change = reading.attempt("resistances", "system.traits.dm", () => sheet.number(formula)) ?? 0;
    if (change < 0) reading.add("resistances", { type, amount: -change, bypass }, "system.traits.dm");
    if (change > 0) reading.add("weaknesses", { type, amount: change }, "system.traits.dm");
  }
  for (const trait of [dr, di, dv]) reading.unmodelled(trait?.custom);
}

/** @param {Sheet} sheet */
function readNerve({ reading, system }) {
  const conditions = listOf(system.traits?.ci?.value).filter((key) => DISABLING_CONDITIONS.includes(key));
  for (const key of conditions) reading.add("immunities", effectName(key), "system.traits.ci");
  if (conditions.includes("frightened")) return reading.set("fearless", true, "system.traits.ci");
  const intelligence = numberOrNothing(system.abilities?.int?.value) ?? 10;
  if (!UNTHINKING_TYPES.includes(system.details?.type?.value) || intelligence > HIGHEST_MINDLESS_INTELLIGENCE) return;
  reading.set("mindless", true, "system.abilities.int");
  reading.guess("mindless", "takenAsMindless", { intelligence });
}

/** @param {any} item */
function healingOf(item) {
  const heals = activitiesOf(item).filter(({ type }) => type === "heal");
  return partFormula(heals.find(({ healing }) => !listOf(healing?.types).includes("temphp"))?.healing);
}

/**
 * @param {Sheet} sheet
 * @param {any} item
 */
function readRegeneration(sheet, item) {
  const text = proseOf(item);
  const amount = sheet.number(healingOf(item) || /regains (\d{1,4}) hit/i.exec(text)?.[1]);
  if (amount < 1) return;
  const [, stoppers = ""] = /\btakes? ([^.]{1,120})/i.exec(text) ?? [];
  const stoppedBy = stoppers.split(/[ ,]+/).flatMap((word) => (word.length > 1 && knownDamageType(word)) || []);
  // Regeneration that needs a hit point left raises nobody, which is what the rules of war call fast healing.
  if (/at least 1 hit point/i.test(text)) {
    sheet.reading.set("fastHealing", amount, item.name);
    if (stoppedBy.length) sheet.reading.unmodelled(`${item.name}: ${stoppedBy.join(", ")}`);
  } else {
    sheet.reading.set("regeneration", compact({ amount, stoppedBy }), item.name);
    if (!stoppedBy.length) sheet.reading.guess("regeneration", "nothingStopsRegeneration", { source: item.name });
  }
  sheet.modelled.add(item);
}

/** @param {Sheet} sheet */
function readPotion({ items, reading, data }) {
  const potions = items.filter(({ type, system }) => type === "consumable" && system.type?.value === "potion");
  const potion = potions.find((item) => item.system.quantity !== 0 && healingOf(item));
  if (!potion) return;
  const terms = reading.attempt("potion", potion.name, () => reading.dice("potion", healingOf(potion), { data }));
  reading.set("potion", terms && formatTerms(terms), potion.name);
}
