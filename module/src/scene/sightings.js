/**
 * Reads from their tokens what has become of detached soldiers.
 *
 * @import { Due } from "../battle/ring.js"
 * @import { Place, Sighting, Soldier } from "../engine/types.js"
 */
import { levelOf } from "../foundry/levels.js";
import { currentAdapter } from "../systems/index.js";
import { plain, t } from "../text.js";
import { isBody, soldierMark, soldierToken } from "./soldier-tokens.js";
import { combatantOf } from "./tracker.js";

/**
 * @param {Actor | null | undefined} actor
 * @returns {number | undefined} Nothing where the game system's hit points cannot be read.
 */
export function hitPointsOf(actor) {
  try {
    const value = actor ? currentAdapter().hitPoints(actor).value : Number.NaN;
    return Number.isFinite(value) ? Math.ceil(value) : undefined;
  } catch {
    // The GM hears of that when soldiers detach. It must not stop the rounds.
    return undefined;
  }
}

/**
 * A token's own `x` and `y` lag while it moves.
 * @param {TokenDocument} token
 * @returns {Place}
 */
export function placeOf(token) {
  const { x, y, elevation } = token._source;
  return { x: Math.round(x), y: Math.round(y), elevation, level: levelOf(token) };
}

/** @param {TokenDocument} token */
export const looksDead = (token) => token.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED) ?? false;

/** @param {TokenDocument} token */
function isDefeated(token) {
  if (!isBody(token)) return looksDead(token) || Boolean(combatantOf(token.id)?.defeated);
  // The mark on a body is Centuria's own, so healing outweighs it.
  const healed = (hitPointsOf(token.actor) ?? 0) > Math.max(soldierMark(token)?.fellAt ?? 0, 0);
  return !token.actor || (looksDead(token) && !healed);
}

/** @param {TokenDocument} token */
export const isDown = (token) => isDefeated(token) || (hitPointsOf(token.actor) ?? 1) <= 0;

/** Tokens that were down from the moment they were made. @type {WeakSet<TokenDocument>} */
const distrusted = new WeakSet();
/** @type {Set<string | null>} */
const warnedOf = new Set();

/**
 * A token can inherit death from its actor. Were that booked, so would his replacement be, until the unit was gone.
 * @param {TokenDocument} token Just made.
 * @param {Soldier} soldier One who regenerates can come back, by an undo, with no hit points.
 */
export function distrustIfDown(token, { hp }) {
  if (!(hp === 0 ? isDefeated(token) : isDown(token))) return;
  distrusted.add(token);
  if (!warnedOf.has(token.actorId)) ui.notifications?.warn(plain(t("Notice.bornDown", { name: token.actor?.name })));
  warnedOf.add(token.actorId);
}

/**
 * @param {string} battleId
 * @param {Soldier[]} soldiers
 * @param {Due} due
 * @returns {Sighting[]}
 */
export function sightSoldiers(battleId, soldiers, due) {
  return soldiers.flatMap((soldier) => {
    const { id } = soldier;
    const token = soldierToken(battleId, soldier);
    if (!token) {
      const scene = game.scenes.get(soldier.scene);
      const yetToBeMade = due.soldiers.includes(id) && scene && !scene.tokens.has(id);
      return yetToBeMade ? [] : { id, deleted: true };
    }
    const fell = soldier.fell != null;
    const behindTheBooks = fell ? due.rewound && !isBody(token) : isBody(token);
    if (!isDown(token)) distrusted.delete(token);
    if (behindTheBooks || distrusted.has(token)) return [];
    return { id, hp: hitPointsOf(token.actor), place: placeOf(token), defeated: isDefeated(token) };
  });
}
