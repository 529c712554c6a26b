/**
 * What a user may see of a battle. Foundry sends every document to every client, so this governs what is shown only.
 *
 * @import { WingView } from "../engine/types.js"
 */
import { registerSetting, setting } from "../settings.js";

/**
 * @typedef {object} Sight
 * @property {boolean} seeAll Whether this is a GM's.
 * @property {(thing: {hidden?: boolean, wing?: number, commanders?: string[]}) => boolean} seeUnit
 *   Takes a unit, a wing or a type of unit.
 * @property {(army: number) => boolean} seeNumbers Headcounts, losses and statistics of the army with this id.
 */

/** @typedef {{armies: {id: number, friendly: boolean}[], wings?: WingView[]}} Sides */

/** @type {Sight} */
export const FULL_SIGHT = { seeAll: true, seeUnit: () => true, seeNumbers: () => true };

export function registerSight() {
  registerSetting("playerNumbers", {
    type: String,
    default: "own",
    choices: Object.fromEntries(["own", "all", "none"].map((key) => [key, `CENTURIA.Setting.playerNumbers.${key}`])),
    onChange: () => Hooks.callAll("centuria.sightChanged"),
  });
}

/** The ids of the armies whose numbers every player may see. @param {Sides} view */
export function knownArmies({ armies }) {
  const shown = setting("playerNumbers");
  return armies.filter((army) => shown === "all" || (shown === "own" && army.friendly)).map((army) => army.id);
}

/** A player's, who knows the numbers of these armies. @param {number[]} known @returns {Sight} */
export function sightKnowing(known) {
  return { seeAll: false, seeUnit: (thing) => !thing.hidden, seeNumbers: (army) => known.includes(army) };
}

/** What every player may see, and so what a public message may hold. @param {Sides} view */
export const publicSight = (view) => sightKnowing(knownArmies(view));

/**
 * What one user may see. Commanders see their own wings, even when hidden.
 * @param {Sides} view
 * @param {{id: string | null, isGM: boolean}} [user]
 * @returns {Sight}
 */
export function sight(view, user = game.user) {
  if (user.isGM) return FULL_SIGHT;
  /** @param {{commanders?: string[]}} [wing] */
  const commands = (wing) => wing?.commanders?.includes(user.id ?? "") ?? false;
  return {
    ...publicSight(view),
    seeUnit: (thing) => !thing.hidden || commands(thing) || commands(view.wings?.find(({ id }) => id === thing.wing)),
  };
}
