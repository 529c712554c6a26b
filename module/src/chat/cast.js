/**
 * The names that a card mentions. They are stored with it, so that it can be read after its battle has gone.
 *
 * @import { BattleView, Mention } from "../engine/types.js"
 * @import { Sight } from "../battle/sight.js"
 * @import { Names } from "./wording.js"
 */
import { plain, t } from "../text.js";
import { boldName } from "./wording.js";

/**
 * @typedef {object} Cast
 * @property {{id: number, name: string, colour: string, friendly: boolean}[]} armies
 * @property {[id: number, name: string, army: number, hidden: boolean][]} units
 * @property {{id: number, name: string, hidden: boolean}[]} wings
 * @property {{key: string, name: string, player: boolean}[]} heroes
 */

const LONGEST_NAME = 48;

/** Cuts out the middle, because the number at the end tells units apart. @param {string} name */
function shorten(name) {
  const letters = [...name];
  return letters.length <= LONGEST_NAME
    ? name
    : `${letters.slice(0, LONGEST_NAME - 9).join("")}…${letters.slice(-8).join("")}`;
}

/**
 * @param {object[]} records Events, threats or rows of a report.
 * @param {string[]} fields
 * @returns {Set<unknown>} The values of these fields.
 */
function valuesIn(records, fields) {
  return new Set(records.flatMap((record) => fields.flatMap((field) => Reflect.get(record, field) ?? [])));
}

/** @param {object[]} records */
export const unitsIn = (records) =>
  /** @type {Set<number>} */ (valuesIn(records, ["unit", "units", "attacker", "defender", "target"]));

/**
 * @param {BattleView} view
 * @param {object[]} records Events, threats or rows of a report.
 * @param {Mention[]} mentions At least the units that the records mention.
 * @returns {Cast}
 */
export function castOf(view, records, mentions) {
  const units = unitsIn(records);
  const wings = valuesIn(records, ["wing"]);
  const heroes = valuesIn(records, ["hero", "by"]);
  return {
    armies: view.armies.map(({ id, name, colour, friendly }) => ({ id, name: shorten(name), colour, friendly })),
    units: mentions
      .filter(({ unit }) => units.has(unit))
      .map(({ unit, name, army, hidden }) => [unit, shorten(name), army, hidden]),
    wings: view.wings
      .filter(({ id }) => wings.has(id))
      .map(({ id, name, hidden }) => ({ id, name: shorten(name), hidden })),
    heroes: view.heroes
      .filter(({ sheet }) => heroes.has(sheet.key))
      .map(({ sheet: { key, name, player } }) => ({ key, name: shorten(name), player: Boolean(player) })),
  };
}

/**
 * A cast as one audience knows it. Names come as HTML.
 * @implements {Names}
 */
export class KnownCast {
  #cast;
  #units;

  /** @param {Cast} cast @param {Sight} may */
  constructor(cast, may) {
    this.#cast = cast;
    this.#units = new Map(cast.units.map(([id, name, army, hidden]) => [id, { name, army, hidden }]));
    this.may = may;
  }

  /** @param {number} unit */
  isSeen(unit) {
    const known = this.#units.get(unit);
    return known !== undefined && this.may.seeUnit(known);
  }

  /** Whether this audience knows its numbers. @param {number} unit */
  isCounted = (unit) => this.isSeen(unit) && this.may.seeNumbers(this.armyOf(unit));

  /** @param {number} unit */
  armyOf(unit) {
    return this.#units.get(unit)?.army ?? 0;
  }

  /** Its name as text, with no army. @param {number} unit */
  bare(unit) {
    return this.#units.get(unit)?.name ?? "";
  }

  /** Names its army too, where another army has a unit of the same name. @param {number} id */
  unit(id) {
    if (!this.isSeen(id)) return t("Story.Unseen");
    const [name, army] = [this.bare(id), this.armyOf(id)];
    const twin = this.#cast.units.some(([other, ...its]) => its[0] === name && its[1] !== army && this.isSeen(other));
    return boldName(twin ? t("Story.OfArmy", { unit: plain(name), army: this.#armyName(army) }) : plain(name));
  }

  /** @param {number} id */
  army(id) {
    return `<b>${this.#armyName(id)}</b>`;
  }

  /** @param {number} id */
  wing(id) {
    const wing = this.#cast.wings.find((wing) => wing.id === id);
    return wing && this.may.seeUnit(wing) ? `<b>${plain(wing.name)}</b>` : t("Story.Unseen");
  }

  /** @param {string} key */
  hero(key) {
    const hero = this.#cast.heroes.find((hero) => hero.key === key);
    return hero ? `<b>${plain(hero.name)}</b>` : t("Story.Somebody");
  }

  /** @param {number} id */
  #armyName(id) {
    return plain(this.#cast.armies.find((army) => army.id === id)?.name ?? "");
  }
}
