import { describe, expect, test } from "vitest";
import { act, audit, battleFile, GENERATIONS, join, openWar, tally, writes } from "./war.js";

const move = (table, how, page) => act(table, (how) => game.combats.contents[0][how](), how, page);
const warRound = async (table) => (await tally(table.gm)).round;
const acted = (table) =>
  table.gm.evaluate(() => war.battle.view.kinds.filter(({ acted }) => acted).map(({ name }) => name));

/** The PCs act on 50, 15, 10 and -9; the raiders on 15 and the guards on 12. */
async function startFight(options) {
  const table = await openWar(options);
  await act(table, async () => {
    await war.battle.send({ overrule: { unit: 1, initiative: 15 } });
    await war.battle.send({ overrule: { unit: 3, initiative: 12 } });
    const combat = await Combat.create({ scene: war.scene.id, active: true });
    const entries = Object.entries({ Fighter: 50, Wizard: 15, Cleric: 10, Rogue: -9 }).map(([name, initiative]) => {
      const { id, actorId } = war.pc(name);
      return { tokenId: id, actorId, sceneId: war.scene.id, initiative };
    });
    await combat.createEmbeddedDocuments("Combatant", entries);
    await war.battle.start();
  });
  await table.takeWrites();
  return table;
}

describe.each(GENERATIONS)("the war and the tracker in v%i", (generation) => {
  test("units act between the PCs' turns, lose ties, and give one card a round", async () => {
    const table = await startFight({ generation });
    await move(table, "nextTurn", await join(table, "player"));
    expect([await acted(table), await writes(table)]).toEqual([[], []]);
    await move(table, "nextTurn");
    expect(await acted(table)).toEqual(["Raider", "Guard"]);
    await table.takeWrites();
    await move(table, "nextTurn");
    expect(await writes(table)).toEqual(["update Combat 1"]);
    expect(await tally(table.gm)).toMatchObject({ round: 0, cards: 0 });
    await move(table, "nextTurn");
    expect(await tally(table.gm)).toMatchObject({ round: 1, cards: 1, combatants: 0 });

    await act(table, () => war.battle.undo({ reportId: war.battle.view.reportId }));
    expect(await tally(table.gm)).toMatchObject({ round: 0, dead: 0, cards: 0 });
  });

  test("going back, or using the Round button, resolves no round twice", async () => {
    const table = await startFight({ generation });
    for (const how of ["nextRound", "previousRound", "previousTurn", "nextRound"]) await move(table, how);
    expect([await warRound(table), await acted(table)]).toEqual([1, []]);

    await act(table, () => war.battle.round());
    await table.reload();
    for (const how of ["nextTurn", "nextTurn", "nextTurn"]) await move(table, how);
    expect(await acted(table)).toEqual([]);
    await move(table, "nextTurn");
    expect(await warRound(table)).toBe(2);
    await move(table, "nextRound");
    expect(await warRound(table)).toBe(3);
    expect(await audit(table.gm)).toEqual([]);
  });

  test("soldiers coming and going leave the turn where it is", async () => {
    const table = await startFight({ generation });
    for (const how of ["nextTurn", "nextTurn"]) await move(table, how);
    const changes = [
      () => war.detach(4),
      () => war.setHp(war.living[0], 0),
      () => war.battle.undo(),
      () => war.battle.send({ rejoin: {} }),
    ];
    for (const change of changes) {
      await act(table, change);
      const turn = await table.gm.evaluate(() => game.combats.map(({ round, combatant }) => [round, combatant.name]));
      expect(turn).toEqual([[1, "Cleric"]]);
    }
  });
});

test("a setting gives the PCs several rounds to one of the war", async () => {
  const table = await startFight();
  await act(table, () => game.settings.set("centuria", "roundsPerWarRound", 3));
  const rounds = [];
  for (let step = 0; step < 6; step++) {
    await move(table, "nextRound");
    rounds.push(await warRound(table));
  }
  expect(rounds).toEqual([0, 0, 1, 1, 1, 2]);
});

