/** From a dropped sheet to troops and tokens, and the profile editor. */
import { describe, expect, test } from "vitest";
import { openRoom, soldier } from "../support/war-room.js";

const RULES = { dnd5e: "5e", pf2e: "pf2e", D35E: "3.5", pf1: "pf1", homebrew: "3.5" };

async function openArmy(system, troops = []) {
  const armies = [
    { name: "Red", troops },
    { name: "Blue", troops: [{ profile: "foe", soldiers: 100 }] },
  ];
  const profiles = { foe: soldier("Foe", { hitDice: undefined, hp: 5000 }) };
  const room = await openRoom({ name: "Muster", rules: RULES[system], distance: 0, profiles, armies }, { system });
  const { page, table } = room;
  const editor = page.locator("#centuria-editor");
  const field = (name) => editor.locator(`[name="${name}"]`);
  return Object.assign(room, {
    editor,
    field,
    async drop(name) {
      await table.dragActor(name, room.army(1).locator("header").first());
      await room.form.or(editor).waitFor();
      await table.settle();
    },
    async muster(name, values) {
      await this.drop(name);
      await room.submit(values);
    },
    async type(values) {
      for (const [name, value] of Object.entries(values)) await field(name).fill(String(value));
      await table.settle();
    },
    async save() {
      await editor.locator("button[type=submit]").click();
      await table.settle();
    },
    async edit(name) {
      await room.army(1).locator(".troop-type", { hasText: name }).click();
      await editor.waitFor();
      await table.settle();
    },
    profile: async (name) => (await room.read("profiles")).findLast(({ profile }) => profile.name === name)?.profile,
    ownUnits: async () => (await room.read("units")).filter(({ army }) => army === "Red"),
    focused: () => page.evaluate(() => document.activeElement.name),
    sheet: (name) => page.evaluate((name) => game.actors.getName(name).toObject(), name),
    async changeSheet(name, changes) {
      await page.evaluate(
        ([name, changes]) => game.actors.getName(name).update(changes).then(Boolean),
        [name, changes],
      );
      await table.settle();
    },
    async detach(unit, count) {
      const ids = await page.evaluate(
        async ([unit, count]) => {
          const target = game.scenes.active.tokens.getName("Fighter");
          return (await game.modules.get("centuria").api.currentBattle.detach({ unit, target, count })).map(
            ({ id }) => id,
          );
        },
        [unit, count],
      );
      await table.settle();
      return ids;
    },
    /** Read from the tokens' own bars, not through the adapter. */
    hitPoints: (ids) =>
      page.evaluate((ids) => {
        const tokens = ids.map((id) => game.scenes.contents.map((scene) => scene.tokens.get(id)).find(Boolean));
        const bars = tokens.map((token) => foundry.utils.getProperty(token.actor.system, token.bar1.attribute));
        return bars.map(({ value, max }) => ({ value, max }));
      }, ids),
    async rolledFor(ids) {
      const { soldiers } = await room.read("view");
      return ids
        .map((id) => soldiers.find((one) => one.id === id))
        .map(({ hp, roll }) => ({ value: hp, max: roll.baseHp }));
    },
  });
}

const TYPED_SWORD = { "melee.0.name": "Sword", "melee.0.bonus": "+4", "melee.0.damage": "1d8 + 2" };

