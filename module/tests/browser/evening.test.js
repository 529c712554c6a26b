/** A GM's whole evening, from an empty world to the next battle, through the real controls and within a budget of clicks. */
import { expect, test } from "vitest";
import { FARM, Field, PLAIN } from "../support/map.js";
import { Seat } from "../support/personal.js";
import { openTable } from "../support/table.js";
import { LAPTOP } from "../support/war-room.js";

const [ALLIES, ENEMIES] = [1, 2];
/** Each becomes a wing, which is deployed at a place of the field. Ids follow this order. */
const LEVIES = [
  { actor: "Spearman", army: ALLIES, soldiers: 2500, wing: "Shields", at: { x: 0, y: 60 } },
  { actor: "Archer", army: ALLIES, soldiers: 1500, wing: "Bows", at: { x: 0, y: 200 } },
  { actor: "Veteran", army: ALLIES, soldiers: 1000, wing: "Guard", at: { x: 0, y: 640 }, reserve: true },
  { actor: "Beastman", army: ENEMIES, soldiers: 3000, wing: "Horde", at: { x: 0, y: -100 } },
  { actor: "Archer", army: ENEMIES, soldiers: 1000, wing: "Hillmen", at: { x: 0, y: -380 } },
  { actor: "Raider", army: ENEMIES, soldiers: 1000, wing: "Ambush", at: { x: 0, y: -640 }, reserve: true },
];
const [SHIELDS, BOWS, GUARD, HORDE, HILLMEN] = LEVIES.map((_, index) => `wing-${index + 1}`);
/** The dice are real, so a step may have to wait some rounds for its occasion. */
const PATIENCE = 15;

