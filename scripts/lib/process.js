import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A failure that the user can mend. It is shown as its message, with no stack. */
export class ScriptError extends Error {}

/** @param {...string} parts */
export function inProject(...parts) {
  return path.join(ROOT, ...parts);
}

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Runs a program in the project's folder. Its output goes to stderr, which leaves stdout to the task's own result.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options) {
  if (!succeeds(program, args, options)) {
    throw new ScriptError(`Failed: ${[path.basename(program), ...args].join(" ")}`);
  }
}

/**
 * Runs a script of an installed package. The shims in `node_modules/.bin` would need a shell on Windows.
 * @param {string} script its path under `node_modules`
 * @param {string[]} args
 * @param {Options} [options]
 */
export function runPackage(script, args, options) {
  run(process.execPath, [path.join("node_modules", script), ...args], options);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {string | undefined} what the program printed, unless it failed or is absent
 */
export function outputOf(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: ROOT, ...options, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}
