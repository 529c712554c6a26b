/** The small map, the forecast and the index card. */
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { clash, openRoom } from "../support/war-room.js";

const by = ({ x, y }, east, south) => ({ x: x + east, y: y + south });
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

test("on the map a click selects, a drag moves, and pointing sets a target or a place", async () => {
  const room = await openRoom(clash({ distance: 200 }));
  await room.showTab("map");
  const unit = await room.unitData(1);
  await room.clickMap(unit);
  expect(await room.bar.innerText()).toContain("Pikeman 1");
  expect(await room.window.locator(".map-readout").textContent()).toContain("Pikeman 1");

  await room.dragMap(unit, by(unit, -20, -80));
  const moved = await room.unitData(1);
  expect(distance(moved, by(unit, -20, -80))).toBeLessThan(8);
  await room.page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await room.unitData(1)).x).toBe(moved.x - 5);
  await room.click("turnRight");
  expect((await room.unitData(1)).facing).toBe((moved.facing + 45) % 360);

  await room.clickMap(await room.unitData(6), { button: "right" });
  expect(await room.unitData(1)).toMatchObject({ orderedTarget: 6 });
  await room.window.locator("[data-tool=aim]").click();
  await room.clickMap({ x: 90, y: 0 });
  expect(distance((await room.unitData(1)).destination, { x: 90, y: 0 })).toBeLessThan(8);
  await room.click("autoDeploy");
  expect(distance(await room.unitData(1), unit)).toBe(0);
});

test("a wing deploys along one drag, terrain is drawn and removed, and melee shows as lines", async () => {
  const room = await openRoom(clash({ distance: 200 }));
  await room.menu(room.group("kind-1"), "deploy");
  await room.dragMap({ x: -100, y: 40 }, { x: 100, y: 40 });
  for (const { y } of (await room.read("units")).slice(0, 3)) expect(Math.abs(y - 40)).toBeLessThan(30);

  await room.window.locator("[data-tool=terrain]").click();
  await room.dragMap({ x: -80, y: -60 }, { x: 20, y: -20 });
  await room.submit({ name: "Wood", slows: true, cover: "partial" });
  expect((await room.read("view")).terrain).toMatchObject([
    { terrain: { name: "Wood", slows: true, cover: "partial" } },
  ]);
  expect(await room.window.locator(".entries").innerText()).toMatch(/Wood\s+Halves speed · Partial cover/);
  await room.click("removeTerrain");
  expect((await room.read("view")).terrain).toEqual([]);
  await room.click("addTerrain");
  await room.submit({ name: "Wall", blocks: true, x: 400, y: 0, width: 90, height: 10 });
  expect((await room.read("view")).terrain[0].terrain.points).toContainEqual({ x: 490, y: 10 });

  const melee = () => room.window.locator("path.melee").getAttribute("d");
  expect(await melee()).toBe("");
  await room.click("runOn");
  const engaged = (await room.read("units")).filter((unit) => unit.engaged);
  expect((await melee()).match(/M/g)).toHaveLength(engaged.length);
});

test("the forecast is one click, changes nothing, and is marked when the battle moves on", async () => {
  const room = await openRoom(clash({ red: 600, blue: 200 }));
  await room.table.takeWrites();
  await room.showTab("forecast");
  const outlook = await room.window.locator(".outlook").innerText();
  expect(await room.table.takeClicks()).toBe(1);
  expect(await room.table.takeWrites()).toEqual([]);
  expect(outlook).toContain("Victory for Red is all but certain.");
  expect(outlook).toMatch(/Red\s+100%\s+Blue\s+0%/);
  expect(outlook).toMatch(/About \d+ of 600 survive\s+\d+ to \d+ in eight battles out of ten/);
  expect(outlook).toMatch(/From [\d,]+ rolled battles.*off by [\d.]+ points/);

  await room.click("round");
  await room.click("round");
  expect(await room.window.locator(".stale").isVisible()).toBe(true);
  const { fighting } = (await room.read("view")).armies[1].count;
  expect(await room.window.locator(".course .legend").innerText()).toContain(`200 → ${fighting} fighting`);
  const points = await room.window.locator(".strength-chart polyline").last().getAttribute("points");
  expect(points.split(" ")).toHaveLength(3);
});

test("a longer forecast shows its progress, and cancelling it keeps the last answer", async () => {
  const room = await openRoom(clash({ red: 100_000, blue: 100_000, distance: 600 }));
  await room.showTab("forecast");
  const answer = await room.window.locator(".outlook").innerText();
  await room.window.locator("[data-action=runLongForecast]").click();
  await expect.poll(() => room.window.locator("progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await room.click("cancelForecast");
  expect(await room.window.locator("progress").count()).toBe(0);
  expect(await room.window.locator(".outlook").innerText()).toBe(answer);
  expect(await room.table.takeNotifications()).toEqual([]);
  await expect.poll(() => room.page.workers()).toEqual([]);
});

test("the index card has the article's figures, and the AC table downloads", async () => {
  const sword = (bonus) => ({ bonus, damage: "1d8+2", threat: 19 });
  const profiles = {
    pikeman: { name: "Halberdier", ac: 16, hitDice: "7d10+28", melee: [{ bonus: 8, damage: "1d10+4", multiplier: 3 }] },
    raider: { name: "Swordsman", ac: 13, hitDice: "7d10+28", melee: [sword(9), sword(4)] },
  };
  const room = await openRoom(clash({ profiles }));
  await room.showTab("compare");
  const row = (table, place) => room.window.locator(`.${table} tbody tr`).nth(place).locator("th, td").allInnerTexts();
  expect(await row("index-card", 0)).toEqual(["Halberdier", "80.0", "836.0", "11.5", "80.0", "836.0", "11.5"]);
  expect((await row("index-card", 1)).slice(0, 3)).toEqual(["Swordsman", "115.0", "822.3"]);
  expect(await room.window.locator(".advice").innerText()).toContain("Best for Swordsman");
  // 115 hits against 80.
  const byHits = () => room.window.locator(".balance dd").first().innerText();
  await expect.poll(byHits).toBe("144");

  await room.click("swapCompared");
  await expect.poll(byHits).toBe("70");
  await expect.poll(() => room.page.workers()).toEqual([]);
  expect(await row("ac-table", 19)).toEqual(["20", "75.0", "7.5", "536.3", "50.0", "5.0", "357.5"]);
  const downloading = room.page.waitForEvent("download");
  await room.click("downloadTable");
  const file = await downloading;
  expect(file.suggestedFilename()).toBe("swordsman-ac-table.csv");
  const lines = (await readFile(await file.path(), "utf8")).trim().split(/\r?\n/);
  expect(lines).toHaveLength(51);
  expect(lines[20]).toMatch(/^20,75,7\.5,536\.25,/);
});