test("an unrelated combat leaves the war alone until soldiers join it", async () => {
  const table = await openWar();
  await act(table, async () => {
    const combat = await Combat.create({ scene: war.scene.id, active: true });
    const { id, actorId } = war.pc();
    await combat.createEmbeddedDocuments("Combatant", [
      { tokenId: id, actorId, sceneId: war.scene.id, initiative: -9 },
    ]);
    await combat.startCombat();
  });
  for (const how of ["nextRound", "nextRound"]) await move(table, how);
  expect(await table.gm.evaluate(() => [war.battle.rev, war.battle.started])).toEqual([1, false]);
  await act(table, () => war.detach(1));
  await move(table, "nextRound");
  expect(await warRound(table)).toBe(1);
});

test("a war of one army waits for an enemy, and a PC is one", async () => {
  const table = await openWar({ file: battleFile({ armies: battleFile().armies.slice(0, 1) }) });
  await act(table, () => war.battle.start());
  await move(table, "nextRound");
  expect([await warRound(table), await table.takeNotifications()]).toEqual([0, []]);

  await act(table, () => war.detach(2));
  await move(table, "nextRound");
  expect(await tally(table.gm)).toMatchObject({ round: 1, cards: 1 });
});

describe("a combat of the GM's own, with a PC who is in the ranks", () => {
  async function brawl({ laidOn, linked = true }) {
    const table = await openWar();
    const setUp = async ({ laidOn, linked }) => {
      await war.battle.send({ setHero: { hero: war.api.heroSheet(war.pc()), unit: 2 } });
      if (laidOn) await war.battle.send({ showOnScene: { scene: game.scenes.getName(laidOn).id } });
      const combat = await Combat.create({ scene: linked ? war.scene.id : null, active: true });
      const { id, actorId } = war.pc();
      const entry = { tokenId: id, actorId, sceneId: war.scene.id, initiative: -9 };
      await combat.createEmbeddedDocuments("Combatant", [entry]);
      await combat.startCombat();
    };
    await act(table, setUp, { laidOn, linked });
    await move(table, "nextRound");
    return table;
  }

  test.each([undefined, "The Open Plain"])("leaves alone a war on the scene %s, until Start", async (laidOn) => {
    const table = await brawl({ laidOn });
    expect([await warRound(table), await acted(table)]).toEqual([0, []]);
    await act(table, () => war.battle.round());
    await move(table, "nextRound");
    await move(table, "nextRound");
    expect(await warRound(table), "a round by hand does not tie the two").toBe(1);

    await act(table, () => war.battle.start());
    await move(table, "nextRound");
    expect([await warRound(table), await table.gm.evaluate(() => game.combats.size)]).toEqual([2, 1]);
  });

  test.each([true, false])("is followed on the battle's scene (linked to it: %s)", async (linked) => {
    expect(await warRound(await brawl({ laidOn: "The Ruined Farm", linked }))).toBe(1);
  });
});

test("Start enters the PCs once, and no units", async () => {
  const table = await openWar({ file: battleFile({ soldiers: 5000 }) });
  await act(table, () => Promise.all([war.battle.start(), war.battle.start()]));
  await act(table, () => war.battle.start());
  const combats = await table.gm.evaluate(() =>
    game.combats.map(({ round, turns }) => [round, turns.filter(({ initiative }) => initiative !== null).length]),
  );
  expect(combats).toEqual([[1, 4]]);
  expect(await table.gm.evaluate(() => war.battle.started)).toBe(true);
});

test("a setting detaches soldiers against a threatened PC without a click", async () => {
  const table = await openWar({ file: battleFile({ soldiers: 100 }) });
  await act(table, () => war.battle.send({ setHero: { hero: war.api.heroSheet(war.pc()), unit: 2 } }));
  await act(table, () => war.battle.round());
  expect((await tally(table.gm)).living).toBe(0);
  await act(table, () => game.settings.set("centuria", "autoDetach", true));
  await act(table, () => war.battle.round());
  const { living } = await tally(table.gm);
  expect(living).toBeGreaterThan(0);
  await act(table, () => war.battle.round());
  expect((await tally(table.gm)).living).toBe(living);
  expect([await audit(table.gm), await table.takeNotifications()]).toEqual([[], []]);
});
