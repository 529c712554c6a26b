/** @import { ForecastJob, ForecastNews } from "./forecast.js" */
import { startEngine } from "./index.js";

const REPORT_EVERY_MS = 100;
const USUAL_RUNS = 1000;
const FEWEST_RUNS = 30;
/** How long a GM is kept waiting, unless they ask for a number of runs. */
const PATIENCE_MS = 3500;

/**
 * @param {number} done
 * @param {number} elapsed
 */
function runsInTime(done, elapsed) {
  return Math.min(USUAL_RUNS, Math.max(FEWEST_RUNS, done, Math.ceil((done * PATIENCE_MS) / elapsed)));
}

/** @param {ForecastNews} news */
const tell = (news) => self.postMessage(news);

/** @param {ForecastJob} job */
async function work({ module, snapshot, runs, seed }) {
  const { Forecasting } = await startEngine(module);
  const forecasting = new Forecasting(snapshot, seed);
  // A seed promises the same answer each time, so the clock has no say in it.
  const fixed = runs ?? (seed === undefined ? undefined : USUAL_RUNS);
  const started = performance.now();
  let reported = started;
  for (let done = 1; ; done++) {
    forecasting.run(1);
    const now = performance.now();
    const total = fixed ?? runsInTime(done, now - started);
    if (done < total && now - reported < REPORT_EVERY_MS) continue;
    tell({ done, runs: total, result: forecasting.result() });
    if (done === total) return;
    reported = performance.now();
  }
}

self.onmessage = ({ data }) => work(data).catch(({ message, refusal }) => tell({ failure: { message, refusal } }));
