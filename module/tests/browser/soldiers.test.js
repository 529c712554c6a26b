import { describe, expect, test } from "vitest";
import { act, audit, GENERATIONS, join, openWar, tally, writes } from "./war.js";

const sheets = (page) =>
  page.evaluate(() =>
    Object.fromEntries(war.living.map((token) => [token.id, [token.name, war.hp(token), token._source.x]])),
  );
const musterFrom = (table, name, soldiers = 100) =>
  table.gm.evaluate(
    async ([name, soldiers]) => {
      const pack = game.packs.get(`${game.system.id}.bestiary`);
      const actor = game.actors.getName(name) ?? pack.index.getName(name).uuid;
      return (await war.battle.muster({ army: "Red", actor, soldiers })).map(({ id }) => id);
    },
    [name, soldiers],
  );

describe.each(GENERATIONS)("detached soldiers in v%i", (generation) => {
  test("a detachment is one state write, one token batch and one combatant batch", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.detach(1, "Wizard"));
    await table.takeWrites();
    await act(table, () => war.battle.detach({ unit: 1, target: [war.pc(), war.pc("Rogue")], count: [6, 2] }));
    expect((await writes(table)).filter((write) => !write.includes("ChatMessage"))).toEqual([
      "update JournalEntry 1",
      "create Token 8",
      "create Combatant 8",
    ]);
    expect(await audit(table.gm)).toEqual([]);
  });

  test("scenario 7: each rolls his own hit points, and the player sees none of it", async () => {
    const table = await openWar({ generation });
    const player = await join(table, "player");
    const [unit] = await musterFrom(table, "Veteran");
    await act(table, () => game.actors.getName("Veteran").update({ "prototypeToken.displayBars": 50 }));
    await act(table, (unit) => war.battle.send({ overrule: { unit, inRanks: 68 } }), unit);
    await act(table, (unit) => war.detach(6, "Fighter", unit), unit);

    const soldiers = await table.gm.evaluate(() =>
      war.battle.view.soldiers.map(({ id, roll }) => ({
        roll,
        ...war.scene.tokens.get(id).actor.system.attributes.hp,
      })),
    );
    expect(new Set(soldiers.map(({ value }) => value)).size).toBeGreaterThan(1);
    for (const { roll, value, max } of soldiers) {
      const percent = (68 + 100) / 2 + roll.first - roll.second;
      expect([value, max]).toEqual([Math.min(max, Math.max(1, Math.floor((max * percent) / 100))), roll.baseHp]);
    }
    const visibleMessages = () => game.messages.filter((message) => message.visible).length;
    expect(await table.gm.evaluate(visibleMessages)).toBe(1);
    expect(await player.evaluate(visibleMessages)).toBe(0);
    const seen = await player.evaluate(() =>
      war.living.map((token) => [token.isOwner, token.displayBars, token.hidden]),
    );
    expect(seen).toEqual(Array(6).fill([false, 40, false]));
  });

  test("a kill is booked once and replaced; healing takes it back", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.detach(3));
    const id = await table.gm.evaluate(() => war.living[0].id);
    await act(table, (id) => war.setHp(war.scene.tokens.get(id), 0), id);
    await act(table, (id) => war.scene.tokens.get(id).actor.toggleStatusEffect("dead", { active: true }), id);
    expect(await tally(table.gm)).toMatchObject({ dead: 1, living: 3, bodies: 1, combatants: 3 });
    expect(await table.gm.evaluate((id) => war.scene.tokens.get(id).hasStatusEffect("dead"), id)).toBe(true);

    await act(table, (id) => war.setHp(war.scene.tokens.get(id), 5), id);
    expect(await tally(table.gm)).toMatchObject({ dead: 0, living: 3, bodies: 0 });
    expect((await sheets(table.gm))[id][1]).toBe(5);

    await act(table, async () => {
      const [token] = war.living;
      await war.setHp(token, 0);
      await war.setHp(token, 4);
    });
    expect(await tally(table.gm)).toMatchObject({ dead: 0, living: 3, bodies: 0 });
    expect(await audit(table.gm)).toEqual([]);
  });

  test("marking a soldier defeated fells him, and taking the mark off raises him", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.detach(2));
    await act(table, () => war.combatants[0].update({ defeated: true }));
    await act(table, () => war.living[0].actor.toggleStatusEffect("dead", { active: true }));
    await table.reload();
    expect(await tally(table.gm)).toMatchObject({ dead: 2, living: 2, bodies: 2 });
    await act(table, () => war.tokens.find((token) => token.hasStatusEffect("dead")).actor.toggleStatusEffect("dead"));
    expect(await tally(table.gm)).toMatchObject({ dead: 1 });
    expect(await audit(table.gm)).toEqual([]);
  });

  test("undo brings soldiers back as they last were, and wounds alone are no step", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.detach(2));
    await table.takeWrites();
    await act(table, () => Promise.all([war.setHp(war.living[0], 7), war.living[1].update({ x: 1900 })]));
    expect((await writes(table)).toSorted()).toEqual(["update Actor 1", "update Token 1"]);
    const wounded = await sheets(table.gm);

    for (const end of [() => war.setHp(war.living[0], 0), () => war.battle.send({ rejoin: {} })]) {
      await act(table, end);
      await table.reload();
      await act(table, () => war.battle.undo());
      expect(await sheets(table.gm)).toEqual(wounded);
      await act(table, () => war.battle.redo());
      expect(await audit(table.gm)).toEqual([]);
      await act(table, () => war.battle.undo());
    }
    await act(table, () => war.battle.undo());
    expect(await tally(table.gm)).toMatchObject({ detached: 0, living: 0, combatants: 0 });
    await act(table, () => war.battle.redo());
    expect(await sheets(table.gm)).toEqual(wounded);
  });

  test("what the GM deletes stays deleted, and a living soldier returns to the ranks", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.detach(4));
    await act(table, () => war.combatants[0].delete());
    await table.reload();
    expect(await tally(table.gm)).toMatchObject({ detached: 4, combatants: 3 });
    await act(table, () => war.combatants[0].token.delete());
    expect(await tally(table.gm)).toMatchObject({ detached: 3, dead: 0, living: 3, combatants: 2 });

    await act(table, () => war.detach(1));
    await act(table, () => game.combats.contents[0].delete());
    await table.reload();
    await act(table, () => war.battle.round());
    expect(await table.gm.evaluate(() => [game.combats.size, war.living.length])).toEqual([0, 4]);
    await act(table, () => war.scene.delete());
    expect(await tally(table.gm)).toMatchObject({ detached: 0 });
    expect(await table.takeNotifications()).toEqual([]);
  });
});

