/**
 * A profile as the parts of a D35E or pf1 sheet that has no class and average abilities.
 *
 * @import { Attack, Profile } from "../../engine/types.js"
 */
import { resolveFormula } from "../shared/formula.js";
import { damageByType } from "../shared/stand-in.js";
import { average } from "../shared/terms.js";
import { sizeModifier } from "./creature.js";

/** @param {Profile} profile */
export function standInNumbers(profile) {
  const { ac, touchAc = ac, saves = {} } = profile;
  return {
    hp: Math.max(1, Math.floor(profile.hitDice ? average(resolveFormula(profile.hitDice)) : (profile.hp ?? 1))),
    naturalArmour: ac - touchAc,
    bonuses: {
      ac: touchAc - 10 - sizeModifier(profile.size),
      init: profile.initiative ?? 0,
      fort: saves.fortitude ?? saves.constitution ?? 0,
      ref: saves.reflex ?? saves.dexterity ?? 0,
      will: saves.will ?? saves.wisdom ?? 0,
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
