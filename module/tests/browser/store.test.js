import { describe, expect, test } from "vitest";
import { act, audit, battleFile, GENERATIONS, join, openWar, tally, writes } from "./war.js";

const books = (page) => page.evaluate(() => ({ units: war.battle.units, view: war.battle.view }));
const flags = (page) => page.evaluate(() => game.journal.get(war.battle.id).flags.centuria);

describe.each(GENERATIONS)("the stored battle in v%i", (generation) => {
  test("a round is one state write and one card, and sends no history", async () => {
    const table = await openWar({ generation, file: battleFile({ soldiers: 100_000 }) });
    await act(table, () => war.battle.round());
    await act(table, () => war.battle.round());
    await table.takeWrites();
    await act(table, () => war.battle.round());

    const [state, card, ...others] = await table.takeWrites();
    expect([state.type, card.type, others]).toEqual(["JournalEntry", "ChatMessage", []]);
    const { slots, head } = await flags(table.gm);
    expect(state.bytes).toBeLessThan(Math.min(100_000, slots[head].length + 1500));
  });

  test("undo and redo reach back 30 steps, over a reload", async () => {
    const table = await openWar({ generation });
    const sizes = await table.gm.evaluate(async () => {
      for (let step = 0; step < 40; step++) await war.battle.send({ reinforce: { unit: 1, soldiers: 1 } });
      return war.battle.unit(1).mustered;
    });
    expect(sizes).toBe(140);
    await table.reload();
    const seen = await table.gm.evaluate(async () => {
      const { battle } = war;
      while (battle.canUndo) await battle.undo();
      const oldest = battle.unit(1).mustered;
      const refused = await war.refusalOf(battle.undo());
      await battle.redo();
      await battle.redo();
      const redone = battle.unit(1).mustered;
      await battle.send({ reinforce: { unit: 2, soldiers: 1 } });
      return { oldest, refused, redone, thenRedo: await war.refusalOf(battle.redo()) };
    });
    expect(seen).toEqual({ oldest: 109, refused: "nothingToUndo", redone: 111, thenRedo: "nothingToRedo" });
  });

  test("scenario 9: undoing a round from its card restores everything, once", async () => {
    const table = await openWar({ generation, file: battleFile({ options: { morale: true } }) });
    await act(table, () => war.battle.round());
    await act(table, () => war.battle.send({ overrule: { unit: 1, inRanks: 52 } }));
    const edge = { name: "Wrong target", damagePercent: 1000 };
    await act(table, (advantage) => war.battle.send({ addModifier: { units: [3, 4], advantage } }), edge);
    const before = await books(table.gm);
    await act(table, () => war.battle.round());
    const after = await books(table.gm);
    expect(after.view.armies[0].count.dead - before.view.armies[0].count.dead).toBeGreaterThanOrEqual(40);

    const card = (await table.sidebar("chat")).locator(`[data-message-id="${after.view.reportId}"]`);
    await card.getByRole("button", { name: /undo/i }).dblclick();
    await table.settle();
    expect(await books(table.gm)).toEqual(before);
    await expect.poll(() => card.textContent()).toMatch(/undone/i);

    await table.takeWrites();
    await act(table, (reportId) => war.battle.undo({ reportId }), after.view.reportId);
    expect(await writes(table)).toEqual([]);
    await act(table, () => war.battle.redo());
    expect(await books(table.gm)).toEqual(after);
    expect((await tally(table.gm)).cards).toBe(2);
  });

  test("a card that the GM deletes is not made again", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.battle.round());
    await act(table, () => war.cards[0].delete());
    await table.reload();
    await act(table, () => war.battle.undo());
    await act(table, () => war.battle.redo());
    expect(await tally(table.gm)).toMatchObject({ round: 1, cards: 0 });
  });
});

test("a refused command changes nothing, and one that changes nothing is not stored", async () => {
  const table = await openWar();
  const refused = await table.gm.evaluate(() => war.refusalOf(war.battle.send({ order: { units: [99] } })));
  expect(refused).toBe("notFound");
  await act(table, () => war.battle.send({ configure: { name: "The ford" } }));
  expect(await writes(table)).toEqual([]);
});

