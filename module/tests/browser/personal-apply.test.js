import { describe, expect, test } from "vitest";
import { takeSeat } from "../support/personal.js";
import { clash, soldier } from "../support/war-room.js";

/** Unit 1 is the party's. Units 2 and 3 have 11 hit points a soldier, and 3 is immune to fire. */
function ranks(more) {
  const frail = { hitDice: undefined, hp: 11 };
  const file = clash({ red: 100, ...more });
  file.profiles = {
    pikeman: soldier("Pikeman", frail),
    raider: soldier("Raider", frail),
    imp: soldier("Imp", { ...frail, immunities: ["fire", "sleep"] }),
  };
  file.armies[1].troops = ["raider", "imp"].map((profile) => ({ profile, soldiers: 100 }));
  return file;
}

const filledIn = (seat, name) => seat.dialog("apply").locator(`[name=${name}]`).inputValue();
const dead = async (seat) => (await seat.read("units")).map((unit) => unit.dead);

describe.each([13, 14])("as v%i", (generation) => {
  test("a blast in the ranks fells those under it, in two clicks, and nobody who is immune", async () => {
    const seat = await takeSeat(ranks(), { generation });
    const fireball = await seat.roll("Fireball");
    await seat.table.takeClicks();
    await seat.press("applyToUnit", fireball);
    const prefilled = await Promise.all(
      ["amount", "type", "saveKind", "dc", "unit", "soldiers"].map((name) => filledIn(seat, name)),
    );
    expect(prefilled).toEqual(["28", "fire", "dexterity", "15", "2", "50"]);
    await seat.answer("apply", { soldiers: 20 });
    expect(await seat.table.takeClicks()).toBe(2);
    expect(await seat.unitData(2)).toMatchObject({ dead: 20, inRanks: 80 });
    expect((await seat.unitData(2)).wounded).toBeUndefined();
    expect(await seat.card("news").innerText()).toMatch(/Raider lost 20 soldiers\.\s+20 caught · 30% save/);

    await seat.press("applyToUnit", fireball);
    await seat.answer("apply", { unit: 3 });
    expect(await dead(seat)).toEqual([0, 20, 0]);
    expect(await seat.card("news").innerText()).toContain("Imp came to no harm.");
  });
});

test("a blow fells one soldier at most, and several are credited to the PC", async () => {
  const seat = await takeSeat(ranks());
  const hero = await seat.enrol("Fighter", { unit: 1 });
  await seat.press("applyToUnit", await seat.roll("Longsword"));
  await seat.answer("apply", { unit: 2, amount: 500, hero });
  expect(await dead(seat)).toEqual([0, 1, 0]);

  await seat.call("openApplyDialog", { unitId: 2, hero });
  await seat.answer("apply", { amount: "2d6+20 Fire", times: 3 });
  await seat.call("openApplyDialog", { unitId: 3, hero });
  await seat.answer("apply", { amount: "2d6+20 Fire", times: 3 });
  expect(await dead(seat)).toEqual([0, 4, 0]);
  expect((await seat.read("view")).heroes[0].kills).toBe(4);
});

test("bad damage is named, and changes nothing", async () => {
  const seat = await takeSeat(ranks());
  const rev = await seat.read("rev");
  await seat.call("openApplyDialog");
  await seat.answer("apply", { amount: "lots" });
  expect(await seat.dialog("apply").locator("[role=alert]").innerText()).toMatch(/^Damage: .*"lots"/);
  expect(await seat.read("rev")).toBe(rev);
});

