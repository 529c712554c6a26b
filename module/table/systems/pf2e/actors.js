import { action, character, npc, strike } from "./sheets.js";

const fireResistance = { resistances: [{ type: "fire", value: 5 }] };

export const party = [
  character({ name: "Fighter", picture: ["shield-halved", "#2f6db5"], ac: 23, hp: 78 }, "Longsword", "d8 slashing"),
  character({ name: "Wizard", picture: ["hat-wizard", "#7a4bb5"], ac: 20, hp: 48 }, "Staff", "d4 bludgeoning"),
  character(
    { name: "Cleric", picture: ["sun", "#b58a1f"], ac: 21, hp: 58, attributes: fireResistance },
    "Mace",
    "d6 bludgeoning",
  ),
  character({ name: "Rogue", picture: ["user-ninja", "#2f8a5b"], ac: 22, hp: 56 }, "Rapier", "d6 piercing"),
];

const longsword = strike("Longsword", 9, "1d8+3 slashing");
const rank = (/** @type {number} */ actions, /** @type {string} */ dice) =>
  `${actions} @Damage[(${dice})[piercing]] damage`;

export const actors = [
  npc({
    name: "Spearman",
    picture: ["user-shield", "#4a6fa5"],
    level: 0,
    ac: 14,
    hp: 11,
    items: [strike("Spear", 6, "1d6+1 piercing"), strike("Spear", 5, "1d6+1 piercing", { traits: ["thrown-20"] })],
  }),
  npc({
    name: "Raider",
    picture: ["skull", "#8a3b2f"],
    level: 1,
    ac: 15,
    hp: 20,
    items: [
      strike("Greataxe", 7, "1d12+2 slashing", { traits: ["sweep"] }),
      action("War Cry", ["Howls as it charges."]),
    ],
  }),
  npc({
    name: "Ogre",
    picture: ["hand-fist", "#7a6a2f"],
    level: 3,
    ac: 17,
    hp: 51,
    size: "lg",
    items: [strike("Greatclub", 11, "1d10+7 bludgeoning", { traits: ["reach-10"] })],
  }),
  npc({
    name: "Veteran",
    picture: ["medal", "#55606e"],
    level: 2,
    ac: 18,
    hp: 30,
    attributes: { adjustment: "elite" },
    items: [longsword],
  }),
  npc({
    name: "Beastman",
    picture: ["paw", "#6b4a2f"],
    level: 1,
    ac: 15,
    hp: 22,
    items: [strike("Jaws", 4, "1d8+2 piercing"), strike("Claw", 4, "1d6+2 slashing", { traits: ["agile"] })],
  }),
  npc({ name: "Porter", picture: ["box", "#77705f"], level: -1, ac: 12, hp: 6, items: [] }),
  {
    ...npc({ name: "Captain", picture: ["flag", "#a5484a"], level: 2, ac: 18, hp: 32, items: [longsword] }),
    prototypeToken: { actorLink: true },
  },
  npc({
    name: "Pike Block",
    picture: ["people-group", "#4f5f8a"],
    level: 5,
    ac: 21,
    hp: 75,
    size: "grg",
    traits: ["troop"],
    attributes: { weaknesses: [{ type: "area-damage", value: 5 }] },
    items: [
      action("Push of Pike", [
        "1 to 3",
        "Foes in a @Template[type:emanation|distance:10] roll @Check[reflex|dc:19|basic].",
        rank(1, "1d8"),
        rank(2, "2d8+3"),
        rank(3, "2d8+7"),
      ]),
    ],
  }),
];

export const compendium = [
  npc({
    name: "Archer",
    picture: ["bullseye", "#3f7d4e"],
    level: 0,
    ac: 13,
    hp: 9,
    items: [
      strike("Longbow", 7, "1d8 piercing", { traits: ["deadly-d10", "volley-30"], increment: 100 }),
      strike("Dagger", 5, "1d4+1 piercing"),
    ],
  }),
];
