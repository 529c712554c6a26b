/**
 * Notices what happens at the table: a soldier wounded, felled or deleted, a hero down, a card thrown away.
 *
 * @import { Store } from "./store.js"
 */
import { guarded, reasonOf } from "../errors.js";
import { hitPointsOf } from "../scene/sightings.js";
import { soldierMark } from "../scene/soldier-tokens.js";
import { catchUp } from "./books.js";
import { enrolledHero, heroActor } from "./heroes.js";
import { allStores, storeById } from "./store.js";
import { asWriter, run } from "./writer.js";

/** For each battle, whether each hero was at 0 HP when last seen. @type {WeakMap<Store, Map<string, boolean>>} */
const lastSeen = new WeakMap();

/**
 * Only a change of the sheet counts, so the GM's own word on a hero, and an undo, stand until the next one.
 * @param {Store} store
 */
async function trackHeroes(store) {
  const seen = lastSeen.get(store) ?? new Map();
  lastSeen.set(store, seen);
  const { heroes, ended } = store.read("view");
  for (const { sheet, down: booked } of ended ? [] : heroes) {
    const hp = hitPointsOf(heroActor(sheet.key));
    if (hp === undefined) continue;
    const down = hp <= 0;
    const changed = down !== (seen.get(sheet.key) ?? false);
    if (changed && down !== booked) await run(store, { setHero: { hero: sheet, down } });
    seen.set(sheet.key, down);
  }
}

/** The battles with a check that has not begun, which will see any further change too. @type {Set<Store>} */
const queued = new Set();

/** @param {Store} store */
async function checkNow(store) {
  await catchUp(store);
  await trackHeroes(store);
  await store.writeWaivers();
}

/** Brings a battle and its documents into agreement, soon. */
export const check = guarded(async (/** @type {Store | null | undefined} */ store) => {
  if (!store || !game.user.isActiveGM || queued.has(store)) return;
  queued.add(store);
  // Nobody is there to press a button again, so a write that fails gets a second try.
  const again = (/** @type {unknown} */ error) =>
    ["notSaved", "vetoed"].includes(reasonOf(error)?.code ?? "") ? checkNow(store) : Promise.reject(error);
  let begun = false;
  try {
    await asWriter(store, () => {
      begun = queued.delete(store);
      return checkNow(store).catch(again);
    });
  } finally {
    if (!begun) queued.delete(store);
  }
});

export const checkAll = () => Promise.all(allStores().map((store) => check(store)));

/** @param {TokenDocument | null | undefined} token */
const storeOfToken = (token) => storeById(token && soldierMark(token)?.battleId);

/** @param {Actor} actor */
function onActorChange(actor) {
  if (!game.user.isActiveGM) return;
  const soldiersBattle = storeOfToken(actor.token);
  if (soldiersBattle) return void check(soldiersBattle);
  const [current] = allStores();
  if (current && !current.problem && enrolledHero(current.read("view"), actor.uuid)) check(current);
}

/** @param {ActiveEffect} effect */
function onEffectChange({ parent }) {
  if (parent instanceof foundry.documents.Actor) onActorChange(parent);
}

/**
 * @param {string | undefined} battleId
 * @param {string | null} id Of a document that has been deleted.
 */
function onDeleted(battleId, id) {
  const store = storeById(battleId);
  if (!store || !id || !game.user.isActiveGM || store.problem) return;
  const { card, soldiers } = store.ring.due;
  if (card === id || soldiers.includes(id)) store.waived.add(id);
  check(store);
}

/** @param {Combatant} combatant */
const onCombatantDeleted = ({ flags, tokenId }) => onDeleted(flags.centuria?.battleId, tokenId);

export function watchTheTable() {
  Hooks.on("updateActor", onActorChange);
  Hooks.on("createActiveEffect", onEffectChange);
  Hooks.on("updateActiveEffect", onEffectChange);
  Hooks.on("deleteActiveEffect", onEffectChange);
  Hooks.on("updateToken", (token, changes) => {
    if (soldierMark(token)) check(storeOfToken(token));
    else if ("delta" in changes && token.actor) onActorChange(token.actor);
  });
  Hooks.on("updateCombatant", ({ token }) => void check(storeOfToken(token)));
  Hooks.on("deleteToken", (token) => onDeleted(soldierMark(token)?.battleId, token.id));
  Hooks.on("deleteCombatant", onCombatantDeleted);
  Hooks.on("deleteCombat", ({ combatants }) => combatants.forEach(onCombatantDeleted));
  Hooks.on("deleteChatMessage", ({ flags, id }) => onDeleted(flags.centuria?.battleId, id));
  Hooks.on("deleteScene", () => void checkAll());
  Hooks.on("userConnected", (user, connected) => {
    if (user.isGM && !connected) checkAll();
  });
}
