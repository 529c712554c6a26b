import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { engine, startEngine } from "../../src/engine/index.js";
import { sizeRoll } from "../../src/systems/d35e/dice.js";
import adapter from "../../src/systems/pf1/index.js";
import { resolveFormula } from "../../src/systems/shared/formula.js";
import { formatTerms } from "../../src/systems/shared/terms.js";
import { formula, liveAction } from "../../table/systems/pf1.js";
import { comparable, samples } from "./d20/expected.js";

beforeAll(async () => {
  await startEngine(WebAssembly.compile(readFileSync(new URL("../../wasm/centuria_bg.wasm", import.meta.url))));
  const functions = { sizeRoll: (count, faces, size) => sizeRoll(count, faces, size - 4) };
  const simplify = (text, data) => formatTerms(resolveFormula(text, data, functions));
  vi.stubGlobal("pf1", { utils: { formula: { ...formula, simplify } } });
});

const item = (name, type, system = {}, more = {}) => ({ id: name, name, type, system, ...more });

/** `bonuses` and `damage` are what the system's `getAttacks` and `actionDamage` give. */
function action(bonuses, damage, fields = {}) {
  const parts = [{ formula: damage.replace(/[+-]\d+$/, ""), types: new Set(["slashing"]) }];
  return liveAction({
    actionType: "mwak",
    ability: { critMult: 2 },
    damage: { parts },
    ...fields,
    prepared: { bonuses, damage, ...fields.prepared },
  });
}

const attack = (name, system, ...actions) => item(name, "attack", { subType: "weapon", ...system }, { actions });
const NATURAL = { subType: "natural" };

function prepared(items, { traits, ...system } = {}) {
  const save = { total: 2 };
  const attributes = {
    ac: { normal: { total: 16 }, touch: { total: 11 } },
    hp: { base: 0, max: 63, value: 63 },
    savingThrows: { fort: save, ref: save, will: save },
    init: { total: 2 },
    speed: { land: { total: 30 } },
  };
  return {
    name: "Monster",
    type: "npc",
    itemTypes: {},
    system: { attributes, traits: { size: "lg", reach: { total: { melee: 10 } }, ...traits }, ...system },
    items: [item("Humanoid", "class", { hd: 8, hp: 35 }, { hitDice: 6 }), ...items],
  };
}

const read = (...sheet) => adapter.read(prepared(...sheet));
const sword = attack("Sword", {}, action([8, 3], "1d8+5"));

/**
 * For each stored action, as `item/action`, the results of `getAttacks` and `actionDamage`, worked out from their source.
 * The items, their links and their flags are the real ones, so this tests the choice of items and routines.
 */
const PREPARED_ACTIONS = {
  "orc.json": { "Falchion/Attack": [[4], "2d4+4"], "Javelin/Throw": [[1], "1d6+3"], "Javelin/Melee": [[0], "1d6+3"] },
  "human-skeleton.json": {
    "Claw/Primary": [[2, 2], "1d4+2"],
    "Claw/Secondary": [[-3], "1d4+1"],
    "Scimitar/Attack": [[0], "1d6"],
  },
  "poacher.json": {
    "Handaxe/Attack": [[6], "1d6+3"],
    "Shield Bash/Attack": [[5], "1d3+1"],
    "Heavy Crossbow/Attack": [[5], "1d10"],
    "Potion of Cure Light Wounds/Drink": [[], "1d8+1"],
  },
  "acolyte.json": { "Shortspear/Melee": [[1], "1d6+1"], "Shortspear/Throw": [[0], "1d6+1"] },
  "wolf.json": { "Bite/Attack": [[2], "1d6+1"] },
  "wasp-swarm.json": { "Swarm Attack/Attack": [[], "2d6"] },
};
const SAMPLES = samples("pf1").filter(({ file }) => file in PREPARED_ACTIONS);

function prepareSample({ file, actor, expected }) {
  const items = actor.items.map(({ _id, name, type, system }) => {
    const actions = (system.actions ?? []).map((stored) => {
      const [bonuses, damage] = PREPARED_ACTIONS[file][`${name}/${stored.name}`] ?? [];
      const rollData = { size: 4, item: system, attributes: { hd: { total: 7 } } };
      return liveAction({
        ...stored,
        ability: { critMult: 2, ...stored.ability },
        prepared: { bonuses, damage, rollData },
      });
    });
    const defaults = { class: { hd: 8 }, consumable: { subType: "potion" } }[type];
    return { id: _id, name, type, system: { ...defaults, ...system }, actions, hitDice: system.level ?? 1 };
  });
  const { ac, touch, hp, saves, initiative, speed, reach } = expected;
  const attributes = {
    ac: { normal: { total: ac }, touch: { total: touch } },
    hp: { max: hp },
    savingThrows: { fort: { total: saves.fortitude }, ref: { total: saves.reflex }, will: { total: saves.will } },
    init: { total: initiative },
    speed: { land: { total: speed } },
  };
  const traits = { size: "med", ...actor.system.traits, reach: { total: { melee: reach } } };
  return { name: actor.name, type: actor.type, itemTypes: {}, system: { ...actor.system, attributes, traits }, items };
}