test("an evening at the table: 10,000 soldiers and four PCs", { timeout: 300_000 }, async () => {
  const table = await openTable({ viewport: LAPTOP });
  const [gm, field] = [new Seat(table), new Field(table)];
  const player = new Seat(table, await table.join("player2", { canvas: false }));
  const { page } = gm;

  /** Plays a step, and holds the clicks of one user to its budget. A drag is one click, and typing is free. */
  async function step(name, budget, play, seat = gm) {
    await table.takeClicks(seat.page);
    await play();
    await table.settle();
    expect(await table.takeClicks(seat.page), name).toBeLessThanOrEqual(budget);
    expect(await table.takeNotifications(seat.page), name).toEqual([]);
  }
  const type = async (text) => {
    await page.keyboard.type(String(text));
    await page.keyboard.press("Enter");
    await table.settle();
  };
  const search = async (text) => {
    await gm.window.locator("[name=search]").fill(text);
    await table.settle();
  };
  /** Brings a unit's row into view by typing its name. */
  const rowOf = async (id) => {
    const { name, army } = await gm.unitData(id);
    await search(`${army} ${name}`);
    return gm.unit(id);
  };
  const view = () => gm.read("view");
  const unitsOf = async (wing) => (await gm.read("units")).filter((unit) => `wing-${unit.wing}` === wing);
  const hero = async (name) => (await view()).heroes.find(({ sheet }) => sheet.name === name);
  const onCard = (name) => gm.card("round").locator(".hero", { has: page.locator("h5", { hasText: name }) });
  const standing = async () => (await gm.soldierTokens()).filter(({ hp }) => hp > 0);
  const tracker = () => page.evaluate(() => game.combat?.combatants.map(({ name }) => name) ?? []);
  /** The lines of the player's chat log and war room, attributes included, that hold these words. */
  const playerSees = async (words) => {
    const markup = await Promise.all([player.page.locator(".chat-log"), player.window].map((part) => part.innerHTML()));
    return markup.flatMap((html) => html.split(/<\/li>|\n/)).filter((line) => words.test(line));
  };
  async function pointAt(wing, enemy) {
    await search("");
    await step("9. a target", 2, async () => {
      await gm.click("selectGroup", gm.group(wing));
      await gm.click("target", await rowOf(enemy));
    });
    await gm.click("clearSelection");
    await search("");
  }
  async function checkMorale(morale) {
    await gm.menu(gm.window, "battleOptions");
    await gm.submit({ morale });
  }
  async function roundsUntil(offered) {
    await table.sidebar("chat");
    for (let round = 0; round < PATIENCE && !(await offered.isVisible()); round++) await gm.click("round");
    expect(await offered.isVisible(), String(offered)).toBe(true);
  }
  async function expectBooksToBalance() {
    const units = await gm.read("units");
    for (const { name, mustered, inRanks, detached, dead, fled } of units)
      expect(inRanks + detached + dead + fled, name).toBe(mustered);
    expect(await standing()).toHaveLength(units.reduce((sum, { detached }) => sum + detached, 0));
  }

  for (const seat of [gm, player]) await seat.page.keyboard.press("Shift+B");
  // Chromium takes seconds over each drag in a tab that is behind another.
  await page.bringToFront();

  await step("1. a new battle", 2, async () => {
    await gm.click("newBattle");
    await gm.submit({ name: "Harrow Field" }, "longBattle");
  });
  expect((await view()).armies.map(({ name }) => name)).toEqual(["Allies", "Enemies"]);

  await step("2. six actors", 6, async () => {
    for (const { actor, army, soldiers } of LEVIES) {
      await table.dragActor(actor, gm.army(army).locator(".army-row"));
      await gm.form.locator("[name=soldiers]:focus").waitFor();
      await type(soldiers);
    }
  });
  const mustered = await gm.read("units");
  expect(new Set(mustered.map(({ army, name }) => `${army} ${name}`)).size).toBe(100);

  const editor = page.locator("#centuria-editor");
  for (const [index, { actor }] of LEVIES.entries()) {
    await step(`3. checking ${actor}`, 1, async () => {
      await gm.window.locator(".troop-type").nth(index).click();
      expect(await editor.locator("[name=name]").inputValue()).toBe(actor);
      for (const name of ["ac", "hitDice", "melee.0.damage"])
        expect(await editor.locator(`[name="${name}"]`).inputValue()).toMatch(/\d/);
    });
    if (actor === "Spearman") {
      await step("3. a fix", 1, async () => {
        await editor.locator("[name=ac]").click();
        await page.keyboard.press("ControlOrMeta+A");
        await type(20);
      });
    } else await editor.locator("[data-action=close]").first().press("Enter");
    await editor.waitFor({ state: "detached" });
  }
  expect(await gm.window.locator(".troop-type").first().innerText()).toContain("AC 20");

  for (const [index, { wing, reserve }] of LEVIES.entries()) {
    await step(`4. forming ${wing}`, 2, async () => {
      await gm.click("selectGroup", gm.group(`kind-${index + 1}`));
      await gm.click(reserve ? "formReserve" : "formWing");
      await type(wing);
    });
  }
  expect((await view()).wings).toMatchObject(
    LEVIES.map(({ wing, reserve = false }) => ({ name: wing, reserve, hidden: reserve })),
  );

  await field.visit(PLAIN);
  await step("5. laying the battle on the scene", 2, () => field.lay());
  await page.evaluate(() => canvas.pan({ x: canvas.stage.pivot.x - 900, scale: 0.2 }));
  for (const [index, { wing, at }] of LEVIES.entries()) {
    const key = `wing-${index + 1}`;
    await step(`5. deploying ${wing}`, 1, async () =>
      table.drag(gm.group(key).locator(".doing"), await field.onScene(at)),
    );
    const units = await unitsOf(key);
    expect(Math.abs(units.reduce((sum, { y }) => sum + y, 0) / units.length - at.y), wing).toBeLessThan(130);
  }
  expect(await page.evaluate(() => [canvas.centuria.field.pieces.size, canvas.scene.tokens.size])).toEqual([100, 0]);
  await page.keyboard.press("Tab");
  await gm.click("clearSelection");

  const rev = await gm.read("rev");
  await step("6. the forecast", 1, async () => {
    await gm.showTab("forecast");
    await expect.poll(() => gm.window.innerText()).toMatch(/rolled battles/);
  });
  expect(await gm.window.innerText()).toMatch(/more rounds.*survive/s);
  expect(await gm.read("rev")).toBe(rev);
  await gm.showTab("armies");

  await field.visit(FARM);
  await page.click("#scene-controls [data-control=tokens]");
  const front = (await unitsOf(SHIELDS)).toSorted(
    (one, other) => one.y - other.y || Math.abs(one.x) - Math.abs(other.x),
  );
  const [lookout] = (await unitsOf(BOWS)).toSorted(
    (one, other) => one.y - other.y || Math.abs(one.x) - Math.abs(other.x),
  );
  await step("7. four PCs", 4, async () => {
    await table.dragActor("Wizard", gm.group(BOWS));
    await table.settle();
    for (const [name, { id }] of [
      ["Fighter", front[0]],
      ["Cleric", front[1]],
      ["Rogue", lookout],
    ]) {
      await table.dragActor(name, await rowOf(id));
      await table.settle();
    }
    await search("");
  });
  expect(await hero("Wizard")).toMatchObject({ stance: "leader" });
  expect(await hero("Fighter")).toMatchObject({ unit: front[0].id });

  // An unlucky rout would take a PC out of the enemy's way, so nobody checks morale until they have met.
  await checkMorale(false);
  await step("8. start", 1, () => gm.click("start"));
  expect((await tracker()).toSorted()).toEqual(["Cleric", "Fighter", "Rogue", "Wizard"]);

  await step("9. an order", 2, () => gm.order(gm.group(SHIELDS), "hold"));
  await pointAt(HORDE, front[0].id);
  await step("9. a player's order", 2, () => player.order(player.group(BOWS), "shoot"), player);
  expect(await player.window.locator("select[name=order]").count()).toBe(1);

  await table.sidebar("chat");
  await step("10. a round", 1, () => gm.click("round"));
  expect(await gm.messages("round")).toHaveLength(1);
  await step("9. unchanged orders", 1, () => gm.press("nextRound", gm.card("round")));
  expect(new Set((await unitsOf(SHIELDS)).map(({ order }) => order))).toEqual(new Set(["hold"]));
  expect(new Set((await unitsOf(BOWS)).map(({ order }) => order))).toEqual(new Set(["shoot"]));
  const enemyLine = (seat) => seat.card("round").locator(`.armies li[data-army="${ENEMIES}"]`).innerText();
  expect(await enemyLine(gm)).toMatch(/\d+\s+lost/);
  expect(await enemyLine(player)).not.toMatch(/\d/);
  expect(await playerSees(/Raider|Ambush|Veteran/)).toEqual([]);

  await roundsUntil(gm.button("armyWorking", gm.card("round")));
  const [worst] = (await gm.read("units")).filter(({ lost }) => lost).toSorted((one, other) => other.lost - one.lost);
  await step("11. the working", 1, async () => gm.click("showWorking", await rowOf(worst.id)));
  expect(await gm.dialog("working").innerText()).toMatch(new RegExp(`Its losses: ${worst.lost}\\b.*against AC`, "is"));
  await gm.click("close", gm.dialog("working"));

  const detach = gm.button("detach", onCard("Fighter"));
  await roundsUntil(detach);
  await step("12. as many as reach the fighter", 1, () => detach.click());
  const duellists = await standing();
  expect(duellists.length).toBeGreaterThan(0);
  expect(await tracker()).toHaveLength(4 + duellists.length);
  const { unit: foe } = (await view()).soldiers[0];
  await table.clickCanvas("Cleric");
  await step("12. a chosen number", 2, async () => {
    await (await rowOf(foe)).locator("[data-action=quickDetach]").click({ modifiers: ["Alt"] });
    await gm.answer("detach", { count: 2 });
  });
  expect(await standing()).toHaveLength(duellists.length + 2);

  const before = await gm.unitData(foe);
  await step("13. a kill", 0, () =>
    page.evaluate((id) => canvas.scene.tokens.get(id).actor.applyDamage(99).then(Boolean), duellists[0].id),
  );
  await expect
    .poll(() => gm.unitData(foe))
    .toMatchObject({ dead: before.dead + 1, inRanks: before.inRanks - 1, detached: before.detached });
  await table.settle();
  expect((await hero("Fighter")).kills).toBe(1);

  await step("14. the books", 0, expectBooksToBalance);

  const [victim] = (await unitsOf(HORDE)).toSorted((one, other) => other.inRanks - one.inRanks);
  await step(
    "15. the wizard's request",
    3,
    async () => {
      await player.press("applyToUnit", await player.roll("Fireball"));
      await player.dialog("apply").locator("[name=unit]").focus();
      await player.page.keyboard.type(victim.name);
      await player.answer("apply");
    },
    player,
  );
  await step("15. the blast", 2, async () => {
    await gm.press("review", gm.card("request"));
    await gm.answer("apply", { soldiers: 20 });
  });
  expect(await gm.card("news").innerText()).toMatch(/Wizard felled \d+ of Beastman.*20 caught · \d+% save/s);
  const blasted = (await hero("Wizard")).kills;
  expect(blasted).toBeGreaterThan(0);

  await step("19. the cleric breaks away", 1, () => gm.press("rejoin", gm.card("detachment")));
  await pointAt(HILLMEN, lookout.id);
  const shots = gm.button("volley", onCard("Rogue"));
  await roundsUntil(shots);
  const unhurt = await gm.hitPoints("Rogue");
  let damage;
  await step("16. a volley", 2, async () => {
    await gm.press("volley", onCard("Rogue"));
    damage = Number(await gm.card("attacks").locator("dd b").last().innerText());
    expect(await gm.hitPoints("Rogue")).toBe(unhurt);
    if (damage > 0) await gm.press("applyHits", gm.card("attacks"));
  });
  expect(await gm.hitPoints("Rogue")).toBe(Math.max(0, unhurt - damage));

  await checkMorale(true);
  const cure = await gm.roll("Cure Wounds");
  await step("17. healing", 2, async () => {
    await gm.press("applyToUnit", cure);
    await gm.answer("apply");
  });
  expect(await gm.card("news").innerText()).toMatch(/regained|no wounds|unhurt|need/i);
  const steady = (await unitsOf(BOWS)).findLast(({ inRanks }) => inRanks > 50);
  await gm.send({ editUnits: { units: [steady.id], morale: "shaken" } });
  await search("");
  expect(await gm.group(BOWS).innerText()).toMatch(/\d shaken/);
  await step("17. a rally", 2, async () => gm.menu(await rowOf(steady.id), "rally"));
  expect(await gm.card("news").innerText()).toMatch(new RegExp(`${steady.name}.*against DC`, "s"));

  await step("18. an overruling", 2, async () => {
    await gm.click("overrule", gm.unit(steady.id));
    await gm.submit({ inRanks: 42 }, "Submit");
  });
  expect(await gm.unitData(steady.id)).toMatchObject({ inRanks: 42 });
  await search("");
  const snapshot = async () => [await gm.read("units"), (await view()).round, await standing(), await tracker()];
  const unfought = await snapshot();
  await gm.click("round");
  await step("18. an undo", 1, () => gm.press("undo", gm.card("round")));
  expect(await snapshot()).toEqual(unfought);
  expect(await player.card("round").innerText()).toMatch(/undone/i);
  await step("18. the reserve", 1, () => gm.click("commit", gm.group(GUARD)));
  expect(await playerSees(/Guard/)).not.toEqual([]);
  expect(await playerSees(/Raider|Ambush/)).toEqual([]);

  // The crash comes before the fighter leaves, so that there is a duel to resume.
  if ((await standing()).length === 0) {
    await table.clickCanvas("Fighter");
    await gm.click("quickDetach", gm.group(HORDE));
  }
  const interrupted = await snapshot();
  expect(interrupted[2].length).toBeGreaterThan(0);
  await step("20. a crash", 0, async () => {
    await table.reload();
    await page.keyboard.press("Shift+B");
    await gm.window.waitFor();
  });
  expect(await snapshot()).toEqual(interrupted);
  await expectBooksToBalance();

  await table.sidebar("chat");
  await step("19. the fighter breaks away", 1, () =>
    page.locator(".chat-log [data-centuria-action=rejoin]:visible").last().click(),
  );
  expect(await standing()).toEqual([]);
  expect(await tracker()).toHaveLength(4);
  await expectBooksToBalance();

  const cards = (await gm.messages("round")).length;
  await step("21. to the end", 1, () => gm.click("runToEnd"));
  expect(await gm.messages("round")).toHaveLength(cards + 1);
  expect(await player.card("round").locator(".outcome").innerText()).toMatch(/Victory for/);

  await step("22. the aftermath", 2, async () => {
    await gm.click("end");
    await gm.submit({}, "Submit");
    await gm.dialog("aftermath").waitFor();
  });
  expect(await gm.soldierTokens()).toEqual([]);
  const record = await page.evaluate(() =>
    game.journal
      .getName("Aftermath: Harrow Field")
      .pages.map(({ text }) => text.content.replace(/\s*(<[^>]+>\s*)+/g, "|"))
      .join(),
  );
  expect(record).toContain(`|Wizard|${blasted}|`);
  expect(record).toContain(`|${steady.name}|Bows|100|`);

  const { survivors } = (await view()).armies[0].count;
  await step("23. the survivors", 1, () => gm.click("keep", gm.dialog("aftermath")));
  await expect.poll(view).toMatchObject({ round: 0, armies: [{ name: "Allies", count: { mustered: survivors } }] });
});
