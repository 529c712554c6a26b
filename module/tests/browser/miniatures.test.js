import { describe, expect, test } from "vitest";
import { FARM, openField, PLAIN, standOff } from "../support/map.js";
import { soldier } from "../support/war-room.js";

const idsOf = ({ units }) => Object.keys(units).map(Number);

describe.each([13, 14])("miniatures in v%i", (generation) => {
  test("a unit is its soldiers, who thin where they stand and give way to a banner", async () => {
    const field = await openField(standOff(), { generation });
    await field.zoom(1);
    const before = await field.drawn();
    expect(before.units[2]).toMatchObject({ x: 6000, y: 4700, detail: "figures" });
    expect(before.units[2].figures).toHaveLength(100);

    await field.send({ overrule: { unit: 2, inRanks: 40 } });
    const after = await field.drawn();
    expect(after.units[2].figures).toHaveLength(40);
    expect(before.units[2].figures).toEqual(expect.arrayContaining(after.units[2].figures));
    expect(idsOf(after).filter((id) => after.units[id].mesh !== before.units[id].mesh)).toEqual([1, 2, 3]);

    await field.zoom(0.75);
    const banners = await field.drawn();
    expect(banners.units[2].detail).toBe("banner");
    expect(banners.units[2].mesh).not.toBe(after.units[2].mesh);
    expect(banners.texts).toContain("Pikeman 2\n40");
    await field.zoom(0.1);
    expect((await field.drawn()).texts.toSorted()).toEqual(["Centre · 240", "Raider · 300"]);

    await field.visit(FARM);
    expect(await field.drawn()).toBeNull();
    await field.visit(PLAIN);
    expect(idsOf(await field.drawn())).toHaveLength(6);
    await field.tool("takeOff");
    expect(await field.drawn()).toBeNull();
  });

  test("the engagement comes to the PC's token, and a player sees only what they may", async () => {
    const field = await openField(standOff(), { generation, scene: FARM });
    await field.send({ shift: { units: [4, 5, 6], by: { x: 0, y: 150 } } });
    await field.enrol("Rogue", { unit: 2 });
    await field.bringHere("Rogue");

    // The rogue's square is x 2200 to 2300, y 1700 to 1800: the front rank of a unit 1,000 pixels across.
    const { units } = await field.drawn();
    expect([units[2].x, units[2].y, units[5].x, units[5].y]).toEqual([2200, 2200, 2200, 1200]);
    const figures = Object.values(units).flatMap(({ figures }) => figures);
    expect(figures.filter(({ x, y }) => x < 840 || x > 3760 || y < 540 || y > 2460)).toEqual([]);
    expect(units[2].figures).toHaveLength(80);

    await field.send({ editUnits: { units: [4], hidden: true } });
    const player = await field.join("player");
    const seen = await player.drawn();
    expect(seen.units[5].figures).toEqual(units[5].figures);
    expect(seen.units[4]).toBeUndefined();
    expect((await field.drawn()).units[4].alpha).toBeLessThan(1);
    const inTheRoom = ({ x, y }) => x > 3000 && x < 3600 && y > 1000 && y < 1400;
    expect(units[6].figures.filter(inTheRoom).length).toBeGreaterThan(20);
    expect(seen.units[6].figures.filter(inTheRoom)).toEqual([]);
    expect(seen.texts).toEqual(expect.arrayContaining(["Pikeman 2 · 100", "Raider 2"]));

    await field.page.evaluate(() => game.settings.set("centuria", "playerNumbers", "all"));
    await expect.poll(async () => (await player.drawn()).texts).toContain("Raider 2 · 100");
  });

  test("a spell's area counts the soldiers under it", async () => {
    const field = await openField(standOff(), { generation, grid: "metres" });
    const { x, y } = await field.onScene({ x: 0, y: 100 });
    const [north, west] = [y - 50, x - 50];
    const areas = {
      13: [
        { t: "circle", x, y, distance: 6 },
        { t: "cone", x: west, y: north, distance: 9, direction: 45, angle: 90 },
        { t: "ray", x: west - 120, y, distance: 33, width: 3, direction: 0 },
        { t: "rect", x, y, distance: 6 * Math.SQRT2, direction: 45 },
      ],
      14: [
        { type: "circle", x, y, radius: 40 },
        { type: "cone", x: west, y: north, radius: 60, rotation: 45, angle: 90 },
        { type: "line", x: west - 120, y, length: 220, width: 20 },
        { type: "rectangle", x, y, width: 40, height: 40 },
      ].map((shape) => ({ name: "Spell", shapes: [shape] })),
    };
    const covered = await field.page.evaluate(
      async ([type, areas]) => {
        const module = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/src/main.js")).name;
        // Vitest would rewrite a plain `import()`.
        const { coveredBy } = await new Function("url", "return import(url)")(
          new URL("scene/map/index.js", module).href,
        );
        const counts = [];
        for (const data of areas) {
          const [area] = await canvas.scene.createEmbeddedDocuments(type, [data]);
          counts.push(
            coveredBy(game.modules.get("centuria").api.currentBattle, area).map(({ unit, soldiers }) => [
              unit,
              soldiers,
            ]),
          );
        }
        return counts;
      },
      [generation === 13 ? "MeasuredTemplate" : "Region", areas[generation]],
    );
    // A soldier has 25 square feet: π × 20², a quarter of π × 30², 50 × 10 twice, and 20 × 20.
    expect(covered).toEqual([
      [[2, 50]],
      [[2, 28]],
      [
        [1, 20],
        [2, 20],
      ],
      [[2, 16]],
    ]);
  });
});