describe.skipIf(SAMPLES.length === 0)("the sample actors, once prepared", () => {
  const profileOf = (file) => adapter.read(prepareSample(SAMPLES.find((sample) => sample.file === file))).profile;

  test.each(SAMPLES)("$file", (sample) => {
    const [found, wanted] = comparable(adapter.read(prepareSample(sample)), sample.expected);
    expect(found).toEqual(wanted);
  });

  test("their defences and kit are read too", () => {
    expect(profileOf("human-skeleton.json")).toMatchObject({
      damageReduction: [{ amount: 5, bypass: ["bludgeoning"] }],
      mindless: true,
    });
    expect(profileOf("poacher.json")).toMatchObject({ potion: "1d8+1", ranged: [{ reload: 1, maxRange: 1200 }] });
    expect(profileOf("orc.json").ranged).toMatchObject([{ ammunition: 4, traits: ["thrown"] }]);
    expect(profileOf("wasp-swarm.json")).toMatchObject({
      body: "swarm",
      immunities: expect.arrayContaining(["physical"]),
    });
  });
});

test("stored JSON is refused, with the reason", () => {
  expect(() => adapter.read({ name: "Orc", type: "npc", system: {}, items: [] })).toThrow(/pf1 stores no totals/);
});

test("a converted monster's hit dice ignore its inflated class hit points", () => {
  const { profile, warnings } = read([sword, item("sbc | Conversion Buff", "buff")]);
  expect(profile).toMatchObject({ ac: 16, hitDice: "6d8+36", size: "large", reach: 10 });
  expect(profile.melee.map(({ bonus }) => bonus)).toEqual([8, 3]);
  expect(warnings).toEqual([]);
});

test("the current size wins over the base one", () => {
  expect(read([sword], { traits: { size: { base: "med", value: 6 } } }).profile.size).toBe("huge");
  expect(read([sword], { traits: { size: { base: "sm" } } }).profile.size).toBe("small");
});

test("natural attacks go together, and a weapon takes the secondary ones with a warning", () => {
  const claws = attack("Claws", NATURAL, action([8, 8], "1d4+1"));
  const gore = attack("Gore", NATURAL, action([3], "1d6+2", { naturalAttack: { primary: false } }));
  const { routines, warnings } = read([sword, claws, gore]);
  expect(routines.melee.map(({ name }) => name)).toEqual(["Sword ×2, Gore", "Sword ×2", "Claws ×2, Gore"]);
  expect(warnings).toEqual([
    { kind: "guess", field: "melee", code: "inferredRoutine", values: { name: "Sword ×2, Gore" } },
  ]);
  expect(read([claws, gore]).warnings).toEqual([]);
});

test("a weapon counts once, through its attack item, and not while it is stowed", () => {
  const weapon = (name, system) =>
    item(name, "weapon", { equipped: true, ...system }, { actions: [action([1], "3d6")] });
  const linked = weapon("Fine Sword", { links: { children: [{ uuid: ".Item.Sword" }] }, properties: { brc: true } });
  const { routines } = read([sword, linked, weapon("Spare", { equipped: false }), weapon("Maul")]);
  expect(routines.melee.map(({ name }) => name)).toEqual(["Sword ×2", "Maul"]);
  expect(routines.melee[0].attacks[0].traits).toEqual(["brace"]);
});

test("the system's one sum is parted by type, and what a critical leaves alone", () => {
  const damage = {
    parts: [
      { formula: "1d6", type: { values: ["piercing", "slashing"] } },
      { formula: "2", types: ["acid"] },
    ],
    nonCritParts: [{ formula: "1d6", types: ["electric"] }],
  };
  const blade = attack("Blade", {}, action([9], "2d6+8", { damage, enhancementBonus: 3, touch: true }));
  expect(read([blade]).profile.melee).toMatchObject([
    {
      damage: "1d6[piercing]+6+2[acid]",
      extraDamage: "1d6[electricity]",
      traits: ["touch", "magic", "silver", "cold-iron", "slashing"],
    },
  ]);
});

test("a broken formula or bonus is named, never passed on", () => {
  for (const broken of [action([5], "1d8", { prepared: { damage: "NaN" } }), action([Number.NaN], "1d8")]) {
    expect(read([attack("Sword", {}, broken)]).warnings).toMatchObject([
      { kind: "missing", field: "melee", code: "brokenFormula" },
    ]);
  }
});

test("a converted stat block's special attacks are read from their names", () => {
  const bite = attack("Bite", { ...NATURAL, effectNotes: ["disease", "paralysis"] }, action([3], "1d6+1"));
  const special = (name) => attack(`Special Attack: ${name}`, {});
  const names = [
    "Paralysis (1d4+1 Rounds, Dc 13)",
    "Breath Weapon (40-ft. Cone, Dc 19, 6d10 Fire)",
    "Rend (2 Claws, 1d6+7)",
  ];
  expect(read([bite, ...names.map(special)]).profile).toMatchObject({
    melee: [{ effect: { name: "paralysis", save: { kind: "fortitude", dc: 13 }, rounds: "1d4+1" } }],
    areaAttacks: [
      { name: "Breath Weapon", damage: "6d10[fire]", shape: "cone", size: 40, save: { kind: "reflex", dc: 19 } },
    ],
    unmodelled: ["Rend (2 Claws, 1d6+7)"],
  });
});

