/** Mustering, wings, and the GM's word on units. */
import { expect, test } from "vitest";
import { clash, openRoom } from "../support/war-room.js";

const wings = async (room) => (await room.read("view")).wings;

test("troops come from a dropped actor, the roster or a typed profile", async () => {
  const room = await openRoom({ name: "Muster", rules: "5e", armies: [{ name: "Red" }, { name: "Blue" }] });
  await room.table.dragActor("Spearman", room.army(1));
  await room.page.locator("input:focus").fill("5000");
  await room.page.keyboard.press("Enter");
  await expect.poll(() => room.group("kind-1").innerText()).toContain("50 units");
  expect(await room.table.takeClicks()).toBe(1);
  expect(await room.army(1).locator(".troop-type").innerText()).toMatch(/Spearman\s+AC 14, HP 2d8\+2/);

  await room.click("musterRoster", room.army(2));
  await room.submit({ troops: "rat-swarm", soldiers: 6, unitSize: 3 });
  expect((await room.read("units")).slice(50)).toMatchObject([{ army: "Blue", mustered: 3 }, { mustered: 3 }]);
  expect(await room.army(2).locator(".troop-type").innerText()).toContain("6 swarms");

  await room.click("editProfile", room.army(1));
  expect(await room.page.locator(".application [name=ac]").inputValue()).toBe("14");
});

test("an army is added, allied, coloured and removed", async () => {
  const room = await openRoom(clash());
  await room.menu(room.window, "addArmy");
  await room.submit({ name: "Green" });
  for (const army of [1, 3]) {
    await room.menu(room.army(army), "editArmy");
    await room.submit({ alliance: "The league", colour: "#118844" });
  }
  const [red, , green] = (await room.read("view")).armies;
  expect(green).toMatchObject({ name: "Green", side: red.side, colour: "#118844", friendly: true });
  await room.menu(room.army(3), "removeArmy");
  expect(await room.army(3).count()).toBe(0);
});

test("a wing or a hidden reserve forms in two clicks, takes an order in two and is committed in one", async () => {
  const room = await openRoom(clash());
  await room.click("selectGroup", room.group("kind-1"));
  await room.click("formWing");
  await room.page.keyboard.type("Left");
  await room.page.keyboard.press("Enter");
  expect(await room.table.takeClicks()).toBe(2);
  await room.click("selectGroup", room.group("kind-2"));
  await room.click("formReserve");
  expect(await room.table.takeClicks()).toBe(2);
  expect(await wings(room)).toMatchObject([
    { name: "Left", reserve: false },
    { reserve: true, hidden: true },
  ]);

  await room.order(room.group("wing-1"), "hold");
  expect(await room.table.takeClicks()).toBe(2);
  expect((await room.read("units")).map(({ order }) => order)).toEqual([
    "hold",
    "hold",
    "hold",
    "auto",
    "auto",
    "auto",
  ]);
  await room.click("commit", room.group("wing-2"));
  expect((await wings(room))[1]).toMatchObject({ reserve: false, hidden: false });
});

test("units move between wings by dragging or by the menu", async () => {
  const room = await openRoom(clash({ red: 400, blue: 100 }));
  const wingsOfUnits = async () => (await room.read("units")).slice(0, 4).map(({ wing }) => wing ?? 0);
  await room.send({ formWing: { name: "Left", units: [1] } });
  await room.table.drag(room.unit(2).locator(".naming"), room.group("wing-1"));
  await expect.poll(wingsOfUnits).toEqual([1, 1, 0, 0]);
  await room.table.drag(room.unit(1).locator(".naming"), room.group("kind-1"));
  await expect.poll(wingsOfUnits).toEqual([0, 1, 0, 0]);

  await room.click("selectUnit", room.unit(1));
  await room.click("selectUnit", room.unit(4), { modifiers: ["Shift"] });
  await room.menu(room.bar, "joinWing");
  await room.submit({ wing: 1 });
  expect(await wingsOfUnits()).toEqual([1, 1, 1, 1]);
  await room.menu(room.group("wing-1"), "disbandWing");
  expect(await wings(room)).toEqual([]);
});

