/**
 * A game system may mark an NPC defeated as a blow takes its last hit point, which would book a troll as dead.
 * The client that dealt the blow refuses that mark. One that the GM makes afterwards stands.
 */
import { battleOf } from "../battle/battle.js";
import { storeById } from "../battle/store.js";
import { livingSoldiers } from "../battle/threats.js";
import { currentAdapter } from "../systems/index.js";
import { soldierMark } from "./soldier-tokens.js";

/** The system's writes follow its blow at once, and it says nothing when it is done. */
const REPRIEVE_MS = 1000;

/** The marks that are still to be refused for each token. @type {WeakMap<object, Set<"combatant" | "status">>} */
const expected = new WeakMap();

/** @param {TokenDocument} token */
function regenerates(token) {
  const store = storeById(soldierMark(token)?.battleId);
  if (!store || store.problem) return false;
  const battle = battleOf(store);
  const soldier = livingSoldiers(battle.view).find(({ id }) => id === token.id);
  const unit = soldier && battle.unit(soldier.unit);
  return battle.profiles.some(({ id, profile }) => id === unit?.profile && profile.regeneration);
}

/** @param {Actor} actor @param {object} _changes @param {object} options @param {string} userId */
function onActorUpdated(actor, _changes, options, userId) {
  const { token } = actor;
  if (userId !== game.user.id || !token?.combatant) return;
  if (!currentAdapter().marksDefeated?.(actor, options) || !regenerates(token)) return;
  const marks = new Set(/** @type {const} */ (["combatant", "status"]));
  expected.set(token, marks);
  setTimeout(() => marks.clear(), REPRIEVE_MS);
}

/** @param {TokenDocument | null} token @param {"combatant" | "status"} mark */
const refuses = (token, mark) => Boolean(token && expected.get(token)?.delete(mark));

export function reprieveRegenerators() {
  Hooks.on("updateActor", onActorUpdated);
  Hooks.on("preUpdateCombatant", ({ token }, { defeated }) => !(defeated && refuses(token, "combatant")));
  Hooks.on("preCreateActiveEffect", ({ parent, statuses }) => {
    const isDeath = parent instanceof foundry.documents.Actor && statuses.has(CONFIG.specialStatusEffects.DEFEATED);
    return !(isDeath && refuses(parent.token, "status"));
  });
}
