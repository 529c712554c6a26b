/** The numbers at the top of a stat block. */

import { MAIN_SAVES } from "../../engine/terms.js";
import { compact, listOf, numberOrNothing, sumOf } from "../shared/data.js";
import { resolveNumber } from "../shared/formula.js";
import { sizeName } from "../shared/vocabulary.js";

/** @import { Sheet } from "./sheet.js" */

/** For each adjustment: from this level up, the change in hit points. Highest level first. */
const ELITE_HIT_POINTS = [
  [20, 30],
  [5, 20],
  [2, 15],
  [-Infinity, 10],
];
const WEAK_HIT_POINTS = [
  [21, -30],
  [6, -20],
  [3, -15],
  [1, -10],
];

/** @param {Sheet} sheet */
export function readStatistics(sheet) {
  const { reading, system, build, traits } = sheet;
  /** @param {unknown} stated */
  const adjusted = (stated) =>
    numberOrNothing(stated) === undefined ? undefined : Number(stated) + sheet.pendingAdjustment;
  if (build && !sheet.isLive) reading.guess("ac", "storedCharacter");

  reading.set("ac", adjusted(system.attributes?.ac?.value) ?? build?.armourClass, "system.attributes.ac");
  reading.set("hp", maximumHitPoints(sheet), "system.attributes.hp.max");
  reading.set("level", level(sheet), "system.details.level");
  reading.set("size", sizeName(system.traits?.size?.value ?? build?.ancestry.size), "system.traits.size");
  reading.set(
    "body",
    /** @type {const} */ (["troop", "swarm"]).find((body) => traits.includes(body)),
    "system.traits",
  );
  readSpeeds(sheet);
  const { totalModifier, statistic } = system.initiative ?? {};
  const stated = system.skills?.[statistic]?.base ?? system.perception?.mod;
  reading.set(
    "initiative",
    numberOrNothing(totalModifier) ?? adjusted(stated) ?? build?.perception,
    "system.initiative",
  );
  const saves = MAIN_SAVES.map((kind) => [kind, adjusted(system.saves?.[kind]?.value) ?? build?.save(kind)]);
  reading.set("saves", compact(Object.fromEntries(saves)), "system.saves");
}

/** @param {Sheet} sheet */
function level({ level, pendingAdjustment }) {
  if (pendingAdjustment > 0) return level + (level < 1 ? 2 : 1);
  return pendingAdjustment < 0 ? level - (level === 1 ? 2 : 1) : level;
}

/**
 * What a character's feats always add, such as Toughness and Fleet.
 * @param {Sheet} sheet
 * @param {"hp" | "speed"} field
 * @param {string} selector
 */
function featBonus(sheet, field, selector) {
  const bonuses = sheet
    .rules("FlatModifier")
    .filter(({ item, rule }) => item.type === "feat" && rule.selector === selector);
  const amounts = bonuses.map(({ item, rule }) =>
    sheet.reading.attempt(field, item.name, () => resolveNumber(rule.value, sheet.dataFor(item))),
  );
  return sumOf(amounts);
}

/** @param {Sheet} sheet */
function maximumHitPoints(sheet) {
  const stated = numberOrNothing(sheet.system.attributes?.hp?.max);
  if (stated === undefined) return sheet.build && sheet.build.hitPoints + featBonus(sheet, "hp", "hp");
  if (!sheet.pendingAdjustment) return stated;
  const steps = sheet.pendingAdjustment > 0 ? ELITE_HIT_POINTS : WEAK_HIT_POINTS;
  return stated + (steps.find(([from]) => sheet.level >= from)?.[1] ?? 0);
}

/** @param {Sheet} sheet */
function readSpeeds(sheet) {
  const { reading, system, build } = sheet;
  // A live actor's speeds moved from `attributes.speed` to `movement.speeds` during version 7.
  const { speed } = system.attributes ?? {};
  const { land = speed, fly = listOf(speed?.otherSpeeds).find(({ type }) => type === "fly") } =
    system.movement?.speeds ?? {};
  const source = system.movement?.speeds ? "system.movement.speeds" : "system.attributes.speed";
  /** @param {any} mode */
  const inFeet = (mode) => numberOrNothing(mode?.total ?? mode?.value);
  const built = build && build.speed + featBonus(sheet, "speed", "land-speed");
  reading.set("speed", inFeet(land) ?? built ?? 0, source);
  reading.set("flySpeed", inFeet(fly) || undefined, source);
}
