/** Rounds, advantages, the PCs' tab, the players' view, and a battle of 2,000 units. */
import { expect, test } from "vitest";
import { openTable } from "../support/table.js";
import { clash, openRoom, Room } from "../support/war-room.js";

const cards = (room) => room.page.locator(".chat-log [data-message-id]");

test("scenario 3: a round is one click and one card, orders persist, and a refused round says why", async () => {
  const room = await openRoom(clash({ red: 5000, blue: 5000 }));
  for (const [group, enemy] of [
    ["kind-1", "kind-2"],
    ["kind-2", "kind-1"],
  ]) {
    await room.click("selectGroup", room.group(group));
    await room.order(room.bar, "attack");
    await room.click("target", room.group(enemy));
    await room.click("clearSelection");
  }
  const orders = async () => (await room.read("units")).map(({ order }) => order);
  await room.table.takeClicks();
  for (const round of [1, 2, 3]) {
    await room.click("round");
    expect(await room.table.takeClicks()).toBe(1);
    expect(await cards(room).count()).toBe(round);
    expect(await room.page.locator(".application").count(), "no dialog").toBe(1);
  }
  expect(await orders()).toEqual(Array(100).fill("attack"));
  const card = cards(room).last();
  for (const { army, lost } of (await room.read("report")).armies) {
    expect(lost).toBeGreaterThan(0);
    for (const figure of [lost, army.count.fighting])
      expect(await card.innerText()).toContain(figure.toLocaleString("en"));
  }
  expect(await card.locator("details:not([open])").count()).toBeGreaterThan(0);

  await room.create({ name: "Alone", armies: [{ name: "Red", troops: [{ profile: "levy", soldiers: 100 }] }] });
  await room.table.takeWrites();
  await room.click("round");
  expect(await room.table.takeNotifications()).toMatchObject([{ message: "A round needs soldiers on two sides." }]);
  expect(await room.table.takeWrites()).toEqual([]);
});

test("scenario 4: an advantage helps one unit for one round, and the card says why", async () => {
  const room = await openRoom(clash({ red: 200, blue: 200, options: { morale: false, strikes: "simultaneous" } }));
  await room.send({ order: { units: [1], order: "attack", target: 3, direct: true } });
  await room.send({ order: { units: [2], order: "attack", target: 4, direct: true } });
  const sheets = () => room.page.evaluate(() => game.actors.map((actor) => actor.toObject()));
  const before = [await sheets(), await room.read("profiles")];
  const blowOf = (unit) =>
    room.page.evaluate(
      (unit) =>
        game.modules
          .get("centuria")
          .api.currentBattle.explain(unit)
          .find(({ attacker }) => attacker.unit === unit),
      unit,
    );

  await room.menu(room.unit(1), "addAdvantage");
  await room.submit({ name: "Has the flank", toHit: 2, extraDamage: "2d6" });
  expect(await room.unit(1).innerText()).toContain("Has the flank");
  await room.click("round");
  // +4 against AC 15 hits on half of the faces, and +6 on two more.
  expect([(await blowOf(1)).hits, (await blowOf(2)).hits]).toEqual([expect.closeTo(60), expect.closeTo(50)]);
  expect((await room.unitData(3)).lost).toBeGreaterThan(1.8 * (await room.unitData(4)).lost);
  expect(await cards(room).last().textContent()).toMatch(/Has the flank.*\+2 to hit.*2d6/s);
  expect(await room.window.innerText()).not.toContain("Has the flank");

  await room.click("round");
  const next = await blowOf(1);
  expect(next.hits / next.soldiers).toBeCloseTo(0.5);
  expect(await cards(room).last().textContent()).not.toContain("Has the flank");
  expect([await sheets(), await room.read("profiles")]).toEqual(before);
});

test("a double click is one round; undo, redo, the working, both runs and the end follow from their buttons", async () => {
  const room = await openRoom(clash({ distance: 300 }));
  const round = async () => (await room.read("view")).round;
  await room.window.locator("[data-action=round]").dblclick();
  await room.table.settle();
  expect(await round()).toBe(1);
  await room.click("undo");
  expect(await round()).toBe(0);
  await room.click("redo");
  expect(await round()).toBe(1);

  await room.click("runOn");
  expect((await room.read("units")).some(({ engaged }) => engaged)).toBe(true);
  await room.click("round");
  const { id, lost } = (await room.read("units")).find((unit) => unit.lost);
  await room.click("showWorking", room.unit(id));
  expect(await room.page.locator(".application:not(#centuria-war-room)").innerText()).toContain(String(lost));
  await room.page.keyboard.press("Escape");
  await room.open();
  await room.click("runToEnd");
  expect(await room.window.locator(".battle-status").innerText()).toMatch(/Victory for (Red|Blue)|A draw/);
  expect(await room.window.locator("[data-action=round]").count()).toBe(0);

  await room.click("end");
  await room.submit();
  await room.click("close", room.page.locator("#centuria-aftermath"));
  expect(await room.window.locator("[data-action=end]").innerText()).toBe("Aftermath");
  await room.click("end");
  await room.page.locator("#centuria-aftermath").waitFor();
});

