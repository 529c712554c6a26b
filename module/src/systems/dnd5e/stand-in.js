/** An NPC that rolls what a profile says, for soldiers who have no sheet. */

import { countAttacks, damageByType, defencesOf, standInSize } from "../shared/stand-in.js";
import { PHYSICAL_TYPES } from "../shared/vocabulary.js";
import { ABILITIES, DAMAGE_TYPES, materialProperties, ownDamageType } from "./vocabulary.js";

/**
 * @import { Attack, Profile } from "../../engine/types.js"
 * @import { CompleteProfile } from "../adapter.js"
 */

const ACTIVITY_ID = "centuriaAttack00";

/** @param {CompleteProfile} profile */
export function actorData(profile) {
  const { hp, saves } = profile;
  const abilities = [...ABILITIES].map(([key, name]) => [key, { value: 10, bonuses: { save: String(saves[name]) } }]);
  return {
    name: profile.name,
    type: "npc",
    system: {
      abilities: Object.fromEntries(abilities),
      attributes: {
        ac: { calc: "flat", flat: profile.ac },
        hp: { value: hp, max: hp, formula: profile.hitDice ?? "" },
        init: { bonus: String(profile.initiative ?? 0) },
        movement: { walk: profile.speed, fly: profile.flySpeed ?? 0, units: "ft" },
      },
      traits: { size: standInSize(profile), ...damageTraits(profile) },
    },
    items: itemsOf(profile),
  };
}

/** @typedef {{type: string, amount?: number, bypass: string[]}} Defence */

/** The system's damage types that a defence holds against. @param {Defence} defence */
function typesUnder({ type, bypass }) {
  const named = type === "all" ? DAMAGE_TYPES : type === "physical" ? PHYSICAL_TYPES : [ownDamageType(type)];
  return named.filter((name) => DAMAGE_TYPES.includes(name) && !bypass.includes(name));
}

/** @param {Profile} profile */
function damageTraits(profile) {
  const { reductions, immunities, resistances, weaknesses } = defencesOf(profile);
  /** @param {Defence[]} defences */
  const bypasses = (defences) => materialProperties(defences.flatMap(({ bypass }) => bypass));
  /** @param {Defence[]} defences */
  const trait = (defences) => {
    const scaling = defences.filter(({ amount }) => !amount);
    return { value: [...new Set(scaling.flatMap(typesUnder))], bypasses: bypasses(scaling) };
  };
  const less = [...reductions, ...resistances].map((defence) => ({ ...defence, amount: -(defence.amount ?? 0) }));
  const flat = [...less, ...weaknesses].filter(({ amount }) => amount);
  const amounts = flat.flatMap((defence) => typesUnder(defence).map((type) => [type, String(defence.amount)]));
  return {
    dr: trait(resistances),
    di: trait(immunities),
    dv: trait(weaknesses),
    dm: { amount: Object.fromEntries(amounts), bypasses: bypasses(flat) },
  };
}

/** @param {Profile} profile */
function itemsOf(profile) {
  let made = 0;
  const routines = /** @type {const} */ (["melee", "ranged"]).map((kind) =>
    countAttacks(profile[kind]).map(({ attack, count }) => ({
      count,
      item: { _id: `centuria${String(made++).padStart(8, "0")}`, ...weapon(attack, kind, profile.reach) },
    })),
  );
  const weapons = routines.flat().map(({ item }) => item);
  const options = routines
    .filter((routine) => routine.length > 1 || routine[0]?.count > 1)
    .map((routine) => routine.map(({ count, item }) => `${count} [[/item .${item._id}]]`).join(" and "));
  if (!options.length) return weapons;
  const description = { value: `<p>It makes ${options.join(" attacks or ")} attacks.</p>` };
  return [{ name: "Multiattack", type: "feat", system: { identifier: "multiattack", description } }, ...weapons];
}

/**
 * @param {Attack} attack
 * @param {"melee" | "ranged"} kind
 * @param {number | null | undefined} reach
 */
function weapon(attack, kind, reach) {
  const parts = damageByType(attack.damage, attack.extraDamage).map(({ formula, type }) => ({
    custom: { enabled: true, formula },
    types: type ? [ownDamageType(type)] : [],
  }));
  const activity = {
    _id: ACTIVITY_ID,
    type: "attack",
    activation: { type: "action" },
    attack: { flat: true, bonus: String(attack.bonus), critical: { threshold: attack.threat }, type: { value: kind } },
    damage: { includeBase: false, parts },
  };
  return {
    name: attack.name || kind,
    type: "weapon",
    system: {
      type: { value: "natural" },
      equipped: true,
      properties: materialProperties(attack.traits ?? []),
      range: kind === "melee" ? { reach, units: "ft" } : { value: attack.range, long: attack.maxRange, units: "ft" },
      activities: { [ACTIVITY_ID]: activity },
    },
  };
}
