/**
 * Keeps the battle and its documents in agreement, in both directions. Every function here runs in the queue.
 *
 * @import { BattleView } from "../engine/types.js"
 * @import { Store } from "./store.js"
 */
import { isTrap, restartIfTrap } from "../engine/index.js";
import { explainError, messageOf, reasonOf } from "../errors.js";
import { placeLoneHeroes } from "../scene/map/lone-heroes.js";
import { sightSoldiers } from "../scene/sightings.js";
import { soldierToken } from "../scene/soldier-tokens.js";
import { plain, t } from "../text.js";
import { battleOf } from "./battle.js";
import { commit } from "./commit.js";
import { reconcile } from "./reconcile.js";
import { livingSoldiers } from "./threats.js";

const PASSES = 4;

/** The last failure that the GM was told of. @type {WeakMap<Store, string>} */
const told = new WeakMap();
/** The battles whose soldiers this client has looked at. @type {WeakSet<Store>} */
const tracked = new WeakSet();

/**
 * Another pass mends what a refused write, or a race with another client's, left undone.
 * @param {Store} store
 * @param {number} passes
 * @returns {Promise<void>}
 */
function persevere(store, passes) {
  return reconcile(store).catch((error) =>
    passes > 1 && !isTrap(error) ? persevere(store, passes - 1) : Promise.reject(error),
  );
}

/**
 * Makes the documents match the battle. The command itself is stored by now, so a failure here is shown and not
 * thrown: whoever saw an error would do the command again.
 * @param {Store} store
 */
export async function settle(store) {
  try {
    await persevere(store, PASSES);
    told.delete(store);
  } catch (error) {
    restartIfTrap(error);
    const problem = reasonOf(error) || isTrap(error) ? explainError(error) : messageOf(error);
    console.warn("Centuria |", error);
    if (told.get(store) !== problem) ui.notifications?.error(plain(t("Notice.unfinished", { problem })));
    told.set(store, problem);
  }
}

/**
 * Tells the engine what has become of the soldiers' tokens. Wounds and moves alone are no undo step, and no write.
 * @param {Store} store
 * @param {Set<string>} [hitByStrays]
 */
export async function track(store, hitByStrays) {
  const before = store.read("view");
  // Wounds are stored only with the next command, so the first look after a reload finds old ones anew.
  const isNews = tracked.has(store);
  tracked.add(store);
  if (before.soldiers.length === 0) return;
  const sightings = sightSoldiers(store.id, before.soldiers, store.due);
  const command = { track: { soldiers: sightings.map((seen) => ({ ...seen, byStray: hitByStrays?.has(seen.id) })) } };
  const events = store.handle.apply(command);
  if (events.length === 0) return;
  if (events.every(({ type }) => type === "tracked")) {
    store.fold();
  } else {
    await commit(store, before, { command: "track" });
    await settle(store);
    Hooks.callAll("centuria.events", battleOf(store), events, command);
  }
  if (isNews) tellOfTheDowned(store, before);
}

/**
 * Nothing else shows why a soldier at 0 hit points has not been booked.
 * @param {Store} store
 * @param {BattleView} before
 */
function tellOfTheDowned(store, before) {
  const downed = (/** @type {BattleView} */ view) => livingSoldiers(view).filter(({ hp }) => hp === 0);
  const known = new Set(downed(before).map(({ id }) => id));
  for (const soldier of downed(store.read("view")).filter(({ id }) => !known.has(id))) {
    ui.notifications?.info(plain(t("Notice.regenerating", { name: soldierToken(store.id, soldier)?.name })));
  }
}

/**
 * Finishes what an earlier command left undone, and books what has happened at the table since.
 * @param {Store} store
 */
export async function catchUp(store) {
  await settle(store);
  await track(store);
  placeLoneHeroes(store);
}