test("healing goes to a friendly unit, and sleep to those who are not immune", async () => {
  const seat = await takeSeat(ranks());
  await seat.call("openApplyDialog", { unitId: 1 });
  await seat.answer("apply", { mode: "area", amount: 5, soldiers: 10 });
  expect((await seat.unitData(1)).wounded).toBe(10);
  await seat.press("applyToUnit", await seat.roll("Cure Wounds"));
  expect([await filledIn(seat, "unit"), await filledIn(seat, "soldiers")]).toEqual(["1", "1"]);
  await seat.answer("apply", { soldiers: 4 });
  expect((await seat.unitData(1)).wounded).toBe(6);
  expect(await seat.card("news").innerText()).toBe("Pikeman regained 20 HP.");

  await seat.call("openApplyDialog", {
    covered: [
      { unit: 2, soldiers: 12 },
      { unit: 3, soldiers: 8 },
    ],
  });
  await seat.answer("apply", { mode: "disable", effect: "Sleep", "soldiers-0": 15 });
  expect((await seat.read("units")).map((unit) => unit.outOfAction ?? 0)).toEqual([0, 15, 0]);
});

test("on another game system a plain roll's total is applied", async () => {
  const seat = await takeSeat(ranks(), { system: "homebrew" });
  await seat.page.evaluate(() =>
    ChatMessage.create({ rolls: [{ formula: "3d6", total: 12, options: {} }] }).then(Boolean),
  );
  await seat.press("applyToUnit", seat.page);
  await seat.answer("apply", { unit: 2 });
  expect(await dead(seat)).toEqual([0, 1, 0]);
});

test("a player asks, the GM applies it once, and no enemy number or hidden unit is shown", async () => {
  const seat = await takeSeat(ranks());
  await seat.send({ editUnits: { units: [3], hidden: true } });
  await seat.send({ overrule: { unit: 2, inRanks: 37 } });
  const player = await seat.join("player2");
  expect(await player.page.evaluate(() => game.user.character.name)).toBe("Wizard");
  await seat.roll("Longsword");
  expect(await player.button("applyToUnit", player.page).count()).toBe(0);

  await player.press("applyToUnit", await player.roll("Fireball"));
  await player.dialog("apply").waitFor();
  expect(await player.dialog("apply").locator("[name=unit] option").allTextContents()).toEqual([
    "Pikeman (100)",
    "Raider",
  ]);
  expect(await filledIn(player, "soldiers")).toBe("");
  await player.answer("apply", { dc: 17 });
  expect(await dead(seat)).toEqual([0, 63, 0]);
  expect(await seat.card("request").innerText()).toMatch(/asks to apply Fireball \(28 fire\) to Raider/);
  expect(await player.button("review", player.card("request")).isVisible()).toBe(false);

  await seat.press("review", seat.card("request"));
  // The burst covers half of the ground on which the 37 stand.
  expect([await filledIn(seat, "dc"), await filledIn(seat, "soldiers")]).toEqual(["17", "19"]);
  await seat.answer("apply", { soldiers: 23 });
  expect(await dead(seat)).toEqual([0, 86, 0]);
  expect(await seat.card("news").innerText()).toContain("Wizard felled 23 of Raider.");
  expect(await player.card("news").innerText()).toBe("Wizard tore a gap in Raider.");
  expect(await player.card("request").innerText()).toContain("Applied");
  expect(await seat.button("review", seat.card("request")).isVisible()).toBe(false);

  await seat.call("openApplyDialog", { unitId: 3 });
  await seat.answer("apply", { amount: 50 });
  expect(await seat.card("news").innerText()).toContain("Imp");
  expect(await player.page.locator(".chat-log").innerHTML()).not.toContain("Imp");
});

test("a trusted player applies a blow at once, and hears when no GM is there", async () => {
  const seat = await takeSeat(ranks(), { canvas: true });
  const player = await seat.join("player");
  const allow = (on) =>
    seat.page.evaluate((on) => game.settings.set("centuria", "playerActions", on).then(Boolean), on);
  const strike = async () => {
    await seat.table.clickCanvas("Fighter", { button: "right", page: player.page });
    await player.press("strike", player.page.locator("#token-hud"));
    await player.answer("apply", { unit: 2, amount: 20 });
  };
  await allow(true);
  await strike();
  expect(await dead(seat)).toEqual([0, 1, 0]);
  expect(await player.card("news").innerText()).toBe("Fighter felled a soldier of Raider.");

  await allow(false);
  await seat.page.close();
  await strike();
  expect(await seat.table.takeNotifications(player.page)).toEqual([
    { type: "warning", message: expect.stringContaining("No GM") },
  ]);
});

