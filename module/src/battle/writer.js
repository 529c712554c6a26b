/**
 * Carries out requests on the one client that writes: state first, in one write, and then the documents.
 *
 * @import { Command, Event } from "../engine/types.js"
 * @import { DetachPlan } from "./detach.js"
 * @import { Step } from "./ring.js"
 * @import { Store } from "./store.js"
 *
 * @typedef {{command: Command, after?: string} | {detach: DetachPlan} | {undo: {reportId?: string}} | {redo: {}}} Action
 *
 * @typedef {object} Request
 * @property {string} battle
 * @property {number} rev The battle as the sender saw it.
 * @property {Action} action
 */
import { inWorker } from "../engine/workers.js";
import { reasonOf, refusal, showError } from "../errors.js";
import { setting } from "../settings.js";
import { battleOf } from "./battle.js";
import { catchUp, settle, track } from "./books.js";
import { commit, rewind } from "./commit.js";
import { detachCommand, plansAgainstThreats } from "./detach.js";
import { fingerprint } from "./fingerprint.js";
import { paceAfterRound } from "./pace.js";
import { enqueue } from "./queue.js";
import { reportSteps, stepBeforeRound } from "./ring.js";
import { holdsTheRole, isWriter } from "./role.js";
import { loadSnapshot, storeById } from "./store.js";

/** Commands that set something, so that a second time does no harm, and may be meant. */
const SETTERS = [
  "configure",
  "editArmy",
  "editUnits",
  "editWing",
  "face",
  "joinWing",
  "order",
  "setHero",
  "setProfile",
];

/**
 * Two requests with the same key are one wish, if the second was made before the first was seen to be done.
 * @param {Action} action
 */
export function repeatKey(action) {
  if (!("command" in action)) return fingerprint(action);
  return SETTERS.some((name) => name in action.command) ? null : fingerprint(action.command);
}

/** The last request of each battle that has a key, for one that repeats it. @type {WeakMap<Store, Map<string, Event[]>>} */
const results = new WeakMap();

/**
 * @param {Request} request Authorised.
 * @returns {Promise<Event[]>}
 */
export function perform({ battle, rev, action }) {
  return enqueue(async () => {
    if (!holdsTheRole()) throw refusal("gmLeft");
    const store = storeById(battle);
    if (!store || store.problem) throw store?.problem ?? refusal("noBattle");
    await catchUp(store);

    const key = repeatKey(action);
    const { recent } = store.ring;
    if (recent.some((done) => done.key === key && done.rev > rev)) return results.get(store)?.get(key ?? "") ?? [];
    const events = await act(store, action, key);
    const kept = [...(results.get(store) ?? [])].filter(([old]) => recent.some((done) => done.key === old));
    if (key) results.set(store, new Map([...kept, [key, events]]));
    return events;
  });
}

/**
 * Queues work of the module's own, if this is the client that writes and the battle is sound.
 * @param {Store} store
 * @param {() => Promise<unknown>} work
 */
export async function asWriter(store, work) {
  if (await isWriter()) await enqueue(async () => holdsTheRole() && !store.problem && work());
}

/**
 * @param {Store} store
 * @param {Action} action
 * @param {string | null} key
 */
async function act(store, action, key) {
  if ("after" in action && action.after !== store.read("view").reportId) throw refusal("staleCard");
  if ("command" in action) return run(store, action.command, { key });
  if ("detach" in action) return run(store, await detachCommand(store, action.detach), { key });
  const step = "undo" in action ? stepForUndo(store, action.undo.reportId) : stepForRedo(store);
  if (step === store.ring.head) return [];
  await rewind(store, step, key);
  await settle(store);
  return [];
}

/**
 * @param {Store} store
 * @param {string} [reportId]
 */
function stepForUndo({ ring }, reportId) {
  if (!reportId) {
    if (ring.head === ring.oldest) throw refusal("nothingToUndo");
    return ring.head - 1;
  }
  const ending = reportSteps(ring).get(reportId);
  const alreadyUndone = ending ? ending > ring.head : game.messages.get(reportId)?.getFlag("centuria", "undone");
  if (alreadyUndone) return ring.head;
  if (!ending || ending === ring.oldest) throw refusal("tooOldToUndo");
  return stepBeforeRound(ring, ending);
}

/** @param {Store} store */
function stepForRedo({ ring }) {
  if (ring.head === ring.newest) throw refusal("nothingToRedo");
  return ring.head + 1;
}

/**
 * Does a command and all that follows from it. The caller is a task in the queue.
 * @param {Store} store
 * @param {Command} command
 * @param {{key?: string | null, pace?: Pick<Step, "combat" | "settled">}} [options]
 */
export async function run(store, command, { key = null, pace } = {}) {
  const battle = battleOf(store);
  if (Hooks.call("centuria.preCommand", battle, command) === false) throw refusal("cancelled");
  const { before, events, handle } = "run" in command ? await applyInWorker(store, command) : applyHere(store, command);
  const roundEnded = events.some(({ type }) => type === "roundEnded");
  const step = { command: Object.keys(command)[0], ...(pace ?? (roundEnded && paceAfterRound(store))) };
  if (await commit(store, before, step, key, handle)) await settle(store);
  Hooks.callAll("centuria.events", battle, events, command);
  if ((roundEnded || "advance" in command) && setting("autoDetach")) await detachAgainstThreats(store, before);
  return events;
}

/** @param {Store} store @param {Command} command */
function applyHere(store, command) {
  const { handle } = store;
  return { before: store.read("view"), events: handle.apply(command), handle };
}

/**
 * A run of rounds can take seconds. Meanwhile the page shows the battle as it was, and other commands wait in the queue.
 * @param {Store} store
 * @param {Command} command
 * @returns {Promise<ReturnType<typeof applyHere>>}
 */
async function applyInWorker(store, command) {
  const { rev } = store.ring;
  const from = store.snapshot;
  const { events, snapshot } = await inWorker("apply", [from, command]);
  if (store.problem) throw store.problem;
  // Another client has taken over meanwhile. This refusal has the request sent again, to whoever writes now.
  if (!holdsTheRole() || store.ring.rev !== rev) throw refusal("gmLeft");
  // The run may clear a token that has been struck meanwhile, so it is fought again with that blow in the books.
  await track(store);
  if (store.snapshot !== from) return applyInWorker(store, command);
  return { before: store.read("view"), events, handle: loadSnapshot(snapshot) };
}

/**
 * @param {Store} store
 * @param {import("../engine/types.js").BattleView} before
 */
async function detachAgainstThreats(store, before) {
  for (const plan of plansAgainstThreats(store, before)) {
    try {
      await run(store, await detachCommand(store, plan));
    } catch (error) {
      const expected = ["nobodySent", "emptyRanks", "routed", "noRoom", "cancelled"];
      if (!expected.includes(reasonOf(error)?.code ?? "")) showError(error);
    }
  }
}
