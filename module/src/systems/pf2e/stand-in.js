/** An NPC that rolls what a profile says, for soldiers who have no sheet. */

import { compact } from "../shared/data.js";
import { countAttacks, damageByType, defencesOf, standInSize } from "../shared/stand-in.js";
import { ownDamageType } from "./damage.js";

/**
 * @import { Attack } from "../../engine/types.js"
 * @import { CompleteProfile } from "../adapter.js"
 */

const OWN_TRAIT = /^(?:agile|finesse|magical|(?:deadly|fatal)-\d?d\d+|(?:volley|reload|reach|thrown)-\d+)$/;
const OWN_NAMES = new Map([
  ["all", "all-damage"],
  ["area", "area-damage"],
  ["magic", "magical"],
  ["paralysis", "paralyzed"],
  ["petrification", "petrified"],
  ["stun", "stunned"],
  ["fear", "fear-effects"],
]);

/** @param {CompleteProfile} profile */
export function actorData(profile) {
  const { hp, saves } = profile;
  const { reductions, immunities, resistances, weaknesses } = defencesOf(profile);
  return {
    name: profile.name,
    type: "npc",
    system: {
      attributes: {
        ac: { value: profile.ac },
        hp: { value: hp, max: hp },
        speed: {
          value: profile.speed,
          otherSpeeds: profile.flySpeed ? [{ type: "fly", value: profile.flySpeed }] : [],
        },
        immunities: entries(immunities),
        resistances: entries([...reductions, ...resistances].filter(({ amount }) => amount)),
        weaknesses: entries(weaknesses.filter(({ amount }) => amount)),
      },
      details: { level: { value: profile.level ?? 0 } },
      perception: { mod: profile.initiative ?? 0 },
      saves: {
        fortitude: { value: saves.fortitude },
        reflex: { value: saves.reflex },
        will: { value: saves.will },
      },
      traits: { size: { value: standInSize(profile) }, value: profile.mindless ? ["mindless"] : [] },
    },
    items: [
      ...countAttacks(profile.melee).map(({ attack }) => strike(attack, null, profile.reach)),
      ...countAttacks(profile.ranged).map(({ attack }) => strike(attack, { increment: attack.range })),
      ...healing("Regeneration", "regeneration", profile.regeneration?.amount, profile.regeneration?.stoppedBy),
      ...healing("Fast Healing", "fast-healing", profile.fastHealing),
    ],
  };
}

/** @param {{type: string, amount?: number, bypass: string[]}[]} defences */
function entries(defences) {
  /** @param {string} name */
  const own = (name) => OWN_NAMES.get(name) ?? name;
  return defences.map(({ type, amount, bypass }) =>
    compact({ type: own(type), value: amount, exceptions: bypass.map(own) }),
  );
}

/**
 * The ability with which the system offers the healing at the start of each turn.
 * @param {string} name
 * @param {string} type
 * @param {number | undefined} value
 * @param {string[]} [deactivatedBy]
 */
function healing(name, type, value, deactivatedBy) {
  const rules = [compact({ key: "FastHealing", type, value, deactivatedBy })];
  return value ? [{ name, type: "action", system: { actionType: { value: "passive" }, rules } }] : [];
}

/**
 * @param {Attack} attack
 * @param {{increment: Attack["range"]} | null} range
 * @param {number | null} [reach]
 */
function strike(attack, range, reach) {
  const parts = damageByType(attack.damage, attack.extraDamage).map(({ formula, type }) => ({
    damage: formula,
    damageType: ownDamageType(type),
  }));
  // An NPC's Strike that can be thrown is a ranged one.
  const fits = (/** @type {string} */ trait) => OWN_TRAIT.test(trait) && (range || !trait.startsWith("thrown"));
  const traits = new Set(attack.traits?.filter(fits));
  if (reach && reach > 5) traits.add(`reach-${reach}`);
  if (attack.reload) traits.add(`reload-${attack.reload}`);
  return {
    name: attack.name || "Strike",
    type: "melee",
    system: { bonus: { value: attack.bonus }, damageRolls: { ...parts }, range, traits: { value: [...traits] } },
  };
}
