/**
 * Which combat a war keeps step with, and how far it has followed it. That is stored with each step, so undo takes it
 * back along with the round.
 *
 * @import { BattleView } from "../engine/types.js"
 * @import { Store } from "./store.js"
 */
import { setting } from "../settings.js";
import { heroKey } from "./heroes.js";
import { stepAt } from "./ring.js";
import { allStores, storeById } from "./store.js";

/** @param {Store | null | undefined} store */
const isRunning = (store) => Boolean(store && !store.problem && !store.read("view").ended);

/**
 * The battle that a combat is part of: the one started with it, or whose soldiers are in it, or else the current one
 * if it has followed this combat or has one of its heroes fighting in it on the field.
 * @param {Combat} combat
 */
export function storeOfCombat(combat) {
  const marked = [combat, ...combat.combatants].map(({ flags }) => storeById(flags.centuria?.battleId));
  const named = marked.find(isRunning);
  if (named) return named;

  const [current] = allStores();
  if (!isRunning(current)) return null;
  return stepAt(current.ring).combat === combat.id || isFoughtOnField(combat, current.read("view")) ? current : null;
}

/**
 * A hero keeps their place in the ranks while they brawl in a tavern, so their token must be on a scene of the battle.
 * It is the token's scene that counts, since a combat need have none.
 * @param {Combat} combat
 * @param {BattleView} view
 */
function isFoughtOnField({ combatants }, { heroes, scenes }) {
  const afield = heroes.flatMap(({ sheet, at }) => (at ? sheet.key : []));
  return combatants.some(({ actor, sceneId }) =>
    Boolean(actor && afield.includes(heroKey(actor)) && scenes.some(({ scene }) => scene === sceneId)),
  );
}

/** @param {Store} store */
export const warCombats = (store) => game.combats.filter((combat) => combat.started && storeOfCombat(combat) === store);

/** @returns {number} */
export const roundsPerWarRound = () => Math.max(1, Math.round(setting("roundsPerWarRound")) || 1);

/**
 * The last round of a combat for which the war has had its round.
 * @param {Store} store
 * @param {Combat} combat
 * @param {number} round Where the combat stands. A war that joins it late owes nothing for the rounds before.
 */
export function settledRound(store, combat, round) {
  const step = stepAt(store.ring);
  if (step.combat === combat.id) return step.settled;
  return Math.floor(Math.max(round - 1, 0) / roundsPerWarRound()) * roundsPerWarRound();
}

/**
 * A round that the GM resolves by hand stands for the one that the tracker would have brought.
 * @param {Store} store
 */
export function paceAfterRound(store) {
  const combats = warCombats(store);
  const combat = combats.find(({ id }) => id === stepAt(store.ring).combat) ?? combats[0];
  if (!combat) return {};
  const settled = settledRound(store, combat, combat.round);
  return { combat: combat.id, settled: Math.max(settled, Math.min(combat.round, settled + roundsPerWarRound())) };
}
