import { expect, test } from "vitest";
import { FormulaError, resolveFormula, resolveNumber } from "../../src/systems/shared/formula.js";
import { ReadingBuilder } from "../../src/systems/shared/reading.js";
import { formatTerms } from "../../src/systems/shared/terms.js";
import { htmlToText } from "../../src/systems/shared/text.js";
import { feet } from "../../src/systems/shared/vocabulary.js";
import { codes } from "./samples.js";

const data = { mod: 3, low: -2, scale: { "sneak-attack": "2d6" }, loop: "@loop + @loop", deep: {} };
const plain = (formula) => formatTerms(resolveFormula(formula, data, { sized: (count) => `${count}d8` }));

test.each([
  ["2d8 + 6", "2d8+6"],
  ["d6 + @low", "1d6-2"],
  ["1D6 + -1 + 1d6", "2d6-1"],
  ["(@mod + 1)d(2 * @mod) + floor(@mod * 1.5)", "4d6+4"],
  ["1d8 + min(5, @mod)", "1d8+3"],
  ["@scale.sneak-attack + @mod-1", "2d6+2"],
  ["@mod > 2 ? 1d4 : 1", "1d4"],
  ["sized(2) + 1[Strength]", "2d8+1"],
  ["(2d6 + 5)[piercing] + 1d6[lightning] + 2", "2+2d6[piercing]+5+1d6[electricity]"],
  ["", "0"],
])("%s is %s", (formula, expected) => expect(plain(formula)).toBe(expected));

test.each([
  "1d",
  "1d6 +",
  "(1d6",
  "2 * 1d6",
  "1 / 0",
  "@absent",
  "@deep",
  "@loop",
  "alert(1)",
  "constructor(1)",
  "(".repeat(900),
])("%.20s is refused", (formula) => expect(() => plain(formula)).toThrow(FormulaError));

test("a number has no dice and rounds down", () => {
  expect(resolveNumber("@mod / 2", data)).toBe(1);
  expect(() => resolveNumber("1d4")).toThrow("1d4");
});

test("text and distances", () => {
  expect(htmlToText("<p>One&nbsp;<em>two</em></p>\n<p>3 &lt; 4</p>")).toBe("One two\n3 < 4");
  expect([feet(9, "m"), feet(30, "ft"), feet(30, null)]).toEqual([30, 30, 30]);
});

test("an empty sheet names all that it lacks", () => {
  const reading = new ReadingBuilder("Nobody");
  reading.set("hp", 0, "hp");
  const result = reading.finish();
  expect(codes(result)).toEqual(["missing ac noArmourClass", "missing hitDice noHitPoints", "missing melee noAttack"]);
  expect(result.profile.hp).toBeUndefined();
});

test("routines are ranked by damage, their attacks by worth, and repeats are dropped", () => {
  const claw = { name: "Claw", bonus: 4, damage: "1d4" };
  const bite = { name: "Bite", bonus: 4, damage: "1d8" };
  const reading = new ReadingBuilder("Beast");
  reading.routine("melee", [claw]);
  reading.routine("melee", [claw, claw, bite], { reach: 10 });
  reading.routine("melee", [claw]);
  reading.routine("melee", [{ ...claw, damage: "9d6" }], { priority: -1 });
  const { profile, routines } = reading.finish();
  expect(routines.melee.map(({ name }) => name)).toEqual(["Bite, Claw ×2", "Claw", "Claw (2)"]);
  expect(profile).toMatchObject({ melee: [bite, claw, claw], reach: 10 });
});
