// npm test: formatters, linters, type checks, and the Rust, Node and browser tests.
import { parseArgs } from "node:util";
import { findChromium } from "./chromium.js";
import { buildDist } from "./lib/build-dist.js";
import { run, runPackage, ScriptError } from "./lib/process.js";
import { setUpRust } from "./lib/rust.js";

/** @type {import("./lib/process.js").Options} */
const shown = { stdio: "inherit" };
const EVERY_CRATE = ["--locked", "--workspace", "--all-features"];

/** @type {Record<string, () => void>} */
const CHECKS = {
  rustfmt: () => run("cargo", ["fmt", "--all", "--check"], shown),
  Biome: () => runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"], shown),
  Clippy: () => run("cargo", ["clippy", ...EVERY_CRATE, "--all-targets", "--", "-D", "warnings"], shown),
  "Types of the module": () => runPackage("typescript/bin/tsc", ["-p", "tsconfig.json"], shown),
  "Types of the table": () => runPackage("typescript/bin/tsc", ["-p", "tsconfig.table.json"], shown),
  "Rust tests": () => run("cargo", ["test", ...EVERY_CRATE, "--no-fail-fast"], shown),
  "Node and browser tests": () => runPackage("vitest/vitest.mjs", ["run"], shown),
};

parseArgs({});
// A missing browser should be reported now, not after minutes of compiling.
findChromium();
setUpRust();
await buildDist();

const failed = [];
for (const [name, check] of Object.entries(CHECKS)) {
  console.log(`\n== ${name}`);
  try {
    check();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    failed.push(name);
  }
}
if (failed.length > 0) throw new ScriptError(`\nFailed: ${failed.join(", ")}.`);
console.log("\nEvery check passed.");
