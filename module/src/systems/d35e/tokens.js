/**
 * Hit points on D35E tokens. The system recomputes the maximum at every update, and forces one on each new token.
 *
 * @typedef {{value: number, max: number}} HitPoints
 */
import { baseFor } from "../d20/hit-points.js";
import { hitPoints as statedHitPoints } from "../shared/hit-points.js";

/** How long a token's actor must go unchanged before the system is taken to have finished with it. */
const QUIET_MS = 750;

/**
 * The system books most damage to a regenerating creature as nonlethal, and that is what fells it.
 * @param {any} actor
 * @returns {HitPoints}
 */
export function hitPoints(actor) {
  const { value, max } = statedHitPoints(actor);
  const { attributes, traits } = actor.system;
  return { value: value - ((traits?.regen && Number(attributes.hp.nonlethal)) || 0), max };
}

/**
 * @param {any} actor
 * @param {HitPoints} hp
 */
export function tokenData(actor, { value, max }) {
  const hp = { base: baseFor(actor, max), max, value, temp: 0, nonlethal: 0 };
  // The system sets `dying` only as an actor is updated, so undoing a kill would leave it on.
  return { delta: { system: { attributes: { hp, conditions: { dying: value < 0 } } } } };
}

/**
 * The world actor's stored maximum can be stale, and the `randomizeHp` setting rerolls the hit dice.
 * @param {any} token
 * @param {HitPoints} hp
 */
export async function settleToken(token, { value, max }) {
  if (game.settings.get("D35E", "randomizeHp")) await quiet(token);
  await token.actor.refresh();
  if (hitPoints(token.actor).max !== max) {
    await token.actor.update({ "system.attributes.hp.base": baseFor(token.actor, max) });
  }
  // A change of maximum shifts the value, so this cannot share the update above.
  if (hitPoints(token.actor).value !== value) await token.actor.update({ "system.attributes.hp.value": value });
}

/**
 * The system's `createToken` hook is not awaited and announces no end.
 * @param {any} token
 */
async function quiet(token) {
  const state = () => JSON.stringify(token.actor.system.attributes.hp);
  let before;
  do {
    before = state();
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  } while (before !== state());
}