test("a lone hero follows their token, at no cost in writes or undo steps", async () => {
  const field = await openField(standOff(), { scene: FARM });
  await field.enrol("Fighter", { aloneAt: { x: 0, y: -60 } });
  await field.enrol("Wizard", { unit: 2 });
  await field.bringHere("Fighter");
  const places = async () => (await field.read("view")).heroes.map(({ at }) => at);
  expect(await places()).toEqual([
    { x: 0, y: -60 },
    { x: 0, y: 100 },
  ]);

  await field.table.takeWrites();
  await field.table.drag("Fighter", { x: 1950, y: 850 });
  await field.table.drag("Wizard", { x: 2450, y: 850 });
  await field.table.settle();
  const moved = [
    { x: 15, y: -70 },
    { x: 0, y: 100 },
  ];
  expect(await places()).toEqual(moved);
  expect((await field.table.takeWrites()).map(({ type }) => type)).toEqual(["Token", "Token"]);
  await field.table.reload();
  expect(await places()).toEqual(moved);
});

test("a PC who is not in the battle yet is brought face to face with the enemy", async () => {
  const field = await openField(standOff(), { scene: FARM });
  await field.bringHere("Rogue");
  expect((await field.drawn()).units[5]).toMatchObject({ x: 2200, y: 1200 });
});

test("laying a battle says when it does not fit, and refuses units that are no length", async () => {
  const field = await openField(standOff(), { scene: FARM });
  await field.lay();
  expect((await field.table.takeNotifications())[0].message).toContain(
    "is 150 × 100 ft, so 6 of the 6 units stand beyond",
  );

  await field.page.evaluate(() =>
    game.scenes
      .getName("The Open Plain")
      .update({ grid: { units: "days" } })
      .then(Boolean),
  );
  await field.visit(PLAIN);
  await field.tool("lay");
  expect((await field.table.takeNotifications())[0].message).toContain("measured in “days”");
  expect((await field.read("view")).scenes).toHaveLength(1);
});

test("trolls who are all down do not stand on the canvas or in the war room", async () => {
  const file = standOff();
  file.profiles.raider = soldier("Troll", { regeneration: { amount: 1, stoppedBy: ["fire"] } });
  const field = await openField(file);
  const fell = (unit, times) => field.send({ strike: { unit, hits: [[{ amount: 500 }]], times } });
  await field.zoom(1);
  const [{ picture: upright }] = (await field.drawn()).units[5].figures;
  const lying = ({ figures }) => figures.filter(({ picture }) => picture !== upright).length;
  await fell(4, 30);
  await fell(5, 100);
  const { units } = await field.drawn();
  expect([units[4], units[5], units[6]].map(lying)).toEqual([30, 100, 0]);
  await field.zoom(0.75);
  expect((await field.drawn()).texts).toEqual(expect.arrayContaining(["Troll\n100", "Troll 2\n0"]));

  await field.open();
  expect(await field.unit(5).locator(".doing").innerText()).toBe("Down, but regenerating");
  expect(await field.unit(5).locator(".strength").innerText()).toMatch(/^0\s*\/\s*100/);
  expect(await field.group("kind-2").locator(".strength").innerText()).toMatch(/^200\s*\/\s*300/);
  await field.showTab("map");
  expect(await field.window.locator(".force.down").count()).toBe(1);
});
