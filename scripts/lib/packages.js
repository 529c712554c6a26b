import { existsSync } from "node:fs";
import { readJson } from "./files.js";
import { inProject, run } from "./process.js";

/** Installs the npm packages, unless those of the lockfile are already there. */
export function installPackages() {
  if (areInstalled()) return;
  console.error("Installing the npm packages…");
  run("npm ci --include=dev --no-audit --no-fund --loglevel=error", [], { shell: true });
}

function areInstalled() {
  const record = inProject("node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  /** @type {Record<string, {version: string, optional?: boolean}>} */
  const locked = readJson(inProject("package-lock.json")).packages;
  return Object.entries(locked).every(
    ([name, { version, optional }]) => name === "" || optional || installed[name]?.version === version,
  );
}
