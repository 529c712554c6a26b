import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { deflateRawSync } from "node:zlib";
import { Zip, ZipPassThrough } from "fflate";
import { assemble } from "../assemble.js";
import { BINARY, buildWasm } from "./build-wasm.js";
import { filesUnder } from "./files.js";
import { inProject, ScriptError } from "./process.js";

export const MODULE_DIR = inProject("dist/centuria");
const ZIP_FILE = inProject("dist/centuria.zip");

/** Every player downloads the engine. */
const MOST_ZIPPED_WASM_KB = 400;

/** @param {Uint8Array} bytes */
const deflate = (bytes) => deflateRawSync(bytes, { level: 9 });

/** An entry packed by Node's zlib, which makes the engine 13 kB smaller than fflate's own deflate does. */
class Entry extends ZipPassThrough {
  compression = 8;

  /** @param {Uint8Array} bytes The whole file. */
  process(bytes) {
    this.ondata(null, deflate(bytes), true);
  }
}

/** @param {Record<string, Uint8Array>} files */
function zipOf(files) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, bytes] of Object.entries(files)) {
    const entry = new Entry(name);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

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
  const wasmKb = Math.ceil(deflate(files[`wasm/${BINARY}`]).length / 1000);
  if (wasmKb > MOST_ZIPPED_WASM_KB) {
    throw new ScriptError(`The engine zips to ${wasmKb} kB, which is over the limit of ${MOST_ZIPPED_WASM_KB} kB.`);
  }
  const zip = zipOf(files);
  writeFileSync(ZIP_FILE, zip);
  console.error(`Built ${ZIP_FILE}: ${Math.ceil(zip.length / 1000)} kB, of which the engine is ${wasmKb} kB.`);
}