test.each(["dnd5e", "pf2e", "D35E", "pf1"])(
  "%s: tokens have the rolled HP, and get it back on undo",
  async (system) => {
    const table = await openWar({ system });
    const [unit] = await musterFrom(table, "Spearman");
    await act(table, (unit) => war.battle.detach({ unit, target: war.pc(), count: 2, surviving: 40 }), unit);
    await act(table, () => war.detach(2, "Wizard"));
    const mismatches = () =>
      war.battle.view.soldiers.filter(({ id, roll }) => war.hp(war.scene.tokens.get(id)) !== roll.hp);
    expect(await table.gm.evaluate(mismatches)).toEqual([]);
    await act(table, () => war.setHp(war.living[0], 0));
    await expect.poll(() => tally(table.gm)).toMatchObject({ dead: 1, combatants: 4, bodies: 1 });
    await act(table, () => war.battle.undo());
    expect(await table.gm.evaluate(mismatches)).toEqual([]);
    expect(await audit(table.gm)).toEqual([]);
  },
);

test("tokens are unlinked, numbered and of their army's side, and the sheet is left alone", async () => {
  const table = await openWar();
  const sheet = () => game.actors.getName("Captain").toObject();
  const before = await table.gm.evaluate(sheet);
  const [unit] = await musterFrom(table, "Captain");
  await act(table, () => war.battle.send({ editArmy: { army: 2, friendly: true } }));
  await act(table, (unit) => war.detach(2, "Fighter", unit), unit);
  await act(table, () => war.detach(1, "Wizard", 3));
  await act(table, () => war.setHp(war.living[0], 1));
  const tokens = await table.gm.evaluate(() =>
    war.living.map((token) => [token.name, token.actorLink, token.disposition]),
  );
  expect(tokens).toEqual([
    ["Captain #1", false, -1],
    ["Captain #2", false, -1],
    ["Guard #3", false, 1],
  ]);
  expect(await table.gm.evaluate(sheet)).toEqual(before);
});

test("a compendium actor is imported, and a bare profile given an actor, once", async () => {
  const table = await openWar();
  const [archers] = await musterFrom(table, "Archer");
  for (const unit of [archers, 1, archers, 2]) await act(table, (unit) => war.detach(1, "Fighter", unit), unit);
  const filed = await table.gm.evaluate(() =>
    game.folders.filter(({ name }) => name === "Centuria").map(({ contents }) => contents.map(({ name }) => name)),
  );
  expect(filed).toEqual([["Archer", "Raider"]]);
});

test("a pasted copy of a soldier is an ordinary token", async () => {
  const table = await openWar();
  await act(table, () => war.detach(1));
  await act(table, () => war.scene.createEmbeddedDocuments("Token", [{ ...war.living[0].toObject(), x: 2000 }]));
  await act(table, () => war.setHp(war.living[1], 0));
  await act(table, () => war.battle.send({ rejoin: {} }));
  expect(await tally(table.gm)).toMatchObject({ dead: 0, detached: 0, bodies: 1 });
});

