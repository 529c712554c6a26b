/** The people of the D35E, pf1 and homebrew worlds, before each system puts them in its own shape. */

import { portrait } from "../../portrait.js";

/**
 * @typedef {object} Weapon
 * @property {string} name
 * @property {string} dice
 * @property {string} type
 * @property {boolean} [natural]
 * @property {number} [count] Rolls in a full attack, all at the best bonus.
 * @property {number} [range]
 * @property {boolean} [thrown]
 * @property {number} [threat]
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {[string, string]} picture An icon and a colour.
 * @property {number} ac
 * @property {[count: number, faces: number]} hitDice
 * @property {number} hp
 * @property {number} bab
 * @property {number} str The modifier.
 * @property {Weapon[]} weapons
 * @property {string[]} [feats]
 * @property {boolean} [large]
 * @property {boolean} [linked]
 * @property {number} [fireResistance]
 * @property {number} [reduction] DR that magic bypasses.
 * @property {{dice: string, dc: number, cone: number}} [breath]
 */

/** Everybody's modifier. */
export const DEXTERITY = 2;

const longsword = { name: "Longsword", dice: "1d8", type: "slashing", threat: 19 };
const longbow = { name: "Longbow", dice: "1d8", type: "piercing", range: 100 };
const javelin = { name: "Javelin", dice: "1d6", type: "piercing", range: 30, thrown: true };
const shortsword = { name: "Shortsword", dice: "1d6", type: "piercing", threat: 19 };
const mace = { name: "Mace", dice: "1d8", type: "bludgeoning" };
const bite = { name: "Bite", dice: "1d6", type: "piercing", natural: true };

/**
 * @param {string} name
 * @param {[string, string]} picture
 * @param {[ac: number, dice: number, faces: number, hp: number, bab: number, str: number]} numbers
 * @param {Weapon[]} weapons
 * @param {Partial<Person>} [more]
 * @returns {Person}
 */
function person(name, picture, [ac, dice, faces, hp, bab, str], weapons, more) {
  return { name, picture, ac, hitDice: [dice, faces], hp, bab, str, weapons, ...more };
}

const party = [
  person("Fighter", ["shield-halved", "#2f6db5"], [18, 5, 10, 49, 5, 4], [longsword], { reduction: 2 }),
  person("Wizard", ["hat-wizard", "#7a4bb5"], [12, 5, 6, 32, 2, -1], [mace]),
  person("Cleric", ["sun", "#b58a1f"], [18, 5, 8, 38, 3, 2], [mace], { fireResistance: 10 }),
  person("Rogue", ["user-ninja", "#2f8a5b"], [16, 5, 8, 33, 3, 0], [shortsword], { feats: ["Evasion"] }),
];

const actors = [
  person(
    "Spearman",
    ["user-shield", "#4a6fa5"],
    [14, 2, 8, 11, 2, 1],
    [{ ...bite, name: "Spear", natural: false }, javelin],
  ),
  person(
    "Raider",
    ["skull", "#8a3b2f"],
    [12, 2, 8, 13, 2, 3],
    [{ name: "Greataxe", dice: "1d12", type: "slashing" }, javelin],
    {
      feats: ["War Cry"],
    },
  ),
  person("Ogre", ["hand-fist", "#7a6a2f"], [11, 6, 10, 51, 3, 4], [{ ...mace, name: "Greatclub", dice: "2d8" }], {
    large: true,
  }),
  person("Veteran", ["medal", "#55606e"], [17, 8, 8, 52, 2, 3], [{ ...longsword, count: 2 }, longbow]),
  person(
    "Beastman",
    ["paw", "#6b4a2f"],
    [13, 4, 8, 22, 2, 2],
    [bite, { name: "Claw", dice: "1d4", type: "slashing", natural: true, count: 2 }, { ...longsword, count: 2 }],
  ),
  person("Porter", ["box", "#77705f"], [10, 1, 8, 4, 0, 0], []),
  person("Captain", ["flag", "#a5484a"], [16, 5, 8, 32, 2, 2], [longsword], { linked: true }),
];

const compendium = [
  person("Archer", ["bullseye", "#3f7d4e"], [13, 2, 8, 9, 2, 0], [longbow, shortsword]),
  person("Fire Drake", ["dragon", "#b5432f"], [16, 8, 10, 68, 3, 4], [{ ...bite, dice: "2d8" }], {
    large: true,
    breath: { dice: "6d6", dc: 13, cone: 15 },
  }),
];

/** @param {string} name Foundry's ids are 16 letters and digits. */
export const idOf = (name) => name.replace(/\W/g, "").padEnd(16, "0").slice(0, 16);

/**
 * @param {string} name
 * @param {string} type
 * @param {Record<string, any>} system
 */
export const item = (name, type, system) => ({ _id: idOf(name), name, type, system });

/** @param {Person} person The share of the hit points that the dice give. */
export const diceShare = ({ hitDice: [count, faces] }) => Math.floor((count * (faces + 1)) / 2);

/**
 * The totals that D35E stores and pf1 derives, at the same paths.
 * @param {Person} person
 */
export function totals({ ac, hitDice, bab }) {
  const save = { total: Math.floor(hitDice[0] / 2) };
  return {
    ac: { normal: { total: ac }, touch: { total: Math.min(ac, 10 + DEXTERITY) } },
    savingThrows: { fort: { ...save }, ref: { ...save }, will: { ...save } },
    init: { total: DEXTERITY },
    bab: { total: bab, nonepic: bab },
    speed: { land: { total: 30 } },
  };
}

/**
 * @param {(person: Person) => {system: Record<string, any>, items?: ReturnType<typeof item>[]}} sheetOf
 * @returns {Pick<import("../system.js").GameSystem, "party" | "actors" | "compendium">}
 */
export function populate(sheetOf) {
  /** @param {string} type */
  const actorOf = (type) => (/** @type {Person} */ person) => ({
    name: person.name,
    type,
    img: portrait(...person.picture),
    prototypeToken: {
      width: person.large ? 2 : 1,
      height: person.large ? 2 : 1,
      ...(person.linked && { actorLink: true }),
    },
    ...sheetOf(person),
  });
  return {
    party: party.map(actorOf("character")),
    actors: actors.map(actorOf("npc")),
    compendium: compendium.map(actorOf("npc")),
  };
}

/** What the buttons under the chat log roll. */
export const ROLLS = [
  { label: "Longsword", formula: "1d8 + 4", total: 9, type: "slashing" },
  { label: "Fireball", formula: "8d6", total: 28, type: "fire", dc: 15 },
];
