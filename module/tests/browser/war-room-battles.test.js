/** Ways into the war room, and making, choosing, importing and exporting battles. */
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openTable } from "../support/table.js";
import { clash, LAPTOP, openRoom, Room } from "../support/war-room.js";

async function importText(room, start, text, name = "army.json") {
  const choosing = room.page.waitForEvent("filechooser");
  await start();
  await (await choosing).setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  await room.table.settle();
}

async function downloaded(room, start) {
  const downloading = room.page.waitForEvent("download");
  await start();
  const file = await downloading;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

test.each([13, 14])("a scene control, a key and an actor's menu lead to the war room in v%i", async (generation) => {
  const table = await openTable({ generation, viewport: LAPTOP });
  const room = new Room(table);
  await room.create(clash());
  await table.gm.locator("#scene-controls [data-tool=centuria]").click();
  const { x, y, width, height } = await room.window.boundingBox();
  const sidebar = await table.gm.locator("#sidebar").boundingBox();
  expect(sidebar.x - (x + width), "canvas left beside it").toBeGreaterThan(300);
  expect(y + height).toBeLessThan(LAPTOP.height);

  await table.gm.keyboard.press("Shift+B");
  await room.window.waitFor({ state: "detached" });
  await (await table.sidebar("actors")).getByText("Ogre", { exact: true }).click({ button: "right" });
  await table.gm.locator("#context-menu").getByText("Muster as troops").click();
  await room.submit({ army: 2 });
  await table.gm.keyboard.type("12");
  await table.gm.keyboard.press("Enter");
  await expect.poll(async () => (await room.read("units")).at(-1)).toMatchObject({ army: "Blue", mustered: 12 });
  expect(await room.army(2).innerText()).toContain("Ogre");
});

test("a new battle takes two clicks, and has two sides, the preset and the system's rules", async () => {
  const room = await openRoom(null, { system: "pf2e" });
  await room.click("newBattle");
  await room.submit({}, "longBattle");
  expect(await room.table.takeClicks()).toBe(2);
  expect(await room.read("view")).toMatchObject({
    rules: "pf2e",
    options: { frontage: "ranks", strikes: "simultaneous" },
    armies: [{ friendly: true }, { friendly: false }],
  });
  expect(await room.window.locator(".drop-hint").count()).toBe(2);
});

test("an empty war room opens a sample in one click", async () => {
  const room = await openRoom();
  const sample = room.window.locator("[data-action=loadSample]").first();
  const name = await sample.locator("b").innerText();
  await sample.click();
  await expect.poll(() => room.window.locator(".battle-name").innerText()).toBe(name);
  expect((await room.read("units")).length).toBeGreaterThan(1);
});

test("battles are switched, renamed, given options and deleted", async () => {
  const room = await openRoom(clash());
  await room.create(clash({ name: "The hill" }));
  await room.click("selectUnit", room.unit(1));
  await room.window.locator("select[name=battle]").selectOption({ label: "The ford" });
  await expect.poll(() => room.read("name")).toBe("The ford");
  await expect.poll(() => room.bar.isVisible(), "the selection belonged to the other battle").toBe(false);

  await room.menu(room.window, "battleOptions");
  await room.submit({ name: "The bridge", dice: "rolled", rules: "pf1" });
  expect(await room.read("view")).toMatchObject({ rules: "pf1", options: { dice: "rolled", morale: false } });
  expect(await room.window.locator("select[name=battle] option:checked").innerText()).toBe("The bridge");

  await room.menu(room.window, "deleteBattle");
  await room.page.locator(".dialog [data-action=no]").click();
  expect(await room.read("name")).toBe("The bridge");
  await room.menu(room.window, "deleteBattle");
  await room.page.locator(".dialog [data-action=yes]").click();
  await expect.poll(() => room.window.locator("h2.battle-name").innerText()).toBe("The hill");
});

test("an exported battle and an exported army come back as they went", async () => {
  const room = await openRoom(clash({ name: "The ford: a/b" }));
  await room.send({ overrule: { unit: 4, inRanks: 60 } });
  const battle = await downloaded(room, () => room.menu(room.window, "exportBattle"));
  const army = await downloaded(room, () => room.menu(room.army(2), "exportArmy"));
  expect([battle.name, army.name]).toEqual(["the-ford-a-b.json", "blue.json"]);
  const standing = async () => (await room.read("view")).armies.map(({ count }) => count.mustered);

  await importText(room, () => room.menu(room.window, "importBattle"), `\uFEFF${battle.text.replaceAll("\n", "\r\n")}`);
  await expect.poll(standing).toEqual([300, 260]);
  await importText(room, () => room.menu(room.window, "importArmies"), Buffer.from(`\uFEFF${army.text}`, "utf16le"));
  await expect.poll(standing).toEqual([300, 520]);
});

const GUARD =
  '{\r\n"Name": "Garde d’élite", "AC": "16", "Hit Dice": "2d8+4",\r\n"melee": [{"bonus": "+4", "damage": "1d10"}]}';

test("a profile file becomes troops, from an army's menu or either import", async () => {
  const room = await openRoom(clash());
  const fromFile = async () => {
    await room.click("troopsMenu", room.army(2));
    await room.click("musterFile");
  };
  await importText(room, fromFile, Buffer.from(`\uFEFF${GUARD}`, "utf16le").swap16());
  await room.submit({ soldiers: 40 });
  expect((await room.read("units")).at(-1)).toMatchObject({ army: "Blue", mustered: 40 });
  expect((await room.read("profiles")).at(-1).profile).toMatchObject({
    name: "Garde d’élite",
    ac: 16,
    melee: [{ bonus: 4 }],
  });

  const nameless = JSON.stringify({ ...JSON.parse(GUARD), Name: undefined });
  for (const action of ["importArmies", "importBattle"]) {
    await importText(room, () => room.menu(room.window, action), nameless, `${action}.json.txt`);
    await room.submit({ army: 1 });
    await room.submit({ soldiers: 7 });
    expect((await room.read("units")).at(-1)).toMatchObject({ army: "Red", mustered: 7 });
    expect((await room.read("profiles")).at(-1).profile.name).toBe(action);
  }

  await room.table.takeWrites();
  await importText(room, fromFile, GUARD.replace("1d10", "1d"), "guard.json");
  await room.page.locator(".notification.error").waitFor();
  expect((await room.table.takeNotifications())[0].message).toMatch(/guard\.json.*melee\[0\]\.damage/);
  expect(await room.table.takeWrites()).toEqual([]);
});

test.each([
  ["a profile and no battle for it", GUARD, /Start a battle/],
  ["a profile's bad dice", GUARD.replace("1d10", "1d"), /melee\[0\]\.damage/],
  ["accents in a Windows code page", Buffer.from('{\n"name": "Gué"}', "latin1"), /line 2 .*save the file as UTF-8/],
  ["broken JSON", '{"armies": [\n  {"name": "Red"\n', /line \d/],
  ["an unknown field", JSON.stringify({ ...clash(), distanse: 5 }), /distanse/],
  [
    "an unknown profile",
    JSON.stringify({ ...clash(), profiles: {}, armies: [{ name: "A", troops: [{ profile: "elf", soldiers: 5 }] }] }),
    /elf/,
  ],
])("a file with %s is refused by name, and changes nothing", async (_, text, cause) => {
  const room = await openRoom();
  await importText(room, () => room.click("importBattle"), text, "war.json");
  await room.page.locator(".notification.error").waitFor();
  const [{ message }] = await room.table.takeNotifications();
  expect(message).toContain("war.json");
  expect(message).toMatch(cause);
  expect(await room.table.takeWrites()).toEqual([]);
});

test("a file far past the limit is refused for its size", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "centuria-import-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = path.join(folder, "huge.json");
  await writeFile(file, Buffer.alloc(40e6, " "));
  const room = await openRoom();
  const choosing = room.page.waitForEvent("filechooser");
  await room.click("importBattle");
  await (await choosing).setFiles(file);
  expect(await room.page.locator(".notification.error").innerText()).toContain("the limit is 16 MB");
});

