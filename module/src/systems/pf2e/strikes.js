/** Each Strike is a routine of one attack, which the rules of war repeat. */

import { listOf, numberOrNothing } from "../shared/data.js";
import { readEffect } from "../shared/effects.js";
import { flat, formatTerms } from "../shared/terms.js";
import { damageType } from "../shared/vocabulary.js";
import { hasRequirement, proseOf, saveIn } from "./markup.js";
import { slugOf, traitsOf } from "./sheet.js";

/**
 * @import { Term } from "../shared/terms.js"
 * @import { Build } from "./build.js"
 * @import { Sheet } from "./sheet.js"
 *
 * @typedef {{range: number, maxRange?: number}} Range
 * @typedef {{item: any, bonus: number, damage: Term[], range?: Range, reload?: number}} Strike
 */

const REACH_BY_SIZE = new Map([
  ["tiny", 0],
  ["huge", 10],
  ["gargantuan", 15],
]);
const ACTIONS_IN_A_MINUTE = 30;

/** @param {Sheet} sheet */
export function readStrikes(sheet) {
  const { build, reading } = sheet;
  // A live actor lists its Strikes, those that effects grant too, with their final bonuses.
  const prepared = listOf(sheet.system.actions).filter(({ item }) => item);
  const entries = prepared.length ? prepared : sheet.itemsOf(build ? "weapon" : "melee").map((item) => ({ item }));
  for (const entry of entries) {
    const { item } = entry;
    const field = rangeOf(item) ? "ranged" : "melee";
    const read = () => (build ? characterStrikes(sheet, build, entry) : creatureStrikes(sheet, entry));
    const strikes = (item.system.action ?? "strike") === "strike" ? reading.attempt(field, item.name, read) : [];
    for (const strike of strikes ?? []) offer(sheet, strike);
    if (!strikes?.length) reading.unmodelled(item.name);
  }
  if (build && sheet.isLive && entries.length) reading.guess("melee", "characterDamage");
}

/**
 * @param {any} item
 * @param {string} name Such as `reach`, for the trait `reach-10`.
 */
function traitNumber(item, name) {
  const trait = traitsOf(item).find((text) => new RegExp(`^${name}-\\d+$`).test(text));
  return numberOrNothing(trait?.slice(name.length + 1));
}

/**
 * @param {any} item
 * @returns {Range | undefined}
 */
function rangeOf(item) {
  const { range } = item.system;
  const increment =
    numberOrNothing(range?.increment ?? range) || traitNumber(item, "thrown") || traitNumber(item, "range-increment");
  const most = numberOrNothing(range?.max) || traitNumber(item, "range");
  if (increment) return { range: increment };
  return most ? { range: most, maxRange: most } : undefined;
}

/**
 * @param {Sheet} sheet
 * @param {{item: any, totalModifier?: number}} entry
 * @returns {Strike[]}
 */
function creatureStrikes(sheet, { item, totalModifier }) {
  const range = rangeOf(item);
  const parts = listOf(item.system.damageRolls);
  const later = parts.filter((part) => ["persistent", "splash"].includes(part.category) || part.damageType === "bleed");
  const damage = parts
    .filter((part) => !later.includes(part))
    .flatMap((part) => {
      const type = damageType(part.category === "precision" ? part.category : part.damageType).replace("untyped", "");
      return sheet.reading.dice(range ? "ranged" : "melee", part.damage, { data: sheet.dataFor(item), type });
    });
  if (!damage.some(({ count }) => count > 0)) return [];
  for (const part of later) {
    sheet.reading.unmodelled(`${item.name}: ${part.damage} ${part.category ?? "persistent"} ${part.damageType}`);
  }
  damage.push(flat(sheet.pendingAdjustment, damage[0].type));
  const bonus = totalModifier ?? (numberOrNothing(item.system.bonus?.value) ?? 0) + sheet.pendingAdjustment;
  const reload = traitsOf(item).includes("reload-1-min") ? ACTIONS_IN_A_MINUTE : traitNumber(item, "reload");
  return [{ item, bonus, damage, range, reload }];
}

