/**
 * The shipped module in Chromium, on the practice table.
 *
 * @import { Page } from "playwright-core"
 * @import { BattleFile } from "../../module/src/engine/types.js"
 * @typedef {typeof import("./in-page.js")} InPage
 */
import { readFileSync } from "node:fs";
import { ScriptError } from "../lib/process.js";

const HOST = new URL("../../module/tests/support/host.js", import.meta.url);
const IN_PAGE = `data:text/javascript;base64,${readFileSync(new URL("./in-page.js", import.meta.url), "base64")}`;
const SAMPLE_EVERY_MICROSECONDS = 200;

/** @type {{open: (options: object) => Promise<any>, close: () => Promise<void>} | undefined} */
let host;

export async function closeBrowser() {
  await host?.close();
}

/**
 * A new world with its GM connected.
 * @param {BattleFile | null} file
 * @param {{canvas?: boolean, system?: string}} [options]
 */
export async function openWorld(file, options) {
  host ??= await (await import(HOST.href)).startHost();
  const table = await host?.open({ canvas: false, ...options });
  /** @type {Page} */
  const page = await table.join("gm");
  const script = await page.evaluateHandle(`import("${IN_PAGE}")`);
  const world = {
    page,
    /**
     * Calls a function of `in-page.js`.
     * @template {keyof InPage} Name
     * @param {Name} name
     * @param {Parameters<InPage[Name]>} args
     * @returns {Promise<Awaited<ReturnType<InPage[Name]>>>}
     */
    run: (name, ...args) =>
      script.evaluate((/** @type {any} */ script, { name, args }) => script[name](...args), { name, args }),
    /** Waits for quiet. @returns {Promise<{type: string, bytes: number}[]>} The writes since the last call. */
    async settle() {
      await table.settle();
      return table.takeWrites();
    },
    async close() {
      const problems = table.takeProblems();
      await table.close();
      if (problems.length > 0) throw new ScriptError(problems.join("\n"));
    },
  };
  if (file) await world.run("createBattle", file);
  await world.settle();
  return world;
}

/**
 * The main thread's time in the module's scripts and WASM, and in all that they call.
 * @param {Page} page
 * @param {() => Promise<unknown>} work
 */
export async function timeInModule(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_EVERY_MICROSECONDS });
  await session.send("Profiler.start");
  await work();
  const { nodes, samples = [], timeDeltas = [] } = (await session.send("Profiler.stop")).profile;
  await session.detach();

  // A caller is listed before those that it calls.
  const ours = new Set();
  for (const { id, callFrame, children = [] } of nodes) {
    if (!ours.has(id) && !callFrame.url.includes("/modules/centuria/")) continue;
    for (const node of [id, ...children]) ours.add(node);
  }
  return samples.reduce((total, id, index) => total + (ours.has(id) ? timeDeltas[index] : 0), 0) / 1000;
}