test("a PC dropped on a unit joins it, and on a wing leads and commands it; other actors are troops", async () => {
  const room = await openRoom(clash({ rules: "5e", blue: 100 }));
  await room.send({ formWing: { name: "Left", units: [2, 3] } });
  const rev = await room.read("rev");
  await room.table.dragActor("Fighter", room.group("wing-1"));
  await room.table.settle();
  expect(await room.read("rev"), "one undo step").toBe(rev + 1);
  await room.table.dragActor("Rogue", room.unit(1));
  await room.table.settle();
  await room.table.dragActor("Captain", room.unit(4));
  await room.table.settle();
  const player = await room.page.evaluate(() => game.users.find(({ character }) => character?.name === "Fighter").id);
  expect((await room.read("view")).heroes).toMatchObject([
    { sheet: { name: "Fighter" }, stance: "leader", army: 1 },
    { sheet: { name: "Rogue" }, unit: 1 },
    { sheet: { name: "Captain", player: false }, unit: 4 },
  ]);
  expect((await wings(room))[0].commanders).toEqual([player]);
  expect(await room.unit(1).innerText()).toContain("Rogue");

  await room.table.dragActor("Ogre", room.unit(2));
  await room.page.locator("input:focus").fill("5");
  await room.page.keyboard.press("Enter");
  await expect.poll(async () => (await room.read("units")).at(-1)).toMatchObject({ mustered: 5, wing: 1 });

  await room.showTab("heroes");
  await room.table.dragActor("Fire Drake", room.window.locator(".drop-hint"));
  await expect.poll(() => room.page.locator(".notification").innerText()).toContain("Fire Drake is in a compendium");
  expect((await room.read("view")).heroes).toHaveLength(3);
});

test("targets are set by pointing or dragging, and orders can ignore the map", async () => {
  const room = await openRoom(clash({ distance: 900 }));
  await room.click("selectGroup", room.group("kind-1"));
  await room.click("target", room.unit(5));
  await room.order(room.bar, "charge");
  expect((await room.read("units")).slice(0, 3)).toMatchObject(Array(3).fill({ order: "charge", orderedTarget: 5 }));
  expect(await room.unit(1).innerText()).toContain("Charge → Raider 2");
  await room.table.drag(room.unit(4).locator(".naming"), room.unit(3));
  await expect.poll(() => room.unitData(4)).toMatchObject({ orderedTarget: 3 });

  await room.menu(room.unit(1), "giveOrders");
  await room.submit({ order: "attack", target: 6, direct: true, fire: "staggered" });
  expect(await room.unitData(1)).toMatchObject({ direct: true, fire: "staggered" });
  await room.click("round");
  expect((await room.unitData(6)).dead).toBeGreaterThan(0);
});

test("a number is overruled in two clicks, and a refusal keeps the form open and the battle as it was", async () => {
  const room = await openRoom(clash());
  await room.click("overrule", room.unit(1));
  await room.submit({ inRanks: 69 }, "Submit");
  expect(await room.table.takeClicks()).toBe(2);
  expect(await room.unitData(1)).toMatchObject({ inRanks: 69, dead: 31 });

  const rev = await room.read("rev");
  await room.click("overrule", room.unit(1));
  await room.submit({ inRanks: 500 });
  expect(await room.form.locator("[role=alert]").innerText()).toContain("only 100 soldiers");
  expect(await room.read("rev")).toBe(rev);
});

