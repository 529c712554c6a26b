import { describe, expect, test } from "vitest";
import { takeSeat } from "../support/personal.js";
import { clash, soldier } from "../support/war-room.js";

const SURE = { name: "Sword", bonus: 30, damage: "1d2[slashing]" };
const BOW = { name: "Bow", bonus: 4, damage: "1d2[piercing]", range: 200 };

/** The Fighter stands out in Red's only unit, and a round has brought Blue's to him. */
async function reached(options, raider = {}) {
  const file = clash({ red: 100, blue: 100 });
  file.profiles.raider = soldier("Raider", raider);
  const seat = await takeSeat(file, options);
  const hero = await seat.enrol("Fighter", { unit: 1 });
  await seat.round();
  return { seat, hero, section: seat.card("round").locator(".hero") };
}

/** Counts the hits that the game system is asked to apply. */
const watchHits = (page) =>
  page.evaluate(() => {
    const { prototype } = CONFIG.Actor.documentClass;
    const apply = prototype.applyDamage;
    window.hits = [];
    prototype.applyDamage = function (parts) {
      hits.push({ name: this.token?.id ?? this.name, amount: parts.reduce((sum, { value }) => sum + value, 0) });
      return apply.call(this, parts);
    };
  });

const sum = (hits) => hits.reduce((total, { amount }) => total + amount, 0);

describe.each([13, 14])("as v%i", (generation) => {
  test("the card detaches, rolls the attacks and rejoins, and the player sees no hit points", async () => {
    const { seat, section } = await reached({ generation }, { melee: [SURE] });
    const player = await seat.join("player");
    const [{ danger }] = (await seat.read("report")).threats;
    expect(await section.innerText()).toContain(`${danger.attackers} attackers from Raider`);
    expect(await seat.button("rejoin", section).isVisible()).toBe(false);

    await seat.press("detach", section);
    const tokens = await seat.soldierTokens();
    expect(tokens).toHaveLength(danger.attackers);
    expect(await seat.button("detach", section).isVisible()).toBe(false);
    const shown = await seat.card("detachment").locator("td:last-child").allTextContents();
    expect(shown.toSorted()).toEqual(tokens.map(({ hp, max }) => `${hp}/${max}`).toSorted());

    await watchHits(seat.page);
    await seat.press("rollAttacks", section);
    const [count, damage] = (await seat.card("attacks").locator("dd b").allTextContents()).map(Number);
    expect(await seat.card("attacks").locator("tr").count()).toBe(danger.attackers);
    expect(await seat.hitPoints("Fighter")).toBe(49);
    await seat.press("applyHits", seat.card("attacks"));
    expect(await seat.page.evaluate("hits.length")).toBe(count);
    expect(await seat.hitPoints("Fighter")).toBe(49 - damage);
    expect(await seat.button("applyHits", seat.card("attacks")).isDisabled()).toBe(true);
    expect(await player.page.locator(".chat-log [data-message-id]").count()).toBe(1);

    await seat.press("rejoin", section);
    expect(await seat.soldierTokens()).toEqual([]);
    expect(await seat.button("rollAttacks", seat.card("detachment")).isVisible()).toBe(false);
  });
});

test("where two units reach a PC, each button detaches the number beside it", async () => {
  const file = clash({ red: 100 });
  file.armies[0].troops[0].at = { x: 0, y: 0 };
  file.armies[1].troops = [
    { profile: "raider", soldiers: 100, character: "timid", at: { x: 0, y: -50 } },
    { profile: "brute", soldiers: 100, at: { x: 0, y: 50 } },
  ];
  file.profiles.raider = soldier("Raider", { initiative: 40 });
  file.profiles.brute = soldier("Brute");
  const seat = await takeSeat(file);
  await seat.enrol("Fighter", { unit: 1 });
  await seat.round();
  const line = (unit) => seat.card("round").locator(`.threat[data-unit="${unit}"]`);
  for (const unit of [3, 2]) {
    expect(await line(unit).innerText()).toContain("4 attackers");
    await seat.press("detach", line(unit));
    expect((await seat.unitData(unit)).detached).toBe(4);
  }
});

