/**
 * What the browser tests watch and disturb, as the global `practiceTable`. It is no part of Foundry.
 *
 * @import { Operation } from "./network.js"
 *
 * @typedef {object} Fault
 * @property {"refuse" | "veto" | "stall" | "stallReply"} kind `veto` drops one document of a batch, as a hook may.
 *   `stall` holds a write before it lands and `stallReply` after, until `release` is called.
 * @property {number} [nth] Which of the matching writes from now on; the first by default.
 * @property {string} [type]
 * @property {Operation["action"]} [action]
 */

/** @type {(Fault & {left: number})[]} */
let faults = [];
let gate = Promise.withResolvers();

export const probe = {
  /** @type {{action: string, type: string, count: number, bytes: number}[]} */
  writes: [],
  /** @type {{type: string, message: string}[]} */
  notifications: [],
  faultsFired: 0,
  busy: 0,
  lastBusy: 0,

  /** @param {Fault} fault */
  inject: (fault) => void faults.push({ ...fault, left: fault.nth ?? 1 }),

  /** Lets stalled writes go on, and forgets the faults that have not fired. */
  release() {
    faults = [];
    gate.resolve(undefined);
    gate = Promise.withResolvers();
  },

  /** Counts work in flight, so that a test can wait for quiet. @template T @param {Promise<T>} work */
  track(work) {
    probe.busy += 1;
    return work.finally(() => {
      probe.busy -= 1;
      probe.lastBusy = performance.now();
    });
  },

  /** @param {Operation} operation @param {(operation: Operation) => Promise<any[]>} send */
  async write(operation, send) {
    const { action, type, data } = operation;
    const matching = faults.filter((fault) => (fault.type ?? type) === type && (fault.action ?? action) === action);
    for (const fault of matching) fault.left -= 1;
    const kind = matching.find((fault) => fault.left === 0)?.kind;
    if (kind && kind !== "stallReply") probe.faultsFired += 1;
    if (kind === "refuse") throw new Error(`The server refused to ${action} the ${type}.`);
    if (kind === "veto") data.pop();
    if (kind === "stall") await gate.promise;
    if (data.length === 0) return [];
    probe.writes.push({ action, type, count: data.length, bytes: JSON.stringify(data).length });
    const documents = await probe.track(send(operation));
    if (kind === "stallReply") {
      probe.faultsFired += 1;
      await gate.promise;
    }
    return documents;
  },
};
