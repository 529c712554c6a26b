/**
 * Carries a request to the client that writes, and its answer back.
 *
 * @import { Event } from "../engine/types.js"
 * @import { Store } from "./store.js"
 * @import { TaskRequest } from "./tasks.js"
 * @import { Action, Request } from "./writer.js"
 *
 * @typedef {object} Waiting
 * @property {User} gm
 * @property {boolean} received
 * @property {(result: unknown) => void} resolve
 * @property {(error: Error) => void} reject
 */
import { isTrap } from "../engine/index.js";
import { messageOf, reasonOf, refusal } from "../errors.js";
import { authorise } from "./authorise.js";
import { once } from "./queue.js";
import { isWriter } from "./role.js";
import { emit, listen } from "./socket.js";
import { performTask } from "./tasks.js";
import { perform, repeatKey } from "./writer.js";

const RESEND_MS = 3000;
const SENDINGS = 4;
const HANDOVERS = 3;

/** By request id. @type {Map<string, Waiting>} */
const waiting = new Map();

/**
 * @param {Store} store
 * @param {Action} action
 * @returns {Promise<Event[]>}
 */
export function request(store, action) {
  if (store.problem) throw store.problem;
  // A copy, so that the caller's later changes do not reach a request that is still queued.
  const asked = { battle: store.id, rev: store.ring.rev, action: JSON.parse(JSON.stringify(action)) };
  const key = repeatKey(action);
  return key ? once(`${store.id} ${key}`, () => deliver(asked)) : deliver(asked);
}

/**
 * Has the client that writes run a registered task. Only for GMs.
 * @param {string} task
 * @param {unknown} data
 */
export function askActiveGM(task, data) {
  return deliver({ task, data });
}

/**
 * @param {Request | TaskRequest} asked
 * @param {User} sender
 */
function carryOut(asked, sender) {
  if (sender.isGM && "task" in asked) return performTask(asked);
  return perform(authorise(/** @type {Request} */ (asked), sender));
}

/**
 * When the role changes hands the request goes to the new writer, who can tell whether it has been done.
 * @param {Request | TaskRequest} asked
 * @returns {Promise<any>}
 */
async function deliver(asked) {
  for (let handovers = 0; ; handovers++) {
    try {
      if (await isWriter()) return await carryOut(asked, game.user);
      const gm = game.users.activeGM;
      if (!gm) throw refusal(handovers === 0 ? "noGM" : "gmLeft");
      return await ask(gm, asked);
    } catch (error) {
      if (reasonOf(error)?.code !== "gmLeft" || !game.users.activeGM || handovers === HANDOVERS) throw error;
    }
  }
}

/**
 * A GM who is still loading hears nothing, so the request is repeated until they say that they have it.
 * @param {User} gm
 * @param {Request | TaskRequest} asked
 */
function ask(gm, asked) {
  const id = foundry.utils.randomID();
  const { promise, resolve, reject } = Promise.withResolvers();
  const entry = { gm, received: false, resolve, reject };
  let unanswered = 0;
  const send = () => {
    unanswered = entry.received ? 0 : unanswered;
    entry.received = false;
    if (unanswered++ === SENDINGS) reject(refusal("noAnswer"));
    else emit("request", { id, to: gm.id, request: asked });
  };
  const timer = setInterval(send, RESEND_MS);
  waiting.set(id, entry);
  send();
  return promise.finally(() => {
    clearInterval(timer);
    waiting.delete(id);
  });
}

/** The requests in hand or lately answered, which may come again. @type {Set<string>} */
const known = new Set();

/**
 * @param {Request} asked
 * @param {User} sender
 */
async function answer(asked, sender) {
  try {
    if (!(await isWriter())) throw refusal("gmLeft");
    return { result: await carryOut(asked, sender) };
  } catch (error) {
    return { failure: { message: messageOf(error), refusal: isTrap(error) ? { code: "trap" } : reasonOf(error) } };
  }
}

/**
 * @param {{id: string, to: string, request: Request}} message
 * @param {User} sender
 */
async function onRequest({ id, to, request: asked }, sender) {
  if (to !== game.user.id || !game.user.isGM) return;
  if (game.user.isActiveGM && !(await isWriter())) return;
  emit("received", { id });
  const key = `${sender.id} ${id}`;
  if (known.has(key)) return;
  known.add(key);
  emit("answer", { id, ...(await answer(asked, sender)) });
  setTimeout(() => known.delete(key), RESEND_MS * SENDINGS);
}

export function serveRequests() {
  listen("request", onRequest);
  listen("received", ({ id }, sender) => {
    const entry = waiting.get(id);
    if (entry?.gm === sender) entry.received = true;
  });
  listen("answer", ({ id, result, failure }, sender) => {
    const entry = waiting.get(id);
    if (entry?.gm !== sender) return;
    if (failure) entry.reject(Object.assign(new Error(), failure));
    else entry.resolve(result);
  });
  Hooks.on("userConnected", (user, connected) => {
    for (const entry of waiting.values()) if (entry.gm === user && !connected) entry.reject(refusal("gmLeft"));
  });
}
