/** @import { Store } from "./store.js" */
import { loadEngine } from "../engine/index.js";
import { explainError, messageOf, showError } from "../errors.js";
import { reprieveRegenerators } from "../scene/reprieve.js";
import { plain, t } from "../text.js";
import { currentBattle } from "./battles.js";
import { enqueue } from "./queue.js";
import { clearDocuments, stillDue } from "./reconcile.js";
import { serveRequests } from "./requests.js";
import { holdsTheRole, takeUpRole } from "./role.js";
import { openSocket } from "./socket.js";
import { allStores, ringOf, storeOf } from "./store.js";
import { followCombats } from "./war-combat.js";
import { checkAll, watchTheTable } from "./watch.js";

const { promise, resolve, reject } = Promise.withResolvers();
// The GM is told on screen, so a failure that no macro awaits is not an unhandled one.
promise.catch(() => {});

/** Resolves when the engine and the world's battles are loaded. @type {Promise<void>} */
export const ready = promise;

/** @type {WeakSet<Store>} */
const reported = new WeakSet();

/** @param {Store} store */
function reportIfUnsound(store) {
  const problem = game.user.isGM && store.problem;
  if (!problem) return void reported.delete(store);
  if (reported.has(store)) return;
  reported.add(store);
  const notice = t("Notice.unsound", { name: store.entry.name, problem: explainError(problem) });
  ui.notifications?.error(plain(notice), { permanent: true });
}

function announce() {
  Hooks.callAll("centuria.battleChanged", currentBattle());
}

/**
 * A duplicate of a battle's entry does not take over as the current battle.
 * @param {JournalEntry} entry
 */
function onCreating(entry) {
  const ring = ringOf(entry);
  const isCopy = ring && allStores().some((store) => store.ring.chosen === ring.chosen);
  if (isCopy) entry.updateSource(/** @type {object} */ ({ flags: { centuria: { chosen: 0 } } }));
}

/** @param {JournalEntry} entry */
function onStored(entry) {
  if (!ringOf(entry)) return;
  const store = storeOf(entry);
  reportIfUnsound(store);
  // A round's card is sent first, and the windows redraw while it travels.
  const cardIsNext = holdsTheRole() && !store.problem && stillDue(store, store.read("view")).card;
  if (cardIsNext) setTimeout(announce);
  else announce();
}

/** @param {JournalEntry} entry */
function onDeleted(entry) {
  if (!ringOf(entry)) return;
  const store = storeOf(entry);
  store.release();
  if (holdsTheRole()) enqueue(() => clearDocuments(store.id)).catch(showError);
  announce();
}

async function start() {
  try {
    await loadEngine();
  } catch (error) {
    const notice = t("Notice.noEngine", { problem: messageOf(error) });
    if (game.user.isGM) ui.notifications?.error(plain(notice), { permanent: true });
    throw new Error(notice, { cause: error });
  }
  openSocket();
  takeUpRole();
  serveRequests();
  watchTheTable();
  reprieveRegenerators();
  followCombats();
  Hooks.on("preCreateJournalEntry", onCreating);
  Hooks.on("createJournalEntry", onStored);
  Hooks.on("updateJournalEntry", onStored);
  Hooks.on("deleteJournalEntry", onDeleted);
  for (const store of allStores()) reportIfUnsound(store);
  announce();
  await checkAll();
}

export function registerBattles() {
  // The download runs while the world loads. A failure is reported once there is a screen to show it on.
  loadEngine().catch(() => {});
  Hooks.once("ready", () => void start().then(resolve, reject));
}
