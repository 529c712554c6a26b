import { describe, expect, test } from "vitest";
import { act, battleFile, GENERATIONS, openWar, tally, writes } from "./war.js";

const troop = (changes, traits = []) => ({
  name: "Foe",
  ac: 12,
  hp: 20,
  melee: [{ name: "Arm", bonus: 3, damage: "1d8", traits }],
  ...changes,
});
const [SWORDS, PIKES, OGRES] = [1, 2, 3];
const file = battleFile({
  profiles: { swords: troop(), pikes: troop({ reach: 10 }, ["reach"]), ogres: troop({ size: "large", reach: 5 }) },
  armies: [{ name: "Red", troops: ["swords", "pikes", "ogres"].map((profile) => ({ profile, soldiers: 100 })) }],
});

/**
 * Builds a scene that nobody views, with a hero whose corner is near `at`, and detaches as many as fit.
 * It gives each soldier's middle from the hero's, in grid spaces, or the refusal. It runs in the page.
 */
async function surround({ unit, grid = 1, at = [1500, 1500], width = 1, walls = [], others = [], elevation = 0 }) {
  const scene = await Scene.create({ name: "Yard", width: 2000, height: 2000, grid: { type: grid, size: 100 } });
  const level = game.release.generation >= 14 ? { level: scene.initialLevel.id } : {};
  const corner = scene.grid.getTopLeftPoint({ x: at[0] + 1, y: at[1] + 1 });
  const [x, y] = (grid === 0 ? at : [corner.x, corner.y]).map(Math.round);
  const { actorId } = war.pc();
  const hero = { name: "Hero", actorId, x, y, width, height: width, elevation, ...level };
  const [target] = await scene.createEmbeddedDocuments("Token", [hero]);
  await scene.createEmbeddedDocuments(
    "Token",
    others.map((other) => ({ name: "Other", ...level, ...other })),
  );
  await scene.createEmbeddedDocuments("Wall", walls);
  try {
    const tokens = await war.battle.detach({ unit, target, count: 99 });
    const middle = target.getCenterPoint();
    const result = tokens.map((token) => {
      const own = token.getCenterPoint();
      return { x: (own.x - middle.x) / 100, y: (own.y - middle.y) / 100, elevation: token.elevation };
    });
    await war.battle.undo();
    return result;
  } catch (error) {
    return error.refusal?.code ?? error.stack;
  }
}

