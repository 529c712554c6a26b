import { expect, test } from "vitest";
import adapter from "../../src/systems/dnd5e/index.js";
import { feature, npc, weapon } from "../../table/systems/dnd5e/sheets.js";
import { codes, seeded } from "./samples.js";

const bite = weapon("Bite", "natural", "1d10 piercing");
const ITEMS = [
  bite,
  weapon("Claw", "natural", "1d6 slashing"),
  weapon("Sword (Human Form Only)", "martialM", "1d8 slashing"),
  weapon("Knife", "simpleM", "1d4 piercing", { properties: ["thr"], range: { value: 20, long: 60 } }),
  weapon("Heavy Crossbow", "martialR", "1d10 piercing", { range: { value: 100, long: 400 } }),
  feature("Roar", "It has four heads."),
];

const read = (text) =>
  adapter.read(
    npc({
      name: "Brute",
      scores: [14, 14, 10, 10, 10, 10],
      ac: 12,
      hp: 9,
      hitDice: "2d8",
      items: [feature("Multiattack", text), ...ITEMS],
    }),
  );
const names = (routines) => routines.map(({ name }) => name.replace(" (Human Form Only)", ""));

test.each([
  [`The [[lookup @name]]{monster} makes two [[/item .${bite._id}]]{melee} attacks.`, "Bite ×2", "Heavy Crossbow"],
  ["It makes 3 [[/item Claw]] attacks and uses [[/item Roar]].", "Claw ×3"],
  ["It can use its Roar. It then makes three attacks: one with its bite and two with its claws.", "Bite, Claw ×2"],
  ["It makes one Bite attack and two other attacks, using Claw or Sword in any combination.", "Bite, Sword ×2"],
  ["It makes two sword or crossbow attacks.", "Sword ×2", "Heavy Crossbow ×2"],
  ["It makes three melee attacks or two ranged attacks.", "Bite ×3", "Heavy Crossbow ×2"],
  [
    "It makes two melee attacks: both with its sword. Or it makes three ranged attacks with its knives.",
    "Sword ×2",
    "Knife ×3",
  ],
  [
    "It makes two attacks: one with its bite and one with its claws or two with its crossbow.",
    "Bite, Claw",
    "Heavy Crossbow ×2",
  ],
  ["It makes two attacks: one with its bite and one with its claws or one with its sword.", "Bite, Sword"],
  ["It makes two claw attacks or uses its crossbow twice.", "Claw ×2", "Heavy Crossbow ×2"],
  ["It attacks twice with its sword.", "Sword ×2"],
  ["It makes two melee attacks, each one with a different weapon.", "Bite, Sword"],
  ["It makes three attacks, only one of which can be a bite.", "Bite, Sword ×2", "Heavy Crossbow ×3"],
  ["It makes three Claw attacks. It can replace one attack with a Bite attack.", "Bite, Claw ×2"],
  ["It makes two Claw attacks. It can use its Bite in place of any melee attack.", "Bite ×2"],
  ["It makes two Claw attacks, or it makes three Claw attacks if it is hasted.", "Claw ×2"],
  ["It makes two Sword attacks. It can't make both attacks against one target.", "Sword ×2"],
])("%s", (text, melee, ranged = "Heavy Crossbow") => {
  const reading = read(text);
  expect([names(reading.routines.melee)[0], names(reading.routines.ranged)[0]]).toEqual([melee, ranged]);
  expect(reading.warnings).toEqual([]);
});

test.each([
  [
    "It makes two sword attacks. If it has a knife drawn, it can also make a knife attack.",
    "Sword ×2, Knife",
    "multiattackAssumed",
  ],
  ["It makes as many bite attacks as it has heads.", "Bite ×4", "multiattackVaries"],
  ["It makes 1d4 claw attacks.", "Claw ×2", "multiattackVaries"],
  ["It makes two halberd attacks.", "Bite ×2", "multiattackUnclear"],
  ["Il effectue deux attaques.", "Bite", "multiattackUnclear"],
])("%s is a guess", (text, melee, code) => {
  const reading = read(text);
  expect(names(reading.routines.melee)[0]).toBe(melee);
  expect(codes(reading)).toEqual([`guess melee ${code}`]);
});

test("the GM is told of a routine that is cut short", () => {
  const reading = read("It makes 40 bite attacks.");
  expect(reading.profile.melee).toHaveLength(32);
  expect(reading.warnings).toMatchObject([{ code: "tooManyAttacks", values: { count: 40 } }]);
});

test("the other routines and the single attacks stay on offer", () => {
  const { routines } = read(
    "It makes three attacks: one with its bite and two with its claws, or it makes two sword attacks.",
  );
  expect(names(routines.melee)).toEqual(["Bite, Claw ×2", "Sword ×2", "Bite", "Sword", "Claw", "Knife"]);
});

// Work that grew faster than the text would not finish on texts of this length.
test("long and jumbled text gives a routine within the limits", () => {
  const random = seeded(5 + Number(process.env.CENTURIA_FIRST_SEED ?? 0));
  const pieces = [
    ..."makes uses two 999 a or and with its attacks only one can replace in place of any if then also as many has".split(
      " ",
    ),
    ...[
      "bite",
      "claws",
      "crossbow",
      ".",
      ",",
      ":",
      "[[",
      "]]",
      "[[/item ",
      "{",
      "@UUID[",
      "<",
      "<p",
      "&",
      "&Reference[",
      "99d99",
    ],
  ];
  const jumble = (length) => Array.from({ length }, () => pieces[Math.floor(random() * pieces.length)]).join(" ");
  const repeats = [
    "[[",
    "[[/item x]]{",
    "<p ",
    "&Reference[a ",
    "@UUID[",
    "two bite or ",
    "if it bites, also make a bite attack. ",
  ];
  const texts = [
    ...Array.from({ length: 300 * Number(process.env.CENTURIA_CASES ?? 1) }, () => jumble(40)),
    jumble(30_000),
    ...repeats.map((text) => text.repeat(150_000 / text.length)),
  ];
  for (const text of texts) {
    const { profile, routines } = read(text);
    expect(profile.melee.length).toBeGreaterThan(0);
    for (const { attacks } of [...routines.melee, ...routines.ranged]) expect(attacks.length).toBeLessThanOrEqual(32);
  }
}, 60_000);
