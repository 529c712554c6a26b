/** The built command line and engine, and the battles that they are given. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import once from "lodash/once.js";
import { buildCli } from "../lib/build-cli.js";
import { BINARY } from "../lib/build-wasm.js";
import { readJson } from "../lib/files.js";
import { inProject, outputOf, ScriptError } from "../lib/process.js";

/** @import { BattleFile, Options, Profile } from "../../module/src/engine/types.js" */

const releaseBuild = once(() => buildCli("release"));

/** Builds the command line, and gives a function that runs it and gives the JSON that it prints. */
export function commandLine() {
  const program = releaseBuild();
  /** @param {string[]} args @param {import("../lib/process.js").Options} [options] */
  return (args, options) => {
    const printed = outputOf(program, [...args, "--json"], { maxBuffer: Infinity, ...options });
    if (printed === undefined) throw new ScriptError(`Failed: centuria ${args.join(" ")}`);
    return printed;
  };
}

const compiled = once(() => new WebAssembly.Module(readFileSync(inProject("module/wasm", BINARY))));
let instances = 0;

/** An engine with a memory of its own. */
export async function freshEngine() {
  /** @type {typeof import("../../module/src/engine/types.js")} */
  const engine = await import(`${pathToFileURL(inProject("module/wasm/centuria.js"))}?${instances++}`);
  const { memory } = engine.initSync({ module: compiled() });
  return { ...engine, memory };
}

/** @type {(name: string) => Profile} */
export const fromRoster = (name) => readJson(inProject("packs/roster", `${name}.json`));

/** @type {(name: string) => BattleFile} */
export const sample = (name) => readJson(inProject("packs/battles", `${name}.json`));

/**
 * The article's two armies, by default in contact.
 * @param {number} soldiers On each side.
 * @param {{unitSize?: number, distance?: number, options?: Options}} [changes]
 * @returns {BattleFile}
 */
export function articleBattle(soldiers, { unitSize, distance = 0, options } = {}) {
  const kinds = ["halberdier", "swordsman"];
  return {
    distance,
    options,
    profiles: Object.fromEntries(kinds.map((name) => [name, fromRoster(name)])),
    armies: kinds.map((name) => ({ name, troops: [{ profile: name, soldiers, unitSize }] })),
  };
}
