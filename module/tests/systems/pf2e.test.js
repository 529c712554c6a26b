import { afterEach, describe, expect, test, vi } from "vitest";
import adapter from "../../src/systems/pf2e/index.js";
import { actors, compendium } from "../../table/systems/pf2e/actors.js";
import { action, npc, strike } from "../../table/systems/pf2e/sheets.js";
import { codes, testSamples, testSpoiledSheets } from "./samples.js";

const sword = strike("Sword", 9, "1d8+3 slashing");
const monster = (items = [sword], more = {}) => npc({ name: "Monster", level: 2, ac: 17, hp: 30, items, ...more });
const read = (...sheet) => adapter.read(monster(...sheet));
const passive = (name, text, system) => action(name, [text], { actionType: { value: "passive" }, ...system });
const named = (name) => actors.find((actor) => actor.name === name);
const breath = action("Breath", [
  "Deals @Damage[(2d6+1)[fire],1d6[persistent,fire]] damage plus @Damage[1d4[sonic]] in a @Template[cone|distance:30] (@Check[reflex|dc:18|basic]).",
  "It can't use Breath again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.",
]);

const hero = {
  name: "Hero",
  type: "character",
  system: {
    details: { level: { value: 1 } },
    build: { attributes: { boosts: { 1: ["str", "dex", "con", "wis"], 5: ["str"] } } },
  },
  items: [
    {
      name: "Folk",
      type: "ancestry",
      system: { hp: 8, size: "sm", speed: 25, boosts: { 0: { value: ["str"] } }, flaws: { 0: { value: ["wis"] } } },
    },
    {
      name: "Warrior",
      type: "class",
      system: {
        hp: 10,
        keyAbility: { selected: "str" },
        perception: 2,
        savingThrows: { fortitude: 2, reflex: 1, will: 1 },
        attacks: { simple: 2 },
        defenses: { heavy: 1 },
      },
    },
    {
      name: "Plate",
      type: "armor",
      system: { category: "heavy", acBonus: 6, dexCap: 0, speedPenalty: -10, strength: 3, equipped: { inSlot: true } },
    },
    {
      name: "Spear",
      type: "weapon",
      system: {
        category: "simple",
        damage: { dice: 1, die: "d6", damageType: "piercing" },
        traits: { value: ["thrown-20"] },
      },
    },
  ],
};

afterEach(() => vi.unstubAllGlobals());

testSamples(adapter);
testSpoiledSheets(adapter, [...actors, ...compendium, hero, monster([breath])]);

test("a plain sheet reads whole, with a source for each field and no warning", () => {
  const { profile, sources, warnings } = adapter.read(compendium[0]);
  expect(profile).toEqual({
    name: "Archer",
    ac: 13,
    hp: 9,
    level: 0,
    size: "medium",
    speed: 25,
    reach: 5,
    initiative: 4,
    saves: { fortitude: 6, reflex: 4, will: 3 },
    melee: [{ name: "Dagger", bonus: 5, damage: "1d4[piercing]+1" }],
    ranged: [{ name: "Longbow", bonus: 7, damage: "1d8[piercing]", traits: ["deadly-d10", "volley-30"], range: 100 }],
  });
  expect(Object.keys(sources).sort()).toEqual(Object.keys(profile).sort());
  expect(warnings).toEqual([]);
});

test("faults in a sheet are named", () => {
  expect(codes(read([]))).toEqual(["missing melee noAttack"]);
  expect(codes(read([strike("Axe", 5, "1d+ slashing")]))).toEqual(["missing melee brokenFormula"]);
  expect(codes(read([sword], { hp: 0 }))).toEqual(["missing hitDice noHitPoints"]);
});

test.each([
  [
    "elite",
    { ac: 19, hp: 45, level: 3, initiative: 8, melee: [{ bonus: 11, damage: "1d8[slashing]+5" }] },
    "2d6[fire]+5+1d4[sonic]",
    20,
  ],
  [
    "weak",
    { ac: 15, hp: 20, level: 1, initiative: 4, melee: [{ bonus: 7, damage: "1d8[slashing]+1" }] },
    "2d6[fire]-3+1d4[sonic]",
    16,
  ],
])("a stored %s creature is adjusted", (adjustment, numbers, damage, dc) => {
  const { profile } = read([sword, breath], { attributes: { adjustment } });
  expect(profile).toMatchObject({
    ...numbers,
    areaAttacks: [{ damage, save: { dc }, shape: "cone", size: 30, recharge: "1d4" }],
  });
});

