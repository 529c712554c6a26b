import { describe, expect, test } from "vitest";
import { sizeRoll } from "../../src/systems/d35e/dice.js";
import adapter from "../../src/systems/d35e/index.js";
import table from "../../table/systems/D35E.js";
import { attack, fullAttack, item, monster, natural, trait } from "./d20/d35e-sheets.js";
import { comparable, plainRoutine, samples } from "./d20/expected.js";
import { codes, testSpoiledSheets } from "./samples.js";

const read = (...sheet) => adapter.read(monster(...sheet));
const melee = (...sheet) => read(...sheet).profile.melee.map(({ bonus, damage }) => `${bonus} ${damage}`);
const SAMPLES = samples("d35e");

describe.skipIf(SAMPLES.length === 0)("the sample actors", () => {
  test.each(SAMPLES)("$file", ({ actor, expected }) => {
    const before = JSON.stringify(actor);
    const reading = adapter.read(actor);
    const [found, wanted] = comparable(reading, expected);
    expect(found).toEqual(wanted);
    for (const kind of ["melee", "ranged"]) {
      const offered = reading.routines[kind].map(({ attacks }) => plainRoutine(attacks));
      for (const other of expected[`${kind}Alternatives`] ?? []) expect(offered).toContainEqual(plainRoutine(other));
    }
    expect(JSON.stringify(actor)).toBe(before);
  });
});

test("a plain sheet reads whole, with its sources and no warning", () => {
  const { profile, sources, warnings } = read();
  expect(profile).toEqual({
    name: "Monster",
    ac: 15,
    touchAc: 11,
    hp: 13,
    hitDice: "2d8+4",
    size: "medium",
    speed: 30,
    reach: 5,
    initiative: 1,
    saves: { fortitude: 5, reflex: 1, will: 0 },
    melee: [{ name: "Sword", bonus: 5, damage: "1d8[slashing]+3", threat: 20, multiplier: 2 }],
    ranged: [],
  });
  expect(Object.keys(sources).sort()).toEqual(
    Object.keys(profile)
      .filter((key) => key !== "ranged")
      .sort(),
  );
  expect(warnings).toEqual([]);
});

