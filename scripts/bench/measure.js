import { ScriptError } from "../lib/process.js";

/**
 * The shortest of several timings, since whatever else the machine does can only add to one.
 * @template T
 * @param {number} tries
 * @param {() => T | Promise<T>} work
 */
export async function fastest(tries, work) {
  const timings = [];
  for (let done = 0; done < tries; done++) {
    const start = performance.now();
    const result = await work();
    timings.push({ ms: performance.now() - start, result });
  }
  return timings.reduce((best, timing) => (timing.ms < best.ms ? timing : best));
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

/**
 * A race means nothing unless both did the same job.
 * @param {string} what
 * @param {number} ours
 * @param {number} expected
 * @param {number} tolerance
 */
export function agree(what, ours, expected, tolerance = 0) {
  if (Math.abs(ours - expected) <= tolerance) return;
  throw new ScriptError(`The answers differ on ${what}: Centuria has ${ours}, where ${expected} was expected.`);
}
