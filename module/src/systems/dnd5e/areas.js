/** Breaths, blasts and frightful presences: the activities that call for a saving throw. */

import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { readEffect } from "../shared/effects.js";
import { resolveNumber } from "../shared/formula.js";
import { rankedBy } from "../shared/routines.js";
import { average, formatTerms, withType } from "../shared/terms.js";
import { feet, knownDamageType } from "../shared/vocabulary.js";
import { activitiesOf, proseOf, rechargeOn } from "./items.js";
import { damageTerms, saveDc } from "./rolls.js";
import { SHAPES, saveKind } from "./vocabulary.js";

/**
 * @import { AreaAttack } from "../../engine/types.js"
 * @import { Use } from "./rolls.js"
 * @import { Sheet } from "./sheet.js"
 *
 * @typedef {{use: Use, area: AreaAttack, worth: number}} Found
 */

/** @param {Sheet} sheet */
export function readAreas(sheet) {
  const { reading } = sheet;
  const items = sheet.items.filter(
    (item) => ["feat", "weapon", "spell"].includes(item.type) && !sheet.modelled.has(item),
  );
  /** @type {Use[]} */
  const uses = items.flatMap((item) =>
    activitiesOf(item)
      .filter(saveKind)
      .map((activity) => ({ item, activity, field: "areaAttacks" })),
  );
  const found = uses.flatMap((use) => reading.attempt("areaAttacks", use.item.name, () => readArea(sheet, use)) ?? []);
  const spentLevels = new Set();
  for (const { use, area } of rankedBy(found, ({ worth }) => [worth])) {
    const { item } = use;
    if (item.type === "spell" && !area.uses && usesSlots(item)) {
      const { level } = item.system;
      area.uses = spentLevels.has(level) ? 0 : slotsOf(sheet, level);
      if (!area.uses) continue;
      spentLevels.add(level);
      reading.guess("areaAttacks", "spellSlots", { source: item.name, slots: area.uses, level });
    }
    reading.add("areaAttacks", area, item.name);
    sheet.modelled.add(item);
  }
  for (const use of uses) reading.attempt("fear", use.item.name, () => readFear(sheet, use));
}

/**
 * A spell's activity takes these from its item unless it overrides them.
 * @param {Use} use
 * @param {"activation" | "duration" | "range" | "target"} part
 */
function partOf({ item, activity }, part) {
  return (item.type === "spell" && !activity[part]?.override ? item.system[part] : undefined) ?? activity[part] ?? {};
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function templateOf(sheet, use) {
  const { type, size, units } = partOf(use, "target").template ?? {};
  const shape = SHAPES.get(type);
  const length = shape && feet(resolveNumber(size, { ...sheet.data, item: use.item.system }), units);
  return shape && length ? { shape, size: length } : undefined;
}

/** @param {Use} use */
function rangeOf(use) {
  const { value, units } = partOf(use, "range");
  return units === "self" ? 0 : feet(numberOrNothing(value) ?? 0, units);
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 * @returns {Found | undefined}
 */
function readArea(sheet, use) {
  const { item, activity } = use;
  const kind = saveKind(activity);
  const isSpell = item.type === "spell";
  if (!kind || partOf(use, "activation").type !== "action") return undefined;
  if (isSpell && (partOf(use, "duration").units !== "inst" || !item.system.level)) return undefined;
  const template = templateOf(sheet, use);
  if (!template || Number(partOf(use, "target").affects?.count) === 1) return undefined;
  const damage = typed(sheet, use, damageTerms(sheet, use));
  const dc = saveDc(sheet, use);
  const source =
    activity.name && activitiesOf(item).filter(saveKind).length > 1 ? `${item.name}: ${activity.name}` : item.name;
  const text = damage.length || isSpell ? "" : proseFor(use);
  const effect = readEffect(sheet.reading, { field: "areaAttacks", source, text, save: { kind, dc } });
  if (!damage.length && !effect) return undefined;
  const recharge = rechargeOn(use);
  const success = activity.damage?.onSave === "none" ? "none" : "half";
  const startsAtSelf =
    template.shape === "cone" || template.shape === "line" || partOf(use, "target").template.type === "radius";
  /** @type {AreaAttack} */
  const area = compact({
    name: String(source),
    damage: damage.length ? formatTerms(damage) : undefined,
    save: damage.length && activity.damage?.onSave !== "full" ? { kind, dc, success } : undefined,
    effect,
    ...template,
    range: (!startsAtSelf && rangeOf(use)) || undefined,
    rechargeOn: recharge,
    uses: recharge ? undefined : usesOf(sheet, use),
  });
  if (damage.length && !isSpell && !recharge && !area.uses && /breath/i.test(item.name)) {
    sheet.reading.guess("areaAttacks", "noRecharge", { source });
  }
  return { use, area, worth: average(damage) };
}

/**
 * One item can describe several breaths, each in paragraphs that open with its activity's name.
 * @param {Use} use
 */
function proseFor({ item, activity }) {
  const lines = proseOf(item).split("\n");
  /** @param {any} other */
  const startOf = ({ name }) => (name ? lines.findIndex((line) => line.startsWith(name.split(":")[0])) : -1);
  const start = Math.max(0, startOf(activity));
  const later = activitiesOf(item)
    .map(startOf)
    .filter((other) => other > start);
  return lines.slice(start, Math.min(lines.length, ...later)).join("\n");
}

/**
 * Some bestiary breaths have lost their damage type, and would then get past every immunity.
 * @param {Sheet} sheet
 * @param {Use} use
 * @param {import("../shared/terms.js").Term[]} damage
 */
function typed(sheet, use, damage) {
  if (damage.every((term) => term.type)) return damage;
  const words = `${use.activity.name} ${use.item.name} ${proseFor(use)}`.match(/[a-z]{3,}/gi) ?? [];
  const type = words.map(knownDamageType).find(Boolean);
  if (type) sheet.reading.guess("areaAttacks", "damageTypeFromWords", { source: use.item.name, type });
  return withType(damage, type);
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function usesOf(sheet, { item, activity }) {
  const castId = String(item.flags?.dnd5e?.cachedFor).split(".").at(-1);
  const cast = sheet.items.flatMap(activitiesOf).find(({ _id, type }) => type === "cast" && _id === castId);
  return [activity, cast, item.system].map((holder) => sheet.number(holder?.uses?.max)).find((uses) => uses > 0);
}

/** @param {any} spell */
function usesSlots({ system, flags }) {
  return !flags?.dnd5e?.cachedFor && !["atwill", "innate"].includes(system.method ?? system.preparation?.mode);
}

/**
 * @param {Sheet} sheet
 * @param {number} level
 */
function slotsOf(sheet, level) {
  const { max, override, value } = sheet.system.spells?.[`spell${level}`] ?? {};
  return listOf([max, override, value]).map(numberOrNothing).find(Boolean) ?? 0;
}

/**
 * @param {Sheet} sheet
 * @param {Use} use
 */
function readFear(sheet, use) {
  const { item, activity } = use;
  if (item.type === "spell" || saveKind(activity) !== "wisdom" || sheet.reading.profile.fear) return;
  const text = proseOf(item);
  if (!/\b(?:be|is|becomes?|has the) frightened/i.test(text) || damageTerms(sheet, use).length) return;
  const range = templateOf(sheet, use)?.size ?? (/\b(?:each|any)\b[^.]{0,40}creature/i.test(text) ? rangeOf(use) : 0);
  if (!range) return;
  sheet.reading.set("fear", { dc: saveDc(sheet, use), range }, item.name);
  sheet.modelled.add(item);
}
