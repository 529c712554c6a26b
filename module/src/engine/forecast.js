/** @import { Forecast } from "./types.js" */
import { compiledEngine, loadEngine } from "./index.js";

/**
 * @typedef {object} ForecastOptions
 * @property {number} [runs] How many times the battle is fought. By default 1,000, or as many as there is time for.
 * @property {number} [seed] The same seed gives the same forecast.
 * @property {(done: number, runs: number, soFar: Forecast) => void} [onProgress] `runs` may be an estimate.
 * @property {AbortSignal} [signal] Cancels the forecast, which then rejects with the signal's reason.
 *
 * @typedef {{module: WebAssembly.Module, snapshot: string, seed?: number}} Setup
 * @typedef {{first: number, battles: number}} Batch
 * @typedef {{results: Uint32Array, milliseconds: number}} Fought
 */

/** A worker must come from the page's origin, and the module may not. */
const STARTER = `import ${JSON.stringify(new URL("./worker.js", import.meta.url).href)};`;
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
  const [module, engine] = await Promise.all([compiledEngine(), loadEngine()]);
  signal?.throwIfAborted();
  const total = new engine.Forecasting(snapshot);
  // A seed promises the same answer each time, so the clock has no say in it.
  const fixedRuns = runs ?? (seed === undefined ? undefined : USUAL_RUNS);
  const started = performance.now();
  let [handedOut, done, reported] = [0, 0, started];
  const wanted = () => fixedRuns ?? Math.max(handedOut, runsInTime(done, performance.now() - started));

  /** @param {Worker} worker */
  async function keepBusy(worker) {
    worker.postMessage({ module, snapshot, seed });
    let size = 1;
    for (let left = wanted() - handedOut; left > 0; left = wanted() - handedOut) {
      const batch = { first: handedOut, battles: Math.min(size, left) };
      handedOut += batch.battles;
      const { results, milliseconds } = await ask(worker, batch, signal);
      total.add(results);
      done += batch.battles;
      size = Math.ceil((batch.battles * BATCH_MS) / Math.max(milliseconds, 1));
      if (performance.now() - reported < REPORT_EVERY_MS) continue;
      reported = performance.now();
      onProgress?.(done, wanted(), total.result());
    }
  }

  const address = URL.createObjectURL(new Blob([STARTER], { type: "text/javascript" }));
  const length = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
  const workers = Array.from({ length }, () => new Worker(address, { type: "module" }));
  try {
    await Promise.all(workers.map(keepBusy));
    const result = total.result();
    onProgress?.(done, done, result);
    return result;
  } finally {
    for (const worker of workers) worker.terminate();
    URL.revokeObjectURL(address);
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

/**
 * @param {Worker} worker
 * @param {Batch} batch
 * @param {AbortSignal} [signal]
 * @returns {Promise<Fought>}
 */
function ask(worker, batch, signal) {
  const answered = new AbortController();
  const answer = new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: answered.signal });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "The forecast worker could not start."));
    };
    worker.onmessage = ({ data }) => ("failure" in data ? reject(new Error(data.failure)) : resolve(data));
    worker.postMessage(batch);
  });
  return answer.finally(() => answered.abort());
}
