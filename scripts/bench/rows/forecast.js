import { unitsOf } from "../../../module/src/engine/units.js";
import { rollEveryDie } from "../baselines/every-die.js";
import { openWorld } from "../browser.js";
import { agree, fastest } from "../measure.js";
import { articleBattle, commandLine, freshEngine, sample } from "../product.js";
import { faster, grows, under } from "../row.js";

/**
 * @import { BattleFile, Forecast } from "../../../module/src/engine/types.js"
 * @typedef {Awaited<ReturnType<typeof freshEngine>>} Engine
 */

const SOLDIERS = 10_000;
const RUNS = 1000;
const ONE_THREAD = { ...process.env, RAYON_NUM_THREADS: "1" };

/** @param {Engine} engine @param {BattleFile} file @param {number} runs */
function forecastInWasm(engine, file, runs) {
  const battle = engine.BattleHandle.create(file, 1);
  const forecasting = new engine.Forecasting(battle.save(), 1);
  forecasting.add(forecasting.fight(0, runs));
  const result = forecasting.result();
  forecasting.free();
  battle.free();
  return result;
}

export async function* forecast() {
  const [engine, centuria] = [await freshEngine(), commandLine()];
  const [sameJob, usual] = [articleBattle(SOLDIERS, { options: { morale: false } }), articleBattle(SOLDIERS)];
  const loop = await fastest(3, () => rollEveryDie(SOLDIERS, RUNS));
  const baseline = { name: "every die rolled", value: loop.ms };

  /** @type {(file: BattleFile, env?: NodeJS.ProcessEnv) => Forecast} */
  const native = (file, env) =>
    JSON.parse(centuria(["forecast", "-", `--runs=${RUNS}`], { input: JSON.stringify(file), env }));
  /** @type {[string, (file: BattleFile) => Forecast, number?][]} */
  const ways = [
    ["command line", native, 20],
    ["command line on one thread", (file) => native(file, ONE_THREAD)],
    ["WASM", (file) => forecastInWasm(engine, file, RUNS), 10],
  ];
  for (const [way, fight, target] of ways) {
    const { ms, result } = await fastest(5, () => fight(sameJob));
    for (const [index, { name, meanSurvivors }] of result.armies.entries()) {
      // The loop has no map, so none of its soldiers loses a round in finding the next enemy.
      agree(`the ${name} survivors`, meanSurvivors, loop.result[index], 0.02 * SOLDIERS);
    }
    yield faster(`1,000 battles of 10,000 a side, ${way}`, ms, baseline, target);
    yield faster("The same with morale, as by default", (await fastest(3, () => fight(usual))).ms, baseline, target);
  }

  const world = await openWorld(usual);
  const inWorkers = await fastest(3, () => world.run("forecast", RUNS));
  await world.close();
  yield under("1,000 battles of 10,000 a side with morale, browser's workers", inWorkers.ms, 1000);
}

export async function* manoeuvre() {
  const centuria = commandLine();
  const native = await fastest(2, () => centuria(["forecast", "the-ford", `--runs=${RUNS}`]));
  yield under("1,000 battles of The Ford, with manoeuvre, command line", native.ms, 5000);

  const world = await openWorld(sample("the-ford"));
  const inWorkers = await fastest(2, () => world.run("forecast", RUNS));
  await world.close();
  yield under("The same, browser's workers", inWorkers.ms, 5000);
}

export async function* unit() {
  const engine = await freshEngine();
  const duel = (/** @type {number} */ unitSize) => articleBattle(unitSize, { unitSize, options: { morale: false } });
  const small = await costOfUnitRound(engine, duel(100), 20_000);
  const large = await costOfUnitRound(engine, duel(10_000), 20_000);
  yield grows("Attack by a unit of 10,000, WASM", large, { name: "a unit of 100", value: small }, 1.5);
  const inBattle = await costOfUnitRound(engine, articleBattle(SOLDIERS), 200);
  yield under("One unit's whole round in a forecast, WASM", inBattle, 200e-6);
}

/**
 * A forecast's time, shared among the units that were on the field in each of its rounds.
 * @param {Engine} engine @param {BattleFile} file @param {number} runs
 */
async function costOfUnitRound(engine, file, runs) {
  const counted = 40;
  let unitRounds = 0;
  for (let seed = 0; seed < counted; seed++) {
    const battle = engine.BattleHandle.create({ ...file, options: { ...file.options, dice: "rolled" } }, seed);
    while (!battle.view().outcome) {
      unitRounds += unitsOf(battle).filter(({ inRanks }) => inRanks > 0).length;
      battle.apply({ round: {} }, counted + unitRounds);
    }
    battle.free();
  }
  const { ms } = await fastest(7, () => forecastInWasm(engine, file, runs));
  return ms / runs / (unitRounds / counted);
}
