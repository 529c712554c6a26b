/**
 * Engines that run off the main thread, for work that would hold up the page.
 *
 * @import { Profile, Rules } from "./types.js"
 * @import { Jobs } from "./worker.js"
 *
 * @typedef {<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>) => Promise<ReturnType<Jobs[Job]>>} Ask
 *   Has a worker do one job. It takes one at a time.
 */
import { compiledEngine } from "./index.js";

/** A worker must come from the page's origin, and the module may not. */
const STARTER = `import ${JSON.stringify(new URL("./worker.js", import.meta.url).href)};`;

/**
 * Does some work once with each of several workers, which last until all have finished or one has failed.
 * @template T
 * @param {number} length
 * @param {(ask: Ask) => Promise<T>} work
 * @param {AbortSignal} [signal]
 */
export async function withWorkers(length, work, signal) {
  const module = await compiledEngine();
  signal?.throwIfAborted();
  const address = URL.createObjectURL(new Blob([STARTER], { type: "text/javascript" }));
  const workers = Array.from({ length }, () => new Worker(address, { type: "module" }));
  try {
    for (const worker of workers) worker.postMessage({ module });
    return await Promise.all(workers.map((worker) => work((job, ...args) => ask(worker, { job, args }, signal))));
  } finally {
    for (const worker of workers) worker.terminate();
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {Worker} worker
 * @param {{job: string, args: unknown[]}} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
function ask(worker, request, signal) {
  const answered = new AbortController();
  const answer = new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: answered.signal });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "The engine's worker could not start."));
    };
    worker.onmessage = ({ data }) =>
      data.failure ? reject(Object.assign(new Error(), data.failure)) : resolve(data.result);
    worker.postMessage(request);
  });
  return answer.finally(() => answered.abort());
}

/**
 * Has a worker of its own do one job.
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Parameters<Jobs[Job]>} args They go as JSON, since a macro's need be fit for no more than that.
 * @param {AbortSignal} [signal]
 */
export async function inWorker(job, args, signal) {
  /** @type {typeof args} */
  const copies = JSON.parse(JSON.stringify(args));
  const [result] = await withWorkers(1, (ask) => ask(job, ...copies), signal);
  return result;
}

/**
 * Finding even odds fights thousands of battles.
 * @param {Rules} rules
 * @param {Profile} first
 * @param {Profile} second
 * @param {AbortSignal} [signal]
 */
export const balance = (rules, first, second, signal) => inWorker("balance", [rules, first, second], signal);