test("a replacement joins the card of his detachment, with no message of his own", async () => {
  const { seat, section } = await reached();
  await seat.press("detach", section);
  const ids = (await seat.soldierTokens()).slice(0, 2).map(({ id }) => id);
  await seat.page.evaluate(async (ids) => {
    await Promise.all(
      ids.map((id) => game.scenes.active.tokens.get(id).actor.update({ "system.attributes.hp.value": 0 })),
    );
  }, ids);
  await expect.poll(() => seat.card("detachment").locator(".replacements td.working").count()).toBe(2);
  expect(await seat.page.evaluate(() => game.messages.size)).toBe(2);
});

test("an undo marks the cards of what it took back, and their damage can no longer be applied", async () => {
  const { seat, section } = await reached(undefined, { melee: [SURE] });
  const rewind = async (way) => {
    await seat.page.evaluate((way) => game.modules.get("centuria").api.currentBattle[way](), way);
    await seat.table.settle();
  };
  const marks = () => seat.page.locator(".chat-log .undone-mark").allTextContents();
  await seat.press("detach", section);
  await seat.press("rollAttacks", section);
  await rewind("undo");
  expect(await marks()).toEqual(["", "Undone", "Undone"]);
  expect(await seat.button("applyHits", seat.card("attacks")).isDisabled()).toBe(true);

  await rewind("redo");
  expect(await marks()).toEqual(["", "", ""]);
  await seat.press("applyHits", seat.card("attacks"));
  await rewind("undo");
  await seat.send({ strike: { unit: 2, damage: "5" } });
  expect(await marks()).toEqual(["", "Undone", "Undone, but the damage stays on the sheet", ""]);
});

test("two GMs who click at once apply the damage once", async () => {
  const { seat, section } = await reached({ latency: 80 }, { melee: [SURE] });
  const other = await seat.join("gm2");
  await seat.press("detach", section);
  await seat.press("rollAttacks", section);
  const damage = Number(await seat.card("attacks").locator("dd b").last().innerText());
  await other.card("attacks").waitFor();
  await Promise.all([other, seat].map((gm) => gm.button("applyHits", gm.card("attacks")).dispatchEvent("click")));
  await seat.table.settle();
  await expect.poll(() => seat.hitPoints("Fighter")).toBe(49 - damage);
  await seat.table.reload();
  expect(await seat.button("applyHits", seat.card("attacks")).isDisabled()).toBe(true);
});

test("the dialog follows the factors, takes the GM's dice and remembers", async () => {
  const { seat, section } = await reached(undefined, { hitDice: "7d10+28" });
  const dialog = seat.dialog("detach");
  const count = () => dialog.locator("[name=count]").inputValue();
  const rev = await seat.read("rev");
  await seat.press("detachDialog", section);
  await expect.poll(() => dialog.locator("[data-factor]:visible").count()).toBe(9);
  await seat.fill("detach", { recognised: true });
  expect(await count()).toBe("8");
  await seat.fill("detach", { character: "timid" });
  expect([await count(), await dialog.locator("[data-factor=character] .change").innerText()]).toEqual(["4", "−4"]);
  await seat.fill("detach", { reputation: "feared" });
  expect(await count()).toBe("2");
  expect(await seat.read("rev")).toBe(rev);

  await dialog.locator("summary").click();
  const dice = { "dice-0": 39, "first-0": 10, "second-0": 17, "dice-1": 45, "first-1": 14, "second-1": 14 };
  await seat.answer("detach", { count: 3, surviving: 68, hitDice: "7d", ...dice });
  expect(await dialog.locator("[role=alert]").innerText()).toMatch(/^Hit dice: "7d"/);
  expect(await seat.soldierTokens()).toEqual([]);
  await seat.answer("detach", { hitDice: "" });
  const tokens = await seat.soldierTokens();
  expect(tokens).toHaveLength(3);
  expect(tokens).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ hp: 51, max: 67 }),
      expect.objectContaining({ hp: 61, max: 73 }),
    ]),
  );
  expect(await seat.card("detachment").textContent()).toContain("67 × ((68 + 100)/2 + 10 − 17)%");

  await seat.press("detachDialog", section);
  for (const [name, value] of [
    ["character", "timid"],
    ["reputation", "feared"],
    ["count", "0"],
  ]) {
    expect(await dialog.locator(`[name=${name}]`).inputValue()).toBe(value);
  }
  await dialog.locator("summary").click();
  const uniform = { formula: "uniform", surviving: 68, potion: "1d8", "dice-0": 53, "second-0": 2, "potion-0": 4 };
  await seat.answer("detach", { count: 1, ...uniform });
  expect(await seat.soldierTokens()).toContainEqual(expect.objectContaining({ hp: 25 + 4, max: 81 }));
});