describe("attacks", () => {
  test.each([
    [1, 8, 1, "2d6"],
    [1, 8, -1, "1d6"],
    [1, 4, 1, "1d6"],
    [1, 6, 2, "2d6"],
    [2, 4, 1, "2d6"],
    [1, 12, 1, "3d6"],
    [3, 7, 1, "3d7"],
  ])("%id%i at size %i is %s", (count, faces, size, dice) => expect(sizeRoll(count, faces, size)).toBe(dice));

  test("dice follow the size, by function or by template expression", () => {
    const large = { traits: { actualSize: "lg" } };
    expect(melee([attack("Sword", "sizeRoll(1, 8, @size, @critMult)")], large)).toEqual(["4 2d6[slashing]+3"]);
    expect(melee([attack("Sword", "sizeNaturalRoll(1,@size,@critMult)")], large)).toEqual(["4 2d6[slashing]+3"]);
    expect(melee([attack("Fist", "sizeMonkDamageRoll(8,@size,@critMult)")])).toEqual(["5 1d10[slashing]+3"]);
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the system's own syntax
    expect(melee([attack("Sword", "${this.size > 0 ? '4d8' : '2d8'}")], large)).toEqual(["4 4d8[slashing]+3"]);
  });

  test("a secondary natural attack has -5 and half Strength, or -2 with Multiattack's flag", () => {
    const items = [
      natural("Bite", "1d6"),
      natural("Claw", "1d4", { primaryAttack: false }),
      fullAttack(["Claw", 2], ["Bite"]),
    ];
    expect(melee(items)).toEqual(["5 1d6[slashing]+3", "0 1d4[slashing]+1", "0 1d4[slashing]+1"]);
    expect(melee([...items, trait("Multiattack", "", { changeFlags: { multiAttack: true } })])[1]).toBe(
      "3 1d4[slashing]+1",
    );
    expect(melee([natural("Bite", "1d6")], { naturalAttackCount: 1 })).toEqual(["5 1d6[slashing]+4"]);
  });

  test("a PC's weapon has iteratives from BAB, and a monster's from its list", () => {
    const veteran = monster(undefined, { attributes: { bab: { total: 11, nonepic: 11 } } });
    const bonuses = (actor) => adapter.read(actor).profile.melee.map(({ bonus }) => bonus);
    expect(bonuses({ ...veteran, type: "character" })).toEqual([14, 9, 4]);
    expect(bonuses(veteran)).toEqual([14]);
    expect(bonuses(monster([attack("Sword", "1d8", { attackParts: [["-5", "Second"]] })]))).toEqual([5, 0]);
  });

  test("two weapons take their penalties, and the off hand half Strength", () => {
    const pair = fullAttack(["Sword", 1, "main-offhand-light"], ["Knife", 1, "offhand-light"]);
    const items = [attack("Sword", "1d8"), attack("Knife", "1d4"), pair];
    expect(melee(items)).toEqual(["1 1d8[slashing]+3", "-3 1d4[slashing]+1"]);
    expect(melee([...items, trait("Two-Weapon Fighting")])).toEqual(["3 1d8[slashing]+3", "3 1d4[slashing]+1"]);
  });

  test("feats apply to their own weapon, and optional ones are listed", () => {
    const feat = (name, weapon, field, value, when = "attack") =>
      trait(name, "", {
        customAttributes: { a: { name: "Weapon Name", value: weapon } },
        combatChanges: [[when, "", "'@item.baseWeaponType' === '@self.custom.weaponname'", field, value]],
      });
    const { profile } = read([
      attack("Sword", "1d8", { ability: { critRange: "19" } }),
      feat("Weapon Focus", "Sword", "featAttackBonus", "1"),
      feat("Weapon Specialization", "Sword", "featDamageBonus", "2"),
      feat("Improved Critical", "Sword", "isKeen", "1"),
      feat("Axe Focus", "Axe", "featAttackBonus", "1"),
      feat("Power Attack", "Sword", "featDamageBonus", "5", "attackOptional"),
    ]);
    expect(profile.melee).toMatchObject([{ bonus: 6, damage: "1d8[slashing]+5", threat: 17 }]);
    expect(profile.unmodelled).toEqual(["Axe Focus", "Power Attack"]);
  });

  test("a flaming silver lance has its extra dice and traits", () => {
    const damage = {
      parts: [
        ["1d8", "P or S", ""],
        ["1d6", null, "energy-fire"],
      ],
    };
    const material = { system: { isAlchemicalSilverEquivalent: true } };
    expect(read([attack("Lance", "", { enh: 1, damage, material })]).profile.melee).toMatchObject([
      {
        bonus: 6,
        damage: "1d8[piercing]+4",
        extraDamage: "1d6[fire]",
        traits: ["reach", "lance", "magic", "silver", "slashing"],
      },
    ]);
  });

  test("a heavy crossbow reloads and has the bolts in the pack", () => {
    const shot = { actionType: "rwak", ability: { attack: "dex", damage: "" }, range: { value: "120", units: "ft" } };
    const bolts = item("Bolts", "loot", { subType: "ammo", quantity: 10 });
    expect(read([attack("Heavy Crossbow", "1d10", shot), bolts]).profile.ranged).toMatchObject([
      { bonus: 3, damage: "1d10[slashing]", range: 120, reload: 1, ammunition: 10 },
    ]);
  });

  test("paralysis goes to the attacks that its text names", () => {
    const text = "Those hit by its claw must succeed on a DC 12 Fortitude save or be paralyzed for 1d4+1 rounds.";
    const reading = read([
      natural("Bite", "1d8"),
      natural("Claw", "1d4"),
      fullAttack(["Bite"], ["Claw"]),
      trait("Paralysis", text),
    ]);
    const effect = { name: "paralysis", save: { kind: "fortitude", dc: 12 }, rounds: "1d4+1" };
    expect(reading.profile.melee.map((one) => one.effect)).toEqual([undefined, effect]);
    expect(reading.profile.unmodelled).toBeUndefined();
    expect(codes(reading)).toEqual(["guess melee fromDescription"]);
  });
});

