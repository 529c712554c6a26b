/** Small makers of pf2e data, in the shape that the system stores. */

import { portrait } from "../../portrait.js";

/** @import { ActorData } from "../system.js" */

/**
 * @param {string} name
 * @param {number} bonus
 * @param {string} damage Such as `1d8+2 slashing`.
 * @param {{traits?: string[], increment?: number}} [more]
 */
export function strike(name, bonus, damage, { traits = [], increment } = {}) {
  const [formula, damageType] = damage.split(" ");
  const system = {
    bonus: { value: bonus },
    damageRolls: { first: { damage: formula, damageType } },
    range: increment ? { increment, max: null } : null,
    traits: { value: traits },
  };
  return { name, type: "melee", system };
}

/**
 * @param {string} name
 * @param {string[]} paragraphs
 * @param {Record<string, any>} [system]
 */
export function action(name, paragraphs, system = {}) {
  const description = { value: paragraphs.map((text) => `<p>${text}</p>`).join("") };
  return { name, type: "action", system: { actionType: { value: "action" }, description, ...system } };
}

/**
 * @typedef {object} Sheet
 * @property {string} name
 * @property {[string, string]} [picture] An icon and a colour.
 * @property {number} level
 * @property {number} ac
 * @property {number} hp
 * @property {string} [size]
 * @property {string[]} [traits]
 * @property {Record<string, any>} [attributes]
 * @property {ActorData["items"]} items
 */

/**
 * @param {Sheet} sheet
 * @returns {ActorData}
 */
export function npc({ name, picture = ["user", "#666"], level, ac, hp, size = "med", traits = [], attributes, items }) {
  const squares = size === "med" ? 1 : 2;
  return {
    name,
    type: "npc",
    img: portrait(...picture),
    system: {
      attributes: { ac: { value: ac }, hp: { value: hp, max: hp, temp: 0 }, speed: { value: 25 }, ...attributes },
      details: { level: { value: level } },
      perception: { mod: level + 4 },
      saves: { fortitude: { value: level + 6 }, reflex: { value: level + 4 }, will: { value: level + 3 } },
      traits: { size: { value: size }, value: traits },
    },
    items,
    prototypeToken: { width: squares, height: squares },
  };
}

/**
 * A character with the totals that the system would have prepared.
 * @param {Omit<Sheet, "items" | "level">} sheet
 * @param {string} weapon
 * @param {string} damage Such as `d8 slashing`.
 * @returns {ActorData}
 */
export function character(sheet, weapon, damage) {
  const [die, damageType] = damage.split(" ");
  const items = [
    { name: sheet.name, type: "class", system: { attacks: { martial: 2 } } },
    { name: weapon, type: "weapon", system: { category: "martial", damage: { dice: 1, die, damageType } } },
  ];
  const actor = npc({ ...sheet, level: 5, items });
  actor.system.abilities = { str: { mod: 3 }, dex: { mod: 2 } };
  return { ...actor, type: "character" };
}