describe.each(Object.keys(RULES))("in %s", (system) => {
  test("a sheet becomes a unit, and its soldiers tokens with the hit points that were rolled", async () => {
    const room = await openArmy(system);
    const before = await room.sheet("Veteran");
    await room.drop("Veteran");
    if (system === "homebrew") {
      await room.type({ ac: 17, hitDice: "8d8+16", ...TYPED_SWORD });
      await room.save();
    } else await room.submit();
    const [unit] = await room.ownUnits();
    expect(unit).toMatchObject({ mustered: 100, name: expect.stringContaining("Veteran") });

    await room.send({ overrule: { unit: unit.id, inRanks: 40 } });
    const ids = await room.detach(unit.id, 6);
    const found = await room.hitPoints(ids);
    expect(found).toEqual(await room.rolledFor(ids));
    expect(found.filter(({ value, max }) => value > 0 && value <= max)).toHaveLength(6);
    expect(found.some(({ value, max }) => value < max)).toBe(true);
    expect(await room.sheet("Veteran")).toEqual(before);

    // Troops with no sheet get an actor of the system's own kind.
    const strangers = await room.detach((await room.read("units")).find(({ army }) => army === "Blue").id, 1);
    expect(await room.hitPoints(strangers)).toEqual(await room.rolledFor(strangers));
  });
});

test.each([
  ["D35E", 18, 7],
  ["pf1", 18, 7],
  ["homebrew", 28, 9],
])("in %s a roll in chat is read, and costs a PC what the system says", async (system, burn, cut) => {
  const { table, page } = await openArmy(system);
  await table.sidebar("chat");
  for (const button of await page.locator("#chat [data-roll]").all()) {
    await button.click();
    await table.settle();
  }
  const lost = await page.evaluate(async () => {
    const { assets } = await (await fetch("host.json")).json();
    const adapter = (
      await new Function("url", "return import(url)")(`${assets}/modules/centuria/src/systems/index.js`)
    ).currentAdapter();
    const [sword, fireball] = game.messages.contents.map(adapter.readDamage).filter(Boolean);
    const hurt = async (name, { hits, traits }) => {
      const token = game.scenes.active.tokens.getName(name);
      await adapter.applyDamage(token, hits, traits);
      const { value, max } = adapter.hitPoints(token.actor);
      return max - value;
    };
    return [await hurt("Cleric", fireball), await hurt("Fighter", sword)];
  });
  expect(lost).toEqual([burn, cut]);
});

describe.each(["dnd5e", "D35E"])("scenarios in %s", (system) => {
  test("1: sheets become units that outlast a reload, and one with no attack says so", async () => {
    const room = await openArmy(system);
    await room.muster("Spearman", { soldiers: 200 });
    await room.muster("Archer");
    expect(await room.table.takeClicks()).toBe(2);
    await room.drop("Porter");
    expect(await room.editor.locator("[data-missing]").innerText()).toMatch(/no attack.*Type one in/);
    expect(await room.focused()).toBe("melee.0.name");
    expect(await room.ownUnits()).toHaveLength(3);

    for (const reloaded of [false, true]) {
      if (reloaded) {
        await room.table.reload();
        await room.open();
      }
      expect(await room.army(1).innerText()).toMatch(/Spearman\s+AC 14, HP 2d8\+2.*Archer\s+AC 13, HP 2d8/s);
      expect((await room.profile("Spearman")).melee).toMatchObject([{ bonus: 3, damage: "1d6[piercing]+1" }]);
      expect((await room.profile("Archer")).ranged).toMatchObject([{ name: "Longbow", bonus: 4 }]);
    }
  });

  test("2: the GM sees which routine was read, and each makes all its attacks", async () => {
    const room = await openArmy(system);
    await room.muster("Beastman");
    await room.edit("Beastman");
    const routine = room.field("routine.melee");
    const standingHits = () => room.editor.locator("[data-card=melee] [data-figure=hits] td").first().innerText();
    expect(await routine.inputValue()).toBe("Bite, Claw ×2");
    expect(await standingHits()).toBe("150");
    expect(await room.field("melee.1.damage").inputValue()).toBe("1d4[slashing]+2");
    expect(await room.field("melee.1.count").inputValue()).toBe("2");

    await routine.selectOption("Longsword ×2");
    await room.table.settle();
    expect(await standingHits()).toBe("100");
    await room.save();
    const longsword = { bonus: 4, damage: "1d8[slashing]+2" };
    expect((await room.profile("Beastman")).melee).toMatchObject([longsword, longsword]);
  });

  test("8: a linked actor and all who come from it are left alone", async () => {
    const room = await openArmy(system);
    const before = await room.sheet("Captain");
    await room.muster("Captain", { soldiers: 200 });
    const [first, second] = await room.ownUnits();
    await room.send({ overrule: { unit: first.id, inRanks: 50 } });
    const [wounded, ...others] = await room.detach(first.id, 3);
    const unhurt = await room.hitPoints(others);
    const placed = await room.page.evaluate(async (id) => {
      await game.scenes.active.tokens.get(id).actor.update({ "system.attributes.hp.value": 1 });
      // With that setting on, D35E itself rerolls a linked actor whenever it is placed.
      if (game.system.id === "D35E") await game.settings.set("D35E", "randomizeHp", false);
      const scene = game.scenes.find(({ active }) => !active);
      const data = await game.actors.getName("Captain").getTokenDocument({ x: 0, y: 0 }, { parent: scene });
      return (await scene.createEmbeddedDocuments("Token", [data.toObject()]))[0].id;
    }, wounded);
    await room.table.settle();

    expect(await room.hitPoints([wounded, placed])).toMatchObject([{ value: 1 }, { value: 32, max: 32 }]);
    expect(await room.hitPoints(others)).toEqual(unhurt);
    // One soldier of 5d8+10.
    for (const { max } of unhurt) expect(max >= 15 && max <= 50).toBe(true);
    expect(await room.sheet("Captain")).toEqual(before);
    expect(await room.unitData(second.id)).toMatchObject({ mustered: 100, inRanks: 100, detached: 0, dead: 0 });
  });
});

