/**
 * @import { Forecast } from "./types.js"
 * @import { Ask } from "./workers.js"
 */
import { loadEngine } from "./index.js";
import { withWorkers } from "./workers.js";

/**
 * @typedef {object} ForecastOptions
 * @property {number} [runs] How many times the battle is fought. By default 1,000, or as many as there is time for.
 * @property {number} [seed] The same seed gives the same forecast.
 * @property {(done: number, runs: number, soFar: Forecast) => void} [onProgress] `runs` may be an estimate.
 * @property {AbortSignal} [signal] Cancels the forecast, which then rejects with the signal's reason.
 */

const MOST_WORKERS = 8;
const BATCH_MS = 40;
const REPORT_EVERY_MS = 100;
const USUAL_RUNS = 1000;
const FEWEST_RUNS = 30;
/** How long a GM is kept waiting, unless they ask for a number of runs. */
const PATIENCE_MS = 3500;

/**
 * Fights a battle to its end many times over, on every core but off the main thread.
 * @param {string} snapshot
 * @param {ForecastOptions} [options]
 * @returns {Promise<Forecast>}
 */
export async function forecast(snapshot, { runs, seed, onProgress, signal } = {}) {
  const engine = await loadEngine();
  signal?.throwIfAborted();
  const total = new engine.Forecasting(snapshot);
  // A seed promises the same answer each time, so the clock has no say in it.
  const fixedRuns = runs ?? (seed === undefined ? undefined : USUAL_RUNS);
  const started = performance.now();
  let [handedOut, done, reported] = [0, 0, started];
  const wanted = () => fixedRuns ?? Math.max(handedOut, runsInTime(done, performance.now() - started));

  /** @param {Ask} ask */
  async function keepBusy(ask) {
    await ask("prepareForecast", snapshot, seed);
    let size = 1;
    for (let left = wanted() - handedOut; left > 0; left = wanted() - handedOut) {
      const [first, battles] = [handedOut, Math.min(size, left)];
      handedOut += battles;
      const { results, milliseconds } = await ask("fight", first, battles);
      total.add(results);
      done += battles;
      size = Math.ceil((battles * BATCH_MS) / Math.max(milliseconds, 1));
      if (performance.now() - reported < REPORT_EVERY_MS) continue;
      reported = performance.now();
      onProgress?.(done, wanted(), total.result());
    }
  }

  try {
    await withWorkers(Math.min(navigator.hardwareConcurrency, MOST_WORKERS), keepBusy, signal);
    const result = total.result();
    onProgress?.(done, done, result);
    return result;
  } finally {
    total.free();
  }
}

/**
 * @param {number} done
 * @param {number} elapsed
 */
function runsInTime(done, elapsed) {
  // The first moments go on starting the workers, and say nothing of the pace.
  if (elapsed < PATIENCE_MS / 4) return USUAL_RUNS;
  return Math.min(USUAL_RUNS, Math.max(FEWEST_RUNS, Math.floor((done * PATIENCE_MS) / elapsed)));
}
