/** The practice table must be as strict as Foundry, or the other tests prove nothing. It runs here with an empty module. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openTable, useModule } from "./support/table.js";

const MANIFEST = { id: "centuria", esmodules: ["main.js"], styles: [], languages: [{ path: "en.json" }], socket: true };

useModule((folder) => {
  const files = {
    "module.json": JSON.stringify(MANIFEST),
    "en.json": "{}",
    "main.js": "window.from = import.meta.url",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
});

/** Records each call of these hooks in `window.calls`. */
const record = (page, ...hooks) =>
  page.evaluate((hooks) => {
    window.calls = [];
    for (const hook of hooks) Hooks.on(hook, (...args) => void calls.push([hook, args[1]]));
  }, hooks);

const hooksCalled = (page) => page.evaluate(() => calls.map(([hook]) => hook));

describe.each([13, 14])("as v%i", (generation) => {
  test("what it lacks, or Foundry would refuse, throws", async () => {
    const { gm } = await openTable({ generation, canvas: false });
    const refusals = {
      "game.tables": "does not offer game.tables",
      "game.actors.contents[0].sheetClass": "does not offer Actor.sheetClass",
      "Hooks.on('renderChatMessage', () => {})": "does not offer the hook",
      "game.settings.get('centuria', 'nothing')": "not a registered",
      "game.keybindings.register('centuria', 'late', {})": "after the init hook",
      "game.actors.contents[0].getFlag('other', 'x')": "Flag scope",
      "'use strict'; game.actors.contents[0]._source.system.x = 1": "not extensible",
      "game.scenes.active.tokens.contents[0].update({x: 0.5})": "must be integers",
      "JournalEntry.create({_id: 'short', name: 'A'}, {keepId: true})": "not a valid",
      [generation === 13 ? "game.scenes.active.levels" : "game.scenes.active.templates"]: "does not offer Scene.",
    };
    for (const [code, message] of Object.entries(refusals))
      await expect(gm.evaluate(code), code).rejects.toThrow(message);
  });

  test("a write is a diff that reaches every client later, and outlives a reload", async () => {
    const table = await openTable({ generation, canvas: false });
    const player = await table.join("player");
    for (const page of [table.gm, player]) await record(page, "preUpdateJournalEntry", "updateJournalEntry");
    const outcome = await table.gm.evaluate(async () => {
      const entry = await JournalEntry.create({ name: "Log", flags: { world: { a: 1, b: 1 } } });
      const writing = entry.update({ name: "Log", "flags.world": { a: 1, b: 2 }, unknown: 1 });
      const before = entry.getFlag("world", "b");
      await writing;
      return { before, id: entry.id, again: await entry.setFlag("world", "b", 2) };
    });
    await table.settle();

    expect(outcome).toMatchObject({ before: 1, again: undefined });
    expect(await player.evaluate("calls")).toEqual([
      ["updateJournalEntry", { _id: outcome.id, flags: { world: { b: 2 } } }],
    ]);
    await expect(player.evaluate("game.journal.contents[0].update({name: 'Mine'})")).rejects.toThrow(
      "lacks permission",
    );
    await table.reload();
    expect(await table.gm.evaluate("game.journal.contents[0].flags")).toEqual({ world: { a: 1, b: 2 } });
  });

  test("a dropped actor becomes a token whose wounds are its own", async () => {
    const table = await openTable({ generation });
    await table.dragActor("Spearman", { x: 1950, y: 1350 });
    await table.settle();
    await record(table.gm, "updateActor", "updateToken");
    await table.setHp("Spearman", 1);
    expect(await hooksCalled(table.gm)).toEqual(["updateActor"]);

    await table.drag("Spearman", { x: 2050, y: 1550 });
    await table.settle();
    await table.reload();
    const seen = await table.gm.evaluate(() => {
      const { x, y, actor, baseActor } = canvas.scene.tokens.getName("Spearman");
      return {
        x,
        y,
        sameId: actor.id === baseActor.id,
        hp: [actor, baseActor].map((a) => a.system.attributes.hp.value),
      };
    });
    expect(seen).toEqual({ x: 2000, y: 1500, sameId: true, hp: [1, 11] });
  });
});

