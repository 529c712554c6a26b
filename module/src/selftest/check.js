/**
 * What checks are made of.
 *
 * @import { Scratch } from "./scratch.js"
 *
 * @typedef {(scratch: Scratch) => Promise<string | void>} Check Throws if it fails, and may give a note if it passes.
 * @typedef {Record<string, Check>} Checks Each is worded as `CENTURIA.SelfTest.Check.<name>`.
 */
import { t } from "../text.js";

const PATIENCE_MS = 10_000;
const POLL_MS = 50;

/** Thrown by a check that cannot be made here. */
export class Skipped extends Error {
  /** @param {string} reason A key under `CENTURIA.SelfTest.Skip`. */
  constructor(reason) {
    super(t(`SelfTest.Skip.${reason}`));
  }
}

/** What an earlier check should have made. @template T @param {T | null | undefined} made @returns {T} */
export function needed(made) {
  if (!made) throw new Skipped("earlier");
  return made;
}

/** @param {string} what As code, for whoever reads the report. @param {unknown} found @param {unknown} wanted */
export function expectSame(what, found, wanted) {
  const [is, should] = [found, wanted].map((value) => JSON.stringify(value));
  if (is !== should) throw new Error(t("SelfTest.Mismatch", { what, found: String(is), wanted: String(should) }));
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** For what follows from a hook, which nobody can await. @param {string} what @param {() => unknown} read @param {unknown} wanted */
export async function expectSoon(what, read, wanted) {
  const end = performance.now() + PATIENCE_MS;
  while (JSON.stringify(read()) !== JSON.stringify(wanted) && performance.now() < end) await pause(POLL_MS);
  expectSame(what, read(), wanted);
}

/**
 * Listens to a hook for as long as some work lasts.
 * @param {string} hook
 * @param {(...args: any[]) => unknown} listener
 * @param {() => Promise<unknown>} work
 */
export async function hearing(hook, listener, work) {
  const name = /** @type {"ready"} */ (hook);
  const id = Hooks.on(name, listener);
  try {
    await work();
  } finally {
    Hooks.off(name, id);
  }
}

/**
 * Does something, and waits for the call of a hook that it should cause.
 * @param {string} hook
 * @param {(...args: any[]) => unknown} isIt
 * @param {() => unknown} cause
 * @returns {Promise<any[]>} The call's arguments.
 */
export async function expectHook(hook, isIt, cause) {
  /** @type {unknown[][]} */
  const calls = [];
  const listener = (/** @type {unknown[]} */ ...args) => void (isIt(...args) && calls.push(args));
  await hearing(hook, listener, async () => {
    await cause();
    await expectSoon(`Hooks.on("${hook}")`, () => calls.length > 0, true);
  });
  return calls[0];
}
