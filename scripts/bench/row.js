/**
 * @typedef {object} Row
 * @property {string} work
 * @property {string} ours
 * @property {string} [baseline]
 * @property {string} [ratio]
 * @property {string} [target]
 * @property {boolean} [holds] Absent for a row with no target.
 * @property {string} [skipped] How to install the baseline that is missing.
 *
 * @typedef {{name: string, value: number}} Baseline
 * @typedef {(value: number) => string} Format
 */

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en-GB", { maximumSignificantDigits: 3 });

/** @type {Format} */
export function duration(ms) {
  if (ms >= 1000) return `${figure(ms / 1000)} s`;
  if (ms >= 0.1) return `${figure(ms)} ms`;
  return ms >= 0.001 ? `${figure(ms * 1e3)} µs` : `${figure(ms * 1e6)} ns`;
}

/** @type {Format} */
export const size = (bytes) => (bytes >= 1e6 ? `${figure(bytes / 1e6)} MB` : `${figure(bytes / 1e3)} kB`);

/**
 * A time that should beat its baseline's `times` over.
 * @param {string} work
 * @param {number} ms
 * @param {Baseline | {skipped: string}} baseline
 * @param {number} [times]
 * @returns {Row}
 */
export function faster(work, ms, baseline, times) {
  const row = { work, ours: duration(ms), target: times ? `${times}× as fast` : undefined };
  if ("skipped" in baseline) return { ...row, baseline: "not installed", skipped: baseline.skipped };
  const ratio = baseline.value / ms;
  return {
    ...row,
    baseline: `${duration(baseline.value)}, ${baseline.name}`,
    ratio: `${figure(ratio)}× as fast`,
    holds: times ? ratio >= times : undefined,
  };
}

/**
 * A cost that should be at most `times` that of a smaller job.
 * @param {string} work
 * @param {number} value
 * @param {Baseline} baseline
 * @param {number} times
 * @returns {Row}
 */
export function grows(work, value, baseline, times, format = duration) {
  const ratio = value / baseline.value;
  return {
    work,
    ours: format(value),
    baseline: `${format(baseline.value)}, ${baseline.name}`,
    ratio: `${figure(ratio)}× the cost`,
    target: `at most ${times}×`,
    holds: ratio <= times,
  };
}

/**
 * A cost with a fixed budget.
 * @param {string} work
 * @param {number} value
 * @param {number} budget
 * @returns {Row}
 */
export function under(work, value, budget, format = duration) {
  const ratio = `${figure(Math.round((100 * value) / budget))}% of it`;
  return { work, ours: format(value), ratio, target: `under ${format(budget)}`, holds: value < budget };
}