test("the socket has no echo and names the sender, and the second GM takes over from the first", async () => {
  const table = await openTable({ canvas: false });
  const second = await table.join("gm2");
  for (const page of [table.gm, second]) {
    await page.evaluate("heard = []; game.socket.on('module.centuria', (...args) => heard.push(args))");
  }
  await second.evaluate(() => game.socket.emit("module.centuria", { set: new Set([1]) }));
  await table.settle();
  expect(await table.gm.evaluate("heard")).toEqual([[{ set: {} }, await second.evaluate("game.user.id")]]);
  expect(await second.evaluate("[heard, game.user.isActiveGM]")).toEqual([[], false]);

  await table.gm.close();
  await expect.poll(() => second.evaluate("game.user.isActiveGM")).toBe(true);
});

test("the turn stays with whoever is acting when combatants come and go", async () => {
  const { gm } = await openTable({ canvas: false });
  await record(gm, "combatTurnChange");
  const acting = await gm.evaluate(async () => {
    const combat = await Combat.create({ combatants: [20, 10, 5].map((initiative) => ({ initiative })) });
    await (await combat.startCombat()).nextTurn();
    await combat.createEmbeddedDocuments("Combatant", [{ initiative: 15 }]);
    const afterAdding = [combat.turn, combat.combatant.initiative];
    await combat.combatant.delete();
    return [afterAdding, [combat.turn, combat.combatant.initiative]];
  });
  expect(acting).toEqual([
    [2, 10],
    [2, 5],
  ]);
  expect(await hooksCalled(gm)).toHaveLength(2);
});

test.each([
  ["square", 8, 4],
  ["hex", 6, 3],
  ["gridless", 0, 0],
])("a %s grid gives a cell %i neighbours and a large token %i cells", async (grid, neighbours, cells) => {
  const { gm } = await openTable({ grid, canvas: false });
  const counts = await gm.evaluate(() => {
    const [token] = game.scenes.active.tokens;
    const large = { ...token._source, width: 2, height: 2 };
    return [token.parent.grid.getAdjacentOffsets(token.getCenterPoint()), token.getOccupiedGridSpaceOffsets(large)];
  });
  expect(counts.map(({ length }) => length)).toEqual([neighbours, cells]);
});

test("hosting is unfriendly, chat is sanitised, and swallowed errors are reported", async () => {
  const table = await openTable({ canvas: false });
  expect(await table.gm.evaluate("[from.startsWith(origin), typeof crypto.randomUUID]")).toEqual([false, "undefined"]);
  const content = await table.gm.evaluate(async () => {
    game.i18n.localize("CENTURIA.Nothing");
    Hooks.on("createChatMessage", () => game.nothing);
    return (await ChatMessage.create({ content: '<b onclick="x()">Hi [[1d20]]</b><svg></svg>' })).content;
  });
  expect(content).toBe("<b>Hi [[1d20]]</b>");
  expect(await table.gm.locator(".message-content a").allTextContents()).toEqual(["[[1d20]]"]);
  expect(table.takeProblems()).toEqual([
    expect.stringContaining("CENTURIA.Nothing"),
    expect.stringContaining("game.nothing"),
  ]);
});

test("a write can be refused, cut short or stalled", async () => {
  const table = await openTable({ canvas: false });
  const write = () =>
    table.gm.evaluate("Folder.createDocuments([{name: 'A'}, {name: 'B'}]).then((made) => made.length)");
  await table.inject({ kind: "refuse" });
  await table.inject({ kind: "veto", nth: 2 });
  await table.inject({ kind: "stall", nth: 3 });
  await expect(write()).rejects.toThrow("refused");
  expect(await write()).toBe(1);
  const stalled = write();
  await expect.poll(() => table.faultsFired()).toBe(3);
  expect(await table.gm.evaluate("game.folders.size")).toBe(1);
  await table.release();
  expect(await stalled).toBe(2);
  expect((await table.takeWrites()).map(({ count }) => count)).toEqual([1, 2]);
});
