/**
 * What macros and other modules get as `game.modules.get("centuria").api`. docs/macro-api.md describes it.
 *
 * @import { Options, Profile, Rules } from "./engine/types.js"
 * @typedef {{rules?: Rules}} RulesOption Defaults to the current battle's rules, or else the game system's.
 */
import { openWarRoom } from "./apps/war-room/index.js";
import { allBattles, createBattle, currentBattle, deleteBattle, selectBattle } from "./battle/battles.js";
import { heroSheet } from "./battle/heroes.js";
import { ready } from "./battle/index.js";
import { actorFrom, profileFrom } from "./battle/muster.js";
import { engine, restartingOnTrap } from "./engine/index.js";
import { roster, sampleBattles } from "./engine/packs.js";
import { balance } from "./engine/workers.js";
import { demand, isRecord } from "./errors.js";
import { currentAdapter, registerAdapter } from "./systems/index.js";

/**
 * Asks the engine about one or two kinds of troops.
 * @template T
 * @param {Record<string, unknown>} troops Profiles or roster names, by the name of the argument.
 * @param {RulesOption} options
 * @param {(rules: Rules, ...profiles: Profile[]) => T} question
 */
async function analyse(troops, options, question) {
  demand(isRecord(options), "options", "object", options);
  await ready;
  const profiles = await Promise.all(Object.entries(troops).map(([name, given]) => profileFrom(given, name)));
  const rules = options.rules ?? currentBattle()?.view.rules ?? currentAdapter().rules;
  return restartingOnTrap(() => question(rules, ...profiles));
}

/**
 * @template {unknown[]} Args
 * @template T
 * @param {(...args: Args) => T} call
 */
function whenReady(call) {
  return async (/** @type {Args} */ ...args) => {
    await ready;
    return call(...args);
  };
}

export const api = Object.freeze({
  get ready() {
    return ready;
  },

  get currentBattle() {
    return currentBattle();
  },

  get battles() {
    return allBattles();
  },

  createBattle: whenReady(createBattle),
  selectBattle: whenReady(selectBattle),
  deleteBattle: whenReady(deleteBattle),
  open: whenReady(openWarRoom),
  registerAdapter,
  roster,
  sampleBattles,

  /** @param {Actor | string} actor */
  readActor: async (actor) => currentAdapter().read(await actorFrom(actor)),

  /** @param {Actor | TokenDocument} hero */
  heroSheet(hero) {
    const { Actor, TokenDocument } = foundry.documents;
    demand(hero instanceof Actor || hero instanceof TokenDocument, "hero", "hero", hero);
    return heroSheet(hero);
  },

  /**
   * @param {Profile | string} profile
   * @param {RulesOption} [options]
   */
  acTable: (profile, options = {}) => analyse({ profile }, options, (rules, one) => engine().acTable(rules, one)),

  /**
   * @param {Profile | string} profile
   * @param {RulesOption} [options]
   */
  acTableCsv: (profile, options = {}) => analyse({ profile }, options, (rules, one) => engine().acTableCsv(rules, one)),

  /**
   * @param {Profile | string} first
   * @param {Profile | string} second
   * @param {RulesOption & {options?: Options}} [options]
   */
  indexCard: (first, second, options = {}) =>
    analyse({ first, second }, options, (rules, one, other) =>
      engine().indexCard(rules, options.options ?? currentBattle()?.view.options ?? {}, one, other),
    ),

  /**
   * @param {Profile | string} first
   * @param {Profile | string} second
   * @param {RulesOption} [options]
   */
  balance: (first, second, options = {}) =>
    analyse({ first, second }, options, (rules, one, other) => balance(rules, one, other)),

  /**
   * @param {Profile | string} profile
   * @param {RulesOption & {surviving?: number, uniform?: boolean, count?: number}} [options]
   */
  rollHitPoints: (profile, options = {}) =>
    analyse({ profile }, options, (_rules, soldier) => {
      const { surviving = 100, uniform = false, count = 1 } = options;
      demand(Number.isSafeInteger(count) && count > 0 && count < 2 ** 32, "count", "count", count);
      const pairs = engine().rollHitPoints(soldier, surviving, uniform, count);
      return Array.from({ length: count }, (_, index) => ({ baseHp: pairs[2 * index], hp: pairs[2 * index + 1] }));
    }),
});