test("the buttons that resolve rounds are held until a run is stored, even through a redraw", async () => {
  const room = await openRoom(clash());
  const held = room.window.locator("[aria-busy=true][aria-disabled=true]");
  await room.table.inject({ kind: "stall", type: "JournalEntry" });
  await room.window.locator("[data-action=runOn]").click();
  await expect.poll(() => room.table.faultsFired()).toBe(1);
  await room.window.locator("[data-tab=map]").click();
  await room.window.locator("svg.battle-map").waitFor();
  expect(await held.allInnerTexts()).toEqual(["Run to the end", "Run on", "Start", "Round 1"]);
  const status = room.window.locator(".battle-status");
  expect(await status.innerText()).toContain("Resolving…");
  await room.table.release();
  await expect.poll(() => held.count()).toBe(0);
  expect(await status.innerText()).toBe("After round 1");
  expect(await cards(room).count()).toBe(1);
});

test("a GM's client gets the war room ready without showing it, and then opens it without a download", async () => {
  const room = new Room(await openTable({ canvas: false }));
  await room.create(clash());
  await room.table.reload();
  await room.page.waitForResponse(/war-room\/armies\.hbs/);
  await room.table.settle();
  expect([await room.window.count(), await room.table.takeNotifications()]).toEqual([0, []]);
  await room.page.route("**/war-room/**", (route) => route.abort());
  await room.open();
  expect(await room.window.locator("section[data-army]").count()).toBe(2);
});

test("Start fills the tracker, and the PCs' tab detaches, rolls attacks and sends soldiers back", async () => {
  const room = await openRoom(clash({ rules: "5e", red: 100, blue: 100 }), { canvas: true });
  const detached = async () => (await room.unitData(2)).detached;
  await room.table.clickCanvas("Wizard");
  await room.click("quickDetach", room.unit(2));
  expect(await detached()).toBeGreaterThan(0);
  await room.showTab("heroes");
  await room.click("rejoin");
  expect(await detached()).toBe(0);

  await room.showTab("armies");
  await room.table.dragActor("Fighter", room.unit(1));
  await room.table.settle();
  await room.click("round");
  await room.showTab("heroes");
  const fighter = room.window.locator("li[data-hero]", { hasText: "Fighter" });
  expect(await fighter.innerText()).toMatch(/of Raider.* reach/);
  await room.click("detachAgainst", fighter);
  expect(await fighter.innerText()).toMatch(new RegExp(`${await detached()} soldiers? detached`));
  const posted = await cards(room).count();
  await room.click("rollAttacks", fighter);
  expect(await cards(room).count()).toBe(posted + 1);

  await room.click("start");
  expect(await room.page.evaluate(() => game.combat.started)).toBe(true);
  expect(await room.window.locator("[data-action=start]").count()).toBe(0);
});

test("with no token selected Detach asks against whom, and any archers can be told to shoot at a PC", async () => {
  const file = clash({ rules: "5e", red: 100, blue: 100, distance: 60 });
  file.profiles.raider.ranged = [{ name: "Bow", bonus: 4, damage: "1d6", range: 200 }];
  const room = await openRoom(file);
  await room.table.dragActor("Rogue", room.unit(1));
  await room.table.settle();
  await room.menu(room.unit(2), "volleyDialog");
  await room.submit();
  expect(await cards(room).last().textContent()).toMatch(/Rogue.*of 100 shots/s);

  await room.click("quickDetach", room.unit(2));
  await room.page.locator("#centuria-detach button[type=submit]").click();
  await expect.poll(async () => (await room.unitData(2)).detached).toBeGreaterThan(0);
});

test("an objective is listed in words, met and removed", async () => {
  const room = await openRoom(clash());
  const deed = (name) => ({ addObjective: { name, goal: { deed: {} }, reward: { victory: { army: 1 } } } });
  await room.send(deed("Take the banner"));
  await room.send(deed("Burn the bridge"));
  await room.showTab("heroes");
  await room.click("removeObjective");
  expect(await room.window.locator(".objectives li").innerText()).toMatch(/Burn the bridge.*victory for Red/s);
  await room.click("meetObjective");
  expect(await room.window.locator(".battle-status").innerText()).toContain("Victory for Red");
  expect(await room.window.locator("[data-action=end]").isVisible(), "the aftermath is still to come").toBe(true);
});

