/** @import { CompleteProfile } from "../adapter.js" */
import { standInNumbers, standInWeapons } from "../d20/stand-in.js";
import { defencesOf } from "../shared/stand-in.js";
import { sizeKey } from "../shared/vocabulary.js";

const OWN_NAMES = new Map([
  ["electricity", "electric"],
  ["silver", "alchemicalSilver"],
  ["cold-iron", "coldIron"],
]);

/** @param {string} name */
const own = (name) => OWN_NAMES.get(name) ?? name;

/** @param {{formula: string, type: string}} part */
function damagePart({ formula, type }) {
  return { formula, types: [own(type) || "untyped"] };
}

/**
 * Immunities and weaknesses are left out, since their shape differs between the system's versions.
 * @param {CompleteProfile} profile
 */
function defenceTraits(profile) {
  const { reductions, resistances } = defencesOf(profile);
  const { regeneration, fastHealing } = profile;
  /** @param {number} amount @param {string[]} needs */
  const row = (amount, needs) => {
    const [first = "", second = ""] = needs.flatMap((need) => need.split(" and ")).map(own);
    return { amount, types: [first, second], operator: !needs[0]?.includes(" and ") };
  };
  const stoppedBy = regeneration?.stoppedBy?.join(" or ");
  return {
    dr: { value: reductions.map(({ amount, bypass }) => row(amount, bypass)), custom: "" },
    eres: { value: resistances.flatMap(({ amount, type }) => (amount ? row(amount, [type]) : [])), custom: "" },
    regen: [regeneration?.amount, stoppedBy && `(${stoppedBy})`].filter(Boolean).join(" "),
    fastHealing: String(fastHealing || ""),
  };
}

/**
 * An NPC whose totals come out as the profile's.
 * @param {CompleteProfile} profile
 */
export function actorData(profile) {
  const { hp, naturalArmour, bonuses } = standInNumbers(profile);
  const changes = Object.entries(bonuses).map(([target, bonus]) => ({
    formula: String(bonus),
    target,
    type: "untyped",
  }));
  const attacks = standInWeapons(profile).map(
    ({ attack, name, actionType, attackBonus, laterRolls, damage, extraDamage }) => {
      const action = {
        _id: foundry.utils.randomID(),
        name,
        actionType,
        attackBonus,
        activation: { type: "attack" },
        extraAttacks: { type: "custom", manual: laterRolls.map((formula) => ({ formula })) },
        ability: { critRange: attack.threat, critMult: attack.multiplier },
        damage: { parts: damage.map(damagePart), nonCritParts: extraDamage.map(damagePart) },
        range: attack.range ? { value: String(attack.range), units: "ft" } : { units: "melee" },
      };
      return { name, type: "attack", system: { subType: "weapon", proficient: true, actions: [action] } };
    },
  );
  return {
    name: profile.name,
    type: "npc",
    system: {
      attributes: {
        hp: { base: hp, offset: 0 },
        naturalAC: naturalArmour,
        speed: { land: { base: profile.speed }, fly: { base: profile.flySpeed ?? 0 } },
      },
      traits: { size: sizeKey(profile.size), ...defenceTraits(profile) },
    },
    items: [{ name: profile.name, type: "feat", system: { subType: "misc", changes } }, ...attacks],
  };
}
