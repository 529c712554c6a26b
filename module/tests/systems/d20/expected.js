import { existsSync, readFileSync } from "node:fs";

const ACTORS = new URL("../../../../../shared/actors/", import.meta.url);

/** The sample actors of one system with their right values, or nothing where they are absent. */
export function samples(system) {
  const load = (file) => JSON.parse(readFileSync(new URL(`${system}/${file}`, ACTORS), "utf8"));
  if (!existsSync(new URL(system, ACTORS))) {
    console.warn(`Skipping the ${system} sample actors: ../shared/actors is absent.`);
    return [];
  }
  return Object.entries(load("expected.json")).map(([file, expected]) => ({ file, expected, actor: load(file) }));
}

const untyped = (formula) => formula?.replace(/\[.*?\]/g, "");

/** A routine as the right values state it, in an order that does not depend on the sheet's. */
export function plainRoutine(attacks, withRange = true) {
  return attacks
    .map(({ name, bonus, damage, threat, multiplier, range }) =>
      [name, bonus, untyped(damage), `${threat}/x${multiplier}`, withRange && range]
        .filter((part) => part || part === 0)
        .join(" "),
    )
    .sort();
}

/** The fields of a reading and of the right values that the latter give, in one shape. */
export function comparable({ profile }, expected) {
  const withRange = expected.ranged.every(({ range }) => range);
  const shape = (source, more) => {
    const all = {
      ...source,
      ...more,
      melee: plainRoutine(source.melee),
      ranged: plainRoutine(source.ranged, withRange),
    };
    const keys = Object.keys(expected).filter((key) => !/Alternatives|sheetDiffers|liveOnly/.test(key));
    return Object.fromEntries(keys.map((key) => [key, all[key]]));
  };
  return [
    shape(profile, { touch: profile.touchAc, swarmDamage: untyped(profile.automaticDamage?.damage) }),
    shape(expected),
  ];
}