/**
 * The system works out a character's damage only as it is rolled, so this is the weapon's dice and Strength.
 * @param {Sheet} sheet
 * @param {Build} build
 * @param {{item: any, totalModifier?: number, altUsages?: any[]}} entry
 * @returns {Strike[]}
 */
function characterStrikes(sheet, build, { item, totalModifier, altUsages }) {
  const { damage, runes, reload } = item.system;
  if (!damage?.die || item.system.group === "bomb" || slugOf(item).startsWith("handwraps")) return [];
  const type = damageType(damage.damageType);
  // A live weapon's dice already count its striking rune.
  const count = Math.max(damage.dice, 1 + (numberOrNothing(runes?.striking) ?? 0));
  const dice = sheet.reading.dice("melee", `${count}${damage.die}`, { type });
  const strength = build.attribute("str");
  const range = rangeOf(item);
  /** @type {Strike[]} */
  const strikes = [];
  const isMelee = !numberOrNothing(item.system.range);
  if (isMelee) {
    strikes.push({
      item,
      bonus: totalModifier ?? build.attackBonus(item.system, false),
      damage: [...dice, flat(strength, type)],
    });
  }
  if (range) {
    const traits = traitsOf(item);
    const pull = traits.includes("propulsive") ? Math.min(strength, Math.floor(strength / 2)) : 0;
    const added = traits.some((trait) => trait.startsWith("thrown")) ? strength : pull;
    const prepared = isMelee ? listOf(altUsages).find((usage) => usage.item.isThrown)?.totalModifier : totalModifier;
    const bonus = prepared ?? build.attackBonus(item.system, true);
    strikes.push({ item, bonus, damage: [...dice, flat(added, type)], range, reload: numberOrNothing(reload?.value) });
  }
  return strikes;
}

/**
 * @param {Sheet} sheet
 * @param {Strike} strike
 */
function offer(sheet, { item, bonus, damage, range, reload }) {
  const kind = range ? "ranged" : "melee";
  const attack = {
    name: String(item.name),
    bonus,
    damage: formatTerms(damage),
    traits: traitsOf(item),
    ...(range && { ...range, reload: reload || undefined, ammunition: ammunitionOf(sheet, item) }),
    effect: readRiders(sheet, item, kind),
  };
  const priority = hasRequirement(proseOf(item)) ? -1 : 0;
  sheet.reading.routine(kind, [attack], { reach: reachOf(sheet, item), priority });
}

/**
 * @param {Sheet} sheet
 * @param {any} item
 */
function reachOf(sheet, item) {
  const natural = REACH_BY_SIZE.get(sheet.reading.profile.size ?? "") ?? 5;
  return traitNumber(item, "reach") ?? natural + (traitsOf(item).includes("reach") ? 5 : 0);
}

/**
 * Counted only where the sheet ties the Strike to its arrows, or to a stack of things to throw.
 * @param {Sheet} sheet
 * @param {any} item
 */
function ammunitionOf(sheet, item) {
  /** @param {unknown} id */
  const carried = (id) => sheet.items.find(({ _id }) => id && _id === id)?.system;
  const weapon = item.type === "weapon" ? item.system : carried(item.flags?.pf2e?.linkedWeapon);
  const isThrown = traitsOf(item).some((trait) => trait.startsWith("thrown"));
  const { quantity } = (isThrown ? weapon : carried(weapon?.selectedAmmoId)) ?? {};
  return quantity > 1 ? quantity : undefined;
}

/**
 * A rider such as Grab or Paralysis is an ability of its own, and is listed with the others unless it is modelled.
 * @param {Sheet} sheet
 * @param {any} item
 * @param {"melee" | "ranged"} field
 */
function readRiders(sheet, item, field) {
  const riders = listOf(item.system.attackEffects?.value);
  for (const ability of sheet.itemsOf("action").filter((action) => riders.includes(slugOf(action)))) {
    const text = proseOf(ability);
    const check = saveIn(text);
    if (!check || ability.system.actionType?.value !== "passive") continue;
    const save = { kind: check.kind, dc: check.dc + sheet.adjustment };
    const effect = readEffect(sheet.reading, { field, source: ability.name, text, save });
    if (!effect) continue;
    sheet.modelled.add(ability);
    return effect;
  }
  return undefined;
}
