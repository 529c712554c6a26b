/**
 * The engine's words, in the order in which lists offer them.
 *
 * @import { Character, Cover, Edge, FireAtHeroes, Morale, Order, Reputation, Rules, SaveKind, SaveSuccess, Shape, TowardHeroes } from "./types.js"
 */

/** @type {Rules[]} */
export const RULE_SETS = ["3.5", "pf1", "5e", "pf2e"];

/** @type {Order[]} */
export const ORDERS = ["auto", "hold", "advance", "run", "charge", "attack", "shoot", "skirmish", "withdraw"];

/** @type {Morale[]} */
export const MORALES = ["steady", "shaken", "routed"];

/** @type {Edge[]} */
export const EDGES = ["none", "advantage", "disadvantage"];

/** @type {Cover[]} */
export const COVERS = ["none", "partial", "heavy"];

/** @type {Character[]} */
export const CHARACTERS = ["timid", "disciplined", "ferocious"];

/** @type {TowardHeroes[]} */
export const TOWARD_HEROES = ["avoid", "engage", "overwhelm"];

/** @type {FireAtHeroes[]} */
export const FIRE_AT_HEROES = ["always", "notIntoMelee", "never"];

/** @type {Reputation[]} */
export const REPUTATIONS = ["ordinary", "renowned", "feared"];

/** @type {Shape[]} */
export const SHAPES = ["burst", "cone", "line", "cube"];

/** @type {SaveSuccess[]} */
export const SAVE_SUCCESSES = ["half", "none"];

/** @type {SaveKind[]} */
export const ABILITY_SAVES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

export const MAIN_SAVES = /** @type {const} */ (["fortitude", "reflex", "will"]);

/** The saves that a rule set's sheets have. @param {Rules} rules @returns {readonly SaveKind[]} */
export const savesUnder = (rules) => (rules === "5e" ? ABILITY_SAVES : MAIN_SAVES);
