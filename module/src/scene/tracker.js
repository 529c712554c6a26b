/**
 * Detached soldiers in the combat tracker.
 *
 * @import { Soldier } from "../engine/types.js"
 */
import { refusal } from "../errors.js";
import { writeAll } from "../foundry/batch.js";
import { soldierToken } from "./soldier-tokens.js";

/**
 * @param {string | null} tokenId
 * @returns {Combatant | undefined}
 */
export function combatantOf(tokenId) {
  for (const combat of game.combats) {
    const found = combat.combatants.find((combatant) => combatant.tokenId === tokenId);
    if (found) return found;
  }
  return undefined;
}

/**
 * The combat that is fought on a scene: one of its own before one without a scene, and an active one before others.
 * @param {Scene} scene
 * @returns {Combat | undefined}
 */
export function combatOn(scene) {
  const candidates = game.combats.filter((combat) =>
    combat.scene
      ? combat.scene === scene
      : combat.active || combat.combatants.some(({ sceneId }) => sceneId === scene.id),
  );
  const active = candidates.filter((combat) => combat.active);
  return (
    active.find((combat) => combat.scene) ?? active[0] ?? candidates.find(({ started }) => started) ?? candidates[0]
  );
}

/**
 * @param {Scene} scene
 * @param {string} [_id] Two clients that finish the same detachment then make one combat.
 */
export async function newCombat(scene, _id = foundry.utils.randomID()) {
  const combat = await Combat.implementation.create({ _id, scene: scene.id, active: true }, { keepId: true });
  if (!combat) throw refusal("vetoed");
  return combat;
}

/**
 * Changes who is in a combat, and leaves the turn with whoever had it. If he was last and is gone, it goes to the new
 * last, since wrapping to the top would play the same round again.
 * @param {Combat} combat
 * @param {() => Promise<unknown>} change
 */
export async function keepingTheTurn(combat, change) {
  const acting = combat.started ? combat.combatant?.id : undefined;
  const yetToAct = acting ? combat.turns.slice(combat.turn ?? 0).map(({ id }) => id) : [];
  let passedOn = false;
  const hook = Hooks.on("updateCombat", (updated, changes) => {
    passedOn ||= updated === combat && ("turn" in changes || "round" in changes);
  });
  await change().finally(() => Hooks.off("updateCombat", hook));
  const ranOut = acting && !combat.turns.some(({ id }) => yetToAct.includes(id));
  const turn = ranOut ? combat.turns.length - 1 : combat.turns.findIndex(({ id }) => id === acting);
  if (!passedOn && turn >= 0 && turn !== combat.turn) await combat.update({ turn }, { turnEvents: false });
}

/**
 * Not through the combat's own method, which in pf2e 7 leaves out tokens that are not on the scene in view.
 * @param {Combat} combat
 * @param {Combatant.CreateData[]} combatants
 */
export function enter(combat, combatants) {
  const options = { parent: combat, keepId: true };
  return keepingTheTurn(combat, () => Combatant.implementation.createDocuments(combatants, options));
}

/**
 * Enters those of the soldiers who have a token and no combatant, in one batch for each scene.
 * @param {string} battleId
 * @param {Soldier[]} soldiers
 */
export async function addCombatants(battleId, soldiers) {
  const absent = soldiers.filter((soldier) => soldierToken(battleId, soldier) && !combatantOf(soldier.id));
  for (const [sceneId, onScene] of Map.groupBy(absent, ({ scene }) => scene)) {
    const scene = game.scenes.get(sceneId, { strict: true });
    const combat =
      combatOn(scene) ?? (await newCombat(scene, game.combats.has(onScene[0].id) ? undefined : onScene[0].id));
    const batch = onScene.map(({ id, initiative }) => {
      const { actorId, hidden } = scene.tokens.get(id, { strict: true });
      return { _id: id, tokenId: id, sceneId, actorId, hidden, initiative, flags: { centuria: { battleId } } };
    });
    await enter(combat, batch);
  }
}

/**
 * Removes a battle's combatants, those that the GM entered by hand for its soldiers included.
 * @param {string} battleId
 * @param {Soldier[]} soldiers Those who stay.
 */
export async function removeCombatantsExcept(battleId, soldiers) {
  const kept = new Set(soldiers.map(({ id }) => id));
  const isSpare = (/** @type {Combatant} */ { flags, tokenId, sceneId }) => {
    if (!tokenId || !sceneId || kept.has(tokenId)) return false;
    return flags.centuria?.battleId === battleId || Boolean(soldierToken(battleId, { id: tokenId, scene: sceneId }));
  };
  for (const combat of game.combats) {
    const ids = combat.combatants.filter(isSpare).map(({ id }) => /** @type {string} */ (id));
    if (ids.length === 0) continue;
    // Not through the combat: D35E's does not say what it has deleted.
    const remove = () => Combatant.implementation.deleteDocuments(ids, { parent: combat });
    await keepingTheTurn(combat, () => writeAll(ids, remove));
  }
}
