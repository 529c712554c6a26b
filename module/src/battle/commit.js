/**
 * The two kinds of write: a new step, and a move to another step of the ring.
 *
 * @import { BattleHandle, BattleView } from "../engine/types.js"
 * @import { Due, Ring, Step } from "./ring.js"
 * @import { Store } from "./store.js"
 */
import { stillDue } from "./reconcile.js";
import { pushed, snapshotAt, stepAt } from "./ring.js";
import { loadSnapshot } from "./store.js";
import { livingSoldiers } from "./threats.js";

const REQUESTS_REMEMBERED = 12;

/**
 * @param {Store} store
 * @param {BattleView} before
 * @param {BattleView} after
 * @param {boolean} rewound
 * @returns {Due}
 */
function dueAfter(store, before, after, rewound) {
  const owed = stillDue(store, before);
  const stood = new Set(livingSoldiers(before).map(({ id }) => id));
  const isNewReport = !rewound && after.reportId !== before.reportId;
  return {
    card: isNewReport || owed.card === after.reportId ? (after.reportId ?? null) : null,
    soldiers: livingSoldiers(after).flatMap(({ id }) => (!stood.has(id) || owed.soldiers.includes(id) ? id : [])),
    rewound,
  };
}

/**
 * @param {Ring} ring
 * @param {string | null} key
 */
function remembering({ recent, rev }, key) {
  return key ? { recent: [...recent, { rev: rev + 1, key }].slice(-REQUESTS_REMEMBERED) } : {};
}

/**
 * Stores what has just been applied to a handle, by default the store's own, as one undo step.
 * @param {Store} store
 * @param {BattleView} before
 * @param {Partial<Step>} facts
 * @param {string | null} [key]
 * @param {BattleHandle} [handle]
 * @returns {Promise<boolean>} False if the battle is as it was.
 */
export async function commit(store, before, facts, key = null, handle = store.handle) {
  const { ring } = store;
  const snapshot = handle.save();
  if (snapshot === store.snapshot) return false;
  const view = handle.view();
  const step = { ...stepAt(ring), ...facts, rev: ring.rev + 1, report: view.reportId ?? null, paused: view.paused };
  const due = dueAfter(store, before, view, false);
  await store.write({ ...pushed(ring, snapshot, step), ...remembering(ring, key), due }, { snapshot, view }, handle);
  return true;
}

/**
 * @param {Store} store
 * @param {number} head
 * @param {string | null} key
 */
export async function rewind(store, head, key) {
  const snapshot = snapshotAt(store.ring, head);
  const handle = loadSnapshot(snapshot);
  const view = handle.view();
  const due = dueAfter(store, store.read("view"), view, true);
  await store.write({ head, ...remembering(store.ring, key), due }, { snapshot, view }, handle);
}
