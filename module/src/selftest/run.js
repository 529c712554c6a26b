/**
 * Runs the checks, and words the report.
 *
 * @import { Check } from "./check.js"
 * @typedef {{name: string, verdict: "passed" | "failed" | "skipped", note: string}} Result
 */
import { currentBattle } from "../battle/battles.js";
import { messageOf, reasonOf, refusal } from "../errors.js";
import { MODULE_ID } from "../settings.js";
import { currentAdapter } from "../systems/index.js";
import { t } from "../text.js";
import { expectSame, Skipped } from "./check.js";
import { DOCUMENTS } from "./checks/documents.js";
import { INTERFACE } from "./checks/interface.js";
import { PLAY } from "./checks/play.js";
import { WORLD } from "./checks/world.js";
import { Scratch } from "./scratch.js";

const LONGEST_MS = 60_000;
/** What no check can reach. Each is worded as `CENTURIA.SelfTest.Unchecked.<name>`. */
const UNCHECKED = ["twoGMs", "reload", "mouse", "fog", "hexes", "keys", "notices", "crash"];

/** @param {unknown} error @returns {string} With the place in the code, for an error that nobody foresaw. */
function describe(error) {
  const foreseen = error instanceof Skipped || reasonOf(error);
  const frames = foreseen || !(error instanceof Error) ? [] : (error.stack?.match(/[\w.-]+\.m?js:\d+/g) ?? []);
  const place = frames.filter((frame) => !frame.startsWith("check.js")).slice(0, 2);
  return place.length > 0 ? `${messageOf(error)} [${place.join(" < ")}]` : messageOf(error);
}

/** @param {string} name @param {() => ReturnType<Check>} check @returns {Promise<Result>} */
async function attempt(name, check) {
  const { promise: overdue, reject } = Promise.withResolvers();
  const timer = setTimeout(() => reject(new Error(t("SelfTest.Overdue"))), LONGEST_MS);
  try {
    return { name, verdict: "passed", note: String((await Promise.race([check(), overdue])) ?? "") };
  } catch (error) {
    return { name, verdict: error instanceof Skipped ? "skipped" : "failed", note: describe(error) };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {(name: string) => void} onCheck Told of each as it begins.
 * @returns {Promise<Result[]>}
 */
export async function runSelfTest(onCheck) {
  if (!game.user.isGM) throw refusal("gmOnly");
  const scratch = new Scratch();
  await scratch.sweep();
  const current = currentBattle()?.id;
  /** @type {Check} */
  const tidy = async () => {
    const left = await scratch.sweep();
    await scratch.restoreCombats();
    expectSame("left behind", left, []);
    expectSame("currentBattle.id", currentBattle()?.id, current);
  };

  const results = [];
  for (const [name, check] of Object.entries({ ...PLAY, ...DOCUMENTS, ...INTERFACE, ...WORLD, tidy })) {
    onCheck(name);
    results.push(await attempt(name, () => check(scratch)));
  }
  return results;
}

/** @param {Result[]} results */
export function tally(results) {
  const { passed = [], failed = [], skipped = [] } = Object.groupBy(results, ({ verdict }) => verdict);
  return { passed: passed.length, failed: failed.length, skipped: skipped.length };
}

/** Plain text. It names no player, sheet or address. @param {Result[]} results */
export function wordReport(results) {
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE_ID);
  const system = `SelfTest.Unchecked.System.${currentAdapter().id}`;
  const unchecked = UNCHECKED.map((name) => `SelfTest.Unchecked.${name}`);
  if (game.i18n.has(`CENTURIA.${system}`)) unchecked.push(system);
  return [
    `Centuria ${game.modules.get(MODULE_ID).version}: ${t("SelfTest.Tally", tally(results))}`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    navigator.userAgent,
    t("SelfTest.Modules", { modules: others.map(({ id, version }) => `${id} ${version}`).join(", ") || "-" }),
    "",
    ...results
      .toSorted((one, other) => Number(other.verdict === "failed") - Number(one.verdict === "failed"))
      .map(({ name, verdict, note }) => {
        const line = `[${t(`SelfTest.Verdict.${verdict}`)}] ${t(`SelfTest.Check.${name}`)}`;
        return note ? `${line}\n    ${note}` : line;
      }),
    "",
    t("SelfTest.Unchecked.Heading"),
    ...unchecked.map((key) => `- ${t(key)}`),
  ].join("\n");
}
