import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { act, audit, battleFile, GENERATIONS, openWar, tally } from "./war.js";

const root = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const runMacro = (table, code) => table.gm.evaluate(`(async () => {\n${code}\n})()`);

test.each(GENERATIONS)("the manual's examples run, one after another, in v%i", async (generation) => {
  const table = await openWar({ generation, canvas: true, file: null });
  const examples = [...read("docs/macro-api.md").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(examples.length).toBeGreaterThan(5);
  await table.clickCanvas("Fighter");
  await runMacro(table, examples.join("\n"));
  await table.settle();
  expect((await table.takeNotifications()).filter(({ type }) => type === "error")).toEqual([]);
  expect(await audit(table.gm)).toEqual([]);
});

test("the example macros do what their names say", async () => {
  const table = await openWar({ canvas: true });
  const macros = readdirSync(new URL("packs/macros/", root)).map((name) => JSON.parse(read(`packs/macros/${name}`)));
  const ran = new Set();
  const run = async (name) => {
    ran.add(name);
    await runMacro(table, macros.find((macro) => macro.name === name).command);
    await table.settle();
    return tally(table.gm);
  };
  await table.clickCanvas("Fighter");
  expect(await run("Resolve a round")).toMatchObject({ round: 1 });
  expect(await run("Send six soldiers against the selected tokens")).toMatchObject({ living: 6 });
  expect(await run("Send all soldiers back to the ranks")).toMatchObject({ living: 0 });
  await run("Whisper the odds");
  expect(await table.gm.evaluate(() => game.messages.contents.at(-1).content)).toMatch(/Red: \d+%.*Blue: \d+%/);
  await run("Open the war room");
  expect(await table.gm.locator("#centuria-war-room").count()).toBe(1);
  expect(ran.size).toBe(macros.length);
});

test("a bad argument is named, and changes nothing", async () => {
  const table = await openWar();
  const messages = await table.gm.evaluate(() => {
    const { api, battle } = war;
    const target = war.pc();
    const calls = [
      () => api.createBattle(),
      () => api.createBattle({ armies: [{ name: "Red", troops: [{ profile: "nobody", soldiers: 5 }] }] }),
      () => api.selectBattle("none"),
      () => api.acTable("constructor"),
      () => api.readActor(7),
      () => api.heroSheet("Fighter"),
      () => battle.send("round"),
      () => battle.send({ dance: {} }),
      () => battle.detach(),
      () => battle.detach({ unit: 1, target: "Fighter" }),
      () => battle.detach({ unit: 1, target, count: -2 }),
      () => battle.detach({ unit: 77, target }),
      () => battle.detach({ unit: 1, target, cuont: 2 }),
      () => battle.muster({ army: "Green", profile: "ogre", soldiers: 5 }),
      () => battle.muster({ army: "Red", actor: game.actors.getName("Porter"), soldiers: 5 }),
      () => battle.forecast({ runs: 0 }),
      () => battle.undo({ reportId: 3 }),
      () => battle.round({ after: "anotherReport000" }),
    ];
    return Promise.all(calls.map((call) => Promise.try(call).then(String, ({ message }) => message)));
  });
  const wanted = [/^file must/, /nobody/, /^id must/, /^profile must/, /^actor must/, /^hero must/, /^command must/];
  wanted.push(/dance/, /^options must/, /^target must/, /^count must.*-2/, /unit 77/, /cuont/, /^army must.*Green/);
  wanted.push(/Porter cannot be mustered/, /^runs must/, /^reportId must/, /moved on/);
  expect(messages).toEqual(wanted.map((pattern) => expect.stringMatching(pattern)));
  expect(await table.takeWrites()).toEqual([]);
});

test("the list of units is plain data, and as JSON the same as each unit alone", async () => {
  const table = await openWar();
  const [listed, singly] = await table.gm.evaluate(async () => {
    await war.battle.round();
    const { units } = war.battle;
    return [structuredClone(units), units.map(({ id }) => war.battle.unit(id))].map((list) => JSON.stringify(list));
  });
  expect(listed).toBe(singly);
});

test("balance comes from a worker, with its answer or the engine's refusal", async () => {
  const table = await openWar({ file: null });
  const even = await table.gm.evaluate(() => war.api.balance("spearman", "spearman"));
  expect(even).toMatchObject({ byHits: 100, byDamage: 100, byOdds: expect.closeTo(100, -1) });
  const refused = await table.gm.evaluate(() =>
    war.api.balance({ ac: "high", toString: () => "" }, "spearman").catch(({ refusal }) => refusal),
  );
  expect(refused).toMatchObject({ code: "badInput", field: "ac" });
  const withBadRules = () => war.refusalOf(war.api.balance("levy", "levy", { rules: () => "5e" }));
  expect(await table.gm.evaluate(withBadRules)).toBe("badInput");
});

test("a forecast reports progress, repeats with a seed, can be cancelled and changes nothing", async () => {
  const armies = battleFile().armies.map((army, index) => ({
    ...army,
    troops: [{ ...army.troops[0], soldiers: 100 + 200 * index }],
  }));
  const table = await openWar({ file: battleFile({ armies }) });
  const seen = await table.gm.evaluate(async () => {
    const first = await war.battle.forecast({ runs: 20, seed: 5 });
    const second = await war.battle.forecast({ runs: 20, seed: 5 });
    const stop = new AbortController();
    let progress;
    const onProgress = (done) => {
      progress = done;
      stop.abort();
    };
    const cancelled = await war.battle
      .forecast({ runs: 1e6, onProgress, signal: stop.signal })
      .catch(({ name }) => name);
    return { first, second, progress, cancelled };
  });
  expect(seen.first).toEqual(seen.second);
  expect(seen.first.armies.map(({ winChance }) => winChance)).toEqual([0, 1]);
  expect([seen.first.runs, seen.cancelled, seen.progress > 0]).toEqual([20, "AbortError", true]);
  expect(await table.takeWrites()).toEqual([]);
});

test("a forecast that is given no number of runs ends by itself, with its progress at the full", async () => {
  const table = await openWar();
  const { runs, last } = await table.gm.evaluate(async () => {
    let last;
    const onProgress = (done, total) => {
      last = [done, total];
    };
    const { runs } = await war.battle.forecast({ onProgress });
    return { runs, last };
  });
  expect(last).toEqual([runs, runs]);
  expect(runs >= 30 && runs <= 1000).toBe(true);
});

test("a name stays text in a refusal's notice", async () => {
  const table = await openWar();
  const name = '<img src=x onerror="boom()"> @UUID[Actor.x] [[1d20]]';
  const shown = await table.gm.evaluate(async (name) => {
    await war.battle.send({ editUnits: { units: [1], name, morale: "routed" } });
    const main = performance.getEntriesByType("resource").find((entry) => entry.name.endsWith("/src/main.js"));
    // Vitest would rewrite a plain `import()`.
    const { guarded } = await new Function("url", "return import(url)")(new URL("errors.js", main.name).href);
    await guarded(() => war.detach(1))();
    return document.querySelector("#notifications").textContent;
  }, name);
  expect(shown.replaceAll("\u2060", "")).toContain(`${name} is routed.`);
  expect(shown).not.toMatch(/@UUID\[|\[\[/);
});

test("hooks tell of a command, and can cancel it", async () => {
  const table = await openWar();
  const heard = await table.gm.evaluate(async () => {
    const heard = [];
    Hooks.once("centuria.preCommand", () => false);
    heard.push(await war.refusalOf(war.battle.round()));
    Hooks.on("centuria.battleChanged", (battle) => heard.push(`round ${battle.view.round}`));
    Hooks.on("centuria.events", (_battle, _events, command) => heard.push(command, war.cards.length));
    await war.battle.round();
    return heard;
  });
  expect(heard).toEqual(["cancelled", "round 1", { round: {} }, 1]);
});

test("an earlier round's working is found in the history", async () => {
  const table = await openWar();
  await act(table, () => war.battle.round());
  const [reportId, working] = await table.gm.evaluate(() => [war.battle.view.reportId, war.battle.explain(1)]);
  expect(working.length).toBeGreaterThan(0);
  await act(table, () => war.battle.round());
  const found = await table.gm.evaluate((id) => [war.battle.explain(1, id), war.battle.explain(1, "gone")], reportId);
  expect(found).toEqual([working, null]);
});
