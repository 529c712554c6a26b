/**
 * Work other than commands that two GMs must not do at once, such as applying a card's damage. It runs on the client
 * that writes, in a queue of its own, so a task may wait for a command.
 *
 * @typedef {{task: string, data: unknown}} TaskRequest
 */
import { serially } from "./queue.js";

/** @type {Map<string, (data: any) => unknown>} */
const handlers = new Map();
const enqueueTask = serially();

/**
 * @param {string} name
 * @param {(data: any) => unknown} handler Its argument and result cross the socket as JSON. It may be asked twice for
 *   the same thing, so it first looks whether that is done.
 */
export function registerTask(name, handler) {
  handlers.set(name, handler);
}

/** @param {TaskRequest} request */
export function performTask({ task, data }) {
  const handler = handlers.get(task);
  if (!handler) throw new Error(`No task is registered as "${task}".`);
  return enqueueTask(async () => handler(data));
}