test("a spell with castings left is an area attack", () => {
  const fields = {
    actionType: "spellsave",
    measureTemplate: { type: "circle", size: "20" },
    range: { units: "long" },
    save: { type: "ref" },
  };
  const spell = (name, charges) =>
    item(
      name,
      "spell",
      {},
      { charges, actions: [action([], "5d6", { ...fields, prepared: { dc: 16, rollData: { cl: 5 } } })] },
    );
  expect(read([spell("Blast", 2), spell("Spent", 0)]).profile).toMatchObject({
    areaAttacks: [
      {
        name: "Blast",
        shape: "burst",
        size: 20,
        range: 600,
        uses: 2,
        save: { kind: "reflex", dc: 16, success: "half" },
      },
    ],
    unmodelled: ["Spells (1)"],
  });
});

const DEFENCES = {
  dr: { value: [{ amount: 10, types: ["alchemicalSilver", "good"], operator: false }], custom: "2/—; 5/vorpal" },
  eres: { value: [{ amount: 5, types: ["fire", ""] }], custom: "" },
  di: { value: ["electric"], custom: [] },
  dv: new Set(["cold"]),
  regen: "regeneration 5 (acid or fire)",
};

test("defences are read, picked or typed", () => {
  expect(read([sword], { traits: DEFENCES }).profile).toMatchObject({
    damageReduction: [{ amount: 10, bypass: ["silver and good"] }, { amount: 2 }],
    resistances: [{ type: "fire", amount: 5 }],
    immunities: ["electricity"],
    weaknesses: [{ type: "cold" }],
    regeneration: { amount: 5, stoppedBy: ["fire", "acid"] },
    unmodelled: ["5/vorpal"],
  });
});

test.each([
  [[[[14, "slashing"]], [[9, "slashing"]]], ["silver"], 4],
  [[[[14, "slashing"]], [[9, "slashing"]]], ["silver", "good"], 19],
  [
    [
      [
        [8, "fire"],
        [8, "cold"],
        [8, "electricity"],
      ],
    ],
    [],
    15,
  ],
  [[[[3, "piercing"]]], [], undefined],
])("%j with %j costs %s hit points", async (hits, traits, lost) => {
  const actor = { ...prepared([], { traits: DEFENCES }), applyDamage: vi.fn() };
  await adapter.applyDamage(
    { actor },
    hits.map((hit) => hit.map(([amount, type]) => ({ amount, type }))),
    traits,
  );
  expect(actor.applyDamage.mock.calls).toEqual(lost ? [[lost]] : []);
});

test("a token's hit points are a base and an offset", () => {
  const { hp } = adapter.tokenData(prepared([]), { value: 40, max: 55 }).delta.system.attributes;
  expect(hp).toEqual({ base: -8, offset: -15, temp: 0, nonlethal: 0 });
});

test("a card is read from the message's system data or its flags", () => {
  const used = action([], "8d6", {
    measureTemplate: { type: "cone", size: "30" },
    save: { description: "Reflex negates" },
  });
  const speakerActor = { items: new Map([["i", item("Blast", "spell", {}, { actions: new Map([["a", used]]) })]]) };
  const card = (damageType) => ({
    item: "i",
    action: "a",
    save: { dc: 15, type: "ref" },
    rolls: { attacks: [{ damage: [{ total: 28, options: { damageType } }] }] },
  });
  const expected = {
    name: "Blast",
    hits: [[{ amount: 28, type: "fire" }]],
    traits: [],
    healing: false,
    save: { kind: "reflex", dc: 15, success: "none" },
    area: { shape: "cone", size: 30 },
  };
  expect(adapter.readDamage({ speakerActor, system: card(["fire"]) })).toEqual(expected);
  expect(adapter.readDamage({ speakerActor, flags: { pf1: { metadata: card({ values: ["fire"] }) } } })).toEqual(
    expected,
  );
  expect(adapter.readDamage({ system: {}, flags: {} })).toBeNull();
});

test("a stand-in actor has the profile's hit points and rolls", () => {
  vi.stubGlobal("foundry", { utils: { randomID: () => "id" } });
  const melee = [9, 4].map((bonus) => ({ name: "Sword", bonus, damage: "1d8[slashing]+2" }));
  const { system, items } = adapter.actorData(
    engine().completeProfile({ name: "Guard", ac: 13, hp: 20, size: "small", melee }),
  );
  expect(system.attributes.hp).toEqual({ base: 20, offset: 0 });
  expect(items[1].system.actions).toMatchObject([
    {
      attackBonus: "8",
      extraAttacks: { manual: [{ formula: "-5" }] },
      damage: { parts: [{ formula: "1d8+2", types: ["slashing"] }] },
    },
  ]);
});