describe("the editor", () => {
  test("shows where numbers came from, and overrides outlast a new reading until they are reverted", async () => {
    const room = await openArmy("D35E");
    await room.muster("Raider");
    await room.edit("Raider");
    const armour = room.editor.locator("[data-field=ac]");
    expect(await armour.innerText()).toContain("attributes.ac.normal.total");
    expect(await room.editor.locator("[data-unmodelled]").innerText()).toBe("War Cry");
    await room.type({ ac: 19 });
    await room.save();
    expect((await room.sheet("Raider")).system.attributes.ac.normal.total).toBe(12);

    await room.changeSheet("Raider", {
      "system.attributes.ac.normal.total": 13,
      "system.attributes.speed.land.total": 40,
    });
    await room.edit("Raider");
    expect(await room.editor.locator("[data-changed]").count()).toBe(1);
    expect(await room.field("speed").inputValue()).toBe("30");
    await room.click("readAgain", room.editor);
    await room.save();
    expect(await room.profile("Raider")).toMatchObject({ ac: 19, speed: 40 });

    await room.muster("Raider");
    expect(new Set((await room.ownUnits()).map(({ profile }) => profile)).size).toBe(1);
    await room.edit("Raider");
    expect(await armour.innerText()).toContain("Revert to 13");
    await room.click("revert", armour);
    await room.save();
    expect(await room.profile("Raider")).toMatchObject({ ac: 13, speed: 40 });
  });

  test("flags a guess until the GM accepts it", async () => {
    const room = await openArmy("D35E");
    await room.changeSheet("Ogre", { "system.attributes.creatureType": "animal" });
    await room.drop("Ogre");
    expect(await room.form.innerText()).toContain("Guesses to check: 1");
    await room.submit();
    expect(await room.army(1).locator(".troop-type .badge").count()).toBe(1);
    await room.edit("Ogre");
    await room.click("goTo", room.editor.locator("[data-guesses]"));
    expect(await room.focused()).toBe("reach");
    await room.click("accept", room.editor);
    await room.save();
    expect(await room.army(1).locator(".troop-type .badge").count()).toBe(0);
  });

  test("refuses a bad formula at its field, stores nothing, and keeps what was typed", async () => {
    const room = await openArmy("dnd5e");
    await room.drop("Beastman");
    await room.submit({ soldiers: 30 }, "Review");
    await room.editor.locator("[data-field=melee] [data-row='1'] summary").click();
    await room.type({ "melee.1.extraDamage": "1d" });
    await room.click("addRow", room.editor.locator("[data-field=ranged]"));
    const rev = await room.read("rev");
    await room.save();
    expect(await room.editor.locator("[role=alert]").innerText()).toMatch(
      /Melee, Extra damage: "1d" is not a dice formula/,
    );
    expect(await room.focused()).toBe("melee.1.extraDamage");
    expect(await room.read("rev")).toBe(rev);

    await room.page.keyboard.press("End");
    await room.page.keyboard.type("6[fire]\n");
    await room.editor.waitFor({ state: "detached" });
    expect((await room.profile("Beastman")).melee.map(({ extraDamage }) => extraDamage)).toEqual([
      undefined,
      "1d6[fire]",
      "1d6[fire]",
    ]);
    expect(await room.ownUnits()).toMatchObject([{ mustered: 30 }]);
  });

  test("takes a profile from nothing, keeps its text as text, and labels a swarm", async () => {
    const room = await openArmy("dnd5e");
    await room.click("musterTyped", room.army(1));
    await room.editor.waitFor();
    const name = '<img src=x onerror="throw 1"> [[1d20]]';
    await room.type({ name, ac: 12, hp: 20, "automaticDamage.damage": "2d6", unmodelled: name, soldiers: 4 });
    await room.field("body").selectOption("swarm");
    await room.table.settle();
    expect(await room.editor.locator("[data-body]").innerText()).toBe("A swarm");
    expect(await room.editor.locator("[data-unmodelled]").innerText()).toBe(name);
    expect(await room.editor.locator("img").count()).toBe(0);
    expect(await room.editor.locator("[data-figure=damage] td").first().innerText()).toBe("700");
    await room.save();
    expect(await room.profile(name)).toMatchObject({ body: "swarm", melee: [], automaticDamage: { damage: "2d6" } });
  });

  test("counts a pf2e troop in troops", async () => {
    const room = await openArmy("pf2e");
    await room.drop("Pike Block");
    expect(await room.form.innerText()).toMatch(/whole troop.*Troops/s);
  });

  test("asks about an unknown system once", async () => {
    const room = await openArmy("homebrew");
    await room.drop("Spearman");
    expect(await room.focused()).toBe("ac");
    expect(await room.field("system.max").inputValue()).toBe("system.pools.grit.max");
    expect(await room.field("hp").inputValue()).toBe("11");
    await room.field("system.rules").selectOption("5e");
    await room.type({ ac: 14, ...TYPED_SWORD, "system.value": "hp.value" });
    await room.save();
    expect(await room.editor.locator("[role=alert]").innerText()).toBe("Spearman has no number at system.hp.value.");
    await room.type({ "system.value": "pools.grit.value" });
    await room.save();
    expect((await room.read("view")).rules).toBe("5e");
    expect(await room.page.evaluate(() => game.settings.get("centuria", "systemRules"))).toBe("5e");

    await room.create({ name: "The next war", armies: [{ name: "Red" }] });
    await room.muster("Spearman");
    expect(await room.profile("Spearman")).toMatchObject({ ac: 14, hp: 11, melee: [{ bonus: 4 }] });
  });
});

test("the editor shows the saves of the battle's rules, and any other that the profile has", async () => {
  const room = await openArmy("dnd5e", [{ profile: "foe", soldiers: 100 }]);
  const saves = () =>
    room.editor.locator('[name^="saves."]').evaluateAll((all) => all.map(({ name }) => name.slice(6)));
  const abilities = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
  await room.edit("Foe");
  expect(await saves()).toEqual(abilities);
  await room.save();
  await room.send({ muster: { army: 1, profile: soldier("Zealot", { saves: { will: 4 } }), soldiers: 100 } });
  await room.edit("Zealot");
  expect(await saves()).toEqual(["will", ...abilities]);
});
