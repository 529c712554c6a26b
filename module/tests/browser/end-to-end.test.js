import { expect, test } from "vitest";
import { audit, GENERATIONS, openWar, tally } from "./war.js";

const soldiers = (page) =>
  page.evaluate(() =>
    war.battle.view.soldiers.map(({ id, roll, unit }) => {
      const token = war.scene.tokens.get(id);
      const { value, max } = token.actor.system.attributes.hp;
      const steps = Math.max(Math.abs(token.x - war.pc().x), Math.abs(token.y - war.pc().y)) / 100;
      const { initiative } = token.combatant;
      return { roll, value, max, steps, initiative, linked: token.actorLink, unit: war.battle.unit(unit) };
    }),
  );

test.each(GENERATIONS)("from a sheet to a duel through the buttons, and over a reload, in v%i", async (generation) => {
  const table = await openWar({ generation, canvas: true, file: null });
  const { gm } = table;
  const room = gm.locator("#centuria-war-room");
  await gm.locator("#scene-controls [data-tool=centuria]").click();
  await room.locator("[data-action=newBattle]").first().click();
  await gm.locator("#centuria-form button[value=byTheArticle]").click();

  for (const [army, actor] of ["Spearman", "Raider"].entries()) {
    await table.dragActor(actor, room.locator(`[data-army="${army + 1}"]`).first());
    await expect.poll(() => gm.evaluate(() => document.activeElement.name)).toBe("soldiers");
    await gm.keyboard.type("5,000");
    await gm.keyboard.press("Enter");
    await table.settle();
  }
  const armies = await gm.evaluate(() => war.battle.view.armies.map(({ units, count }) => [units, count.mustered]));
  expect(armies).toEqual([
    [50, 5000],
    [50, 5000],
  ]);

  await room.locator("[data-action=round]").dblclick({ delay: 120 });
  await table.settle();
  expect(await tally(gm)).toMatchObject({ round: 1, cards: 1 });
  const card = (await table.sidebar("chat")).locator("[data-message-id]");
  expect(await card.textContent()).toMatch(/Round 1/);

  await table.clickCanvas("Fighter");
  await room.locator("input[name=search]").fill("Raider");
  await room.locator("li[data-unit] [data-action=quickDetach]").first().click();
  await table.settle();
  const detached = await soldiers(gm);
  expect(detached.length).toBeGreaterThan(0);
  for (const { roll, value, max, steps, initiative, linked, unit } of detached) {
    const percent = (roll.surviving + 100) / 2 + roll.first - roll.second;
    expect(value).toBe(Math.min(max, Math.max(1, Math.floor((max * percent) / 100))));
    expect([max, steps, linked, initiative]).toEqual([roll.baseHp, 1, false, unit.initiative]);
  }

  await table.reload();
  await table.settle();
  expect(await soldiers(gm)).toEqual(detached);
  expect(await audit(gm)).toEqual([]);
  expect(await (await table.sidebar("chat")).textContent()).toMatch(/Round 1/);
  expect(await (await table.sidebar("combat")).locator(".combatant").count()).toBe(detached.length);
});
