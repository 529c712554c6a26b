import { character, damage, feature, npc, weapon } from "./sheets.js";

const thrown = (/** @type {number} */ value, /** @type {number} */ long) => ({
  properties: ["thr"],
  range: { value, long, units: "ft" },
});
const longsword = weapon("Longsword", "martialM", "1d8 slashing");
const shortsword = weapon("Shortsword", "martialM", "1d6 piercing", { properties: ["fin"] });
const longbow = weapon("Longbow", "martialR", "1d8 piercing", { range: { value: 150, long: 600, units: "ft" } });

export const party = [
  character("Fighter", {
    name: "Fighter",
    picture: ["shield-halved", "#2f6db5"],
    scores: [18, 12, 16, 10, 12, 10],
    ac: 18,
    hp: 49,
    items: [longsword, feature("Extra Attack", "Attacks twice.")],
  }),
  character("Wizard", {
    name: "Wizard",
    picture: ["hat-wizard", "#7a4bb5"],
    scores: [8, 14, 14, 18, 12, 10],
    ac: 12,
    hp: 32,
    items: [weapon("Quarterstaff", "simpleM", "1d6 bludgeoning")],
  }),
  character("Cleric", {
    name: "Cleric",
    picture: ["sun", "#b58a1f"],
    scores: [14, 10, 14, 10, 18, 12],
    ac: 18,
    hp: 38,
    traits: { dr: { value: ["fire"] } },
    items: [weapon("Mace", "simpleM", "1d6 bludgeoning")],
  }),
  character("Rogue", {
    name: "Rogue",
    picture: ["user-ninja", "#2f8a5b"],
    scores: [10, 18, 12, 12, 12, 14],
    ac: 16,
    hp: 33,
    items: [shortsword, feature("Evasion", "Dodges blasts.")],
  }),
];

export const actors = [
  npc({
    name: "Spearman",
    picture: ["user-shield", "#4a6fa5"],
    scores: [13, 12, 12, 10, 10, 10],
    ac: 14,
    hp: 11,
    hitDice: "2d8 + 2",
    items: [weapon("Spear", "simpleM", "1d6 piercing", thrown(20, 60))],
  }),
  npc({
    name: "Raider",
    picture: ["skull", "#8a3b2f"],
    scores: [16, 10, 14, 8, 10, 9],
    ac: 12,
    hp: 13,
    hitDice: "2d8 + 4",
    cr: 0.5,
    items: [
      weapon("Greataxe", "martialM", "1d12 slashing"),
      weapon("Javelin", "simpleM", "1d6 piercing", thrown(30, 120)),
      feature("War Cry", "Howls as it charges."),
    ],
  }),
  npc({
    name: "Ogre",
    picture: ["hand-fist", "#7a6a2f"],
    scores: [19, 8, 16, 6, 8, 6],
    ac: 11,
    hp: 51,
    hitDice: "6d10 + 18",
    cr: 2,
    speed: 40,
    traits: { size: "lg" },
    items: [weapon("Greatclub", "simpleM", "2d8 bludgeoning")],
  }),
  npc({
    name: "Veteran",
    picture: ["medal", "#55606e"],
    scores: [16, 12, 14, 10, 12, 10],
    ac: 17,
    hp: 52,
    hitDice: "8d8 + 16",
    cr: 3,
    items: [feature("Multiattack", `The veteran makes two [[/item .${longsword._id}]] attacks.`), longsword, longbow],
  }),
  npc({
    name: "Beastman",
    picture: ["paw", "#6b4a2f"],
    scores: [14, 12, 12, 8, 10, 8],
    ac: 13,
    hp: 22,
    hitDice: "4d8 + 4",
    cr: 1,
    items: [
      feature(
        "Multiattack",
        "It makes three attacks: one with its bite and two with its claws. Or it makes two longsword attacks.",
      ),
      weapon("Bite", "natural", "1d6 piercing"),
      weapon("Claw", "natural", "1d4 slashing"),
      longsword,
    ],
  }),
  npc({
    name: "Porter",
    picture: ["box", "#77705f"],
    scores: [10, 10, 10, 10, 10, 10],
    ac: 10,
    hp: 4,
    hitDice: "1d8",
    items: [],
  }),
  {
    ...npc({
      name: "Captain",
      picture: ["flag", "#a5484a"],
      scores: [15, 12, 14, 12, 12, 14],
      ac: 16,
      hp: 32,
      hitDice: "5d8 + 10",
      cr: 2,
      items: [longsword],
    }),
    prototypeToken: { actorLink: true },
  },
];

const breath = feature("Fire Breath", "Breathes fire.", {
  type: "save",
  save: { ability: ["dex"], dc: { calculation: "con" } },
  damage: { onSave: "half", parts: [damage("6d6 fire")] },
  target: { template: { type: "cone", size: "15", units: "ft" } },
});
Object.assign(breath.system, { uses: { max: "1", recovery: [{ period: "recharge", formula: "5" }] } });

export const compendium = [
  npc({
    name: "Archer",
    picture: ["bullseye", "#3f7d4e"],
    scores: [10, 14, 10, 10, 12, 10],
    ac: 13,
    hp: 9,
    hitDice: "2d8",
    cr: 0.25,
    items: [longbow, shortsword],
  }),
  npc({
    name: "Fire Drake",
    picture: ["dragon", "#b5432f"],
    scores: [18, 12, 16, 6, 12, 8],
    ac: 16,
    hp: 68,
    hitDice: "8d10 + 24",
    cr: 4,
    traits: { size: "lg", di: { value: ["fire"] } },
    items: [weapon("Bite", "natural", "2d8 piercing"), breath],
  }),
];
