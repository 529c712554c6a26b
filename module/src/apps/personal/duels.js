/**
 * What one click does between soldiers and a hero.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { ThreatView } from "../../engine/types.js"
 */
import { chosenTokens, enrolledHero, heroKey, heroSheet, heroToken } from "../../battle/heroes.js";
import { pressingThreats, shotsAt } from "../../battle/threats.js";
import { refusal } from "../../errors.js";
import { likelyAttacker } from "./opponents.js";

/** @param {Battle} battle @param {string} key */
export const heroName = (battle, key) => enrolledHero(battle.view, key)?.sheet.name ?? "";

/** @param {Battle} battle @param {TokenDocument} token */
export const soldierOf = (battle, token) => battle.view.soldiers.find(({ id }) => id === token.id);

/** @param {Battle} battle @param {string} key */
export function requireHeroToken(battle, key) {
  const token = heroToken(key);
  if (!token) throw refusal("heroWithoutToken", { hero: heroName(battle, key) });
  return token;
}

/**
 * Detaches as many as the round has sent against a hero, which leaves room for the attackers of other units.
 * @param {Battle} battle
 * @param {number} unit
 * @param {string} key
 */
export function detachAttackers(battle, unit, key) {
  const threat = pressingThreats(battle, unit).find(({ hero }) => hero === key);
  return battle.detach({ unit, target: requireHeroToken(battle, key), count: threat?.toDetach });
}

/**
 * Whom the GM means: the chosen tokens or, with none chosen, the heroes whom the fighting has reached.
 * @param {Battle} battle
 * @param {number} [unitId]
 * @returns {TokenDocument[]}
 */
export function intendedTargets(battle, unitId) {
  const chosen = chosenTokens().filter((token) => token.actor && !soldierOf(battle, token));
  if (chosen.length > 0) return chosen;
  const threatened = new Set(pressingThreats(battle, unitId).map(({ hero }) => hero));
  return [...threatened].flatMap((key) => heroToken(key) ?? []);
}

/**
 * Detaches the suggested number.
 * @param {Battle} battle
 * @param {number} [unitId] Defaults, for each hero, to the likeliest attacker.
 * @param {TokenDocument[]} [tokens]
 * @returns {Promise<TokenDocument[]>} The soldiers.
 */
export async function quickDetach(battle, unitId, tokens = intendedTargets(battle, unitId)) {
  if (tokens.length === 0) throw refusal("noTokenChosen");
  const soldiers = [];
  for (const [unit, target] of Map.groupBy(tokens, (token) => unitId ?? likelyAttacker(battle, heroKey(token)).id)) {
    soldiers.push(...(await battle.detach({ unit, target })));
  }
  return soldiers;
}

/** Rolls the attacks of all the soldiers around a hero. @param {Battle} battle @param {string} key */
export function rollAttacksOn(battle, key) {
  return battle.send({ attackHero: { hero: heroSheet(requireHeroToken(battle, key)) } });
}

/** Has a unit shoot at a hero now. @param {Battle} battle @param {number} unit @param {string} key */
export function volleyAt(battle, unit, key) {
  return battle.send({ volley: { unit, hero: heroSheet(requireHeroToken(battle, key)) } });
}

/** Rolls them all, for one card. @param {Battle} battle @param {ThreatView[]} threats @param {string} key */
export function rollShotsAt(battle, threats, key) {
  const [first, ...others] = shotsAt(threats, key);
  return battle.send({ volley: { ...first, others, hero: heroSheet(requireHeroToken(battle, key)) } });
}

/** Sends the soldiers around a hero back to their units. @param {Battle} battle @param {string} key */
export function rejoin(battle, key) {
  return battle.send({ rejoin: { hero: key } });
}
