import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ScriptError } from "./process.js";

/** @param {string} file */
export function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new ScriptError(`${file}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Every file below a folder, sorted, as relative paths with forward slashes. An absent folder has none.
 * @param {string} folder
 */
export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .sort();
}
