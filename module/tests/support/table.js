import { afterAll, afterEach, beforeEach, expect } from "vitest";
import { startHost } from "./host.js";

let host;
let sessions = [];
let sharedSessions = [];

/**
 * Opens a new world on the practice table, with its GM connected as `table.gm`.
 * It closes with the test, or with the file if a `beforeAll` opened it. Any error on one of its pages fails the test.
 */
export async function openTable(options) {
  host ??= startHost();
  const session = await (await host).open(options);
  sessions.push(session);
  await session.join("gm");
  return session;
}

/** Makes this file's tables load another module than Centuria. `build` lays it out in the folder that it is given. */
export function useModule(build) {
  host = startHost(build);
}

beforeEach(() => {
  sharedSessions = [...sessions];
});

afterEach(async () => {
  const problems = sessions.flatMap((session) => session.takeProblems());
  await Promise.all(sessions.filter((session) => !sharedSessions.includes(session)).map((session) => session.close()));
  sessions = sharedSessions;
  expect(problems, "errors on the practice table").toEqual([]);
});

afterAll(async () => (await host)?.close());
