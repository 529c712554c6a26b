import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { filesUnder } from "./files.js";
import { inProject, outputOf, run, runPackage } from "./process.js";
import { setUpRust, WASM_TARGET } from "./rust.js";

export const BINARY = "centuria_bg.wasm";

const OUT_DIR = inProject("module/wasm");
const OUTPUTS = [BINARY, "centuria.js", "centuria.d.ts"];
const STAMP = path.join(OUT_DIR, ".stamp");
const SOURCE_FILES = ["Cargo.toml", "Cargo.lock", "scripts/lib/build-wasm.js"];
const SOURCE_FOLDERS = ["crate/engine", "crate/wasm", "crate/xtask"];
const OPTIMISATIONS = [
  "-O3",
  // Like code zips best in small functions that lie side by side.
  "--one-caller-inline-max-function-size=30",
  "--reorder-functions-by-name",
  // Using the first kilobyte may then trap. It is the far end of Rust's stack, just short of an overflow.
  "--low-memory-unused",
];

/**
 * Builds the engine into `module/wasm/`, unless what is there came from today's sources.
 * @param {{quick?: boolean}} [options] `quick` makes a larger, slower binary in a fraction of the time
 */
export function buildWasm({ quick = false } = {}) {
  const sources = hashSources();
  if (isBuilt(`${sources} optimised`) || (quick && isBuilt(`${sources} quick`))) return;

  setUpRust();
  console.error("Building the engine…");
  const compiled = compile(quick);
  mkdirSync(OUT_DIR, { recursive: true });
  // A build that fails or is interrupted must leave the last good one in place.
  const staging = mkdtempSync(path.join(OUT_DIR, ".staging-"));
  try {
    run("cargo", ["run", "--quiet", "--locked", "--package", "centuria-xtask", "--", compiled, staging]);
    if (!quick) optimise(path.join(staging, BINARY));
    for (const file of OUTPUTS) renameSync(path.join(staging, file), path.join(OUT_DIR, file));
    writeFileSync(STAMP, `${sources} ${quick ? "quick" : "optimised"}`);
  } finally {
    rmSync(staging, { recursive: true });
  }
}

function hashSources() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    filesUnder(inProject(folder)).map((file) => `${folder}/${file}`),
  );
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...inFolders]) hash.update(file).update(readFileSync(inProject(file)));
  return hash.digest("hex");
}

/** @param {string} stamp */
function isBuilt(stamp) {
  const files = [STAMP, ...OUTPUTS.map((file) => path.join(OUT_DIR, file))];
  return files.every(existsSync) && readFileSync(STAMP, "utf8") === stamp;
}

/**
 * @param {boolean} quick
 * @returns {string} the file that cargo wrote
 */
function compile(quick) {
  const profile = quick ? "dev" : "wasm";
  run("cargo", ["build", "--locked", "--package", "centuria-wasm", "--target", WASM_TARGET, "--profile", profile]);
  const metadata = JSON.parse(outputOf("cargo", ["metadata", "--format-version", "1", "--no-deps"]) ?? "");
  return path.join(metadata.target_directory, WASM_TARGET, quick ? "debug" : profile, "centuria_wasm.wasm");
}

/** @param {string} file */
function optimise(file) {
  console.error("Optimising the engine…");
  runPackage("binaryen/bin/wasm-opt", [...OPTIMISATIONS, file, "-o", file]);
}
