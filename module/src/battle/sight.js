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

/**
 * What every player may see, and so what a public message may hold.
 * @param {Sides} view
 * @returns {Sight}
 */
export function publicSight({ armies }) {
  const shown = setting("playerNumbers");
  const known = armies.filter((army) => shown === "all" || (shown === "own" && army.friendly)).map((army) => army.id);
  return { seeAll: false, seeUnit: (thing) => !thing.hidden, seeNumbers: (army) => known.includes(army) };
}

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
