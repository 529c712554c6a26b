import { expect, test } from "vitest";
import { takeSeat } from "../support/personal.js";
import { clash, openRoom, soldier } from "../support/war-room.js";

const TROLL = { regeneration: { amount: 5, stoppedBy: ["fire"] } };

/** Three of Blue's soldiers are detached against the Fighter. */
async function detached(system, more) {
  const file = clash({ red: 100, blue: 100 });
  file.profiles.raider = soldier("Raider", more);
  const seat = await takeSeat(file, { system });
  const ids = await seat.page.evaluate(async () => {
    const target = game.scenes.active.tokens.getName("Fighter");
    const tokens = await game.modules.get("centuria").api.currentBattle.detach({ unit: 2, target, count: 3 });
    return tokens.map(({ id }) => id);
  });
  await seat.table.settle();
  return { seat, ids };
}

/** As the system's own damage button does. */
async function hit(seat, id, amount, type) {
  const blows = {
    pf2e: ([id, amount]) => {
      const token = game.scenes.active.tokens.get(id);
      return token.actor.applyDamage({ damage: amount, token });
    },
    D35E: ([id, total, damageTypeUid]) => {
      const values = Object.assign(Array(15).fill(null), { 1: -1337, 7: [{ roll: { total }, damageTypeUid }] });
      return game.D35E.ActorDamageHelper.applyDamage(...values.with(14, game.scenes.active.tokens.get(id).actor));
    },
  };
  await seat.page.evaluate(blows[await seat.page.evaluate("game.system.id")], [id, amount, type]);
  await seat.table.settle();
}

async function fate(seat, id) {
  const { hp, fell } = (await seat.read("view")).soldiers.find((soldier) => soldier.id === id);
  const marked = await seat.page.evaluate((id) => {
    const { actor, combatant } = game.scenes.active.tokens.get(id);
    return actor.statuses.has("dead") || Boolean(combatant?.defeated);
  }, id);
  return { hp, booked: fell != null, marked };
}

const DOWN = { hp: 0, booked: false, marked: false };
const DEAD = { hp: 0, booked: true, marked: true };

test("pf2e's own mark at 0 hit points does not kill a troll, and the GM's does", async () => {
  const { seat, ids } = await detached("pf2e", TROLL);
  await hit(seat, ids[0], 60);
  expect(await fate(seat, ids[0])).toEqual(DOWN);
  await hit(await seat.join("gm2"), ids[1], 60);
  expect(await fate(seat, ids[1])).toEqual(DOWN);

  await seat.page.evaluate((id) => void game.scenes.active.tokens.get(id).combatant.update({ defeated: true }), ids[0]);
  await expect.poll(() => fate(seat, ids[0])).toEqual(DEAD);
});

test("pf2e's own mark on any other soldier is one death, which can be undone", async () => {
  const { seat, ids } = await detached("pf2e");
  await hit(seat, ids[0], 60);
  await expect.poll(() => fate(seat, ids[0])).toEqual(DEAD);
  expect((await seat.unitData(2)).dead).toBe(1);
  await seat.page.evaluate(() => game.modules.get("centuria").api.currentBattle.undo());
  await seat.table.settle();
  expect(await fate(seat, ids[0])).toMatchObject({ booked: false, marked: false });
});

test("in D35E a sword only knocks a troll down, and fire kills him", async () => {
  const { seat, ids } = await detached("D35E", TROLL);
  await hit(seat, ids[0], 90, "damage-slashing");
  await expect.poll(() => fate(seat, ids[0])).toEqual(DOWN);
  await hit(seat, ids[0], 90, "energy-fire");
  await expect.poll(() => fate(seat, ids[0])).toEqual(DEAD);
});

test("the GM is told once that a troll regenerates, even over a reload", async () => {
  const { seat, ids } = await detached("dnd5e", TROLL);
  const fell = async (id) => {
    const hurt = (id) =>
      game.scenes.active.tokens.get(id).actor.update({ "system.attributes.hp.value": 0 }).then(Boolean);
    await seat.page.evaluate(hurt, id);
    await expect.poll(() => fate(seat, id)).toEqual(DOWN);
  };
  const told = async () => (await seat.table.takeNotifications()).map(({ message }) => message.split(".")[0]);
  await fell(ids[0]);
  expect(await told()).toEqual(["Raider #1 is down, but regenerates"]);
  await seat.table.reload();
  await expect.poll(() => fate(seat, ids[0])).toEqual(DOWN);
  expect(await told()).toEqual([]);
  await fell(ids[1]);
  expect(await told()).toEqual(["Raider #2 is down, but regenerates"]);
});

test("the war room offers no target whose ranks are all down, and says why if one is pointed at", async () => {
  const file = clash({ red: 100, blue: 300 });
  file.profiles.raider = soldier("Troll", TROLL);
  const room = await openRoom(file);
  await room.page.evaluate(async () => {
    const target = game.scenes.active.tokens.getName("Fighter");
    await game.modules.get("centuria").api.currentBattle.detach({ unit: 3, target, count: 1 });
  });
  for (const unit of [2, 3]) await room.send({ strike: { unit, hits: [[{ amount: 500 }]], times: 100 } });
  await room.unit(1).getByRole("checkbox").check();
  await room.table.settle();
  const crosshairs = await Promise.all([2, 3, 4].map((id) => room.unit(id).locator("[data-action=target]").count()));
  expect(crosshairs).toEqual([0, 0, 1]);

  await room.menu(room.unit(1), "giveOrders");
  await room.form.waitFor();
  const offered = await room.form.locator("[name=target] option").allInnerTexts();
  expect(offered.filter((text) => text.includes("Troll"))).toEqual([expect.stringContaining("Troll 3")]);
  await room.submit({ target: 4 });

  await room.showTab("map");
  expect(await room.page.locator("#centuria-war-room .legend li").allInnerTexts()).toContain("Down");
  await room.clickMap(await room.unitData(2), { button: "right" });
  expect(await room.table.takeNotifications()).toMatchObject([
    { message: "Troll 1 has nobody standing in the ranks." },
  ]);
  expect((await room.unitData(1)).orderedTarget).toBe(4);
});

test("a round's card counts those who are down in a unit that fights on", async () => {
  const file = { ...clash({ red: 100, blue: 100 }), distance: 2000 };
  file.profiles.raider = soldier("Troll", { regeneration: { amount: 1, stoppedBy: ["fire"] } });
  const seat = await takeSeat(file);
  await seat.send({ strike: { unit: 2, hits: [[{ amount: 500 }]], times: 30 } });
  await seat.send({ round: {} });
  const { downed } = (await seat.read("units"))[1];
  expect(downed).toBeGreaterThan(20);
  expect(await seat.card("round").locator(".notes").allInnerTexts()).toEqual([`${downed} down but regenerating`]);
});
