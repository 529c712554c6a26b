/**
 * Stands in for Foundry's server. The world is a log of operations in IndexedDB, which every tab applies in the same
 * order; a broadcast channel carries the socket; and a lock that each tab holds while it lives shows who is connected.
 */
import { options, worldId } from "../options.js";
import { probe } from "./probe.js";
import { randomID, viaJson } from "./utils.js";

/**
 * @typedef {object} Operation
 * @property {"create" | "update" | "delete"} action
 * @property {string} type The name of the documents' class.
 * @property {string | null} parent A uuid.
 * @property {Record<string, any>[]} data Each has an `_id`.
 * @property {Record<string, any>} options
 * @property {string} userId
 *
 * @typedef {object} Client
 * @property {string} userId
 * @property {() => Operation[]} firstOperations Furnishes a new world.
 * @property {(operation: Operation, live: boolean) => any[]} apply
 * @property {(userId: string, connected: boolean) => void} onPresence
 */

// Taken now, since the page hides it from the module.
const { locks } = navigator;
const channel = new BroadcastChannel(worldId);
const opening = indexedDB.open(worldId);
opening.onupgradeneeded = () => opening.result.createObjectStore("log", { autoIncrement: true });
const database = await outcome(opening);

/** @type {Client} */
let client;
/** @type {Map<string, PromiseWithResolvers<any[]>>} */
const awaited = new Map();
/** @type {{name: string, listener: Function}[]} */
const socketListeners = [];
/** @type {Set<string>} */
const tabs = new Set();
const live = Promise.withResolvers();
let inbox = live.promise;
let applied = 0;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
const log = (mode) => database.transaction("log", mode, { durability: "relaxed" }).objectStore("log");

/** A hidden tab's timers run only once a second, which would slow a GM who is trying a player's seat. */
const travel = async () => document.hidden || new Promise((resolve) => setTimeout(resolve, options.latency));

/** Applies the operations that this tab has not yet seen. @param {boolean} isLive */
async function catchUp(isLive) {
  for (const { ticket, operation } of await outcome(log("readonly").getAll(IDBKeyRange.lowerBound(applied, true)))) {
    applied += 1;
    try {
      const documents = client.apply(operation, isLive);
      awaited.get(ticket)?.resolve(documents);
    } catch (error) {
      // An operation that lost a race fails alike in every tab, and only its sender is told.
      awaited.get(ticket)?.reject(error);
    }
    awaited.delete(ticket);
  }
}

/** News is handled in order, each piece after the writes that came before it. @param {() => void} [handle] */
function receive(handle) {
  inbox = probe.track(inbox.then(() => catchUp(true)).then(handle)).catch(reportError);
}

/** @param {string} tab */
function watch(tab) {
  const userId = tab.split("/")[1];
  if (tabs.has(tab)) return;
  tabs.add(tab);
  client.onPresence(userId, true);
  locks.request(tab, { mode: "shared" }, () =>
    receive(() => {
      tabs.delete(tab);
      if (![...tabs].some((other) => other.includes(userId))) client.onPresence(userId, false);
    }),
  );
}

/** Loads the world. Nothing more arrives until `goLive`. @param {Client} joining */
export async function connect(joining) {
  client = joining;
  channel.onmessage = ({ data }) => {
    if (data.reset) location.reload();
    else receive(() => deliver(data));
  };
  const store = log("readwrite");
  if ((await outcome(store.count())) === 0) for (const operation of client.firstOperations()) store.add({ operation });
  await catchUp(false);

  const tab = `${worldId}/${client.userId}/${randomID()}`;
  await new Promise((held) => locks.request(tab, () => new Promise(() => held(tab))));
  for (const { name } of (await locks.query()).held ?? []) if (name?.startsWith(`${worldId}/`)) watch(name);
  channel.postMessage({ joined: tab });
}

export const goLive = () => live.resolve(undefined);

/** @param {{joined?: string, name?: string, data?: unknown, senderId?: string}} news */
function deliver({ joined, name, data, senderId }) {
  if (joined) watch(joined);
  for (const entry of socketListeners) if (entry.name === name) entry.listener(data, senderId);
}

/** @param {Operation} operation @returns {Promise<any[]>} The documents, once this tab has applied the operation. */
export async function send(operation) {
  const ticket = randomID();
  const reply = Promise.withResolvers();
  await travel();
  awaited.set(ticket, reply);
  await outcome(log("readwrite").add({ ticket, operation }));
  channel.postMessage({});
  receive();
  return reply.promise;
}

/** @param {string | null} allowedName The one event that the server relays. */
export const createSocket = (allowedName) => ({
  /** @param {string} name @param {Function} listener */
  on: (name, listener) => void socketListeners.push({ name, listener }),

  /** @param {string} name @param {unknown} data */
  emit(name, data) {
    const news = { name, data: viaJson(data), senderId: client.userId };
    if (name === allowedName) probe.track(travel().then(() => channel.postMessage(news)));
  },
});

export function resetWorld() {
  database.onversionchange = () => database.close();
  channel.postMessage({ reset: true });
  localStorage.clear();
  indexedDB.deleteDatabase(worldId);
  location.reload();
}
