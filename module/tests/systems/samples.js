import { describe, expect, test } from "vitest";
import { samples } from "./d20/expected.js";

/** Dice by their faces and one flat total, so that order and damage types do not count. */
export function plainDice(formula) {
  const counts = {};
  for (const [, count, faces = "flat"] of formula.replace(/\[.*?\]/g, "").matchAll(/(-?\d+)(?:d(\d+))?/g)) {
    counts[faces] = (counts[faces] ?? 0) + Number(count);
  }
  return counts;
}

export const codes = ({ warnings }) => warnings.map(({ kind, field, code }) => `${kind} ${field} ${code}`);

const byName = (attacks) => attacks.toSorted((a, b) => a.name.localeCompare(b.name));

/** Checks a reader against the right values of one system's sample actors. */
export function testSamples(adapter) {
  const actors = samples(adapter.id);
  describe.skipIf(actors.length === 0)("the sample actors", () => {
    test.each(actors)("$file", ({ actor, expected: { sheetDiffers, melee, ranged, ...numbers } }) => {
      const before = JSON.stringify(actor);
      const { profile } = adapter.read(actor);
      expect(profile).toMatchObject(numbers);
      for (const [kind, attacks] of Object.entries({ melee, ranged })) {
        const plain = (list) =>
          byName(list).map((attack) => ({ traits: [], ...attack, damage: plainDice(attack.damage) }));
        expect(plain(profile[kind]).map(({ damage }) => damage)).toEqual(plain(attacks).map(({ damage }) => damage));
        expect(plain(profile[kind])).toMatchObject(byName(attacks).map(({ damage, ...rest }) => rest));
      }
      expect(JSON.stringify(actor)).toBe(before);
    });
  });
}

/** A small seeded generator of numbers from 0 up to 1. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Blanks or spoils a few of a sheet's values, as importers and hand edits do. */
export function spoiled(actor, random) {
  const copy = structuredClone(actor);
  const slots = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === "object" ? slots(value) : []),
    ]);
  const all = [copy.system, ...copy.items.map((item) => item.system)].flatMap(slots);
  for (let count = 0; count < 4; count++) {
    const [holder, key] = all[Math.floor(random() * all.length)];
    const spoilers = typeof holder[key] === "string" ? [null, "", "1d", "@nothing", "1/0"] : [null, undefined];
    holder[key] = spoilers[Math.floor(random() * spoilers.length)];
  }
  return copy;
}

export function testSpoiledSheets(adapter, actors) {
  test("a spoiled sheet gives numbers or a warning, never an exception, NaN or 0 hit points", () => {
    const random = seeded(7);
    for (let round = 0; round < 60; round++) {
      for (const actor of actors) {
        const { profile, warnings } = adapter.read(spoiled(actor, random));
        expect(JSON.stringify(profile)).not.toMatch(/NaN|Infinity|undefined|null|"hp":0/);
        const isWhole = profile.ac !== undefined && (profile.hp || profile.hitDice);
        if (!isWhole) expect(warnings[0].kind).toBe("missing");
      }
    }
  });
}
