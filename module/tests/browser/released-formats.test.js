import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { act, openWar, tally } from "./war.js";

// Stored by the first release, with what it showed then. Every later release must open it as it is.
const stored = JSON.parse(readFileSync(new URL("../fixtures/format-1.json", import.meta.url), "utf8"));

test("a battle of format 1 opens whole, with its duel and its undo history", async () => {
  const table = await openWar({ generation: 13, file: null });
  await act(
    table,
    async ({ actors, tokens, combat, entry }) => {
      await Actor.implementation.createDocuments(actors, { keepId: true });
      await war.scene.createEmbeddedDocuments("Token", tokens, { keepId: true, dnd5e: { autoRollNPCHP: "no" } });
      await Combat.implementation.create(combat, { keepId: true });
      await JournalEntry.implementation.create(entry, { keepId: true });
    },
    stored,
  );
  await table.reload();
  const shown = () =>
    table.gm.evaluate(() => ({ units: war.battle.units, view: war.battle.view, report: war.battle.report }));
  expect(await shown()).toMatchObject(stored.shows);
  expect(await tally(table.gm)).toMatchObject({ round: 2, detached: 4, living: 4, bodies: 1, combatants: 4 });

  await act(table, () => war.battle.redo());
  expect((await tally(table.gm)).round).toBe(3);
  await act(table, () => war.battle.round());
  await act(table, async () => {
    while (war.battle.canUndo) await war.battle.undo();
  });
  expect(await tally(table.gm)).toMatchObject({ round: 0, detached: 0, dead: 0, living: 0, bodies: 0, combatants: 0 });
});