test("an attack of opportunity is offered to the PC's own player", async () => {
  const seat = await takeSeat(clash({ red: 100, blue: 100 }));
  const [owner, other] = [await seat.join("player"), await seat.join("player2")];
  const hero = await seat.enrol("Fighter", { unit: 1 });
  await seat.round();
  await seat.send({ order: { units: [2], order: "run", destination: { x: 3000, y: 0 } } });
  await seat.round();
  expect(await other.card("round").innerText()).toMatch(/Attack of opportunity on\s+Raider/);
  expect(await other.button("opportunity", other.card("round")).isVisible()).toBe(false);
  await owner.press("opportunity", owner.card("round"));
  expect([await filledIn(owner, "unit"), await filledIn(owner, "hero")]).toEqual(["2", hero]);
});

test("a roll of several types keeps each part's type", async () => {
  const seat = await takeSeat(ranks());
  await seat.page.evaluate(async () => {
    const rolls = [
      ["fire", 30],
      ["slashing", 6],
    ].map(([type, total]) => ({ formula: `${total}`, total, options: { type } }));
    await ChatMessage.create({ flavor: "Flame tongue", flags: { dnd5e: { roll: { type: "damage" } } }, rolls });
  });
  for (const values of [{ unit: 3 }, { mode: "area", unit: 3, soldiers: 5 }]) {
    await seat.press("applyToUnit", seat.page);
    expect(await seat.dialog("apply").locator(".rolled").innerText()).toBe("30 fire + 6 slashing");
    await seat.answer("apply", values);
  }
  const told = await seat.page.locator(".news-card .working").allTextContents();
  expect(told.map((line) => line.split(" · ").at(-1))).toEqual(["6 damage", "30 damage"]);
});

test.each([13, 14])("as v%i, a player's template counts those under it, the hidden included", async (generation) => {
  const file = ranks();
  const places = [
    [0, 0],
    [1, 0],
    [1, 1],
  ].map(([army, troop]) => file.armies[army].troops[troop]);
  for (const [index, x] of [-200, -25, 25].entries()) places[index].at = { x, y: 0 };
  Object.assign(places[2], { profile: "raider", name: "Ambushers", hidden: true });
  const seat = await takeSeat(file, { generation, canvas: true });
  const player = await seat.join("player2");
  const scene = await seat.page.evaluate(() => ({ id: canvas.scene.id, ...canvas.scene.dimensions.sceneRect }));
  await seat.send({ showOnScene: { scene: scene.id } });
  await player.page.locator("#scene-controls [data-tool=burst]").click();
  await seat.table.clickCanvas({ x: scene.x + scene.width / 2, y: scene.y + scene.height / 2 }, { page: player.page });
  await seat.table.settle();

  const fireball = await player.roll("Fireball");
  await player.press("applyToUnit", fireball);
  expect(await player.dialog("apply").innerHTML()).not.toContain("Ambushers");
  await player.answer("apply");
  await seat.press("review", seat.card("request"));
  const counts = await Promise.all([0, 1].map(async (index) => Number(await filledIn(seat, `soldiers-${index}`))));
  // Half of a circle with a radius of four squares lies on each unit.
  for (const count of counts) expect(Math.abs(count - 8 * Math.PI)).toBeLessThan(6);
  await seat.answer("apply");
  expect(await dead(seat)).toEqual([0, ...counts]);
  expect(await player.page.locator(".chat-log").innerText()).not.toContain("Ambushers");
});
