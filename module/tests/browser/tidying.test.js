import { expect, test } from "vitest";
import { act, openWar, tally } from "./war.js";

const leftovers = (page) => page.evaluate(() => [war.tokens.length, war.combatants.length]);

test("deleting a battle's journal entry clears its soldiers", async () => {
  const table = await openWar();
  await act(table, () => war.detach(4));
  await act(table, () => game.journal.get(war.battle.id).delete());
  expect(await leftovers(table.gm)).toEqual([0, 0]);
});

test.each([0, 20, 50, 90])("deleting a battle %i ms into the booking of kills leaves nothing", async (wait) => {
  const table = await openWar({ latency: 20 });
  await act(
    table,
    async (wait) => {
      const tokens = await war.detach(4);
      await Promise.all(tokens.map((token) => war.setHp(token, 0)));
      await new Promise((resolve) => setTimeout(resolve, wait));
      await war.api.deleteBattle(war.battle.id);
    },
    wait,
  );
  expect(await leftovers(table.gm)).toEqual([0, 0]);
});

test("when the last in the order leaves on his own turn, the round is not played again", async () => {
  const table = await openWar();
  await act(table, async () => {
    await war.detach(3);
    const [combat] = game.combats.contents;
    const party = ["Fighter", "Rogue"].map((name) => war.pc(name));
    const entries = party.map(({ id, actorId }, place) => ({
      tokenId: id,
      actorId,
      sceneId: war.scene.id,
      initiative: 90 - place,
    }));
    await combat.createEmbeddedDocuments("Combatant", entries);
    await combat.update({ round: 1, turn: 4 });
  });
  await act(table, () => war.battle.send({ rejoin: {} }));
  await act(table, () => game.combats.contents[0].nextTurn());
  const now = await table.gm.evaluate(() =>
    game.combats.contents.map(({ round, combatant }) => [round, combatant.name]),
  );
  expect(now).toEqual([[2, "Fighter"]]);
});

test("a macro can end a battle as the button does", async () => {
  const table = await openWar();
  await act(table, () => war.detach(Number.POSITIVE_INFINITY));
  expect((await tally(table.gm)).living).toBe(8);
  const entry = await table.gm.evaluate(async () => (await war.battle.end({ winner: 2 })).name);
  expect(entry).toContain("The ford");
  expect(await leftovers(table.gm)).toEqual([0, 0]);
});
