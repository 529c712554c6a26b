import { DEXTERITY, diceShare, idOf, item, populate, ROLLS, totals } from "./d20/troops.js";

/**
 * The table prepares nothing but hit points. What the system would work out is stored under `prepared`.
 *
 * @import { Person, Weapon } from "./d20/troops.js"
 * @import { GameSystem } from "./system.js"
 */

/** @param {Person} person @param {Weapon} weapon */
function attackItem({ bab, str, large }, { name, dice, type, natural, count = 1, range, thrown, threat = 20 }) {
  const bonus = bab + (range ? DEXTERITY : str) - Number(Boolean(large));
  const action = {
    _id: idOf(name),
    actionType: range ? (thrown ? "twak" : "rwak") : "mwak",
    ability: { critRange: threat, critMult: 2 },
    damage: { parts: [{ formula: dice, types: [type] }] },
    range: range ? { value: String(range), units: "ft", maxIncrements: thrown ? 5 : 10 } : { units: "melee" },
    prepared: {
      bonuses: Array(count).fill(bonus),
      damage: range && !thrown ? dice : `${dice}+${str}`.replace("+-", "-"),
    },
  };
  return item(name, "attack", { subType: natural ? "natural" : "weapon", actions: [action] });
}

/** @param {NonNullable<Person["breath"]>} breath */
function breathItem({ dice, dc, cone }) {
  const action = {
    _id: idOf("breath"),
    actionType: "save",
    damage: { parts: [{ formula: dice, types: ["fire"] }] },
    save: { type: "ref", description: "Reflex half" },
    measureTemplate: { type: "cone", size: String(cone) },
    prepared: { damage: dice, dc },
  };
  return item("Breath Weapon", "feat", { description: { value: "<p>Once every 1d4 rounds.</p>" }, actions: [action] });
}

/** @param {Person} person */
function sheetOf(person) {
  const { hitDice, hp, fireResistance, reduction, breath, large } = person;
  return {
    system: {
      abilities: { int: { value: 10 } },
      attributes: { hp: { base: 0, offset: 0, temp: 0, nonlethal: 0 } },
      traits: {
        size: large ? "lg" : "med",
        reach: { total: { melee: large ? 10 : 5 } },
        dr: { value: reduction ? [{ amount: reduction, types: ["magic", ""], operator: true }] : [], custom: "" },
        eres: {
          value: fireResistance ? [{ amount: fireResistance, types: ["fire", ""], operator: true }] : [],
          custom: "",
        },
      },
      prepared: { hp, totals: totals(person) },
    },
    items: [
      item("Warrior", "class", { level: hitDice[0], hd: hitDice[1], hp: diceShare(person) }),
      ...person.weapons.map((weapon) => attackItem(person, weapon)),
      ...(person.feats ?? []).map((name) => item(name, "feat", {})),
      ...(breath ? [breathItem(breath)] : []),
    ],
  };
}

/**
 * A stored action with the members that the system's `ItemAction` adds.
 * @param {Record<string, any>} stored
 */
export function liveAction(stored) {
  const { bonuses = [], dc = 0, rollData = {} } = stored.prepared ?? {};
  return {
    ...stored,
    hasAttack: /^[mrt][ws]ak$/.test(stored.actionType),
    hasDamage: stored.damage?.parts?.length > 0,
    critRange: stored.ability?.critRange ?? 20,
    getAttacks: () => bonuses.map((/** @type {number} */ bonus) => ({ bonus })),
    getDC: () => dc,
    getRollData: () => rollData,
  };
}

export const formula = {
  simplify: (/** @type {string} */ text) => text,
  actionDamage: (/** @type {any} */ action) => action.prepared?.damage ?? "NaN",
};

/** @type {GameSystem} */
export default {
  id: "pf1",
  title: "Pathfinder 1",
  version: "11.0",
  primaryTokenAttribute: "attributes.hp",
  ...populate(sheetOf),

  init() {
    Object.assign(globalThis, { pf1: { utils: { formula } } });
  },

  members: {
    Actor: {
      /**
       * Takes no DR or resistance off.
       * @this {any}
       * @param {number} amount
       */
      applyDamage(amount) {
        return this.update({ "system.attributes.hp.value": this.system.attributes.hp.value - amount });
      },
    },
    Item: {
      get actions() {
        const { actions = [] } = /** @type {any} */ (this).system;
        return new Map(actions.map((/** @type {any} */ action) => [action._id, liveAction(action)]));
      },
      get hitDice() {
        return /** @type {any} */ (this).system.level;
      },
    },
  },

  prepareActor({ system }) {
    const { hp } = Object.assign(system.attributes, system.prepared?.totals);
    hp.max = (hp.base ?? 0) + (system.prepared?.hp ?? 0);
    hp.value = hp.max + (hp.offset ?? 0);
  },

  preUpdateActor(actor, changes) {
    const hp = changes.system?.attributes?.hp;
    if (hp?.value === undefined) return;
    hp.offset ??= hp.value - actor.system.attributes.hp.max;
    delete hp.value;
  },

  damageRolls: ROLLS.map(({ label, formula: dice, total, type, dc }) => ({
    label,
    message() {
      const attacks = [{ damage: [{ formula: dice, total, options: { damageType: [type] } }] }];
      const metadata = { rolls: { attacks }, ...(dc && { save: { dc, type: "ref" } }) };
      return { flavor: label, content: String(total), flags: { pf1: { metadata } } };
    },
  })),
};
