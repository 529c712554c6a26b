/**
 * What one click does between soldiers and a hero.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Threat } from "../../engine/types.js"
 */
import { currentBattle } from "../../battle/battles.js";
import { chosenTokens, heroKey, heroSheet, heroToken } from "../../battle/heroes.js";
import { refusal } from "../../errors.js";
import { likelyAttacker } from "./opponents.js";

export function requireBattle() {
  const battle = currentBattle();
  if (!battle) throw refusal("noCurrentBattle");
  return battle;
}

/** @param {Battle} battle @param {string} key */
export const heroName = (battle, key) => battle.view.heroes.find(({ sheet }) => sheet.key === key)?.sheet.name ?? "";

/** The living soldiers who are detached against a hero. @param {Battle} battle @param {string} key */
export const soldiersOn = (battle, key) =>
  battle.view.soldiers.filter(({ hero, fell }) => hero === key && fell == null);

/** @param {Battle} battle @param {TokenDocument} token */
export const soldierOf = (battle, token) => battle.view.soldiers.find(({ id }) => id === token.id);

/** @param {Battle} battle @param {string} key */
export function requireHeroToken(battle, key) {
  const token = heroToken(key);
  if (!token) throw refusal("heroWithoutToken", { hero: heroName(battle, key) });
  return token;
}

/** How many of those who reach a hero in melee have not been detached. @param {Battle} battle @param {Threat} threat */
function stillToDetach(battle, { hero, unit, danger }) {
  if (danger.type !== "melee") return 0;
  return danger.attackers - soldiersOn(battle, hero).filter((soldier) => soldier.unit === unit).length;
}

/** The heroes whom more soldiers reach than have been detached. @param {Battle} battle @param {number} [unitId] */
export function pressingThreats(battle, unitId) {
  return battle.view.threats.filter(
    (threat) => threat.unit === (unitId ?? threat.unit) && stillToDetach(battle, threat) > 0,
  );
}

/**
 * Detaches as many as the round has sent against a hero, which leaves room for the attackers of other units.
 * @param {Battle} battle
 * @param {number} unit
 * @param {string} key
 */
export function detachAttackers(battle, unit, key) {
  const threat = pressingThreats(battle, unit).find(({ hero }) => hero === key);
  return battle.detach({ unit, target: requireHeroToken(battle, key), count: threat && stillToDetach(battle, threat) });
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

/** The shots that a round has loosed at a hero, unit by unit. @param {Threat[]} threats @param {string} key */
const shotsAt = (threats, key) =>
  threats.flatMap(({ hero, unit, danger }) =>
    hero === key && danger.type === "missiles" ? { unit, shooters: danger.shooters, feet: danger.feet } : [],
  );

/** Rolls them all, for one card. @param {Battle} battle @param {Threat[]} threats @param {string} key */
export function rollShotsAt(battle, threats, key) {
  const [first, ...others] = shotsAt(threats, key);
  return battle.send({ volley: { ...first, others, hero: heroSheet(requireHeroToken(battle, key)) } });
}

/**
 * Makes one threat of all the shots at a hero, since they are rolled as one.
 * @param {Threat[]} threats
 * @param {string} key
 * @returns {(Threat & {index: number, units: number})[]} Each with its place in the list, and how many units make it.
 */
export function threatsTo(threats, key) {
  const shots = shotsAt(threats, key);
  const shooters = shots.reduce((sum, shot) => sum + shot.shooters, 0);
  const own = threats.map((threat, index) => ({ ...threat, index, units: 1 })).filter(({ hero }) => hero === key);
  const first = own.find(({ danger }) => danger.type === "missiles");
  return own.flatMap((threat) => {
    if (threat.danger.type !== "missiles") return threat;
    return threat === first ? { ...threat, units: shots.length, danger: { ...threat.danger, shooters } } : [];
  });
}

/** Sends the soldiers around a hero back to their units. @param {Battle} battle @param {string} key */
export function rejoin(battle, key) {
  return battle.send({ rejoin: { hero: key } });
}