test("a world holds several battles, and everybody sees the chosen one", async () => {
  const table = await openWar();
  const player = await join(table, "player");
  const first = await table.gm.evaluate(() => war.battle.id);
  await act(table, () => war.detach(2));
  await act(table, (file) => war.api.createBattle(file), battleFile({ name: "The gate" }));
  await act(table, () => war.battle.round());
  expect(await player.evaluate(() => war.api.battles.map(({ name, view }) => [name, view.round]))).toEqual([
    ["The gate", 1],
    ["The ford", 0],
  ]);

  await act(table, () => war.setHp(war.living[0], 0));
  await act(table, (id) => war.api.selectBattle(id), first);
  expect(await tally(player)).toMatchObject({ round: 0, dead: 1, detached: 2 });
  await act(table, (id) => war.api.deleteBattle(id), first);
  expect(await player.evaluate(() => [war.battle.name, war.tokens.length, war.combatants.length])).toEqual([
    "The gate",
    0,
    0,
  ]);
});

test.each([
  ["a cut snapshot", { "slots.1": "AAAA" }, /damaged/],
  ["a snapshot that is no text", { "slots.1": 7 }, /damaged/],
  ["a head outside the ring", { head: 9 }, /damaged/],
  ["a newer format", { format: 2 }, /newer version/],
])("a stored battle with %s is reported and left untouched", async (_name, damage, notice) => {
  const table = await openWar();
  await act(table, () => war.detach(2));
  const id = await table.gm.evaluate(() => war.battle.id);
  await act(table, ([id, centuria]) => game.journal.get(id).update({ flags: { centuria } }), [id, damage]);
  await table.reload();
  await table.settle();

  const notices = await table.takeNotifications();
  expect(notices.map(({ message }) => message)).toEqual([expect.stringMatching(notice)]);
  expect(await table.gm.evaluate(() => [war.battle, war.tokens.length])).toEqual([null, 2]);
  await act(table, () => war.setHp(war.living[0], 0));
  expect(await writes(table)).toEqual(["update Actor 1"]);
  await act(table, (file) => war.api.createBattle(file).then((battle) => battle.round()), battleFile());
  expect((await tally(table.gm)).round).toBe(1);
});

test("a damaged step of the history refuses the undo and spares the battle", async () => {
  const table = await openWar();
  await act(table, () => war.battle.round());
  await act(table, () => game.journal.get(war.battle.id).update({ "flags.centuria.slots.0": "AAAA" }));
  expect(await table.gm.evaluate(() => war.refusalOf(war.battle.undo()))).toBe("damaged");
  await act(table, () => war.battle.round());
  expect(await audit(table.gm)).toEqual([]);
});

test("without its WASM the GM gets one notice and the world keeps working", async () => {
  const table = await openWar({ wasm: false, file: null });
  await act(table, () => war.setHp(war.pc(), 3));
  await act(table, () => ChatMessage.create({ content: "Hello" }));
  const notices = await table.takeNotifications();
  expect(notices).toEqual([{ type: "error", message: expect.stringMatching(/engine could not load.*404/) }]);
  expect(await table.gm.evaluate(() => [war.hp(war.pc()), war.battle, war.api.battles])).toEqual([3, null, []]);
  expect(await table.gm.evaluate(() => war.refusalOf(war.api.createBattle({})))).toMatch(/could not load/);
});

