/**
 * A profile as the parts of a D35E or pf1 sheet that has no class and average abilities.
 *
 * @import { Attack, Profile } from "../../engine/types.js"
 * @import { CompleteProfile } from "../adapter.js"
 */
import { damageByType } from "../shared/stand-in.js";
import { sizeModifier } from "./creature.js";

/** @param {CompleteProfile} profile */
export function standInNumbers(profile) {
  const { hp, ac, touchAc, saves } = profile;
  return {
    hp,
    naturalArmour: ac - touchAc,
    bonuses: {
      ac: touchAc - 10 - sizeModifier(profile.size),
      init: profile.initiative ?? 0,
      fort: saves.fortitude,
      ref: saves.reflex,
      will: saves.will,
    },
  };
}

/**
 * One entry for each weapon, whose later rolls are given by how far they fall short of the first.
 * @param {Profile} profile
 */
export function standInWeapons(profile) {
  return /** @type {const} */ (["melee", "ranged"]).flatMap((kind) => {
    /** @type {Map<string, Attack[]>} */
    const weapons = new Map();
    for (const attack of profile[kind] ?? []) {
      const key = JSON.stringify({ ...attack, bonus: 0 });
      weapons.set(key, [...(weapons.get(key) ?? []), attack]);
    }
    return [...weapons.values()].map(([attack, ...later]) => ({
      attack,
      name: attack.name || (kind === "melee" ? "Melee" : "Ranged"),
      actionType: kind === "melee" ? "mwak" : "rwak",
      attackBonus: String(attack.bonus - sizeModifier(profile.size)),
      laterRolls: later.map(({ bonus }) => String(bonus - attack.bonus)),
      damage: damageByType(attack.damage),
      extraDamage: damageByType(attack.extraDamage),
    }));
  });
}
