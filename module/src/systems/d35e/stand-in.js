/** @import { CompleteProfile } from "../adapter.js" */
import { standInNumbers, standInWeapons } from "../d20/stand-in.js";
import { sizeKey } from "../shared/vocabulary.js";
import { damageUid } from "./dice.js";
import { standInDefences } from "./stand-in-defences.js";

/** @type {Record<string, string>} */
const CHANGE_GROUPS = { ac: "ac", init: "misc", fort: "savingThrows", ref: "savingThrows", will: "savingThrows" };

/**
 * An NPC whose totals come out as the profile's.
 * @param {CompleteProfile} profile
 */
export function actorData(profile) {
  const { hp, naturalArmour, bonuses } = standInNumbers(profile);
  const size = sizeKey(profile.size);
  const changes = Object.entries(bonuses).map(([target, bonus]) => [
    String(bonus),
    CHANGE_GROUPS[target],
    target,
    "untyped",
  ]);
  const attacks = standInWeapons(profile).map(
    ({ attack, name, actionType, attackBonus, laterRolls, damage, extraDamage }) => ({
      name,
      type: "attack",
      system: {
        attackType: "weapon",
        actionType,
        proficient: true,
        attackBonus,
        attackParts: laterRolls.map((modifier, index) => [modifier, `${name} ${index + 2}`]),
        ability: { attack: "", damage: "", critRange: attack.threat, critMult: attack.multiplier },
        damage: { parts: [...damage, ...extraDamage].map(({ formula, type }) => [formula, "", damageUid(type)]) },
        range: { value: attack.range ?? null, units: attack.range ? "ft" : "" },
      },
    }),
  );
  return {
    name: profile.name,
    type: "npc",
    system: {
      attributes: {
        hp: { base: hp, max: hp, value: hp },
        naturalAC: naturalArmour,
        speed: { land: { base: profile.speed }, fly: { base: profile.flySpeed ?? 0 } },
      },
      traits: {
        size,
        actualSize: size,
        regen: profile.regeneration?.amount ?? 0,
        fastHealing: profile.fastHealing ?? 0,
      },
      ...standInDefences(profile),
    },
    items: [{ name: profile.name, type: "feat", system: { featType: "trait", changes } }, ...attacks],
  };
}
