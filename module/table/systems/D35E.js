import { DEXTERITY, diceShare, idOf, item, populate, ROLLS, totals } from "./d20/troops.js";

/**
 * @import { Person, Weapon } from "./d20/troops.js"
 * @import { GameSystem } from "./system.js"
 */

const DEAD_AT = -10;

/** @param {string} type */
const uidOf = (type) => (type === "fire" ? "energy-fire" : `damage-${type.replace("eoning", "")}`);

/** @param {Weapon} weapon */
function attackItem({ name, dice, type, natural, range, thrown, threat = 20 }) {
  return item(name, "attack", {
    attackType: natural ? "natural" : "weapon",
    actionType: range ? "rwak" : "mwak",
    baseWeaponType: name,
    proficient: true,
    primaryAttack: true,
    ability: {
      attack: range ? "dex" : "str",
      damage: range && !thrown ? "" : "str",
      damageMult: 1,
      critRange: threat,
      critMult: 2,
    },
    damage: { parts: [[dice, null, uidOf(type)]] },
    range: { value: range ?? null, units: "ft" },
  });
}

/** @param {string} name @param {Weapon[]} weapons */
function fullAttack(name, weapons) {
  const slots = weapons.map((weapon, index) => [
    `attack${index + 1}`,
    { id: idOf(weapon.name), count: weapon.count ?? 1 },
  ]);
  return item(name, "full-attack", { attacks: Object.fromEntries(slots) });
}

/** @param {NonNullable<Person["breath"]>} breath */
function breathItem({ dice, dc, cone }) {
  return item("Breath Weapon", "attack", {
    actionType: "save",
    damage: { parts: [[dice, null, "energy-fire"]] },
    save: { dc: String(dc), type: "reflexhalf" },
    measureTemplate: { type: "cone", size: cone },
    recharge: { enabled: true, formula: "1d4" },
  });
}

/** @param {Person} person */
function sheetOf(person) {
  const { hitDice, hp, weapons, fireResistance, reduction, breath } = person;
  const natural = weapons.filter((weapon) => weapon.natural);
  const toughness = [[String(hp - diceShare(person)), "misc", "mhp", "untyped"]];
  return {
    system: {
      abilities: { str: { mod: person.str }, dex: { mod: DEXTERITY }, int: { total: 10 } },
      attributes: {
        ...totals(person),
        creatureType: "humanoid",
        hp: { base: 0, max: hp, value: hp, temp: 0, nonlethal: 0 },
      },
      traits: { actualSize: person.large ? "lg" : "med" },
      combinedDR: { any: 0, types: reduction ? [{ uid: "magic", value: reduction }] : [] },
      combinedResistances: fireResistance ? [{ uid: "energy-fire", value: fireResistance }] : [],
    },
    items: [
      item("Warrior", "class", { classType: "base", levels: hitDice[0], hd: hitDice[1], hp: diceShare(person) }),
      item("Toughness", "feat", { changes: toughness }),
      ...weapons.map(attackItem),
      ...(natural.length > 0 ? [fullAttack("Tooth and claw", natural)] : []),
      ...weapons
        .filter((weapon) => !weapon.natural && weapon.count)
        .map((weapon) => fullAttack("Full Attack", [weapon])),
      ...(person.feats ?? []).map((name) => item(name, "feat", {})),
      ...(breath ? [breathItem(breath)] : []),
    ],
  };
}

/**
 * The system's own sum, which overwrites any maximum that was written.
 * @param {any} actor
 * @param {number} base
 */
function maximumOf(actor, base) {
  const shares = actor.items.map((/** @type {any} */ { type, system }) =>
    type === "class"
      ? system.hp
      : Number(system.changes?.find((/** @type {string[]} */ row) => row[2] === "mhp")?.[0] ?? 0),
  );
  return shares.reduce((/** @type {number} */ sum, /** @type {number} */ share) => sum + share, base);
}

/**
 * Nobody awaits this, so it is still at work after the token's creation has resolved.
 * @param {any} token
 * @param {object} _options
 * @param {string} userId
 */
