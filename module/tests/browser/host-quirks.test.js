/** What Foundry and the game systems do that a module would not expect. */
import { expect, test } from "vitest";
import { Room } from "../support/war-room.js";
import { act, audit, join, openWar, tally } from "./war.js";

test("pf2e: soldiers enter the tracker on a scene that is not in view, each with his side's alliance", async () => {
  const table = await openWar({ system: "pf2e" });
  await act(table, () => war.battle.send({ editArmy: { army: 2, friendly: true } }));
  await act(table, () => game.scenes.getName("The Open Plain").activate());
  await act(table, () => war.detach(1, "Fighter", 1));
  await act(table, () => war.detach(1, "Wizard", 3));
  expect(await audit(table.gm)).toEqual([]);
  const alliances = await table.gm.evaluate(() => war.living.map(({ actor }) => actor.system.details.alliance));
  expect(alliances).toEqual(["opposition", "party"]);
});

test("D35E: deleting a battle takes its soldiers with it", async () => {
  const table = await openWar({ system: "D35E" });
  await act(table, () => war.detach(2));
  expect(await tally(table.gm)).toMatchObject({ living: 2, combatants: 2 });
  await act(table, () => war.api.deleteBattle(war.battle.id));
  expect(await table.gm.evaluate(() => [war.tokens.length, war.combatants.length])).toEqual([0, 0]);
});

test("a card from a player is not redrawn from its flags, which Foundry does not sanitise", async () => {
  const table = await openWar();
  const player = await join(table, "player");
  await act(table, () => war.battle.round());
  const copyCard = () => {
    const { content, flags } = war.cards[0].toObject();
    return ChatMessage.create({ content, flags });
  };
  await act(table, copyCard, null, player);
  const cards = table.gm.locator(".round-card");
  expect(await cards.count()).toBe(2);
  expect(await cards.first().locator("button").count()).toBeGreaterThan(0);
  expect(await cards.last().locator("button").count()).toBe(0);
});

test("windows shrink to their title bar, and only the left button works their controls", async () => {
  const table = await openWar();
  const room = await new Room(table).open();
  await room.click("editProfile");
  const editor = table.gm.locator("#centuria-editor");
  const rows = editor.locator("[data-field=melee] .row");
  await room.click("removeRow", rows, { button: "right" });
  expect(await rows.count()).toBe(1);

  for (const window of [editor, room.window]) {
    await window.locator(".window-title").dblclick();
    expect((await window.boundingBox()).height).toBeLessThan(40);
    expect(await window.locator(".window-content").isVisible()).toBe(false);
  }
});

test("a control that another module adds to the war room is left to that module", async () => {
  const table = await openWar();
  const room = await new Room(table).open();
  await room.window.locator(".window-title").evaluate((title) => title.setAttribute("data-action", "theirs"));
  await room.click("theirs");
  expect(await table.gm.locator(".notification").count()).toBe(0);
});