test("after a trap the engine restarts from the stored battle, and says so", async () => {
  const table = await openWar();
  await act(table, () => war.battle.round());
  const before = await books(table.gm);
  await act(table, () => {
    const { handle } = war.battle;
    const { apply } = handle;
    handle.apply = function (command) {
      apply.call(this, command);
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await (await table.sidebar("chat")).getByRole("button", { name: /next round/i }).click();
  await table.settle();
  expect(await table.takeNotifications()).toEqual([{ type: "error", message: expect.stringMatching(/restarted/) }]);
  expect(await books(table.gm)).toEqual(before);
  await act(table, () => war.battle.round());
  expect(await tally(table.gm)).toMatchObject({ round: 2, cards: 2 });
});

describe("a run of rounds", () => {
  /** Starts a run whose worker is not given its job until `resume` is called. */
  async function pausedRun(table) {
    await table.gm.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.job !== "apply") return postMessage.call(this, message);
        Worker.prototype.postMessage = postMessage;
        window.resume = () => postMessage.call(this, message);
      };
      window.running = war.refusalOf(war.battle.send({ run: { until: "end", rounds: 5 } }));
    });
    await table.gm.waitForFunction(() => window.resume);
    return () => table.gm.evaluate(() => window.resume() ?? window.running);
  }

  test("leaves the page free, is one write and one card, and has later commands wait for it", async () => {
    const table = await openWar();
    const before = await books(table.gm);
    const finish = await pausedRun(table);
    await table.gm.evaluate(() => void war.battle.send({ order: { units: [1], order: "hold" } }));
    await table.settle();
    expect([await books(table.gm), await writes(table)]).toEqual([before, []]);

    expect(await finish()).toBe("accepted");
    await table.settle();
    expect(await writes(table)).toEqual(["update JournalEntry 1", "create ChatMessage 1", "update JournalEntry 1"]);
    const { units, view } = await books(table.gm);
    expect([view.round, units[0].order]).toEqual([5, "hold"]);
    await act(table, () => war.battle.undo({ reportId: war.battle.view.reportId }));
    expect(await books(table.gm)).toEqual(before);
  });

  test("books a soldier who is killed meanwhile, although it takes his unit off the field", async () => {
    const table = await openWar({ file: battleFile({ soldiers: 1000, options: { morale: true } }) });
    await act(table, () => war.detach(3));
    await act(table, () => war.battle.send({ addModifier: { units: [1], advantage: { name: "Dread", morale: -20 } } }));
    await act(table, () => war.battle.send({ editUnits: { units: [1], morale: "shaken" } }));
    await act(table, () => war.battle.send({ overrule: { unit: 1, inRanks: 40, dead: 57 } }));
    const finish = await pausedRun(table);
    await act(table, () => war.setHp(war.living[0], 0));
    expect(await finish()).toBe("accepted");
    await table.settle();
    expect((await books(table.gm)).view.heroes[0].kills).toBe(1);
    expect(await tally(table.gm)).toMatchObject({ round: 5, living: 0, cards: 1 });
  });

  test("keeps what another tab has done meanwhile", async () => {
    const table = await openWar();
    const finish = await pausedRun(table);
    await act(table, () => war.battle.round(), undefined, await join(table, "gm"));
    expect(await finish()).toBe("accepted");
    await table.settle();
    expect(await tally(table.gm)).toMatchObject({ round: 6, cards: 2 });
  });

  test("is refused as any command is, also if its battle is deleted meanwhile", async () => {
    const table = await openWar();
    const refusalOf = (run) => table.gm.evaluate((run) => war.refusalOf(war.battle.send({ run })), run);
    expect(await refusalOf({ until: "dawn" })).toBe("badInput");
    await act(table, () => war.battle.send({ removeArmy: { army: 2 } }));
    await table.takeWrites();
    expect([await refusalOf({ until: "end" }), await writes(table)]).toEqual(["noEnemy", []]);

    await act(table, () => war.battle.undo());
    const finish = await pausedRun(table);
    await act(table, () => game.journal.get(war.battle.id).delete());
    expect(await finish()).toBe("noBattle");
  });
});

test("the rehearsal after a page load fights a copy of the battle, and leaves no trace", async () => {
  const table = await openWar();
  await table.gm.addInitScript(() => {
    const { stringify } = JSON;
    // It ends by making a card, which is weighed.
    JSON.stringify = (value, ...rest) => {
      window.rehearsed ??= value?.flags?.centuria?.data;
      return stringify(value, ...rest);
    };
  });
  await table.reload();
  await table.gm.waitForFunction(() => window.rehearsed?.rows.length > 0);
  await table.settle();
  expect([await writes(table), await table.takeNotifications()]).toEqual([[], []]);
  expect(await tally(table.gm)).toMatchObject({ round: 0, cards: 0 });
});
