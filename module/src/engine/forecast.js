/** @import { Forecast } from "./types.js" */
import { compiledEngine } from "./index.js";

/**
 * @typedef {object} ForecastOptions
 * @property {number} [runs] How many times the battle is fought. By default 1,000, or as many as there is time for.
 * @property {number} [seed] The same seed gives the same forecast.
 * @property {(done: number, runs: number, soFar: Forecast) => void} [onProgress] `runs` may be an estimate.
 * @property {AbortSignal} [signal] Cancels the forecast, which then rejects with the signal's reason.
 *
 * @typedef {{module: WebAssembly.Module, snapshot: string, runs?: number, seed?: number}} ForecastJob
 * @typedef {{done: number, runs: number, result: Forecast} | {failure: {message: string, refusal?: object}}} ForecastNews
 */

/** A worker must come from the page's origin, and the module may not. */
const STARTER = `import ${JSON.stringify(new URL("./worker.js", import.meta.url).href)};`;

/**
 * Fights a battle to its end many times over, off the main thread.
 * @param {string} snapshot
 * @param {ForecastOptions} [options]
 * @returns {Promise<Forecast>}
 */
export async function forecast(snapshot, { runs, seed, onProgress, signal } = {}) {
  const module = await compiledEngine();
  signal?.throwIfAborted();
  const address = URL.createObjectURL(new Blob([STARTER], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message ?? "The forecast worker could not start."));
      };
      worker.onmessage = (/** @type {MessageEvent<ForecastNews>} */ { data }) => {
        if ("failure" in data) return reject(Object.assign(new Error(), data.failure));
        if (data.done === data.runs) resolve(data.result);
        onProgress?.(data.done, data.runs, data.result);
      };
      worker.postMessage({ module, snapshot, runs, seed });
    });
  } finally {
    finished.abort();
    worker.terminate();
    URL.revokeObjectURL(address);
  }
}
