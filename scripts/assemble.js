import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
import { filesUnder, readJson } from "./lib/files.js";
import { inProject, ScriptError } from "./lib/process.js";

const SHIPPED_FOLDERS = ["src", "templates", "styles", "lang", "wasm", "assets"];
/** Hidden files and type declarations. */
const UNSHIPPED = /(^|\/)\.|\.d\.ts$/;
/** Foundry ties a pack of actors to one game system, so these ship as plain JSON. */
const JSON_PACKS = ["roster", "battles"];

/**
 * Lays the module out in a folder, as it is shipped. The WASM is copied as it was last built.
 * @param {string} outDir
 * @param {Record<string, string>} [manifestFields] added to `module.json`
 */
export async function assemble(outDir, manifestFields = {}) {
  const manifest = { ...readJson(inProject("module.json")), ...manifestFields };
  writeJson(path.join(outDir, "module.json"), manifest);
  cpSync(inProject("LICENSE"), path.join(outDir, "LICENSE"));
  for (const folder of SHIPPED_FOLDERS) {
    for (const file of filesUnder(inProject("module", folder)).filter((name) => !UNSHIPPED.test(name))) {
      cpSync(inProject("module", folder, file), path.join(outDir, folder, file));
    }
  }
  for (const name of JSON_PACKS) {
    writeJson(path.join(outDir, "packs", `${name}.json`), readJsonFolder(inProject("packs", name)));
  }
  for (const pack of manifest.packs) await compileCompendium(inProject(pack.path), path.join(outDir, pack.path));
}

/**
 * @param {string} file
 * @param {unknown} value
 */
function writeJson(file, value) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

/**
 * @param {string} folder
 * @returns {Record<string, unknown>} each file's contents, by its name without `.json`
 */
function readJsonFolder(folder) {
  const files = filesUnder(folder).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(files.map((file) => [file.slice(0, -".json".length), readJson(path.join(folder, file))]));
}

/**
 * Foundry's tool skips a document with no `_key` and says nothing, so the entries are counted afterwards.
 * @param {string} sourceDir
 * @param {string} packDir
 */
async function compileCompendium(sourceDir, packDir) {
  const expected = Object.keys(readJsonFolder(sourceDir)).length;
  if (expected === 0) return;
  await compilePack(sourceDir, packDir);
  const scratch = mkdtempSync(path.join(tmpdir(), "centuria-pack-"));
  try {
    await extractPack(packDir, scratch);
    const found = filesUnder(scratch).length;
    if (found !== expected) {
      throw new ScriptError(`${sourceDir}: only ${found} of ${expected} documents were packed. Each needs a "_key".`);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
