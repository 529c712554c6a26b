/** Small makers of dnd5e data, in the shape that the system stores. */

import { portrait } from "../../portrait.js";

/** @import { ActorData } from "../system.js" */

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** @param {string} name Foundry's ids are 16 letters and digits. */
const idOf = (name) => name.replace(/\W/g, "").padEnd(16, "0").slice(0, 16);

/**
 * @param {string} name
 * @param {string} type
 * @param {Record<string, any>} system
 * @param {Record<string, any>} [activity]
 */
export function item(name, type, system, activity) {
  const _id = idOf("activity");
  const activities = activity ? { [_id]: { _id, activation: { type: "action" }, ...activity } } : {};
  return { _id: idOf(name), name, type, system: { properties: [], activities, ...system } };
}

/** @param {string} text Such as `2d6 slashing`. */
export function damage(text) {
  const [dice, type] = text.split(" ");
  const [number, denomination] = dice.split("d").map(Number);
  return { number, denomination, bonus: "", types: [type] };
}

/**
 * @param {string} name
 * @param {string} kind `simpleM`, `martialR`, `natural` and so on.
 * @param {string} base
 * @param {Record<string, any>} [system]
 */
export function weapon(name, kind, base, system = {}) {
  const attack = { type: "attack", attack: {}, damage: { includeBase: true, parts: [] } };
  const usual = { type: { value: kind }, damage: { base: damage(base) }, range: { units: "ft" }, equipped: true };
  return item(name, "weapon", { ...usual, ...system }, attack);
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Record<string, any>} [activity]
 */
export function feature(name, text, activity) {
  const identifier = name.toLowerCase().replaceAll(" ", "-");
  return item(name, "feat", { identifier, description: { value: `<p>${text}</p>` } }, activity);
}

/**
 * @typedef {object} Sheet
 * @property {string} name
 * @property {[string, string]} [picture] An icon and a colour.
 * @property {number[]} scores From Strength to Charisma.
 * @property {number} ac
 * @property {number} hp
 * @property {string} [hitDice]
 * @property {number} [cr]
 * @property {number} [speed]
 * @property {Record<string, any>} [traits]
 * @property {ActorData["items"]} items
 */

/**
 * @param {Sheet} sheet
 * @returns {ActorData}
 */
export function npc({
  name,
  picture = ["user", "#666"],
  scores,
  ac,
  hp,
  hitDice = "",
  cr = 0,
  speed = 30,
  traits,
  items,
}) {
  const squares = traits?.size === "lg" ? 2 : 1;
  return {
    name,
    type: "npc",
    img: portrait(...picture),
    system: {
      abilities: Object.fromEntries(ABILITIES.map((key, index) => [key, { value: scores[index], proficient: 0 }])),
      attributes: {
        ac: { calc: "flat", flat: ac },
        hp: { value: hp, max: hp, temp: 0, formula: hitDice },
        movement: { walk: speed, units: "ft" },
      },
      details: { cr, type: { value: "humanoid" } },
      traits: { size: "med", ...traits },
    },
    items,
    prototypeToken: { width: squares, height: squares },
  };
}

/**
 * A 5th-level character.
 * @param {string} className
 * @param {Sheet} sheet
 * @returns {ActorData}
 */
export function character(className, sheet) {
  const actor = npc({ ...sheet, items: [item(className, "class", { levels: 5 }), ...(sheet.items ?? [])] });
  actor.system.traits.weaponProf = { value: ["sim", "mar"] };
  return { ...actor, type: "character" };
}
