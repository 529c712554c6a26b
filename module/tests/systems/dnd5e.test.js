import { describe, expect, test, vi } from "vitest";
import adapter from "../../src/systems/dnd5e/index.js";
import { actors, compendium, party } from "../../table/systems/dnd5e/actors.js";
import { damage, feature, item, npc, weapon } from "../../table/systems/dnd5e/sheets.js";
import { codes, testSamples, testSpoiledSheets } from "./samples.js";

const sword = weapon("Sword", "martialM", "1d8 slashing");
const monster = (items = [sword], more = {}) =>
  npc({ name: "Monster", scores: [16, 14, 12, 10, 10, 10], ac: 13, hp: 11, hitDice: "2d8 + 2", items, ...more });
const read = (...sheet) => adapter.read(monster(...sheet));
const save = (ability, dc, more) => ({
  type: "save",
  save: { ability: [ability], dc: { formula: String(dc) } },
  ...more,
});

function withRider(name, text, activity) {
  const result = weapon(name, "natural", "1d4 slashing", { description: { value: text } });
  result.system.activities.rider = activity;
  return result;
}

testSamples(adapter);
testSpoiledSheets(adapter, [...actors, ...compendium, ...party]);

test("a plain sheet reads whole, with a source for each field and no warning", () => {
  const { profile, sources, warnings } = adapter.read(actors.find(({ name }) => name === "Spearman"));
  const spear = { name: "Spear", bonus: 3, damage: "1d6[piercing]+1" };
  expect(profile).toEqual({
    name: "Spearman",
    ac: 14,
    hp: 11,
    hitDice: "2d8+2",
    size: "medium",
    speed: 30,
    reach: 5,
    initiative: 1,
    saves: { strength: 1, dexterity: 1, constitution: 1, intelligence: 0, wisdom: 0, charisma: 0 },
    melee: [spear],
    ranged: [{ ...spear, traits: ["thrown"], range: 20, maxRange: 60 }],
  });
  expect(Object.keys(sources).sort()).toEqual(Object.keys(profile).sort());
  expect(warnings).toEqual([]);
});

describe("faults in a sheet", () => {
  test("no attack", () => expect(codes(read([]))).toEqual(["missing melee noAttack"]));
  test("no hit dice", () => expect(codes(read([sword], { hitDice: "" }))).toEqual(["guess hitDice noHitDice"]));
  test("no hit points at all", () =>
    expect(codes(read([sword], { hitDice: "", hp: 0 }))).toEqual(["missing hitDice noHitPoints"]));
  test("edited hit points", () => expect(codes(read([sword], { hp: 40 }))).toEqual(["guess hitDice hitDiceDiffer"]));

  test("a broken formula names its item", () => {
    const broken = weapon("Axe", "martialM", "1d8 slashing", {
      damage: { base: { custom: { enabled: true, formula: "1d8 + @oops" } } },
    });
    const values = { source: "Axe", part: "@oops" };
    expect(read([broken]).warnings).toEqual([{ kind: "missing", field: "melee", code: "brokenFormula", values }]);
    expect(codes(read([broken, sword]))).toEqual(["guess melee brokenFormula"]);
  });
});

describe("stored data", () => {
  const armour = (kind, value, dex) =>
    item(kind, "equipment", { equipped: true, type: { value: kind }, armor: { value, dex } });

  test.each([
    [{ calc: "default" }, [armour("medium", 14, 1), armour("shield", 2)], 17],
    [{ calc: "natural", flat: 15 }, [armour("shield", 2)], 17],
    [{ calc: "custom", formula: "12 + @abilities.con.mod" }, [], 13],
    [{ calcs: ["unarmored", "armored", "mage"], formulas: [] }, [], 15],
    [{ calcs: ["unarmored", "armored", "mage"], formulas: [] }, [armour("light", 11)], 13],
    [{ calcs: ["unarmored"], override: 19 }, [], 19],
  ])("AC %j", (ac, items, expected) => {
    const actor = monster([sword, ...items]);
    actor.system.attributes.ac = ac;
    expect(adapter.read(actor).profile.ac).toBe(expected);
  });

  test("version 6 speeds, in metres", () => {
    const actor = monster();
    actor.system.attributes.movement = { speeds: { walk: "9", fly: 18 }, units: "m" };
    expect(adapter.read(actor).profile).toMatchObject({ speed: 30, flySpeed: 60 });
  });

  test("enabled effects count, and cannot reach outside the sheet", () => {
    const changes = [
      { key: "system.bonuses.mwak.damage", mode: 2, value: "1d4[thunder]" },
      { key: "system.__proto__.spoiled", mode: 5, value: "1" },
    ];
    const effects = [
      { changes },
      { disabled: true, changes: [{ key: "system.abilities.str.value", mode: 5, value: "30" }] },
    ];
    expect(adapter.read({ ...monster(), effects }).profile.melee[0].damage).toBe("1d8[slashing]+3+1d4[sonic]");
    expect({}.spoiled).toBeUndefined();
  });

  test("a magic lance, and Extra Attack", () => {
    const properties = ["mgc", "rch"];
    const lance = weapon("Lance", "martialM", "1d12 piercing", {
      properties,
      magicalBonus: 1,
      type: { value: "martialM", baseItem: "lance" },
    });
    const fighter = party[0];
    const { profile } = adapter.read({ ...fighter, items: [...fighter.items, lance] });
    const attack = { name: "Lance", bonus: 8, damage: "1d12[piercing]+5", traits: ["magic", "reach", "lance"] };
    expect(profile).toMatchObject({ melee: [attack, attack], reach: 10, level: 5 });
  });
});