test("the HUD and the key choose the unit that is at the PC, or else the nearest", async () => {
  const file = clash({ red: 100 });
  file.armies[0].troops[0].at = { x: 0, y: 0 };
  file.armies[1].troops = [900, 300, 600].map((y) => ({ profile: "raider", soldiers: 100, at: { x: 0, y } }));
  const seat = await takeSeat(file, { canvas: true });
  const { table, page } = seat;
  const detached = async () => (await seat.read("units")).map((unit) => unit.detached);
  await page.keyboard.press("Shift+X");
  await expect
    .poll(() => table.takeNotifications())
    .toEqual([{ type: "warning", message: expect.stringContaining("Select or target") }]);

  await seat.enrol("Fighter", { unit: 1 });
  await table.clickCanvas("Fighter", { button: "right" });
  await seat.press("detach", page.locator("#token-hud"));
  expect(await detached()).toEqual([0, 0, 8, 0]);
  await table.clickCanvas((await seat.soldierTokens())[0].id, { button: "right" });
  await seat.press("rollAttacks", page.locator("#token-hud"));
  expect(await seat.card("attacks").innerText()).toContain("Attacks on Fighter");
  await table.clickCanvas("Fighter", { button: "right" });
  await seat.press("rejoin", page.locator("#token-hud"));
  expect(await detached()).toEqual([0, 0, 0, 0]);

  await seat.enrol("Wizard", { aloneAt: { x: 0, y: 1000 }, army: 1 });
  await table.clickCanvas("Wizard");
  await page.keyboard.press("Shift+X");
  await expect.poll(detached).toEqual([0, 8, 0, 0]);
  await page.keyboard.press("Alt+X");
  expect(await seat.dialog("detach").locator("[name=unit]").inputValue()).toBe("2");
});

test("a volley into melee is seen first, and its hits and strays land one by one", async () => {
  const { seat, section, hero } = await reached(undefined, { ranged: [BOW], hitDice: undefined, hp: 500, ac: 5 });
  await seat.press("detach", section);
  await watchHits(seat.page);
  await seat.call("volleyAt", 2, hero);
  const card = seat.card("attacks");
  const [count, damage] = (await card.locator("dd b").allTextContents()).map(Number);
  const [strays, strayDamage] = (await card.locator(".strays summary").innerText()).match(/\d+/g).map(Number);
  expect(await seat.page.evaluate("hits")).toEqual([]);

  await seat.press("applyHits", card);
  const onHero = await seat.page.evaluate("hits.splice(0)");
  expect([onHero.length, sum(onHero), onHero[0].name]).toEqual([count, damage, "Fighter"]);
  await seat.press("applyStrays", card);
  await expect.poll(() => seat.page.evaluate("hits.length")).toBe(strays);
  const onFriends = await seat.page.evaluate("hits");
  const soldiers = (await seat.soldierTokens()).map(({ id }) => id);
  expect(sum(onFriends)).toBe(strayDamage);
  expect(onFriends.filter(({ name }) => !soldiers.includes(name))).toEqual([]);
});

test("soldiers whom strays fell are casualties, but not the PC's kills", async () => {
  const bow = { ...BOW, bonus: 0, damage: "50[piercing]" };
  const { seat, section, hero } = await reached(undefined, { ranged: [bow], hitDice: undefined, hp: 40, ac: 5 });
  await seat.press("detach", section);
  const books = async () => [(await seat.read("units"))[1].dead, (await seat.read("view")).heroes[0].kills];
  const [dead] = await books();
  await seat.call("volleyAt", 2, hero);
  await seat.press("applyStrays", seat.card("attacks"));
  await expect.poll(async () => (await books())[0]).toBeGreaterThan(dead);
  expect((await books())[1]).toBe(0);
  expect(await seat.button("applyStrays", seat.card("attacks")).isDisabled()).toBe(true);
});

