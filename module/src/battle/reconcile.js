/**
 * Makes tokens, combatants and cards match the stored battle. It writes only what is amiss, so it can run at any time
 * and as often as need be.
 *
 * @import { BattleView, Soldier } from "../engine/types.js"
 * @import { Store } from "./store.js"
 */
import { flagsOf } from "../chat/cards.js";
import { roundCardData } from "../chat/round-card.js";
import { refusal } from "../errors.js";
import { writeAll } from "../foundry/batch.js";
import { markBodies, raiseBodies } from "../scene/bodies.js";
import { createSoldierTokens, deleteTokensExcept, soldierToken } from "../scene/soldier-tokens.js";
import { addCombatants, combatantOf, removeCombatantsExcept } from "../scene/tracker.js";
import { battleOf } from "./battle.js";
import { isUndone, reportSteps } from "./ring.js";
import { livingSoldiers } from "./threats.js";

/**
 * @param {string} battleId
 * @param {Soldier} soldier
 */
function isOwed(battleId, soldier) {
  if (soldierToken(battleId, soldier)) return !combatantOf(soldier.id);
  // In a duplicate of a battle's entry, the soldiers' tokens are the original's.
  const scene = game.scenes.get(soldier.scene);
  return scene !== undefined && !scene.tokens.has(soldier.id);
}

/**
 * What the last write called for and is not there yet.
 * @param {Store} store
 * @param {BattleView} view
 */
export function stillDue(store, view) {
  const { card, soldiers } = store.due;
  const lacking = livingSoldiers(view).filter((soldier) => soldiers.includes(soldier.id) && isOwed(store.id, soldier));
  return { card: card && !game.messages.has(card) ? card : null, soldiers: lacking.map(({ id }) => id) };
}

/**
 * Waits for all the strands, so that a fault in one neither holds up the others nor leaves them running.
 * @param {Promise<unknown>[]} strands
 */
async function together(...strands) {
  for (const outcome of await Promise.allSettled(strands)) if (outcome.status === "rejected") throw outcome.reason;
}

/** @param {Store} store */
export async function reconcile(store) {
  await together(reconcileCards(store), reconcileSoldiers(store));
  const { card, soldiers } = stillDue(store, store.read("view"));
  if (card || soldiers.length > 0) throw refusal("vetoed");
}

/** @param {Store} store */
async function reconcileSoldiers(store) {
  const battle = battleOf(store);
  const { view } = battle;
  const living = livingSoldiers(view);
  const fallen = view.soldiers.filter((soldier) => !living.includes(soldier));
  const owed = stillDue(store, view).soldiers;
  const newcomers = living.filter(({ id }) => owed.includes(id));

  const { rewound } = store.due;
  await together(
    createSoldierTokens(battle, newcomers).then(() => addCombatants(store.id, newcomers)),
    markBodies(store.id, fallen, rewound),
    raiseBodies(store.id, living, rewound),
  );
  // Combatants go first, or Foundry would set about deleting them too.
  await removeCombatantsExcept(store.id, living);
  await deleteTokensExcept(store.id, view.soldiers);
}

/** @param {Store} store */
async function reconcileCards(store) {
  const { card } = stillDue(store, store.read("view"));
  if (card) {
    const data = await roundCardData(battleOf(store));
    const ours = { _id: card, flags: { centuria: { battleId: store.id, reportId: card } } };
    await ChatMessage.implementation.create(foundry.utils.mergeObject(data, ours), { keepId: true });
  }

  const { ring } = store;
  const reports = reportSteps(ring);
  const changes = game.messages.contents.flatMap((message) => {
    const flags = flagsOf(message);
    if (flags?.battleId !== store.id) return [];
    const step = reports.get(message.id);
    const undone = step === undefined ? flags.moment && isUndone(ring, flags.moment) : step > ring.head;
    const amiss = undone !== undefined && undone !== Boolean(flags.undone);
    return amiss ? { _id: message.id, flags: { centuria: { undone } } } : [];
  });
  await writeAll(changes, () => ChatMessage.implementation.updateDocuments(changes));
}

/**
 * Removes the tokens and combatants of a battle that is no more.
 * @param {string} battleId
 */
export async function clearDocuments(battleId) {
  await removeCombatantsExcept(battleId, []);
  await deleteTokensExcept(battleId, []);
}