test("a live elite creature is not adjusted twice", () => {
  const actor = { ...monster([sword], { attributes: { adjustment: "elite" } }), getRollData: () => ({}) };
  Object.assign(actor.system, {
    actions: [{ item: sword, totalModifier: 12 }],
    initiative: { totalModifier: 9 },
    movement: { speeds: { land: { value: 35 }, fly: null } },
  });
  expect(adapter.read(actor).profile).toMatchObject({
    ac: 17,
    hp: 30,
    speed: 35,
    initiative: 9,
    melee: [{ bonus: 12, damage: "1d8[slashing]+3" }],
  });
});

test("a troop is many creatures, and strikes with all three actions", () => {
  const reading = adapter.read(named("Pike Block"));
  expect(reading.profile).toMatchObject({
    body: "troop",
    melee: [],
    automaticDamage: {
      name: "Push of Pike",
      damage: "2d8[piercing]+7",
      save: { kind: "reflex", dc: 19, success: "half" },
    },
    weaknesses: [{ type: "area", amount: 5 }],
  });
  expect(reading.warnings).toEqual([]);
});

test("a swarm bites those in its space", () => {
  const bites = action("Bites", [
    "Foes in its space take @Damage[1d6[piercing]] damage (@Check[reflex|dc:15|basic]) against a basic save.",
  ]);
  expect(read([bites], { traits: ["swarm"] }).profile).toMatchObject({
    body: "swarm",
    automaticDamage: { damage: "1d6[piercing]" },
  });
});

test("a Strike with a requirement is not the default, and persistent damage is listed", () => {
  const jaws = strike("Jaws", 9, "3d8 piercing");
  jaws.system.description = { value: "<p><strong>Requirements</strong> It holds its prey.</p>" };
  jaws.system.damageRolls.second = { damage: "1d4", damageType: "bleed" };
  const { profile, routines } = read([jaws, sword]);
  expect(routines.melee.map(({ name }) => name)).toEqual(["Sword", "Jaws"]);
  expect(profile.unmodelled).toEqual(["Jaws: 1d4 persistent bleed"]);
});

test("defences, fear, paralysis and a potion", () => {
  const claw = strike("Claw", 9, "1d6 slashing");
  claw.system.attackEffects = { value: ["paralysis"] };
  const items = [
    claw,
    passive("Paralysis", "It rolls @Check[fortitude|dc:17] or is @UUID[Compendium.a.b.Item.c]{Paralyzed} for 1 round."),
    passive("Frightful Presence", "60 feet @Check[will|dc:19]"),
    passive("Regeneration 10", "", {
      rules: [{ key: "FastHealing", type: "regeneration", value: 10, deactivatedBy: ["fire"] }],
    }),
    passive("Ferocity", ""),
    {
      name: "Elixir",
      type: "consumable",
      system: { category: "elixir", damage: { formula: "3d6+6", kind: "healing" } },
    },
  ];
  const resistances = [{ type: "all-damage", value: 5, exceptions: ["force"], doubleVs: ["non-magical"] }];
  expect(
    read(items, { traits: ["mindless"], attributes: { resistances, immunities: [{ type: "paralyzed" }] } }).profile,
  ).toMatchObject({
    melee: [{ effect: { name: "paralysis", save: { kind: "fortitude", dc: 17 }, rounds: "1" } }],
    fear: { dc: 19, range: 60 },
    regeneration: { amount: 10, stoppedBy: ["fire"] },
    resistances: [
      { type: "all", amount: 5, bypass: ["force"] },
      { type: "all", amount: 10, bypass: ["force", "magical", "magic"] },
    ],
    immunities: ["paralysis", "mental"],
    mindless: true,
    potion: "3d6+6",
    unmodelled: ["Ferocity"],
  });
});