test("a troll at 0 hit points is down, and is a kill once he is marked defeated", async () => {
  const { seat, section } = await reached(undefined, { regeneration: { amount: 5, stoppedBy: ["fire"] } });
  await seat.press("detach", section);
  const [{ id }] = await seat.soldierTokens();
  const books = async () => [(await seat.read("units"))[1].dead, (await seat.read("view")).heroes[0].kills];
  const hurt = (id) => void game.scenes.active.tokens.get(id).actor.update({ "system.attributes.hp.value": 0 });
  await seat.page.evaluate(hurt, id);
  await seat.page.getByText(/Raider #\d+ is down, but regenerates/).waitFor();
  expect(await books()).toEqual([0, 0]);

  await seat.page.evaluate((id) => void game.scenes.active.tokens.get(id).combatant.update({ defeated: true }), id);
  await expect.poll(books).toEqual([1, 1]);
  await seat.table.settle();
  await seat.page.evaluate(() => game.modules.get("centuria").api.currentBattle.undo());
  await seat.table.settle();
  expect(await books()).toEqual([0, 0]);
});

test("a troll who is down rolls no attack, and can still be finished after an undone Rejoin", async () => {
  const { seat, section } = await reached(undefined, { regeneration: { amount: 5, stoppedBy: ["fire"] } });
  await seat.press("detach", section);
  const soldiers = await seat.soldierTokens();
  const hurt = (id) => void game.scenes.active.tokens.get(id).actor.update({ "system.attributes.hp.value": 0 });
  for (const { id } of soldiers) await seat.page.evaluate(hurt, id);
  await expect.poll(async () => (await seat.read("view")).soldiers.every(({ hp }) => hp === 0)).toBe(true);
  await seat.table.takeNotifications();
  await seat.press("rollAttacks", section);
  await seat.press("rejoin", section);
  await seat.page.evaluate(() => game.modules.get("centuria").api.currentBattle.undo());
  await seat.table.settle();
  expect(await seat.table.takeNotifications()).toEqual([
    { type: "warning", message: "No detached soldier is standing to attack Fighter." },
  ]);

  const finish = (id) => void game.scenes.active.tokens.get(id).combatant.update({ defeated: true });
  await seat.page.evaluate(finish, soldiers[0].id);
  await expect.poll(async () => (await seat.read("view")).heroes[0].kills).toBe(1);
});

test("the card says that trolls whom a PC has felled are down, not that they fled", async () => {
  const file = clash({ red: 100, blue: 2 });
  file.profiles.raider = soldier("Troll", { regeneration: { amount: 1, stoppedBy: ["fire"] } });
  file.armies[1].troops.push({ profile: "pikeman", soldiers: 100 });
  const seat = await takeSeat(file);
  await seat.send({ strike: { unit: 2, hits: [[{ amount: 500 }]], times: 2 } });
  await seat.round();
  expect(await seat.card("round").locator(".notes").allInnerTexts()).toEqual(["2 down but regenerating"]);
});

test("missiles and a breath that reach a PC each have a button that works once", async () => {
  const breath = {
    name: "Breath",
    damage: "9[fire]",
    shape: "cone",
    size: 90,
    range: 200,
    save: { kind: "dexterity", dc: 14 },
  };
  const file = clash({ distance: 100 });
  file.profiles.archer = soldier("Archer", { ranged: [BOW] });
  file.profiles.drake = soldier("Drake", { areaAttacks: [breath] });
  file.armies[0].troops = [{ profile: "pikeman", soldiers: 10, order: "hold" }];
  file.armies[1].troops = [
    { profile: "archer", soldiers: 60, unitSize: 20, order: "shoot" },
    { profile: "drake", soldiers: 1 },
  ];
  const seat = await takeSeat(file);
  await seat.enrol("Fighter", { unit: 1 });
  await seat.round();
  const threat = (type) => seat.card("round").locator(`[data-danger=${type}]`);
  const volleys = (await seat.read("report")).threats.filter(({ danger }) => danger.type === "missiles");
  const shooters = volleys.reduce((sum, { danger }) => sum + danger.shooters, 0);
  expect(await threat("missiles").innerText()).toContain(`${shooters} shooters from 3 units`);

  expect(await threat("area").innerText()).toContain("9 fire · DC 14 Dexterity for half");
  await threat("area").getByText("Half", { exact: true }).click();
  await expect.poll(() => seat.hitPoints("Fighter")).toBe(45);
  expect(await threat("area").locator("button:enabled").count()).toBe(0);

  await seat.press("volley", threat("missiles"));
  expect(await seat.card("attacks").innerText()).toContain(`of ${shooters} shots`);
  expect(await seat.button("volley", threat("missiles")).isDisabled()).toBe(true);
});

test("the hero dialog sets stance, leadership and Cleave, and leaves the unit", async () => {
  const seat = await takeSeat(clash());
  const key = await seat.enrol("Fighter", { unit: 1 });
  const hero = async () => (await seat.read("view")).heroes[0];
  await seat.call("openHeroDialog", key);
  await seat.fill("hero", { stance: "leader", leadership: 4, reputation: "renowned" });
  for (const name of ["Another advantage", "Cleave"]) await seat.dialog("hero").getByRole("button", { name }).click();
  await seat.fill("hero", { "extraBlows-1": 2 });
  await seat.click("removeAdvantage", seat.dialog("hero"));
  await seat.answer("hero");
  expect(await hero()).toMatchObject({ unit: 1, stance: "leader", leadership: 4, reputation: "renowned" });
  expect((await hero()).advantages).toEqual([{ name: "Cleave", extraBlows: 2 }]);

  const { x, y } = await seat.unitData(1);
  await seat.call("openHeroDialog", key);
  await seat.answer("hero", { unit: "" });
  expect(await hero()).toMatchObject({ unit: null, army: 1, at: { x, y }, advantages: [{ name: "Cleave" }] });
});

test("objectives are set in a dialog, and told in the chat when they are met", async () => {
  const seat = await takeSeat(clash());
  await seat.send({ formWing: { name: "Left", units: [4, 5] } });
  const objectives = [
    { name: "Hold the gate", goal: "hold", rounds: 3, reward: "moraleCheck", checking: "wing-1", dc: 20 },
    { name: "Burn the tower", reward: "advantage", toHit: 2, damagePercent: "" },
    { name: "First blood", goal: "kills", kills: 1, reward: "victory" },
  ];
  for (const values of objectives) {
    await seat.call("openObjectiveDialog");
    await seat.answer("objective", values);
  }
  expect((await seat.read("view")).objectives.map(({ objective }) => objective)).toMatchObject([
    { goal: { hold: { rounds: 3 } }, reward: { moraleCheck: { units: [4, 5], dc: 20 } } },
    {
      goal: { deed: {} },
      reward: { advantage: { units: [1, 2, 3], advantage: { name: "Burn the tower", toHit: 2 } } },
    },
    { goal: { kills: { count: 1 } }, reward: { victory: { army: 1 } } },
  ]);

  await seat.call("openApplyDialog", { hero: await seat.enrol("Fighter") });
  await seat.answer("apply", { amount: 99 });
  expect(await seat.card("news").innerText()).toMatch(
    /Fighter felled a soldier[\s\S]*Objective met: First blood[\s\S]*Victory for Red/,
  );
});

test("an NPC on the scene can be the quarry of an objective", async () => {
  const seat = await takeSeat(clash());
  await seat.page.evaluate(async () => {
    const scene = game.scenes.active;
    const token = await game.actors.getName("Ogre").getTokenDocument({ x: 1200, y: 2000 }, { parent: scene });
    await scene.createEmbeddedDocuments("Token", [token.toObject()]);
  });
  await seat.call("openObjectiveDialog");
  await seat.answer("objective", { name: "Kill the chief", goal: "fell", reward: "victory" });
  expect((await seat.read("view")).heroes).toMatchObject([{ sheet: { name: "Ogre" }, army: 2 }]);
  await seat.page.evaluate(() => game.scenes.active.tokens.getName("Ogre").actor.applyDamage(999).then(Boolean));
  await expect.poll(() => seat.card("news").innerText()).toContain("Objective met: Kill the chief");
});
