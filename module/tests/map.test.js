import { describe, expect, test } from "vitest";
import { bearing, clipLine, clipPolygon, signedArea, simplified, withHole } from "../src/geometry.js";
import { formation } from "../src/scene/map/draw/formation.js";
import { Scale } from "../src/scene/map/scale.js";

const scene = (distance, units) => ({
  grid: { size: 100, distance, units },
  dimensions: { sceneRect: { x: 800, y: 500, width: 3000, height: 2000 } },
});
const square = (from, to) =>
  [
    [from, from],
    [to, from],
    [to, to],
    [from, to],
  ].map(([x, y]) => ({ x, y }));
const BOX = { x: 0, y: 0, width: 10, height: 10 };

describe("a scene's scale", () => {
  test.each([
    [5, "ft", 20],
    [5, " Feet ", 20],
    [5, "ft.", 20],
    [5, "", 20],
    [1.5, "m", 20],
    [1.5, "Meters", 20],
    [10, "yd", 10 / 3],
    [1, "mi", 100 / 5280],
    [1, "sq", 20],
  ])("%d %j to a square is %d pixels a foot", (distance, units, pixels) => {
    expect(new Scale(scene(distance, units)).pixelsPerFoot).toBeCloseTo(pixels);
  });

  test("the centre lies at the middle of the map, not of its padding", () => {
    const scale = new Scale(scene(5, "ft"), { x: 40, y: -10 });
    expect(scale.toScene({ x: 45, y: -10 })).toEqual({ x: 2400, y: 1500 });
    expect(scale.toField({ x: 2400, y: 1500 })).toEqual({ x: 45, y: -10 });
  });

  test("centring on a lone hero never moves them", () => {
    for (let x = 800; x < 1200; x += 10) {
      const [hero, token] = [
        { x: 7, y: -31 },
        { x, y: x + 50 },
      ];
      const centre = new Scale(scene(5, "ft")).centreFor(hero, token);
      expect(new Scale(scene(5, "ft"), centre).toField(token)).toEqual(hero);
    }
  });
});

describe("a formation", () => {
  const unit = (inRanks, more) => ({ id: 7, mustered: 100, inRanks, ...more });

  test("gives each soldier a space of his own within the footprint", () => {
    const spaces = formation(unit(100)).map(({ x, y }) => Math.floor((x + 0.5) * 10) + 10 * Math.floor((y + 0.5) * 10));
    expect(spaces.toSorted((one, other) => one - other)).toEqual([...Array(100).keys()]);
  });

  test("thins without moving the survivors, and differs from unit to unit", () => {
    expect(formation(unit(37))).toEqual(formation(unit(100)).slice(0, 37));
    expect(formation(unit(37, { id: 8 }))).not.toEqual(formation(unit(37)));
  });

  test("thins evenly, as the engine takes it to when it counts an area", () => {
    const stands = Array.from({ length: 200 }, (_, id) => formation(unit(30, { id: id + 1 }))).flat();
    expect(stands.filter(({ x, y }) => x < 0 && y < 0).length / stands.length).toBeCloseTo(0.25, 1);
  });

  test("stands a lone giant in the middle, and bounds the figures of a vast unit", () => {
    expect(formation(unit(1, { mustered: 1 }))).toEqual([{ x: 0, y: 0, turn: 0, fallen: false }]);
    expect(formation(unit(500_000, { mustered: 1_000_000 }))).toHaveLength(150 ** 2 / 2);
  });
});

describe("geometry", () => {
  test("lines and polygons are cut at a box", () => {
    expect(clipLine({ x: -10, y: 5 }, { x: 30, y: 5 }, BOX)).toEqual([
      { x: 0, y: 5 },
      { x: 10, y: 5 },
    ]);
    expect(clipLine({ x: -10, y: 5 }, { x: 5, y: -10 }, BOX)).toBeNull();
    expect(signedArea(clipPolygon(square(6, 20), BOX))).toBe(16);
    expect(clipPolygon(square(11, 20), BOX)).toEqual([]);
  });

  test("a hole is taken out whichever way round it goes", () => {
    for (const hole of [square(2, 5), square(2, 5).toReversed()])
      expect(signedArea(withHole(square(0, 10), hole))).toBe(91);
  });

  test("simplifying keeps the corners that matter", () => {
    const [first, ...rest] = square(0, 10);
    expect(simplified([first, { x: 3, y: 0 }, { x: 6, y: 0.1 }, ...rest], 4)).toEqual(square(0, 10));
  });

  test("bearings count clockwise from north", () => {
    const ways = [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, -1],
    ];
    expect(ways.map(([x, y]) => bearing({ x: 0, y: 0 }, { x, y }))).toEqual([0, 90, 180, 315]);
  });
});
