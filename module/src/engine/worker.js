/**
 * @import { Batch, Fought, Setup } from "./forecast.js"
 * @import { Forecasting } from "./types.js"
 */
import { startEngine } from "./index.js";

/** @type {Promise<Forecasting>} */
let forecasting;

/** @param {Setup} setup */
async function setUp({ module, snapshot, seed }) {
  const engine = await startEngine(module);
  return new engine.Forecasting(snapshot, seed);
}

/**
 * @param {Batch} batch
 * @returns {Promise<Fought>}
 */
async function fight({ first, battles }) {
  const ready = await forecasting;
  const started = performance.now();
  return { results: ready.fight(first, battles), milliseconds: performance.now() - started };
}

self.onmessage = async (/** @type {MessageEvent<Setup | Batch>} */ { data }) => {
  if ("snapshot" in data) forecasting = setUp(data);
  else self.postMessage(await fight(data).catch((error) => ({ failure: String(error) })));
};
