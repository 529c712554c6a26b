import { loadEngine, restartIfTrap } from "../engine/index.js";

/** Makes a queue. Each task runs after all before it, whatever became of them, and must not wait for a later one. */
export function serially() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  return (task) => {
    const result = last.then(loadEngine).then(task);
    last = result.catch(restartIfTrap);
    return result;
  };
}

/** The queue of all that changes a battle or its documents. */
export const enqueue = serially();

/** @type {Map<string, Promise<any>>} */
const underWay = new Map();

/**
 * Starts a task, unless one with the same key is still under way, whose result it then shares.
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export function once(key, task) {
  const result = underWay.get(key) ?? task().finally(() => underWay.delete(key));
  underWay.set(key, result);
  return result;
}
