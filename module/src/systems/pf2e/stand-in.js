/** An NPC that rolls what a profile says, for soldiers who have no sheet. */

import { countAttacks, damageByType, standInSize, usualHitPoints } from "../shared/stand-in.js";
import { ownDamageType } from "./damage.js";

/** @import { Attack, Profile } from "../../engine/types.js" */

const OWN_TRAIT = /^(?:agile|finesse|magical|(?:deadly|fatal)-\d?d\d+|(?:volley|reload|reach|thrown)-\d+)$/;

/** @param {Profile} profile */
export function actorData(profile) {
  const hp = usualHitPoints(profile);
  const { fortitude, constitution, reflex, dexterity, will, wisdom } = profile.saves ?? {};
  return {
    name: profile.name,
    type: "npc",
    system: {
      attributes: {
        ac: { value: profile.ac },
        hp: { value: hp, max: hp },
        speed: {
          value: profile.speed ?? 30,
          otherSpeeds: profile.flySpeed ? [{ type: "fly", value: profile.flySpeed }] : [],
        },
        resistances: flatEntries(profile.resistances),
        weaknesses: flatEntries(profile.weaknesses),
      },
      details: { level: { value: profile.level ?? 0 } },
      perception: { mod: profile.initiative ?? 0 },
      saves: {
        fortitude: { value: fortitude ?? constitution ?? 0 },
        reflex: { value: reflex ?? dexterity ?? 0 },
        will: { value: will ?? wisdom ?? 0 },
      },
      traits: { size: { value: standInSize(profile) }, value: profile.mindless ? ["mindless"] : [] },
    },
    items: [
      ...countAttacks(profile.melee).map(({ attack }) => strike(attack, null, profile.reach)),
      ...countAttacks(profile.ranged).map(({ attack }) => strike(attack, { increment: attack.range ?? 30 })),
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
 * @param {{increment: number} | null} range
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