test("users' names stay text in every tab, menu and form", async () => {
  const name = `<img src=x onerror="throw 1">"'&`;
  const file = clash({
    name,
    terrain: [
      {
        name,
        slows: true,
        points: [
          { x: 0, y: 90 },
          { x: 50, y: 140 },
        ],
      },
    ],
  });
  file.profiles.pikeman.name = name;
  Object.assign(file.armies[0], { name, alliance: name });
  Object.assign(file.armies[0].troops[0], { wing: name, leader: { name, bonus: 1 }, advantages: [{ name }] });
  const room = await openRoom(file);
  await room.create({ ...file, distance: 5 });
  await room.send({ setHero: { hero: { key: "Actor.none", name }, unit: 1 } });
  await room.click("round");
  await room.click("selectUnit", room.unit(1));
  const intruders = room.page.locator('img[src="x"]');

  for (const tab of ["map", "heroes", "forecast", "compare", "armies"]) {
    await room.showTab(tab);
    await expect.poll(() => room.window.locator(".war-body").textContent(), tab).toContain(name);
    expect(await intruders.count(), tab).toBe(0);
  }
  // The first leader may have fallen in that round.
  await room.send({ editUnits: { units: [1], leader: { name, bonus: 2 } } });
  await room.menu(room.unit(1), "editUnits");
  expect(await room.form.locator("[name=leader]").inputValue()).toBe(name);
  await room.submit();
  await room.menu(room.window, "deleteBattle");
  expect(await room.page.locator(".dialog").innerText()).toContain(name);
  expect(await intruders.count()).toBe(0);
});
