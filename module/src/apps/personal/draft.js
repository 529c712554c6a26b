/**
 * What the "apply to unit" dialog opens with, and the command that its answers make.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Command, Covered, DamagePart } from "../../engine/types.js"
 * @import { ChatDamage } from "../../systems/adapter.js"
 * @import { Values } from "./battle-form.js"
 */
import { chosenTokens, enemyArmies, heroActor, heroKey, heroSheet } from "../../battle/heroes.js";
import { sight } from "../../battle/sight.js";
import { flagsOf } from "../../chat/cards.js";
import { refusal } from "../../errors.js";
import { currentAdapter } from "../../systems/index.js";
import { damageType, effectName } from "../../systems/shared/vocabulary.js";
import { selectedUnits } from "../selection.js";
import { underLatestArea } from "./areas.js";
import { visibleUnits } from "./choices.js";
import { byNearness } from "./opponents.js";

/**
 * @typedef {object} ApplyOptions
 * @property {ChatMessage} [message] A damage or healing roll. Without one, the damage is typed.
 * @property {ChatMessage} [request] A player's request card.
 * @property {Covered[]} [covered]
 * @property {number} [unitId]
 * @property {string} [hero] The key of whoever deals it.
 */

/**
 * @typedef {object} Draft
 * @property {"blows" | "area" | "heal" | "disable"} mode
 * @property {ChatDamage | null} roll
 * @property {Covered[]} targets
 * @property {boolean} counted Whether the targets' numbers are known already, so that no shape need give them.
 * @property {string} [hero]
 * @property {Values} [values] What a player has filled in.
 */

/** @param {ChatMessage} [message] */
function likelyHero(message) {
  const chosen = chosenTokens().find((token) => token.hasPlayerOwner)?.actor;
  const actor = message?.speakerActor ?? (game.user.isGM ? chosen : (game.user.character ?? chosen));
  return actor ? heroKey(actor) : undefined;
}

/** @param {Battle} battle @param {string | undefined} hero @param {boolean} friendly */
function likelyUnit(battle, hero, friendly) {
  const enemies = enemyArmies(battle, hero);
  const units = visibleUnits(battle);
  const fitting = units.filter(({ armyId }) => enemies.has(armyId) !== friendly);
  const selected = new Set(selectedUnits());
  const unit = fitting.find(({ id }) => selected.has(id)) ?? byNearness(battle, fitting, hero)[0] ?? units[0];
  if (!unit) throw refusal("noUnitInSight");
  return unit.id;
}

/** @param {Battle} battle @param {ApplyOptions} options @returns {Promise<Draft>} */
export async function firstDraft(battle, { message, request, covered, unitId, hero = likelyHero(message) }) {
  if (request) return flagsOf(request)?.data;
  const roll = message ? currentAdapter().readDamage(message) : null;
  const spreads = Boolean(roll?.area ?? roll?.save);
  // A plain roll says nothing of itself, so an area that has just been placed speaks for it.
  const mayBeArea = unitId === undefined && (spreads || !roll?.hits.flat().some(({ type }) => type));
  const may = sight(battle.view);
  const all = covered ?? (mayBeArea ? await underLatestArea(battle) : []);
  // Hidden units under an area are caught too, though a player is not told of them.
  const { seen = [], unseen = [] } = Object.groupBy(
    all.filter(({ unit }) => battle.unit(unit).inRanks > 0),
    ({ unit }) => (may.seeUnit(battle.unit(unit)) ? "seen" : "unseen"),
  );
  const counted = seen.length > 0;
  return {
    mode: roll?.healing ? "heal" : counted || spreads ? "area" : "blows",
    roll,
    targets: counted ? [...seen, ...unseen] : [{ unit: unitId ?? likelyUnit(battle, hero, roll?.healing ?? false) }],
    counted,
    hero,
  };
}

/**
 * Takes "8d6+2 fire" as people type it, as well as a type in its own field. In a formula a term without a type takes
 * that of the term before it, so the type goes on the first.
 * @param {Values} values
 */
function typedFormula({ amount = "", type = "" }) {
  const [, dice = amount, word] = /^([^[\]]*\d)\s*\[?([a-z][a-z -]+)\]?$/i.exec(amount) ?? [];
  const named = damageType(word ?? type);
  return named ? dice.replace(/^[\dd\s]*\d(?![\dd\s]*\[)/i, `$&[${named}]`) : dice;
}

/** All the parts of a roll as one formula, with the untyped ones first so that they stay untyped. @param {DamagePart[][]} hits */
function rolledFormula(hits) {
  const parts = hits.flat().toSorted((one, other) => Number(Boolean(one.type)) - Number(Boolean(other.type)));
  return parts.map(({ amount, type }) => (type ? `${amount}[${type}]` : amount)).join("+");
}

/**
 * @param {Values} values
 * @param {Covered[]} targets
 * @param {{hits: DamagePart[][] | null, traits: string[]}} roll The hits, when they are too many to be typed.
 * @returns {Command}
 */
export function commandOf(values, targets, { hits, traits }) {
  const { mode, times, saveKind: kind, dc, success, effect, rounds } = values;
  const actor = values.hero ? heroActor(values.hero) : null;
  const by = actor ? heroSheet(actor.token ?? actor) : undefined;
  const formula = hits ? rolledFormula(hits) : typedFormula(values);
  if (mode === "heal") return { heal: { targets, amount: formula } };
  if (mode === "disable") {
    return { blast: { targets, by, effect: { name: effectName(effect), rounds, save: kind && { kind, dc } } } };
  }
  if (mode === "area") return { blast: { targets, by, traits, damage: formula, save: kind && { kind, dc, success } } };
  return {
    strike: { unit: targets[0].unit, by, traits, times, ...(hits ? { hits } : { damage: formula }) },
  };
}