test("a live actor's prepared values win", () => {
  const activity = {
    type: "attack",
    attack: { type: { value: "melee" } },
    getAttackData: () => ({ parts: ["@mod", "@prof", "@actorBonus"], data: { mod: 5, prof: "3", actorBonus: "1d4" } }),
    getDamageConfig: () => ({ rolls: [{ parts: ["1d8", "@mod"], data: { mod: 5 }, options: { type: "slashing" } }] }),
  };
  const live = {
    ...sword,
    system: { ...sword.system, properties: new Set(["sil"]), activities: new Map([["a", activity]]) },
  };
  const actor = { ...monster(), items: new Map([[live._id, live]]), getRollData: () => ({}) };
  const { attributes, abilities, traits } = actor.system;
  Object.assign(attributes, {
    ac: { calc: "default", value: 21 },
    init: { total: 7 },
    movement: { walk: 40, max: 40, bonus: "10" },
  });
  abilities.wis.save = { value: 9 };
  traits.dr = { value: new Set(["slashing", "lightning"]), bypasses: new Set(["mgc"]) };
  const reading = adapter.read(actor);
  expect(reading.profile).toMatchObject({
    ac: 21,
    initiative: 7,
    speed: 40,
    saves: { wisdom: 9 },
    melee: [{ bonus: 10, damage: "1d8[slashing]+5", traits: ["silver"] }],
    resistances: [{ type: "slashing", bypass: ["magic"] }, { type: "electricity" }],
  });
  expect(codes(reading)).toEqual(["guess melee diceInBonus"]);
});