test("units are split, merged, reinforced, healed, detailed and removed", async () => {
  const room = await openRoom(clash({ red: 100, blue: 100 }));
  await room.menu(room.unit(1), "split");
  await room.submit({ soldiers: 30 });
  expect((await room.read("units")).map(({ mustered }) => mustered)).toEqual([70, 100, 30]);
  await room.menu(room.group("kind-1"), "merge");
  await room.menu(room.unit(1), "reinforce");
  await room.submit({ soldiers: 20 });
  expect((await room.read("units")).map(({ mustered }) => mustered)).toEqual([120, 100]);

  await room.send({ blast: { targets: [{ unit: 1, soldiers: 10 }], damage: "3" } });
  await room.menu(room.unit(1), "heal");
  await room.submit({ amount: "1d4+3" });
  expect((await room.unitData(1)).wounded).toBeUndefined();

  await room.menu(room.unit(1), "editUnits");
  const details = {
    name: "Guard",
    quality: 4.5,
    cover: "heavy",
    width: 20,
    character: "ferocious",
    fireAtHeroes: "never",
  };
  await room.submit({ ...details, leader: "Marshal", leadership: 3 });
  expect(await room.unitData(1)).toMatchObject({ ...details, leader: { name: "Marshal", bonus: 3 } });
  await room.unit(1).click({ button: "right" });
  await room.click("dismiss");
  expect(await room.unit(1).count()).toBe(0);
});

test("wavering units are flagged in words, found by the flag, and rallied", async () => {
  const room = await openRoom(clash({ red: 2000, options: {} }));
  await room.send({ editUnits: { units: [3, 17], morale: "shaken" } });
  expect(await room.group("kind-1").innerText()).toContain("2 shaken");
  await room.click("selectWavering");
  await room.menu(room.bar, "testMorale");
  await room.submit({}, "sure");
  expect((await room.read("units")).every(({ morale }) => morale === "steady")).toBe(true);

  await room.menu(room.unit(21), "testMorale");
  await room.submit({ dc: 900 }, "check");
  expect(await room.unit(21).innerText()).not.toContain("Steady");
  await room.send({ editUnits: { units: [21], morale: "shaken", leader: { name: "Marshal", bonus: 50 } } });
  await room.table.takeClicks();
  await room.menu(room.unit(21), "rally");
  expect(await room.table.takeClicks()).toBe(2);
  expect(await room.unit(21).innerText()).toContain("Steady");
});

test("a search finds units by name, army or state, and selects them", async () => {
  const room = await openRoom(clash({ red: 2000, blue: 2000 }));
  await room.send({ editUnits: { units: [2, 25], morale: "routed" } });
  const found = async (text) => {
    await room.window.locator("[name=search]").fill(text);
    await room.table.settle();
    return room.window.locator(".unit-row .name").allInnerTexts();
  };
  expect(await found("raid 1")).toEqual(["Raider 1"]);
  expect(await found("dragon")).toEqual([]);
  expect(await found("ROUTED")).toEqual(["Pikeman 2", "Raider 5"]);
  await room.click("selectMatches");
  expect(await room.bar.innerText()).toContain("2 units");
});

test("the keyboard selects a unit and works its menu, and Escape closes only the menu", async () => {
  const room = await openRoom(clash());
  const press = async (...keys) => {
    for (const key of keys) {
      await room.page.keyboard.press(key);
      await room.table.settle();
    }
  };
  await room.unit(1).locator("input").focus();
  await press("Space");
  expect(await room.bar.innerText()).toContain("Pikeman 1");
  await press("Tab", "Tab", "Tab", "Enter", "Escape");
  expect(await room.window.locator(".war-menu").count()).toBe(0);
  await press("Enter", "ArrowDown", "Enter");
  await room.page.keyboard.type("High ground");
  await press("Enter");
  expect((await room.read("view")).modifiers).toMatchObject([{ units: [1], advantage: { name: "High ground" } }]);
  expect(await room.table.takeClicks()).toBe(0);

  await room.click("removeModifier");
  expect((await room.read("view")).modifiers).toEqual([]);
});