test("a player sees no enemy numbers or plans and nothing hidden, and orders only their own wing", async () => {
  const file = clash({ blue: 277 });
  file.armies[1].troops[0].wing = "Feint";
  file.armies[1].troops.push({ profile: "troll", soldiers: 13, hidden: true });
  file.armies.push({ name: "Ambush", troops: [{ profile: "ogre", soldiers: 9, hidden: true }] });
  const gm = await openRoom(file);
  const player = await new Room(gm.table, await gm.table.join("player")).open();
  await gm.send({ formWing: { name: "Left", units: [1, 2] } });
  await gm.menu(gm.group("wing-2"), "editWing");
  await gm.submit({ [await player.page.evaluate(() => game.user.id)]: true });
  await gm.send({ order: { units: [4], order: "attack", target: 1 } });
  await gm.send({ order: { units: [3], order: "attack", target: 7 } });

  for (const tab of ["map", "heroes", "armies"]) {
    await player.showTab(tab);
    // A coordinate on the map can be any number.
    const markup = (await player.window.innerHTML()).replace(/ (d|viewBox)="[^"]*"/g, "");
    expect(markup, tab).not.toMatch(/Troll|Ogre|Ambush|Feint|\b277\b/);
  }
  expect(await player.army(1).innerText()).toContain("300");
  expect(await player.army(2).innerText()).not.toMatch(/100|77|Attack/);
  expect(await player.window.locator("select[name=order]").count()).toBe(1);
  expect(
    await player.window.locator("[data-action=round], [data-action=quickDetach], [data-tab=forecast]").count(),
  ).toBe(0);

  await player.order(player.group("wing-2"), "withdraw");
  expect((await gm.read("units")).slice(0, 3).map(({ order }) => order)).toEqual(["withdraw", "withdraw", "attack"]);
  await gm.page.evaluate(() => game.settings.set("centuria", "playerNumbers", "all"));
  await expect.poll(() => player.army(2).locator(".army-row").innerText()).toMatch(/277\s*\/277/);

  await gm.page.close();
  await player.page.waitForFunction(() => !game.users.activeGM);
  await player.order(player.group("wing-2"), "hold");
  await expect.poll(() => player.page.locator(".notification").innerText()).toContain("No GM is connected");
  await expect.poll(() => player.group("wing-2").locator("select").inputValue()).toBe("withdraw");
});

test("2,000 units make few rows, and a round keeps the rows, the scroll and the focus", async () => {
  const file = clash({ distance: 60 });
  for (const army of file.armies) {
    army.troops = [1, 2, 3, 4].map((wing) => ({ ...army.troops[0], soldiers: 25_000, wing: `${army.name} ${wing}` }));
  }
  const room = await openRoom(file);
  const rows = room.window.locator(".unit-row");
  expect(await rows.count()).toBe(0);
  for (const wing of [8, 7, 6, 5, 4, 3, 2, 1]) await room.click("toggleGroup", room.group(`wing-${wing}`));
  expect(await rows.count()).toBe(150);
  await room.window.locator('[data-group="wing-1"] [data-action=turnPage]').last().click();

  const box = room.unit(70).locator("input");
  await box.focus();
  await room.unit(70).evaluate((row) => Object.assign(row, { marked: true }));
  const scroll = () => room.window.locator(".war-body").evaluate((body) => body.scrollTop);
  const before = await scroll();
  expect(before).toBeGreaterThan(0);
  await room.send({ round: {} });
  expect(await room.window.locator(".battle-status").innerText()).toBe("After round 1");
  expect(await scroll()).toBe(before);
  expect(await box.evaluate((box) => box.matches(":focus") && box.parentElement.marked)).toBe(true);

  await room.showTab("map");
  expect(await room.window.locator("svg.battle-map *").count()).toBeLessThan(50);
});

test("the battle is laid on the scene, deployed there, brought to a PC and taken off again", async () => {
  const room = await openRoom(clash({ rules: "5e" }), { canvas: true });
  const scenes = async () => (await room.read("view")).scenes;
  await room.showTab("map");
  await room.click("layOnScene");
  await expect.poll(() => room.window.locator(".entries").innerText()).toContain("Laid on The Ruined Farm");
  await room.showTab("armies");
  await room.menu(room.group("kind-1"), "deploy");
  await expect.poll(() => room.page.evaluate(() => ui.controls.tool.name)).toBe("deploy");
  await room.showTab("map");
  await room.click("hideFromScene");
  expect(await scenes()).toEqual([]);

  await room.showTab("armies");
  await room.table.dragActor("Fighter", room.unit(1));
  await room.showTab("heroes");
  await room.click("bringHere");
  await expect.poll(scenes).toHaveLength(1);
});