describe("abilities", () => {
  test("a breath", () => {
    expect(adapter.read(compendium[1]).profile).toMatchObject({
      areaAttacks: [
        {
          damage: "6d6[fire]",
          save: { kind: "dexterity", dc: 13, success: "half" },
          shape: "cone",
          size: 15,
          rechargeOn: 5,
        },
      ],
      immunities: ["fire"],
    });
  });

  test("a spell takes the slots of its level", () => {
    const system = { level: 3, activation: { type: "action" }, duration: { units: "inst" }, range: { value: 150 } };
    const target = { template: { type: "sphere", size: "20" } };
    const actor = monster([
      sword,
      item("Blast", "spell", { ...system, target }, save("dex", 14, { damage: { parts: [damage("8d6 fire")] } })),
    ]);
    actor.system.spells = { spell3: { value: 2 } };
    const reading = adapter.read(actor);
    expect(reading.profile.areaAttacks).toMatchObject([{ shape: "burst", size: 20, range: 150, uses: 2 }]);
    expect(codes(reading)).toEqual(["guess areaAttacks spellSlots"]);
  });

  test("paralysis is modelled, but not as the rare end of a poison", () => {
    const touch = withRider("Touch", "It must save or be &amp;Reference[paralyzed] for 1 minute.", save("con", 12));
    expect(read([touch]).profile.melee[0].effect).toEqual({
      name: "paralysis",
      save: { kind: "constitution", dc: 12 },
      rounds: "10",
    });
    const poison = save("con", 12, { damage: { parts: [damage("2d6 poison")] } });
    const { profile } = read([
      withRider("Sting", "If this reduces it to 0 hit points, it lives. It is paralyzed for 1 hour.", poison),
    ]);
    expect(profile.melee[0].effect).toBeUndefined();
    expect(profile.unmodelled).toEqual(["Sting: 2d6[poison]"]);
  });

  test("fear, regeneration, evasion, a potion and the rest", () => {
    const heal = (healing) => ({ type: "heal", healing });
    const items = [
      sword,
      feature(
        "Dread",
        "Each creature nearby must save or become frightened.",
        save("wis", 15, { range: { value: 60 } }),
      ),
      feature("Regeneration", "This stops if it takes acid or fire damage.", heal({ bonus: "10" })),
      feature("Evasion", ""),
      feature("Pack Tactics", ""),
      item("Potion", "consumable", { type: { value: "potion" } }, heal({ number: 2, denomination: 4, bonus: "2" })),
    ];
    const traits = {
      di: { value: ["piercing"], bypasses: ["mgc", "sil"] },
      dv: { value: ["cold"] },
      ci: { value: ["frightened", "prone"] },
    };
    expect(read(items, { traits }).profile).toMatchObject({
      fear: { dc: 15, range: 60 },
      regeneration: { amount: 10, stoppedBy: ["acid", "fire"] },
      evasion: true,
      fearless: true,
      potion: "2d4+2",
      immunities: ["piercing except magic, silver", "fear"],
      weaknesses: [{ type: "cold" }],
      unmodelled: ["Pack Tactics"],
    });
  });

  test("a witless undead is guessed to be mindless", () => {
    const actor = monster([sword], { scores: [10, 10, 10, 3, 10, 10] });
    actor.system.details.type.value = "undead";
    expect(adapter.read(actor).profile.mindless).toBe(true);
    expect(codes(adapter.read(actor))).toEqual(["guess mindless takenAsMindless"]);
  });
});

describe("in play", () => {
  test("a token's stored maximum leaves room for what class levels add", () => {
    const actor = { system: { attributes: { hp: { value: 30, max: 30 } } }, _source: monster() };
    expect(adapter.tokenData(actor, { value: 20, max: 28 }).delta.system.attributes.hp).toEqual({
      value: 20,
      max: 9,
      temp: 0,
    });
  });

  test("each hit is applied by itself, in the system's words", async () => {
    const applyDamage = vi.fn();
    await adapter.applyDamage(
      { actor: { applyDamage } },
      [[{ amount: 4, type: "electricity" }], [{ amount: 6, type: "slashing" }]],
      ["magic"],
    );
    const properties = new Set(["mgc"]);
    expect(applyDamage.mock.calls).toEqual([
      [[{ value: 4, type: "lightning", properties }]],
      [[{ value: 6, type: "slashing", properties }]],
    ]);
  });

  test.each([
    [5, { type: "base", flags: { dnd5e: { roll: { type: "damage", damageOnSave: "none" } } } }],
    [6, { type: "damage", flags: {}, system: { onSave: "none" } }],
  ])("a version %i damage message", (_, message) => {
    const activity = {
      item: { name: "Shatter" },
      save: { ability: new Set(["con"]), dc: { value: 14 } },
      target: { template: { type: "sphere", size: 3, units: "m" } },
    };
    const rolls = [{ total: 12, options: { type: "thunder", properties: ["mgc"] } }];
    expect(adapter.readDamage({ ...message, rolls, getAssociatedActivity: () => activity })).toEqual({
      name: "Shatter",
      hits: [[{ amount: 12, type: "sonic" }]],
      traits: ["magic"],
      healing: false,
      save: { kind: "constitution", dc: 14, success: "none" },
      area: { shape: "burst", size: 10 },
    });
  });

  test("an attack roll is not damage", () => {
    expect(adapter.readDamage({ flags: { dnd5e: { roll: { type: "attack" } } }, rolls: [{ total: 17 }] })).toBeNull();
  });

  test.each([...actors, ...compendium].filter(({ items }) => items.length))(
    "a stand-in for $name rolls as its profile",
    (actor) => {
      const numbers = ({ ac, hp, hitDice, size, speed, initiative, saves, melee, ranged }) => {
        const attacks = [melee, ranged].map((routine) => routine.map(({ traits, ...attack }) => attack));
        return { ac, hp, hitDice, size, speed, initiative, saves, attacks };
      };
      const { profile } = adapter.read(actor);
      expect(numbers(adapter.read(adapter.actorData(profile)).profile)).toEqual(numbers(profile));
    },
  );
});
