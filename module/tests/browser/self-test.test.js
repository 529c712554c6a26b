import { expect, test } from "vitest";
import { VIEWPORT } from "../support/map.js";
import { openTable } from "../support/table.js";
import { clash, Room } from "../support/war-room.js";

const SLOW = 120_000;

/** Every document of the world, and what the GM is looking at. */
const worldOf = ({ gm }) =>
  gm.evaluate(() => ({
    documents: ["actors", "scenes", "journal", "messages", "combats", "folders"].map((name) =>
      game[name].map((document) => ({ ...document.toObject(), walls: document._source.walls?.map(({ c }) => c) })),
    ),
    battle: game.modules.get("centuria").api.currentBattle.id,
    viewed: game.scenes.viewed?.id,
  }));

async function openWorld(options) {
  const table = await openTable({ viewport: VIEWPORT, ...options });
  await new Room(table).create(clash());
  return table;
}

async function start(table) {
  await (await table.sidebar("settings")).locator("[data-action=configure]").click();
  await table.gm.click('[data-key="centuria.selfTest"]');
  await table.gm.click("#centuria-self-test [data-action=run]");
}

async function run(table) {
  await start(table);
  const report = await table.gm.locator("#centuria-self-test textarea").inputValue({ timeout: SLOW });
  const checks = (verdict) =>
    [...report.matchAll(new RegExp(`^\\[${verdict}\\] (.*\\n(?:    .*)?)`, "gm"))].map(([, check]) => check);
  return { report, failed: checks("FAILED"), skipped: checks("not checked") };
}

test.each([13, 14])(
  "in v%i every check is made and passes, and the world is left as it was",
  { timeout: SLOW },
  async (generation) => {
    const table = await openWorld({ generation });
    await table.join("player", { canvas: false });
    await table.gm.locator("#chat [data-roll]").first().click();
    await table.settle();
    const before = await worldOf(table);
    const { report, failed, skipped } = await run(table);
    expect({ failed, skipped }).toEqual({ failed: [], skipped: [] });
    expect(report).toMatch(
      new RegExp(`^Centuria [\\d.]+: \\d+ passed, 0 failed, 0 not checked\\nFoundry ${generation}\\.`),
    );
    expect(report).toMatch(/This test cannot check:\n- two GMs[\s\S]*dnd5e 6/);
    expect(await worldOf(table)).toEqual(before);
  },
);

// The practice table works out no totals, so there these two systems' stand-ins have no AC, and the test says so.
const NO_TOTALS = [expect.stringMatching(/^A stand-in actor.*\n.*profile.ac is undefined, and should be 14/)];

test.each([
  ["pf2e", []],
  ["D35E", NO_TOTALS],
  ["pf1", NO_TOTALS],
  ["homebrew", []],
])("it runs under %s, and says what it had to leave out", { timeout: SLOW }, async (system, failures) => {
  const table = await openWorld({ system, canvas: false });
  const before = await worldOf(table);
  const { failed, skipped } = await run(table);
  expect(failed).toEqual(failures);
  expect(skipped.join()).toMatch(/No player is connected[\s\S]*The canvas is off/);
  expect(await worldOf(table)).toEqual(before);
});

test("a failure is reported with its cause, and still leaves nothing behind", { timeout: SLOW }, async () => {
  const table = await openWorld({ canvas: false });
  const before = await worldOf(table);
  await table.inject({ kind: "refuse", type: "Combat", action: "create" });
  await table.inject({ kind: "refuse", type: "Scene", action: "delete" });
  const { failed, skipped } = await run(table);
  expect(failed).toEqual([expect.stringMatching(/^Detached soldiers.*\n.*refused to create the Combat/)]);
  expect(skipped).toContainEqual(expect.stringMatching(/^Undo.*\n.*an earlier step/));
  expect(await worldOf(table)).toEqual(before);
});

test("the GM's own combat is left alone, and the report can be copied", { timeout: SLOW }, async () => {
  const table = await openWorld({ canvas: false });
  await table.gm.evaluate(() => Combat.implementation.create({ scene: null, active: true }).then(Boolean));
  const before = await worldOf(table);
  const { report, failed } = await run(table);
  expect(failed).toEqual([]);
  expect(await worldOf(table)).toEqual(before);

  await table.gm.click("#centuria-self-test [data-action=copy]");
  await table.gm.evaluate(() =>
    document.body.appendChild(Object.assign(document.createElement("textarea"), { id: "bug" })).focus(),
  );
  await table.gm.keyboard.press("ControlOrMeta+V");
  expect(await table.gm.inputValue("#bug")).toBe(report);
});

test("what a reload cuts short, the next run clears away", { timeout: SLOW }, async () => {
  const table = await openWorld({ canvas: false });
  const before = await worldOf(table);
  await table.inject({ kind: "stall", type: "Combatant", action: "create" });
  await start(table);
  await expect.poll(() => table.faultsFired(), { timeout: SLOW }).toBe(1);
  await table.reload();
  expect((await run(table)).failed).toEqual([]);
  expect(await worldOf(table)).toEqual(before);
});
