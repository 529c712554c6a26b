import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { buildCli } from "../../scripts/lib/build-cli.js";
import { readJson } from "../../scripts/lib/files.js";
import { inProject } from "../../scripts/lib/process.js";
import { unitsOf } from "../src/engine/units.js";
import { acTable, BattleHandle, Forecasting, initSync, readBattleFile, readProfileFile } from "../wasm/centuria.js";

const pack = (name) =>
  Object.fromEntries(
    readdirSync(inProject("packs", name)).map((file) => [
      file.replace(".json", ""),
      readJson(inProject("packs", name, file)),
    ]),
  );
const [roster, samples] = [pack("roster"), pack("battles")];
const RULES = ["3.5", "pf1", "5e", "pf2e"];
const COMPILING_MS = 600_000;

let program;
beforeAll(() => {
  initSync({ module: readFileSync(inProject("module/wasm/centuria_bg.wasm")) });
  program = buildCli("dev");
}, COMPILING_MS);

const native = (args, file) => JSON.parse(execFileSync(program, [...args, "--json"], { input: JSON.stringify(file) }));
const create = (file, seed) => BattleHandle.create(readBattleFile(JSON.stringify(file), roster), seed);

/** The seeds that `centuria battle --seed` gives the muster and each round: xoshiro256++, started by SplitMix64. */
function* seedsFrom(seed) {
  const wrap = (value) => BigInt.asUintN(64, value);
  const rotate = (value, bits) => wrap((value << bits) | (value >> (64n - bits)));
  let [a, b, c, d] = [1n, 2n, 3n, 4n].map((step) => {
    let mixed = wrap(BigInt(seed) + step * 0x9e3779b97f4a7c15n);
    mixed = wrap((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  });
  while (true) {
    const bits = wrap(rotate(wrap(a + d), 23n) + a) >> 32n;
    yield Number((bits * 0xffffffffn) >> 32n);
    [a, b, c, d] = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ wrap(b << 17n), rotate(b ^ d, 45n)];
  }
}

function fightInWasm(file, seed, rounds) {
  const seeds = seedsFrom(seed);
  const battle = create(file, seeds.next().value);
  for (let round = 0; round < rounds && !battle.view().outcome; round++) {
    battle.apply({ round: {} }, seeds.next().value);
  }
  const { armies, outcome, round } = battle.view();
  return {
    winner: armies.find(({ id }) => id === outcome?.army)?.name ?? null,
    rounds: round,
    armies: armies.map(({ name, count: { mustered, survivors, fighting, dead, fled } }) => {
      return { name, soldiers: mustered, survivors, fighting, dead, fled };
    }),
  };
}

function forecastInWasm(file, seed, runs) {
  const snapshot = create(file, seed).save();
  const forecasting = new Forecasting(snapshot, seed);
  // The module shares the runs among its workers.
  forecasting.add(forecasting.fight(0, 1));
  forecasting.add(new Forecasting(snapshot, seed).fight(1, runs - 1));
  return forecasting.result();
}

const battles = [
  ...Object.entries(samples),
  ...RULES.map((rules) => [`monster-assault by ${rules}`, { ...samples["monster-assault"], rules }]),
];

describe.each(battles)("natively and in WASM, %s", (_name, file) => {
  test.each(["average", "rolled"])("is fought alike with %s dice", (dice) => {
    const [changed, seed, rounds] = [{ ...file, options: { ...file.options, dice } }, 7, 60];
    const fought = fightInWasm(changed, seed, rounds);
    expect(native(["battle", "-", `--seed=${seed}`, `--rounds=${rounds}`], changed)).toMatchObject(fought);
    expect(fought.armies.every(({ dead }) => dead > 0)).toBe(true);
  });

  test("has the same forecast", () => {
    const [seed, runs] = [4_000_000_000, 4];
    expect(native(["forecast", "-", `--seed=${seed}`, `--runs=${runs}`], file)).toEqual(
      forecastInWasm(file, seed, runs),
    );
  });
});

test.each(Object.entries(samples))("the units of %s are the same all together as one by one", (_name, file) => {
  const battle = create(file, 3);
  const [first, second, third] = unitsOf(battle).map(({ id }) => id);
  const leader = { name: "Aldric", bonus: 2 };
  battle.apply({ editUnits: { units: [first], name: "Guard", hidden: true, cover: "heavy", width: 30, leader } });
  battle.apply({ order: { units: [first], order: "advance", destination: { x: -900, y: 40 } } });
  battle.apply({ dismiss: { units: [second] } });
  expect(unitsOf(battle)[1].id).toBe(third);
  for (let seed = 0; seed < 4 && !battle.view().outcome; seed++) {
    battle.apply({ run: { until: "end", rounds: 5 } }, seed);
    const units = unitsOf(battle);
    expect(units.length).toBe(battle.view().armies.reduce((sum, army) => sum + army.units, 0));
    expect(units).toEqual(units.map(({ id }) => battle.unit(id)));
  }
});

test("another seed gives another battle and forecast", () => {
  const file = samples["monster-assault"];
  expect(fightInWasm(file, 1, 60)).not.toEqual(fightInWasm(file, 2, 60));
  expect(forecastInWasm(file, 1, 4)).not.toEqual(forecastInWasm(file, 2, 4));
});

test.each(RULES)("an AC table by %s is the same natively and in WASM", (rules) => {
  expect(native(["table", "troll", `--rules=${rules}`])).toEqual(acTable(rules, roster.troll));
});

test("a profile file is read as people save it, and a bad one names its field", () => {
  const text = '\uFEFF{"AC": "+13", "hp": 5, "melee": [{"bonus": 1, "damage": "1d6"}]}';
  expect(readProfileFile(text)).toMatchObject({ ac: 13, hp: 5, melee: [{ damage: "1d6" }] });
  expect(() => readProfileFile(text.replace('"hp": 5', '"hp": 0'))).toThrow(/hp/);
});
