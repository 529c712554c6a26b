/** The dnd5e and pf2e adapters against the practice table's live actors, in a browser. */
import { cpSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { openTable, useModule } from "../support/table.js";

useModule((folder) => {
  cpSync(new URL("../../src", import.meta.url), folder, { recursive: true });
  const manifest = { id: "centuria", esmodules: ["main.js"], styles: [], languages: [{ path: "en.json" }] };
  writeFileSync(path.join(folder, "en.json"), "{}");
  writeFileSync(path.join(folder, "module.json"), JSON.stringify(manifest));
  const main =
    'import a from "./systems/dnd5e/index.js"; import b from "./systems/pf2e/index.js"; window.adapters = { dnd5e: a, pf2e: b };';
  writeFileSync(path.join(folder, "main.js"), main);
});

/** Places a token with 17 of 40 hit points, and tells what appeared. It runs in the page. */
async function place([name, withCare]) {
  const adapter = adapters[game.system.id];
  const [actor, scene, hp] = [game.actors.getName(name), game.scenes.active, { value: 17, max: 40 }];
  const data = (await actor.getTokenDocument({ x: 0, y: 0, actorLink: false })).toObject();
  const own = withCare ? adapter.tokenData(actor, hp) : { delta: { system: { attributes: { hp } } } };
  const [token] = await scene.createEmbeddedDocuments(
    "Token",
    [foundry.utils.mergeObject(data, own)],
    (withCare && adapter.createOptions) || {},
  );
  return adapter.hitPoints(token.actor);
}

test.each([
  ["dnd5e", "Spearman", 14],
  ["pf2e", "Veteran", 23],
])("%s", async (system, trapped, fireTaken) => {
  const table = await openTable({ system, canvas: false });
  const { gm } = table;
  expect(await gm.evaluate(place, [trapped, false])).not.toEqual({ value: 17, max: 40 });
  expect(await gm.evaluate(place, [trapped, true])).toEqual({ value: 17, max: 40 });

  await table.sidebar("chat");
  for (const button of await gm.locator("#chat [data-roll]").all()) {
    await button.click();
    await table.settle();
  }
  const outcome = await gm.evaluate(async () => {
    const adapter = adapters[game.system.id];
    const rolls = game.messages.contents.map(adapter.readDamage).filter(Boolean);
    const cleric = game.scenes.active.tokens.getName("Cleric");
    await adapter.applyDamage(cleric, rolls[1].hits, rolls[1].traits);
    const { value, max } = adapter.hitPoints(cleric.actor);
    const stopped = game.actors.filter((actor) => adapter.read(actor).warnings.some(({ kind }) => kind === "missing"));
    return { rolls, taken: max - value, stopped: stopped.map(({ name }) => name) };
  });
  expect(outcome).toMatchObject({
    rolls: [
      { hits: [[{ amount: 9, type: "slashing" }]] },
      { name: "Fireball", save: { success: "half" }, area: { size: 20 } },
      { healing: true },
    ],
    taken: fireTaken,
    stopped: ["Porter"],
  });
});

test("a pf2e troop is placed as one token", async () => {
  const table = await openTable({ system: "pf2e", canvas: false });
  const placed = async (withCare) => {
    await table.gm.evaluate(place, ["Pike Block", withCare]);
    await table.settle();
    return table.gm.evaluate(() => game.scenes.active.tokens.filter(({ name }) => name === "Pike Block").length);
  };
  expect([await placed(true), await placed(false)]).toEqual([1, 5]);
});