const closest = (places) =>
  Math.min(...places.flatMap((a, index) => places.slice(index + 1).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
const HERO = { x: 0, y: 0 };

describe.each(GENERATIONS)("room to fight in v%i", (generation) => {
  test("as many as fit stand around a hero on every grid, and none on another", async () => {
    const table = await openWar({ generation, file });
    const cases = [
      [{ unit: SWORDS }, 8],
      [{ unit: SWORDS, width: 2 }, 12],
      [{ unit: SWORDS, width: 0.5 }, 8],
      [{ unit: PIKES }, 24],
      [{ unit: OGRES }, 4, 2],
      [{ unit: SWORDS, grid: 0, at: [1537, 1511] }, 8],
      [{ unit: PIKES, grid: 0, at: [1537, 1511] }, 24],
      ...[2, 3, 4, 5].map((grid) => [{ unit: SWORDS, grid }, 6]),
      [{ unit: PIKES, grid: 4 }, 18],
      [{ unit: SWORDS, at: [500, 500] }, 3],
    ];
    for (const [layout, count, apart = 1] of cases) {
      const places = await table.gm.evaluate(surround, layout);
      expect(places, JSON.stringify(layout)).toHaveLength(count);
      expect(closest(places), JSON.stringify(layout)).toBeGreaterThan(apart - 0.02);
      expect(closest([HERO, ...places])).toBeGreaterThan(0.7);
    }
    const ogres = await table.gm.evaluate(surround, { unit: OGRES, grid: 2 });
    expect(ogres.length).toBeGreaterThanOrEqual(2);
    expect(closest([HERO, ...ogres])).toBeGreaterThan(1);
    expect(closest(ogres)).toBeGreaterThan(1.4);
  });

  test("walls and shut doors block; open doors, and tokens overhead, do not", async () => {
    const table = await openWar({ generation, file });
    const west = { c: [1500, 0, 1500, 3000] };
    const beside = { x: 1600, y: 1500 };
    const count = async (layout) => (await table.gm.evaluate(surround, { unit: SWORDS, ...layout })).length;
    expect(await count({ walls: [west] })).toBe(5);
    expect(await count({ walls: [{ ...west, door: 1, ds: 0 }] })).toBe(5);
    expect(await count({ walls: [{ ...west, door: 1, ds: 1 }] })).toBe(8);
    expect(await count({ walls: [{ ...west, move: 0 }] })).toBe(8);
    expect(await count({ others: [beside] })).toBe(7);
    expect(await count({ others: [{ x: 1650, y: 1450 }] })).toBe(6);
    expect(await count({ others: [{ ...beside, width: 2, height: 2 }] })).toBe(6);
    expect(await count({ others: [{ ...beside, elevation: 30 }] })).toBe(8);

    const aloft = await table.gm.evaluate(surround, { unit: SWORDS, others: [beside], elevation: 20 });
    expect(aloft.map(({ elevation }) => elevation)).toEqual(Array(8).fill(20));
    for (const [unit, grid, half] of [
      [PIKES, 1, 0.5],
      [OGRES, 1, 1],
      [PIKES, 0, 0.5],
      [PIKES, 4, 0.5],
    ]) {
      const places = await table.gm.evaluate(surround, {
        unit,
        grid,
        walls: [{ c: [1470, 0, 1470, 3000] }],
        at: [1560, 1500],
      });
      expect(places.length).toBeGreaterThan(1);
      expect(Math.min(...places.map(({ x }) => x - half)), `${unit} on ${grid}`).toBeGreaterThan(-1.6);
    }
  });

  test("scenario 6: three free squares take three soldiers, and none changes nothing", async () => {
    const table = await openWar({ generation });
    await act(table, () => war.pc().update({ x: 3000, y: 1300 }));
    const made = await table.gm.evaluate(async () =>
      (await war.detach(8)).map(({ id, x, y }) => [
        x,
        y,
        war.combatants.find((entry) => entry.tokenId === id).initiative,
      ]),
    );
    const { initiative, inRanks } = await table.gm.evaluate(() => war.battle.units[0]);
    expect(made.toSorted()).toEqual([
      [3000, 1200, initiative],
      [3100, 1200, initiative],
      [3100, 1300, initiative],
    ]);
    expect(inRanks).toBe(97);

    await table.settle();
    await table.takeWrites();
    await expect(table.gm.evaluate(() => war.detach(1))).rejects.toThrow(/no room around Fighter/);
    expect(await writes(table)).toEqual([]);
  });
});

test("a hero who stands between two hexes keeps both", async () => {
  const table = await openWar({ grid: "hex" });
  const nearest = await table.gm.evaluate(async () => {
    const { x, y } = war.pc().getSnappedPosition();
    await war.pc().update({ x: Math.round(x + 45), y: Math.round(y) });
    return Math.min(...(await war.detach(8)).map((token) => Math.hypot(token.x - war.pc().x, token.y - war.pc().y)));
  });
  expect(nearest).toBeGreaterThan(85);
  expect((await tally(table.gm)).living).toBeGreaterThanOrEqual(6);
});

test("a body does not take up room", async () => {
  const table = await openWar();
  await act(table, () => war.detach(8));
  await act(table, () => war.setHp(war.living[0], 0));
  await act(table, () => war.living.at(-1).delete());
  await act(table, () => war.detach(8));
  expect(await tally(table.gm)).toMatchObject({ living: 8, bodies: 1 });
});

test("two heroes side by side share the ground, with or without a grid", async () => {
  for (const [grid, x] of [
    ["square", 1800],
    ["gridless", 1837],
  ]) {
    const table = await openWar({ grid, file });
    const boxes = await table.gm.evaluate(async (x) => {
      await war.pc().update({ x: 1600, y: 1000 });
      await war.pc("Wizard").update({ x, y: 1000 });
      await war.battle.detach({ unit: 1, target: [war.pc(), war.pc("Wizard")], count: 8 });
      return war.scene.tokens.map(({ _source }) => _source);
    }, x);
    const overlapping = boxes.filter((a) =>
      boxes.some((b) => a !== b && Math.abs(a.x - b.x) < 100 && Math.abs(a.y - b.y) < 100),
    );
    expect(overlapping).toEqual([]);
    expect((await tally(table.gm)).living).toBe(13);
  }
});

test("in v14 soldiers join their target's level, where only its own walls and tokens count", async () => {
  const table = await openWar({ generation: 14 });
  const levels = await table.gm.evaluate(async () => {
    const below = war.pc().level;
    const [roof] = await war.scene.createEmbeddedDocuments("Level", [{ name: "Roof" }]);
    await war.pc().update({ level: roof.id });
    await war.pc("Wizard").update({ x: 1700, y: 1000 });
    await war.scene.createEmbeddedDocuments("Wall", [{ c: [1600, 0, 1600, 3000], levels: [below] }]);
    return (await war.detach(8)).map(({ level }) => level === roof.id);
  });
  expect(levels).toEqual(Array(8).fill(true));
});
