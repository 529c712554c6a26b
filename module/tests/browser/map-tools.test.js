import { describe, expect, test } from "vitest";
import { FARM, openField, PLAIN, standOff } from "../support/map.js";

const placesOf = async (field, ids) =>
  (await field.read("units")).filter(({ id }) => ids.includes(id)).map(({ x, y }) => [x, y]);
/** The mouse lands on whole pixels of the screen. */
const near = (feet) => expect.closeTo(feet, -0.7);

describe.each([13, 14])("the map's tools in v%i", (generation) => {
  test("select, move, turn, deploy and point", async () => {
    const field = await openField(standOff(), { generation });
    await field.point({ x: 60, y: 100 }, { clickCount: 1 });
    expect(await field.selected()).toEqual([3]);
    await field.sweep({ x: 60, y: 85 }, { x: 200, y: 125 });
    expect(await placesOf(field, [2, 3])).toEqual([
      [0, 100],
      [near(200), near(140)],
    ]);

    await field.tool("turn");
    await field.point({ x: 300, y: 140 });
    expect((await field.unitData(3)).facing).toEqual(near(90));

    await field.tool("units");
    await field.sweep({ x: -120, y: 160 }, { x: 10, y: 90 });
    expect(await field.selected()).toEqual([1, 2]);
    await field.tool("deploy");
    await field.sweep({ x: -250, y: 20 }, { x: -50, y: 20 });
    expect(await placesOf(field, [1, 2])).toEqual([
      [near(-225), near(45)],
      [near(-75), near(45)],
    ]);
    await expect.poll(() => field.page.getAttribute("[data-tool=units]", "aria-pressed")).toBe("true");

    await field.tool("order");
    await field.point({ x: 60, y: -100 });
    expect(await field.unitData(1)).toMatchObject({ order: "auto", orderedTarget: 6 });
    await field.point({ x: 200, y: 140 });
    await field.point({ x: 250, y: -50 });
    expect(await field.unitData(3)).toMatchObject({ order: "advance", destination: { x: near(250), y: near(-50) } });

    await field.open();
    expect(
      await field.window.locator("li[data-unit].selected").evaluateAll((rows) => rows.map((row) => row.dataset.unit)),
    ).toEqual(["3"]);
    expect(await field.table.takeNotifications()).toEqual([]);
  });

  test("a Region is terrain for as long as it lasts, and follows its shape", async () => {
    const field = await openField(
      standOff({
        terrain: [
          {
            name: "Marsh",
            points: [
              { x: 150, y: -100 },
              { x: 300, y: 0 },
            ],
            slows: true,
          },
        ],
      }),
      { generation },
    );
    expect((await field.drawn()).texts).toContain("Marsh\nhalf speed");
    const box = (x) => ({ type: "rectangle", x, y: 4400, width: 200, height: 100 });
    const region = (method, data) =>
      field.page.evaluate(
        ([method, data]) => canvas.scene.regions.contents[0][method](data).then(Boolean),
        [method, data],
      );
    const terrain = async () => (await field.read("view")).terrain.map(({ terrain }) => terrain);
    await field.page.evaluate(
      (shape) => canvas.scene.createEmbeddedDocuments("Region", [{ name: "Wood", shapes: [shape] }]).then(Boolean),
      box(5400),
    );

    await field.tool("terrain");
    await field.point({ x: -250, y: -25 });
    await field.submit({ cover: "heavy", damage: "1d" });
    expect(await field.form.locator("[role=alert]").textContent()).toContain("damage");
    await field.submit({ damage: "1d6[fire]" });
    const corners = (x) => [
      { x, y: -50 },
      { x: x + 100, y: -50 },
      { x: x + 100, y: 0 },
      { x, y: 0 },
    ];
    expect((await terrain())[1]).toEqual({ name: "Wood", cover: "heavy", damage: "1d6[fire]", points: corners(-300) });

    await region("update", { shapes: [box(5300), box(5600)] });
    await expect
      .poll(async () => (await terrain()).slice(1).map(({ points, cover }) => [points, cover]))
      .toEqual([
        [corners(-350), "heavy"],
        [corners(-200), "heavy"],
      ]);
    await region("delete");
    await expect.poll(terrain).toHaveLength(1);

    await field.point({ x: 200, y: -50 });
    await field.submit({ blocks: true });
    expect(await terrain()).toMatchObject([{ name: "Marsh", slows: true, blocks: true }]);
    await field.point({ x: 250, y: -20 });
    await field.submit({}, "Remove");
    expect(await terrain()).toEqual([]);

    await field.sweep({ x: -300, y: 100 }, { x: -200, y: 50 });
    await field.submit({ slows: true });
    expect((await terrain())[0].points).toEqual(corners(-300).map(({ x, y }) => ({ x: near(x), y: near(y + 100) })));
  });
});

test("a wing deploys with one drag from the war room, even on a scene that did not show the battle", async () => {
  const field = await openField(standOff(), { scene: FARM, viewport: { width: 1600, height: 900 } });
  await field.visit(PLAIN);
  await field.open();
  await field.page.evaluate(
    () =>
      foundry.applications.instances
        .get("centuria-war-room")
        .setPosition({ left: 100, top: 0, width: 800, height: 500 }) && null,
  );
  await field.table.takeClicks();
  await field.table.drag(field.group("wing-1"), { x: 8000, y: 6500 });
  await expect
    .poll(async () => (await placesOf(field, [2]))[0])
    .toEqual([expect.closeTo(1000, -1.5), expect.closeTo(1000, -1.5)]);
  expect(await field.table.takeClicks()).toBe(1);
  expect(await placesOf(field, [5])).toEqual([[0, -100]]);
});

test("a player orders the wing that they command, and no other", async () => {
  const field = await openField(standOff());
  const player = await field.join("player");
  await field.send({ editWing: { wing: 1, commanders: [await player.page.evaluate(() => game.user.id)] } });
  await player.zoom(0.6);
  await player.tool("units");
  expect(
    await player.page.locator("[data-tool]").evaluateAll((tools) => tools.map((tool) => tool.dataset.tool)),
  ).toEqual(["units", "order", "warRoom"]);

  await player.sweep({ x: 0, y: 100 }, { x: 200, y: 50 });
  await expect
    .poll(() => field.unitData(2))
    .toMatchObject({ x: 0, y: 100, destination: { x: near(200), y: near(50) } });
  await player.sweep({ x: -60, y: 100 }, { x: -60, y: -100 });
  await expect.poll(() => field.unitData(1)).toMatchObject({ orderedTarget: 4 });

  const rev = await field.read("rev");
  await player.sweep({ x: 0, y: -100 }, { x: 200, y: -50 });
  await player.tool("order");
  await player.point({ x: -200, y: 0 });
  expect(await player.table.takeNotifications(player.page)).toEqual([
    { type: "warning", message: expect.stringContaining("only to the wings that you command") },
  ]);
  expect(await field.read("rev")).toBe(rev);
});

test("a double click selects the whole wing", async () => {
  const field = await openField(standOff());
  const { x, y } = await field.table.screenPoint(await field.onScene({ x: 0, y: 100 }));
  // On a busy machine the second press can come too late to count.
  await expect
    .poll(() => field.page.mouse.dblclick(x, y).then(() => field.selected()), { timeout: 10_000, interval: 400 })
    .toEqual([1, 2, 3]);
});
