/** An NPC that rolls what a profile says, for soldiers who have no sheet. */

import { countAttacks, damageByType, standInSize } from "../shared/stand-in.js";
import { ownDamageType } from "./damage.js";

/**
 * @import { Attack } from "../../engine/types.js"
 * @import { CompleteProfile } from "../adapter.js"
 */

const OWN_TRAIT = /^(?:agile|finesse|magical|(?:deadly|fatal)-\d?d\d+|(?:volley|reload|reach|thrown)-\d+)$/;

/** @param {CompleteProfile} profile */
export function actorData(profile) {
  const { hp, saves } = profile;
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
        resistances: flatEntries(profile.resistances),
        weaknesses: flatEntries(profile.weaknesses),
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
    ],
  };
}

/** @param {{type: string, amount?: number | null}[]} [entries] */
function flatEntries(entries = []) {
  return entries
    .filter(({ amount }) => amount)
    .map(({ type, amount }) => ({ type: ["all", "area"].includes(type) ? `${type}-damage` : type, value: amount }));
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
  const traits = new Set((attack.traits ?? []).filter((trait) => OWN_TRAIT.test(trait)));
  if (reach && reach > 5) traits.add(`reach-${reach}`);
  if (attack.reload) traits.add(`reload-${attack.reload}`);
  return {
    name: attack.name || "Strike",
    type: "melee",
    system: { bonus: { value: attack.bonus }, damageRolls: { ...parts }, range, traits: { value: [...traits] } },
  };
}