describe("special abilities", () => {
  const breath = (name, formula) =>
    item(name, "attack", {
      actionType: "save",
      damage: { parts: [[formula, null, "energy-fire"]] },
      save: { dc: "10 + @abilities.str.mod", type: "reflexhalf" },
      measureTemplate: { type: "ray", size: 40 },
    });

  test("the strongest breath is kept, and its recharge is a guess", () => {
    const reading = read([breath("Breath Weapon (2d6)", "2d6"), breath("Breath Weapon (6d6)", "6d6")]);
    expect(reading.profile.areaAttacks).toEqual([
      {
        name: "Breath Weapon",
        damage: "6d6[fire]",
        save: { kind: "reflex", dc: 13, success: "half" },
        shape: "line",
        size: 40,
        recharge: "1d4",
      },
    ]);
    expect(reading.profile.unmodelled).toEqual(["Breath Weapon (2d6)"]);
    expect(codes(reading)).toEqual(["guess areaAttacks usualRecharge"]);
  });

  test.each([
    [
      "A 15-foot cone, once every 2d4 rounds, damage 4d6 cold, Reflex DC 16 half.",
      { shape: "cone", size: 15, damage: "4d6[cold]", recharge: "2d4" },
    ],
    [
      "Line of acid, 50 feet, 3/day, damage 3d10, Fort half DC 16.",
      { damage: "3d10[acid]", uses: 3, save: { kind: "fortitude" } },
    ],
    [
      "A 60-foot cone, once per hour; victims turn to stone, Fortitude DC 19 negates.",
      { effect: { name: "petrification" }, uses: 1 },
    ],
  ])("a breath is read from “%s”", (text, area) => {
    expect(read([trait("Breath weapon", text)]).profile.areaAttacks).toMatchObject([area]);
  });

  test("a gas that damages an ability score is not hit point damage", () => {
    const { profile } = read([trait("Breath weapon", "A 10-foot cube; damage 1d4 Con, Fortitude DC 19 negates.")]);
    expect(profile).toMatchObject({ unmodelled: ["Breath weapon"] });
    expect(profile.areaAttacks).toBeUndefined();
  });

  test("named abilities set their fields, senses are passed over, and the rest are listed", () => {
    const fear = trait("Fear aura", "Those in a 20-foot radius must make a DC 17 Will save.");
    const { profile } = read([
      ...["Pounce", "Evasion", "Displacement", "Blur", "Scent", "Trip"].map((name) => trait(name)),
      fear,
    ]);
    expect(profile).toMatchObject({
      pounce: true,
      evasion: true,
      missChance: 50,
      fear: { dc: 17, range: 20 },
      unmodelled: ["Trip"],
    });
  });

  test("a prepared fireball is an area attack, and a potion is in the kit", () => {
    const spell = (name, preparedAmount) =>
      item(name, "spell", {
        spellbook: "primary",
        level: 3,
        preparation: { preparedAmount },
        damage: { parts: [["(min(10, @cl))d6", "Fire"]] },
        save: { dc: "0", description: "Reflex half" },
        measureTemplate: { type: "circle", size: 20 },
        range: { units: "long" },
      });
    const potion = item("Potion", "consumable", {
      consumableType: "potion",
      actionType: "heal",
      baseCl: "3",
      damage: { parts: [["2d8 + min(10, @cl)", "Positive Energy"]] },
    });
    const spells = {
      spellbooks: { primary: { ability: "cha", cl: { total: 6 }, baseDCFormula: "10 + @sl + @ablMod" } },
    };
    expect(
      read([spell("Fireball", 2), spell("Unprepared", 0), potion], { attributes: { spells } }).profile,
    ).toMatchObject({
      areaAttacks: [
        { name: "Fireball", damage: "6d6[fire]", save: { dc: 15 }, shape: "burst", size: 20, range: 640, uses: 2 },
      ],
      potion: "2d8+3",
      unmodelled: ["Spells (1)"],
    });
  });

  test("a swarm is not one soldier", () => {
    const swarm = item("Swarm", "attack", { actionType: "other", damage: { parts: [["2d6", "Swarm", null]] } });
    const reading = read([swarm], { traits: { actualSize: "dim" }, abilities: { int: { total: 0 } } });
    expect(reading.profile).toMatchObject({
      body: "swarm",
      automaticDamage: { damage: "2d6" },
      immunities: ["critical-hits", "physical"],
      weaknesses: [{ type: "area" }],
      mindless: true,
    });
    expect(reading.warnings).toEqual([]);
  });
});

