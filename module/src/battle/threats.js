/**
 * Who is upon a hero, and who is about to be.
 *
 * @import { BattleView, ThreatView } from "../engine/types.js"
 * @import { Battle } from "./battle.js"
 */

/** @param {BattleView} view */
export const livingSoldiers = (view) => view.soldiers.filter(({ fell }) => fell == null);

/** The living soldiers who are detached against a hero. @param {Battle} battle @param {string} key */
export const soldiersOn = (battle, key) => livingSoldiers(battle.view).filter(({ hero }) => hero === key);

/** The heroes whom more soldiers reach than have been detached. @param {Battle} battle @param {number} [unitId] */
export function pressingThreats(battle, unitId) {
  return battle.view.threats.filter(({ unit, toDetach }) => toDetach > 0 && unit === (unitId ?? unit));
}

/** The shots that a round has loosed at a hero, unit by unit. @param {ThreatView[]} threats @param {string} key */
export const shotsAt = (threats, key) =>
  threats.flatMap(({ hero, unit, danger }) =>
    hero === key && danger.type === "missiles" ? { unit, shooters: danger.shooters, feet: danger.feet } : [],
  );

/**
 * Makes one threat of all the shots at a hero, since they are rolled as one.
 * @param {ThreatView[]} threats
 * @param {string} key
 * @returns {(ThreatView & {index: number, units: number})[]} Each with its place in the list, and how many units make it.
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
