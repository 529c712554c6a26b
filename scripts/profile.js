// Prints the profiles that the module's own sheet readers make of exported actors.
import { readFileSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import d35e from "../module/src/systems/d35e/index.js";
import dnd5e from "../module/src/systems/dnd5e/index.js";
import pf2e from "../module/src/systems/pf2e/index.js";
import { readJson } from "./lib/files.js";
import { inProject, ScriptError } from "./lib/process.js";

/** @import { Adapter, Warning } from "../module/src/systems/adapter.js" */

const USAGE = "Usage: npm run -s profile -- --system d35e|pf1|dnd5e|pf2e ACTOR.json…";
const PF1_REFUSAL =
  "A pf1 file cannot be read: that system stores no totals, and works out AC, hit points and attacks only inside Foundry. Drop the actor on an army there instead.";
const ADAPTERS = [d35e, dnd5e, pf2e];
const LARGEST_FILE = 16 * 1024 * 1024;

const strings = readJson(inProject("module/lang/en.json"));

const { values, positionals: files } = parseArgs({
  options: { system: { type: "string" }, help: { type: "boolean", short: "h" } },
  allowPositionals: true,
});
console.log(values.help ? USAGE : printable(JSON.stringify(readAll(values.system), null, 2), /[^\P{Cc}\n]/gu));

/** @param {string | undefined} system */
function readAll(system) {
  if (!system) refuse(`Name the game system. ${USAGE}`);
  if (system.toLowerCase() === "pf1") refuse(PF1_REFUSAL);
  const adapter = ADAPTERS.find(({ id }) => id.toLowerCase() === system.toLowerCase());
  if (!adapter) refuse(`Unknown game system "${system}". ${USAGE}`);
  if (files.length === 0) refuse(`Name at least one actor file. ${USAGE}`);
  return files.map((file) => {
    try {
      return readActor(adapter, loadJson(file));
    } catch (error) {
      return refuse(`${file}: ${/** @type {Error} */ (error).message}`);
    }
  });
}

/** @param {string} file */
function loadJson(file) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Error("there is no such file.");
  if (stats.isDirectory()) throw new Error("this is a folder, not a file.");
  if (stats.size > LARGEST_FILE) throw new Error("the file is over the limit of 16 MB.");
  const text = legacyHookDecode(readFileSync(file), "utf-8");
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const [, position] = /at position (\d+)/.exec(message) ?? [];
    const line = position ? ` on line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new Error(`the JSON is broken${line} (${message}).`);
  }
}

/**
 * @param {Adapter} adapter
 * @param {any} actor
 */
function readActor(adapter, actor) {
  if (typeof actor?.system !== "object" || !actor.system) {
    throw new Error(
      'this is not an actor: it has no "system". In Foundry, right-click the actor and choose Export Data.',
    );
  }
  const origin = actor._stats?.systemId;
  if (origin && origin !== adapter.id) throw new Error(`this actor is from ${origin}, not ${adapter.id}.`);
  const { profile, warnings } = adapter.read(actor);
  if (profile.ac === undefined && !profile.melee?.length) {
    throw new Error(`this does not look like a ${adapter.id} creature: it has no Armour Class and no melee attack.`);
  }
  return { profile, warnings: warnings.map(worded) };
}

/** @param {Warning} warning */
function worded({ code, values = {} }) {
  return String(strings.CENTURIA.Warning[code]).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Keeps a sheet's text from steering the terminal.
 * @param {string} text
 * @param {RegExp} controls
 */
function printable(text, controls) {
  return text.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new ScriptError(printable(message.replace(/\s+/g, " "), /\p{Cc}/gu));
}
