/**
 * A profile's defences as the rows of a D35E sheet.
 *
 * @import { Profile } from "../../engine/types.js"
 */
import { ALIGNMENTS } from "../d20/weapons.js";
import { defencesOf } from "../shared/stand-in.js";
import { damageType, PHYSICAL_TYPES } from "../shared/vocabulary.js";
import { damageUid } from "./dice.js";

/** The system throws on any other row. */
const BYPASSES = [...PHYSICAL_TYPES, ...ALIGNMENTS, "magic", "epic", "silver", "adamantine", "coldiron"];

/** @param {string} need Such as `silver and good`. */
const uidsOf = (need) => need.split(" and ").map((name) => damageType(name).replace("-", ""));

/**
 * Without `regen` and the rows marked `lethal`, a sword would take a troll to -10, where the system marks him dead.
 * @param {Profile} profile
 */
export function standInDefences(profile) {
  const { reductions, immunities, resistances, weaknesses } = defencesOf(profile);
  const stoppedBy = profile.regeneration?.stoppedBy ?? [];
  /** @param {string[]} bypass @param {object} row @returns {Row[]} */
  const bypassed = (bypass, row) => bypass.flatMap(uidsOf).map((uid) => ({ uid, or: bypass.length > 1, ...row }));
  const types = merged([
    ...reductions.flatMap(({ amount, bypass }) => bypassed(bypass, { value: amount })),
    ...immunities.flatMap(({ type, bypass }) => (type === "physical" ? bypassed(bypass, { immunity: true }) : [])),
    ...stoppedBy.flatMap(uidsOf).map((uid) => ({ uid, lethal: true })),
  ]).filter(({ uid }) => BYPASSES.includes(uid));
  const unbypassed = reductions.filter(({ bypass }) => !bypass.flatMap(uidsOf).some((uid) => BYPASSES.includes(uid)));
  const energies = merged([
    ...resistances.map(({ type, amount }) => ({ uid: damageUid(type), value: amount ?? 0, half: !amount })),
    ...immunities.map(({ type }) => ({ uid: damageUid(type), immunity: true })),
    ...weaknesses.flatMap(({ type, amount }) => (amount ? [] : { uid: damageUid(type), vulnerable: true })),
    ...stoppedBy.map((type) => ({ uid: damageUid(damageType(type)), lethal: true })),
  ]);
  return {
    damageReduction: { any: Math.max(0, ...unbypassed.map(({ amount }) => amount)), types },
    energyResistance: energies.filter(({ uid }) => uid.startsWith("energy-")),
  };
}

/** @typedef {{uid: string}} Row */

/** The system keeps one row for each uid. @param {Row[]} rows @returns {Row[]} */
function merged(rows) {
  /** @type {Map<string, Row>} */
  const byUid = new Map();
  for (const row of rows) byUid.set(row.uid, Object.assign({ value: 0 }, byUid.get(row.uid), row));
  return [...byUid.values()];
}
