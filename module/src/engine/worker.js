/**
 * @import { Command, Forecasting, Profile, Rules } from "./types.js"
 * @typedef {typeof jobs} Jobs
 */
import { engine, isTrap, startEngine } from "./index.js";

/** At most. */
const REHEARSAL = { rounds: 30, milliseconds: 1000 };

/** @type {Promise<unknown>} */
let starting;
/** @type {Forecasting} */
let forecasting;

const jobs = {
  /** @param {string} snapshot @param {number} [seed] */
  prepareForecast(snapshot, seed) {
    forecasting = new (engine().Forecasting)(snapshot, seed);
  },

  /** @param {number} first @param {number} battles */
  fight(first, battles) {
    const started = performance.now();
    return { results: forecasting.fight(first, battles), milliseconds: performance.now() - started };
  },

  /** @param {Rules} rules @param {Profile} first @param {Profile} second */
  balance: (rules, first, second) => engine().balance(rules, first, second),

  /** @param {string} snapshot @param {Command} command */
  apply(snapshot, command) {
    const battle = engine().BattleHandle.load(snapshot);
    return { events: battle.apply(command), snapshot: battle.save() };
  },

  /** Makes the calls of real rounds, and keeps only what a card needs. @param {string} snapshot */
  rehearse(snapshot) {
    const battle = engine().BattleHandle.load(snapshot);
    const until = performance.now() + REHEARSAL.milliseconds;
    for (let round = 0; round < REHEARSAL.rounds && performance.now() < until && !battle.view().outcome; round++) {
      battle.apply({ round: {} });
      battle.save();
      battle.report();
      battle.packedUnits();
    }
    return { view: battle.view(), report: battle.report() };
  },
};

self.onmessage = async ({ data: { module, job, args } }) => {
  if (module) {
    starting = startEngine(module);
    return;
  }
  try {
    await starting;
    self.postMessage({ result: Reflect.get(jobs, job)(...args) });
  } catch (error) {
    const { message, refusal } = /** @type {Error & {refusal?: object}} */ (error);
    self.postMessage({ failure: { message, refusal: isTrap(error) ? { code: "trap" } : refusal } });
  }
};