describe("defences", () => {
  test("DR, energy and regeneration come from their rows", () => {
    const types = [
      { uid: "good", value: 5, or: true },
      { uid: "coldiron", value: 5, or: true },
      { uid: "magic", value: 10 },
      { uid: "evil", value: 0 },
    ];
    const combinedResistances = [
      { uid: "energy-electric", value: 10 },
      { uid: "energy-cold", immunity: true },
      { uid: "energy-fire", vulnerable: true, lethal: true },
    ];
    const reading = read(undefined, {
      combinedDR: { any: 1, types },
      combinedResistances,
      traits: { regen: 5, fastHealing: 2 },
    });
    expect(reading.profile).toMatchObject({
      damageReduction: [{ amount: 1 }, { amount: 5, bypass: ["good", "cold-iron"] }, { amount: 10, bypass: ["magic"] }],
      resistances: [{ type: "electricity", amount: 10 }],
      immunities: ["cold"],
      weaknesses: [{ type: "fire" }],
      regeneration: { amount: 5, stoppedBy: ["fire"] },
      fastHealing: 2,
    });
    expect(reading.warnings).toEqual([]);
  });

  test("what stops regeneration is sought in the notes, and the GM is told", () => {
    const notes = {
      value:
        "<p>Cold winds deal damage to its lair.</p><p><b>Regeneration:</b> Fire and acid deal normal damage to it.</p>",
    };
    const reading = read(undefined, { traits: { regen: 5 }, details: { notes } });
    expect(reading.profile.regeneration).toEqual({ amount: 5, stoppedBy: ["fire", "acid"] });
    expect(codes(reading)).toEqual(["guess regeneration regenerationFromNotes"]);
    expect(codes(read(undefined, { traits: { regen: 5 } }))).toEqual(["guess regeneration endlessRegeneration"]);
  });

  test("an incorporeal undead has its type's immunities", () => {
    const { profile } = read(undefined, { attributes: { creatureType: "undead" }, traits: { incorporeal: true } });
    expect(profile).toMatchObject({ fearless: true, missChance: 50 });
    expect(profile.immunities).toEqual(expect.arrayContaining(["paralysis", "sleep", "physical except magic"]));
  });
});

describe("a faulty sheet", () => {
  testSpoiledSheets(adapter, [...table.party, ...table.actors, ...table.compendium]);

  test("names what is missing", () => {
    expect(codes(read([]))).toEqual(["missing melee noAttack"]);
    expect(codes(adapter.read({ name: "Blank", type: "npc", system: {} }))).toEqual([
      "missing ac noArmourClass",
      "missing hitDice noHitPoints",
      "missing melee noAttack",
    ]);
  });

  test("names a broken formula", () => {
    const { warnings } = read([attack("Sword", "1d8 + oops(")]);
    expect(warnings).toEqual([
      { kind: "missing", field: "melee", code: "brokenFormula", values: { source: "Sword", part: "oops" } },
    ]);
  });

  test("flags each guess", () => {
    expect(codes(read([attack("Sword", "1d8+@nothing")]))).toEqual(["guess melee unknownReference"]);
    expect(codes(read([attack("Sword", "1d8"), fullAttack(["Sword"], ["Gone"])]))).toEqual(["guess melee lostAttack"]);
    expect(codes(read([attack("Sword", "1d8"), fullAttack(["Sword", 40])]))).toEqual(["guess melee tooManyAttacks"]);
    expect(codes(read([attack("Sling", "1d4", { actionType: "rwak" })]))).toEqual(["guess ranged noRange"]);
    const horse = read(undefined, { attributes: { creatureType: "animal" }, traits: { actualSize: "lg" } });
    expect([horse.profile.reach, ...codes(horse)]).toEqual([5, "guess reach longReach"]);
    const classless = monster();
    classless.items.shift();
    expect(codes(adapter.read(classless))).toEqual(["guess hitDice noHitDice"]);
    const cat = monster(undefined, { attributes: { hp: { max: 2 } } });
    Object.assign(cat.items[0].system, { levels: 1, hp: 2 });
    expect(adapter.read(cat)).toMatchObject({ profile: { hitDice: "1d4" }, warnings: [{ code: "partHitDie" }] });
  });
});
