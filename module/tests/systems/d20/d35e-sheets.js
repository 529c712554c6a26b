/** Small D35E sheets: a 2 HD monster with BAB +2, Str +3 and Dex +1. */

export const item = (name, type, system = {}) => ({ _id: name, name, type, system });

export const trait = (name, text = "", system = {}) =>
  item(name, "feat", { description: { value: `<p>${text}</p>` }, ...system });

export function attack(name, formula, { ability, ...system } = {}) {
  return item(name, "attack", {
    attackType: "weapon",
    actionType: "mwak",
    baseWeaponType: name,
    ability: { attack: "str", damage: "str", damageMult: 1, critRange: "20", critMult: "2", ...ability },
    damage: { parts: [[formula, "S", ""]] },
    ...system,
  });
}

export const natural = (name, formula, system) =>
  attack(name, formula, { attackType: "natural", ability: { damageMult: -1 }, ...system });

/** Each slot is `[item name, count, mode]`. */
export function fullAttack(...slots) {
  const entries = slots.map(([id, count = 1, attackMode], index) => [`attack${index + 1}`, { id, count, attackMode }]);
  return item("Full Attack", "full-attack", { attacks: Object.fromEntries(entries) });
}

export function monster(items = [attack("Sword", "1d8")], { attributes, traits, ...system } = {}) {
  return {
    name: "Monster",
    type: "npc",
    system: {
      abilities: { str: { mod: 3 }, dex: { mod: 1 }, int: { total: 10, mod: 0 }, cha: { mod: 2 } },
      attributes: {
        ac: { normal: { total: 15 }, touch: { total: 11 } },
        hp: { base: 0, max: 13, value: 13 },
        bab: { total: 2, nonepic: 2 },
        init: { total: 1 },
        speed: { land: { total: 30 } },
        savingThrows: { fort: { total: 5 }, ref: { total: 1 }, will: { total: 0 } },
        ...attributes,
      },
      traits: { actualSize: "med", ...traits },
      ...system,
    },
    items: [item("Humanoid", "class", { classType: "racial", levels: 2, hd: 8, hp: 9 }), ...items],
  };
}