test("a prepared spell is heightened to its slot", () => {
  const slots = { slot4: { prepared: [{ id: "blast" }, { id: "blast" }] } };
  const entry = { _id: "book", name: "Spells", type: "spellcastingEntry", system: { spelldc: { dc: 24 }, slots } };
  const system = {
    level: { value: 3 },
    location: { value: "book" },
    time: { value: "2" },
    range: { value: "500 feet" },
    area: { type: "burst", value: 20 },
    defense: { save: { basic: true, statistic: "reflex" } },
    damage: { 0: { formula: "6d6", type: "fire" } },
    heightening: { type: "interval", interval: 1, damage: { 0: "2d6" } },
  };
  const { profile } = read([sword, entry, { _id: "blast", name: "Blast", type: "spell", system }]);
  expect(profile.areaAttacks).toMatchObject([{ damage: "8d6[fire]", save: { dc: 24 }, range: 500, uses: 2 }]);
});

describe("characters", () => {
  test("a stored one is worked out from its build, with a warning", () => {
    const reading = adapter.read(hero);
    expect(reading.profile).toMatchObject({
      ac: 19,
      hp: 19,
      size: "small",
      speed: 20,
      initiative: 5,
      saves: { fortitude: 6, reflex: 4, will: 3 },
      melee: [{ bonus: 8, damage: "1d6[piercing]+3" }],
      ranged: [{ bonus: 6, damage: "1d6[piercing]+3", range: 20 }],
    });
    expect(codes(reading)).toEqual(["guess ac storedCharacter"]);
  });

  test("a live one gives its own totals", () => {
    const spear = hero.items.at(-1);
    const actions = [{ item: spear, totalModifier: 15, altUsages: [{ item: { isThrown: true }, totalModifier: 13 }] }];
    const system = { ...monster().system, abilities: { str: { mod: 4 } }, actions };
    expect(adapter.read({ ...hero, system, getRollData: () => ({}) }).profile).toMatchObject({
      ac: 17,
      hp: 30,
      melee: [{ bonus: 15, damage: "1d6[piercing]+4" }],
      ranged: [{ bonus: 13 }],
    });
  });
});

describe("in play", () => {
  test("an elite token's stored maximum leaves room for the adjustment", () => {
    const actor = { ...monster([], { hp: 45 }), _source: monster() };
    expect(adapter.tokenData(actor, { value: 40, max: 45 })).toEqual({
      delta: { system: { attributes: { hp: { value: 40, max: 30, temp: 0 } } } },
    });
  });

  test("each hit is applied as a damage roll", async () => {
    class DamageRoll {
      constructor(formula) {
        this.formula = formula;
      }
      evaluate = async () => this;
    }
    vi.stubGlobal("CONFIG", { Dice: { rolls: [DamageRoll] } });
    const token = { actor: { applyDamage: vi.fn() } };
    const hits = [
      [
        { amount: 7, type: "slashing" },
        { amount: 2, type: "necrotic" },
      ],
      [{ amount: 3, type: "" }],
    ];
    await adapter.applyDamage(token, hits, ["magic"]);
    const calls = token.actor.applyDamage.mock.calls.flat();
    expect(calls.map(({ damage }) => damage.formula)).toEqual(["{7[slashing],2[void]}", "{3[untyped]}"]);
    expect(calls[0]).toMatchObject({ token, rollOptions: new Set(["item:magical"]) });
  });

  test("an ability's damage message has its save and area, and no persistent damage", () => {
    const instances = [
      { total: 9, type: "fire" },
      { total: 3, type: "fire", persistent: true },
    ];
    expect(adapter.readDamage({ rolls: [{ instances, kinds: new Set(["damage"]) }], item: breath })).toEqual({
      name: "Breath",
      hits: [[{ amount: 9, type: "fire" }]],
      traits: [],
      healing: false,
      save: { kind: "reflex", dc: 18, success: "half" },
      area: { shape: "cone", size: 30 },
    });
    expect(adapter.readDamage({ rolls: [{ total: 17 }], item: null })).toBeNull();
  });

  test.each([named("Ogre"), compendium[0]])("a stand-in for $name rolls as its profile", (actor) => {
    const { profile } = adapter.read(actor);
    expect(adapter.read(adapter.actorData(profile)).profile).toEqual(profile);
  });
});
