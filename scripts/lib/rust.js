import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { inProject, outputOf, ScriptError, succeeds } from "./process.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_RUST = "1.96.0";
const CONDA_PREFIX = inProject(".toolchain");
/** On a restricted network rustup waits for ever. */
const RUSTUP_TIME_LIMIT_MS = 120_000;
const OLDEST_RUST = readFileSync(inProject("Cargo.toml"), "utf8").match(/^rust-version = "(.+)"/m)?.[1] ?? "";

/** Puts a Rust that can build WebAssembly first on this process's PATH, installing one if it must. */
export function setUpRust() {
  if (useCondaRust() || canBuildWasm() || installWithMicromamba() || installWithRustup()) return;
  throw new ScriptError(
    `Centuria needs Rust ${OLDEST_RUST} or later with the ${WASM_TARGET} target. Install Rust from https://rustup.rs ` +
      `and run "rustup target add ${WASM_TARGET}", or install micromamba, and then run this command again.`,
  );
}

function canBuildWasm(env = process.env) {
  const version = outputOf("rustc", ["--version"], { env })?.split(" ")[1];
  if (!version || version.localeCompare(OLDEST_RUST, "en", { numeric: true }) < 0) return false;
  const library = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return library !== undefined && existsSync(library);
}

function useCondaRust() {
  const bin = path.join(CONDA_PREFIX, process.platform === "win32" ? "Library/bin" : "bin");
  if (!existsSync(bin) || !canBuildWasm({ PATH: bin })) return false;
  process.env.PATH = `${bin}${path.delimiter}${process.env.PATH}`;
  return true;
}

function installWithMicromamba() {
  if (!outputOf("micromamba", ["--version"])) return false;
  console.error(`Installing Rust ${CONDA_RUST} into ${CONDA_PREFIX}…`);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  const options = ["--yes", "--quiet", "--prefix", CONDA_PREFIX, "--override-channels", "--channel", "conda-forge"];
  return succeeds("micromamba", ["create", ...options, ...packages]) && useCondaRust();
}

function installWithRustup() {
  return succeeds("rustup", ["target", "add", WASM_TARGET], { timeout: RUSTUP_TIME_LIMIT_MS }) && canBuildWasm();
}
