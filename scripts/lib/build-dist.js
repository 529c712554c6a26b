import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { deflateSync, zipSync } from "fflate";
import { assemble } from "../assemble.js";
import { BINARY, buildWasm } from "./build-wasm.js";
import { filesUnder } from "./files.js";
import { inProject, ScriptError } from "./process.js";

export const MODULE_DIR = inProject("dist/centuria");
export const ZIP_FILE = inProject("dist/centuria.zip");

/** Every player downloads the engine. */
const MOST_ZIPPED_WASM_KB = 400;

/**
 * Builds the installable module, as a folder and as a zip.
 * @param {Record<string, string>} [manifestFields] added to `module.json`
 */
export async function buildDist(manifestFields) {
  buildWasm();
  for (const stale of [MODULE_DIR, ZIP_FILE]) rmSync(stale, { recursive: true, force: true });
  await assemble(MODULE_DIR, manifestFields);

  const files = Object.fromEntries(
    filesUnder(MODULE_DIR).map((file) => [file, readFileSync(path.join(MODULE_DIR, file))]),
  );
  const wasmKb = Math.ceil(deflateSync(files[`wasm/${BINARY}`], { level: 9 }).length / 1000);
  if (wasmKb > MOST_ZIPPED_WASM_KB) {
    throw new ScriptError(`The engine zips to ${wasmKb} kB, which is over the limit of ${MOST_ZIPPED_WASM_KB} kB.`);
  }
  const zip = zipSync(files, { level: 9 });
  writeFileSync(ZIP_FILE, zip);
  console.error(`Built ${ZIP_FILE}: ${Math.ceil(zip.length / 1000)} kB, of which the engine is ${wasmKb} kB.`);
}
