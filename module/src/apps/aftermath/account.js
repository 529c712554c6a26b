/**
 * What there is to tell of a battle that has ended, ready for the templates. Only `outcome` and `story` are HTML.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { RoundRecord } from "../../chat/round-record.js"
 * @import { BattleView, UnitView } from "../../engine/types.js"
 */

import { FULL_SIGHT } from "../../battle/sight.js";
import { isOnField, liesDown } from "../../battle/units.js";
import { flagsOf } from "../../chat/cards.js";
import { castOf, KnownCast } from "../../chat/cast.js";
import { tell } from "../../chat/story.js";
import { wordOutcome } from "../../chat/wording.js";
import { counted, number, t } from "../../text.js";

const MOST_ROWS = 30;
const EVENTS_OF_A_ROUND = 3;

/** A battle ends as the last unit routs, so those who are still running count as fled. @param {UnitView[]} units */
function figures(units) {
  let [mustered, standing, down, fled, dead] = [0, 0, 0, 0, 0];
  for (const unit of units) {
    const upright = unit.inRanks + unit.detached - (unit.downed ?? 0);
    if (unit.morale === "routed") fled += upright;
    else standing += upright;
    mustered += unit.mustered;
    down += unit.downed ?? 0;
    fled += unit.fled;
    dead += unit.dead;
  }
  return {
    mustered: number(mustered),
    standing: number(standing),
    down: number(down),
    hasDown: down > 0,
    fled: number(fled),
    dead: number(dead),
    losses: `${number((100 * dead) / Math.max(mustered, 1), 0)}%`,
  };
}

/** @param {BattleView} view */
const armiesThatFought = (view) => view.armies.filter(({ count }) => count.mustered > 0);

/** @param {UnitView[]} units @param {number} army */
const unitsIn = (units, army) => units.filter(({ armyId }) => armyId === army);

/** @param {Battle} battle */
export function summaryOf({ view, units }) {
  const heroes = view.heroes.filter(({ sheet, kills }) => sheet.player || kills > 0);
  return {
    outcome: view.outcome && wordOutcome(view.outcome, new KnownCast(castOf(view, [], []), FULL_SIGHT)),
    length: counted("Aftermath.Length", view.round),
    armies: armiesThatFought(view).map(({ id, name, colour, count }) => ({
      id,
      name,
      colour,
      ...figures(unitsIn(units, id)),
      survivors: count.survivors,
      surviving: Math.round((100 * count.survivors) / count.mustered),
    })),
    hasDown: units.some(({ downed }) => downed),
    heroes: heroes
      .toSorted((one, other) => other.kills - one.kills)
      .map(({ sheet, kills, down }) => ({ name: sheet.name, kills: number(kills), down })),
    objectives: view.objectives.map(({ objective, met }) => ({ name: objective.name, met })),
  };
}

/** @param {UnitView} unit */
function fateOf(unit) {
  if (liesDown(unit)) return t("WarRoom.LiesDown");
  if (isOnField(unit)) return t(`Morale.${unit.morale}`);
  return t(`Aftermath.Fate.${unit.fled > 0 ? "fled" : "destroyed"}`);
}

/** The losses of each unit, army by army. @param {Battle} battle */
export function lossesOf({ view, units }) {
  const wings = new Map(view.wings.map(({ id, name }) => [id, name]));
  return armiesThatFought(view).map(({ id, name }) => {
    const own = unitsIn(units, id);
    return {
      name,
      total: figures(own),
      hasWings: view.wings.some(({ army }) => army === id),
      units: own.map((unit) => ({
        name: unit.name,
        wing: wings.get(unit.wing ?? 0),
        fate: fateOf(unit),
        ...figures([unit]),
      })),
    };
  });
}

/** Evenly spaced, with the first and the last. @template T @param {T[]} rows */
function thinned(rows) {
  const step = Math.ceil(rows.length / MOST_ROWS);
  return rows.filter((_, index) => index % step === 0 || index === rows.length - 1);
}

/** The story comes from the round cards that are still in the chat. @param {Battle} battle */
export function courseOf({ id, view }) {
  const armies = armiesThatFought(view);
  const cards = game.messages.contents.flatMap((message) => {
    const flags = flagsOf(message);
    return flags?.card === "round" && flags.battleId === id && !flags.undone
      ? /** @type {RoundRecord} */ (flags.data)
      : [];
  });
  // A card that was undone too long ago to be marked so has a later one for the same round.
  const rounds = [...new Map(cards.map((card) => [card.round, card])).values()].filter(
    ({ round }) => round <= view.round,
  );
  const told = rounds.map(({ firstRound, round, highlights, cast }) => ({
    title: t(`Aftermath.${firstRound < round ? "Rounds" : "RoundNumber"}`, { first: firstRound, round }),
    story: tell(highlights, new KnownCast(cast, FULL_SIGHT))
      .slice(0, EVENTS_OF_A_ROUND)
      .map(({ text }) => text),
  }));
  return {
    armies: armies.map(({ name }) => name),
    strengths: thinned(view.history).map(({ round, fighting }) => ({
      round: round === 0 ? t("Aftermath.Start") : number(round),
      fighting: armies.map((army) => number(fighting[army.id - 1] ?? 0)),
    })),
    rounds: told.filter(({ story }) => story.length > 0),
  };
}