async function onCreateToken(token, _options, userId) {
  if (userId !== game.user.id) return;
  await token.actor.refresh();
  if (!game.settings.get("D35E", "randomizeHp") || token.actor.type !== "npc" || token.actor.hasPlayerOwner) return;
  const updates = [];
  for (const { id, system } of token.actor.itemTypes.class ?? []) {
    updates.push({ _id: id, "system.hp": (await new Roll(`${system.levels}d${system.hd}`).evaluate()).total });
  }
  await token.actor.updateEmbeddedDocuments("Item", updates);
  await token.actor.refresh();
}

/** @param {any[]} values The system's fifteen positional arguments. */
async function applyDamage(...values) {
  const [, roll, , , , , , damage, , , , enhancement, , simple, actor] = values;
  if (!simple && roll !== -1337) throw new Error("D35E would open its defence dialog.");
  const { attributes, traits, damageReduction, energyResistance = [] } = actor.system;
  const { combinedDR = damageReduction, combinedResistances = energyResistance } = actor.system;
  // Only what is marked lethal takes a regenerating creature's hit points.
  const regenerates = !simple && Boolean(traits.regen);
  const taken = { lethal: 0, nonlethal: 0 };
  let physical = simple ? damage : 0;
  for (const { roll: part, damageTypeUid } of simple ? [] : damage) {
    const { value = 0, lethal } = combinedResistances.find((/** @type {any} */ row) => row.uid === damageTypeUid) ?? {};
    if (!damageTypeUid.startsWith("energy")) physical += part.total;
    else taken[regenerates && !lethal ? "nonlethal" : "lethal"] += Math.max(0, part.total - value);
  }
  const reduction = simple || enhancement > 0 ? 0 : (combinedDR?.types[0]?.value ?? 0);
  taken[regenerates ? "nonlethal" : "lethal"] += Math.max(0, physical - reduction);
  const hp = { value: attributes.hp.value - taken.lethal, nonlethal: (attributes.hp.nonlethal ?? 0) + taken.nonlethal };
  // The system does this in any update of hit points, before it writes them.
  if (hp.value <= DEAD_AT) await actor.toggleStatusEffect("dead", { active: true, overlay: true });
  await actor.update({ "system.attributes.hp": hp });
}

/** @type {GameSystem} */
export default {
  id: "D35E",
  title: "D&D 3.5 SRD",
  version: "3.1.0",
  primaryTokenAttribute: "attributes.hp",
  ...populate(sheetOf),

  init() {
    // The system leaves `randomizeHp` off. The table has the setting that can spoil a detached soldier's hit points.
    for (const key of ["randomizeHp", "autoScaleAttacksBab"]) {
      game.settings.register("D35E", key, { scope: "world", config: false, type: Boolean, default: true });
    }
    Object.assign(game, { D35E: { ActorDamageHelper: { applyDamage } } });
    Hooks.on("createToken", onCreateToken);
  },

  members: {
    Actor: {
      /** @this {any} */
      refresh() {
        return this.update({ "system.attributes.hp.base": this.system.attributes.hp.base });
      },
    },
    Combat: {
      /** The system's own resolves to nothing. @this {any} @param {string} _type @param {string[]} ids */
      async deleteEmbeddedDocuments(_type, ids) {
        await CONFIG.Combatant.documentClass.deleteDocuments(ids, { parent: this });
      },
    },
  },

  preUpdateActor(actor, changes) {
    const before = actor.system.attributes.hp;
    const hp = { ...before, ...changes.system?.attributes?.hp };
    const max = maximumOf(actor, hp.base);
    const value = Math.min(max, hp.value + max - before.max);
    foundry.utils.mergeObject(changes, { system: { attributes: { hp: { max, value } } } });
  },

  damageRolls: ROLLS.map(({ label, formula, total, type, dc }) => ({
    label,
    message() {
      const normalDamage = JSON.stringify([{ roll: { formula, total }, damageTypeUid: uidOf(type) }]);
      const chatTemplateData = {
        name: label,
        attacks: [{ normalDamage }],
        dc: { dc: dc ?? null, type: dc ? "reflexhalf" : null },
      };
      return { flavor: label, content: String(total), flags: { D35E: { chatTemplateData } } };
    },
  })),
};
