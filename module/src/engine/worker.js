/** @import { ForecastJob, ForecastNews } from "./forecast.js" */
import { startEngine } from "./index.js";

const REPORT_EVERY_MS = 100;

/** @param {ForecastNews} news */
const tell = (news) => self.postMessage(news);

/** @param {ForecastJob} job */
async function work({ module, snapshot, runs, seed }) {
  const { Forecasting } = await startEngine(module);
  const forecasting = new Forecasting(snapshot, seed);
  let reported = performance.now();
  for (let done = 1; done <= runs; done++) {
    forecasting.run(1);
    if (done < runs && performance.now() - reported < REPORT_EVERY_MS) continue;
    tell({ done, result: forecasting.result() });
    reported = performance.now();
  }
}

self.onmessage = ({ data }) => work(data).catch(({ message, refusal }) => tell({ failure: { message, refusal } }));
