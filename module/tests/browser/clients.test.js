import { describe, expect, test } from "vitest";
import { act, audit, GENERATIONS, join, openWar, tally, writes } from "./war.js";

const send = (page, command) => page.evaluate((command) => war.refusalOf(war.battle.send(command)), command);

describe.each(GENERATIONS)("several clients in v%i", (generation) => {
  test("scenario 10: one GM resolves a round while another detaches", async () => {
    const table = await openWar({ generation, latency: 25 });
    const others = [];
    for (const user of ["gm2", "player", "player2", "player3", "player4"]) others.push(await join(table, user));
    const [, made] = await Promise.all([
      table.gm.evaluate(() => war.battle.round()),
      others[0].evaluate(async () => (await war.detach(4)).length),
    ]);
    await table.settle();

    expect(made).toBe(4);
    expect(await tally(table.gm)).toMatchObject({ round: 1, cards: 1, living: 4, detached: 4 });
    const units = await table.gm.evaluate(() => war.battle.units);
    for (const page of others) {
      expect(await page.evaluate(() => war.battle.units)).toEqual(units);
      expect(await audit(page)).toEqual([]);
      expect(await writes(table, page)).toEqual([]);
    }
  });

  test("the same wish twice is done once, and different ones are all done", async () => {
    const table = await openWar({ generation, latency: 150 });
    const second = await join(table, "gm2");
    await Promise.all([table.gm, second].map((page) => page.evaluate(() => war.battle.round())));
    await act(table, () => Promise.all([war.battle.round(), war.battle.round()]));
    await act(table, () => Promise.all([war.detach(2), war.detach(2)]));
    expect(await tally(table.gm)).toMatchObject({ round: 2, cards: 2, living: 2 });

    const order = await second.evaluate(async () => {
      const give = (order) => war.battle.send({ order: { units: [2], order } });
      await Promise.all([give("hold"), give("withdraw"), give("hold"), war.detach(3), war.detach(3, "Fighter", 2)]);
      await war.battle.round();
      await war.battle.round();
      return war.battle.unit(2).order;
    });
    expect(order).toBe("hold");
    expect(await tally(second)).toMatchObject({ round: 4, cards: 4, living: 8 });
    const places = await second.evaluate(() => war.living.map(({ _source: { x, y } }) => `${x} ${y}`));
    expect(new Set(places).size).toBe(8);
  });
});

test("players give orders to their own wings, and to nothing else", async () => {
  const table = await openWar();
  const player = await join(table, "player");
  const id = await player.evaluate(() => game.user.id);
  await act(table, () => war.battle.send({ formWing: { name: "Van", units: [3] } }));
  await act(table, (id) => war.battle.send({ editWing: { wing: 1, commanders: [id] } }), id);
  await act(table, () => war.battle.send({ editUnits: { units: [2], hidden: true } }));

  expect(await send(player, { order: { units: [3], order: "withdraw" } })).toBe("accepted");
  expect(await player.evaluate(() => war.battle.unit(3).order)).toBe("withdraw");
  await table.takeWrites();
  expect(await send(player, { order: { units: [3, 4], order: "hold" } })).toBe("notYourUnits");
  expect(await send(player, { order: { units: [3], target: 2 } })).toBe("unseenTarget");
  expect(await send(player, { order: { units: [3], target: 1, direct: true } })).toBe("gmOnly");
  expect(await send(player, { round: {} })).toBe("gmOnly");
  expect(await player.evaluate(() => war.refusalOf(war.battle.undo()))).toBe("gmOnly");
  expect(await player.evaluate(() => war.refusalOf(war.detach(1)))).toBe("gmOnly");
  expect(await player.evaluate(() => war.refusalOf(war.api.createBattle({})))).toBe("gmOnly");
  expect(await send(await join(table, "player2"), { order: { units: [3] } })).toBe("notYourUnits");
  expect(await writes(table)).toEqual([]);

  await table.gm.close();
  await expect.poll(() => player.evaluate(() => game.users.activeGM)).toBe(null);
  expect(await send(player, { order: { units: [3], order: "hold" } })).toBe("noGM");
});

test("a request counts as its sender's, whoever it says it is from", async () => {
  const table = await openWar();
  const player = await join(table, "player");
  const emitRequests = () => {
    const to = game.users.activeGM.id;
    const round = { battle: war.battle.id, rev: war.battle.rev, action: { command: { round: {} } } };
    window.refusals = [];
    game.socket.on("module.centuria", ({ failure }) => failure && window.refusals.push(failure.refusal?.code));
    for (const [id, request] of [round, { task: "any" }, null].entries()) {
      game.socket.emit("module.centuria", { type: "request", id, to, senderId: to, userId: to, request });
    }
  };
  await act(table, emitRequests, null, player);
  await expect.poll(() => player.evaluate(() => window.refusals)).toEqual(["gmOnly", "gmOnly", "gmOnly"]);
  expect(await writes(table)).toEqual([]);
});

test("a setting lets players strike for their own PC", async () => {
  const table = await openWar();
  const player = await join(table, "player");
  const strike = async (name) => {
    const by = await player.evaluate((name) => war.api.heroSheet(war.pc(name)), name);
    return send(player, { strike: { unit: 1, hits: [[{ amount: 500, type: "slashing" }]], by } });
  };
  expect(await strike("Fighter")).toBe("gmOnly");
  await act(table, () => game.settings.set("centuria", "playerActions", true));
  expect(await strike("Wizard")).toBe("notYourHero");
  expect(await strike("Fighter")).toBe("accepted");
  expect((await tally(player)).dead).toBe(1);
});

test("a GM with two tabs books a kill once, and either tab carries on alone", async () => {
  const table = await openWar();
  const tab = await join(table, "gm");
  await act(table, () => war.detach(3));
  await act(table, () => war.setHp(war.living[0], 0));
  expect(await tally(tab)).toMatchObject({ dead: 1, living: 3, bodies: 1 });
  expect(await writes(table)).toEqual(["update Actor 1"]);

  await tab.close();
  await act(table, () => war.battle.round());
  expect(await audit(table.gm)).toEqual([]);
  expect((await tally(table.gm)).round).toBe(1);
});