test("a duplicate of a battle's entry leaves the original current, with its soldiers", async () => {
  const table = await openWar();
  await act(table, () => war.detach(2));
  const original = await table.gm.evaluate(() => war.battle.id);
  const copy = "0000000000000000";
  const duplicate = (_id) =>
    JournalEntry.create({ ...game.journal.get(war.battle.id).toObject(), _id }, { keepId: true });
  await act(table, duplicate, copy);
  expect(await table.gm.evaluate(() => war.battle.id)).toBe(original);

  await act(table, (id) => war.api.selectBattle(id), copy);
  await act(table, () => war.battle.send({ round: {} }));
  expect(await tally(table.gm)).toMatchObject({ round: 1, detached: 0, living: 2 });
  await act(table, (id) => war.api.selectBattle(id), original);
  expect(await tally(table.gm)).toMatchObject({ round: 0, detached: 2, living: 2, combatants: 2 });
  expect(await table.takeNotifications()).toEqual([]);
});

test("soldiers with no sheet have a picture", async () => {
  const table = await openWar();
  await act(table, () => war.detach(1));
  const src = await table.gm.evaluate(() => war.living[0].texture.src);
  expect(src).toBe("modules/centuria/assets/soldier.svg");
  expect(await table.gm.evaluate(async (src) => (await fetch(src)).text(), src)).toContain("<svg");
});

test("soldiers who inherit death from their actor do not drain the unit", async () => {
  const table = await openWar();
  const [unit] = await musterFrom(table, "Captain");
  await act(table, () => game.actors.getName("Captain").toggleStatusEffect("dead", { active: true }));
  await act(table, (unit) => war.detach(2, "Fighter", unit), unit);
  await act(table, () => war.tokens[0].update({ x: 1900 }));
  expect(await tally(table.gm)).toMatchObject({ dead: 0, detached: 2 });
  expect(await table.takeNotifications()).toEqual([
    { type: expect.any(String), message: expect.stringMatching(/arrive/) },
  ]);
});

test("a hero at 0 HP is down until healed", async () => {
  const table = await openWar();
  const isDown = () => table.gm.evaluate(() => war.battle.view.heroes[0].down);
  await act(table, () => war.battle.send({ setHero: { hero: war.api.heroSheet(war.pc()), unit: 3 } }));
  await act(table, () => war.setHp(war.pc(), 0));
  expect(await isDown()).toBe(true);
  await table.reload();
  await act(table, () => war.setHp(war.pc(), 1));
  expect(await isDown()).toBe(false);
});

/** One of the actions, chosen and aimed by two numbers from 0 to 1. It runs in the page. */
async function playAtRandom([choice, aim]) {
  const pick = (list) => list[Math.floor(aim * list.length)];
  const [living, any] = [pick(war.living), pick(war.tokens)];
  const actions = {
    detach: () => war.detach(pick([1, 2, 3]), pick(["Fighter", "Wizard"]), pick([1, 2, 1, 2])),
    detachMore: () => war.detach(2, "Rogue", 2),
    wound: () => living && war.setHp(living, Math.ceil(war.hp(living) / 2)),
    kill: () => living && war.setHp(living, 0),
    defeat: () => living?.actor.toggleStatusEffect("dead", { active: true }),
    heal: () => any && war.setHp(any, war.hp(any) + 3),
    delete: () => any?.delete(),
    rejoin: () => war.battle.send({ rejoin: { unit: pick([1, 2]) } }),
    round: () => war.battle.round(),
    undo: () => war.battle.undo(),
    undoAgain: () => war.battle.undo(),
    redo: () => war.battle.redo(),
    reload: () => {},
  };
  const names = Object.keys(actions);
  const name = names[Math.floor(choice * names.length)];
  await Promise.resolve(actions[name]()).catch((error) => error.refusal || Promise.reject(error));
  return name;
}

function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

test("tokens, tracker and headcount agree after each of 200 random actions", { timeout: 600_000 }, async () => {
  const table = await openWar({ generation: 14 });
  const random = seededRandom(20_270_102);
  const played = [];
  for (let step = 0; step < 200; step++) {
    played.push(await table.gm.evaluate(playAtRandom, [random(), random()]));
    if (played.at(-1) === "reload") await table.reload();
    await table.settle();
    expect(await audit(table.gm), `after ${played.slice(-12)}`).toEqual([]);
    expect(await table.takeNotifications(), `after ${played.slice(-12)}`).toEqual([]);
  }
  expect(new Set(played).size).toBe(13);
});

test("they agree too after flurries from two GMs who wait for nothing", { timeout: 600_000 }, async () => {
  const table = await openWar({ latency: 8 });
  const pages = [table.gm, await join(table, "gm2")];
  const random = seededRandom(1_234_567);
  // A GM's own edit can find its token just gone.
  const play = (page, dice) =>
    page.evaluate(playAtRandom, dice).catch((error) => expect(error.message).toMatch(/does not exist|already exists/));
  for (let flurry = 0; flurry < 25; flurry++) {
    await act(table, () => war.refusalOf(war.detach(2, "Cleric")));
    const played = await Promise.all(
      pages.map(async (page) => {
        const dice = Array.from({ length: 4 }, () => [random(), random()]);
        const names = [];
        for (const pair of dice) names.push(await play(page, pair));
        return names.join(" ");
      }),
    );
    await table.settle();
    await expect.poll(() => audit(table.gm), { message: played.join(" | "), timeout: 4000 }).toEqual([]);
    expect(await table.takeNotifications(), played.join(" | ")).toEqual([]);
  }
});
