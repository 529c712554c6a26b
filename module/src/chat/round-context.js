/**
 * What the round card's template shows to one audience.
 *
 * @import { Danger, ModifierReport } from "../engine/types.js"
 * @import { ArmyRecord, RoundRecord, Row } from "./round-record.js"
 * @import { Sight } from "../battle/sight.js"
 */

import { threatsTo } from "../battle/threats.js";
import { counted, number, plain, t } from "../text.js";
import { KnownCast } from "./cast.js";
import { tell } from "./story.js";
import { wordAdvantage, wordDamage, wordOutcome, wordSave } from "./wording.js";

const LEADING_LINES = 3;

/** Words for those who may not know the numbers, each with the share that it starts above. */
const LOSSES = /** @type {const} */ ([
  [0.25, "terrible"],
  [0.1, "heavy"],
  [0.03, "steady"],
  [0, "light"],
]);
const CONDITIONS = /** @type {const} */ ([
  [0.9, "fresh"],
  [0.65, "bloodied"],
  [0.35, "battered"],
  [0, "shattered"],
]);

/** @param {readonly (readonly [number, string])[]} scale @param {number} share */
const grade = (scale, share) => scale.find(([least]) => share > least)?.[1] ?? "none";

/** @param {number} lost @param {number} left */
const wordLosses = (lost, left) => t(`Chat.Round.Losses.${grade(LOSSES, lost / (lost + left))}`);

/** A number that shows its working. @param {number} unit @param {number} count */
function workingButton(unit, count) {
  const attributes = `data-centuria-action="working" data-unit="${unit}" data-tooltip="${t("Chat.Round.ShowWorking")}"`;
  return `<button type="button" class="figure" ${attributes}>${number(count)}</button>`;
}

/** @param {ArmyRecord} army @param {Sight} may */
function visiblePart(army, may) {
  if (may.seeAll) return army;
  return {
    ...army,
    lost: army.lost - army.hiddenLost,
    mustered: army.mustered - army.hidden - army.hiddenLost,
    survivors: army.survivors - army.hidden,
    fighting: Math.max(0, army.fighting - army.hidden),
    hidden: 0,
  };
}

/** @param {ArmyRecord} army @param {KnownCast} cast */
function armyFigures({ id, mustered, survivors, fighting, down = 0, lost, hidden, shaken, routed }, cast) {
  if (!cast.may.seeNumbers(id)) {
    return {
      losses: wordLosses(lost, survivors),
      condition: t(`Chat.Round.Condition.${grade(CONDITIONS, fighting / mustered)}`),
    };
  }
  /** @param {number} soldiers */
  const width = (soldiers) => ((100 * soldiers) / mustered).toFixed(1);
  const fled = survivors - fighting - down;
  const notes = [
    fled > 0 && t("Chat.Round.Fled", { count: number(fled) }),
    down > 0 && t("Chat.Round.Down", { count: number(down) }),
    hidden > 0 && t("Chat.Round.Hidden", { count: number(hidden) }),
    shaken > 0 && counted("Chat.Round.Shaken", shaken),
    routed > 0 && counted("Chat.Round.Routed", routed),
  ];
  return {
    numbers: { lost: number(lost), survivors: number(survivors), mustered: number(mustered) },
    explained: cast.may.seeAll && lost > 0,
    bar: { fighting: width(fighting), fled: width(survivors - fighting), lost: width(lost) },
    notes: notes.filter(Boolean).join(" · "),
  };
}

/** @param {Row} row @param {KnownCast} cast */
function unitRow([unit, lost, felled, left, mustered, morale, activity, target], cast) {
  const doing = t(`Activity.${activity}`);
  const aimed = cast.may.seeAll && activity !== "fleeing" && target !== null && cast.isSeen(target);
  /** @param {number} count */
  const figure = (count) => (count === 0 ? "–" : cast.may.seeAll ? workingButton(unit, count) : number(count));
  const state = left === 0 ? t("Chat.Round.Gone") : morale !== "steady" && t(`Morale.${morale}`);
  const row = {
    name: cast.bare(unit),
    state,
    doing: aimed && t("Chat.Round.Aimed", { doing, target: cast.bare(target) }),
  };
  if (!cast.isCounted(unit)) return { ...row, losses: wordLosses(lost, left) };
  return {
    ...row,
    lost: figure(lost),
    left: number(left),
    mustered: number(mustered),
    felled: cast.may.seeAll && figure(felled),
  };
}

/** @param {ModifierReport} modifier @param {KnownCast} cast */
function advantageLine({ advantage, units, count }, cast) {
  const seen = units.filter((unit) => cast.isSeen(unit));
  if (seen.length === 0) return [];
  const named = seen.map((unit) => cast.unit(unit)).join(", ");
  const others = cast.may.seeAll
    ? counted("Chat.Round.AndMore", count - units.length, { units: named })
    : t("Chat.Round.AndOthers", { units: named });
  const effect = seen.every(cast.isCounted) && wordAdvantage(advantage);
  return [{ name: advantage.name, effect, units: count > units.length ? others : named }];
}

/** @param {Danger} danger @param {number} id @param {number} units How many make it. @param {KnownCast} cast */
function wordDanger(danger, id, units, cast) {
  const unit = units > 1 ? counted("WarRoom.Units", units) : cast.unit(id);
  const known = cast.isCounted(id);
  if (danger.type === "area")
    return t("Chat.Threat.area", { unit, name: plain(danger.name || t("Chat.Threat.Blast")) });
  if (!known) return t(`Chat.Threat.${danger.type}.told`, { unit });
  if (danger.type === "missiles") return counted("Chat.Threat.missiles", danger.shooters, { unit });
  return counted("Chat.Threat.melee", danger.attackers, { unit });
}

/** @param {Extract<Danger, {type: "area"}>} area */
function areaDetail({ damage, save, effect }) {
  const parts = [
    wordDamage(damage),
    save && t(`Chat.Threat.Save.${save.success ?? "half"}`, { save: wordSave(save) }),
    effect && t("Chat.Threat.Effect", { name: effect.name, rounds: effect.rounds }),
    effect?.save && t("Chat.Threat.Save.none", { save: wordSave(effect.save) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {RoundRecord} record @param {string} key @param {KnownCast} cast */
function threatLines(record, key, cast) {
  return threatsTo(record.threats, key).map(({ unit, danger, index, units, portions = [] }) => {
    const line = { type: danger.type, text: wordDanger(danger, unit, units, cast) };
    if (!cast.may.seeAll) return line;
    const area = danger.type === "area" && {
      detail: areaDetail(danger),
      portions: portions.map(({ name }) => t(`Chat.Threat.Portion.${name}`)),
    };
    return { ...line, index, unit, area, detach: danger.type === "melee", volley: danger.type === "missiles" };
  });
}

/** @param {RoundRecord} record @param {KnownCast} cast */
function heroSections(record, cast) {
  const gm = cast.may.seeAll;
  return record.cast.heroes.flatMap(({ key, name, player }) => {
    const threats = threatLines(record, key, cast);
    const opportunities = record.opportunities
      .filter(({ hero, unit }) => hero === key && cast.isSeen(unit))
      .map(({ unit }) => ({ unit, text: t("Chat.Threat.opportunity", { unit: cast.unit(unit) }) }));
    const involved = threats.length + opportunities.length > 0 || (gm && record.duels.includes(key));
    return involved && (gm || player) ? [{ key, name, threats, opportunities }] : [];
  });
}

/** @param {RoundRecord["highlights"]} highlights @param {KnownCast} cast @param {number} mostLines */
function storyOf(highlights, cast, mostLines) {
  const lines = [];
  for (const event of highlights) {
    if (lines.length === mostLines) break;
    // After the leading lines, the tables have the clashes.
    if (lines.length >= LEADING_LINES && event.type === "clash") continue;
    lines.push(...tell([event], cast, cast.may.seeAll ? workingButton : undefined));
  }
  return { story: lines.slice(0, LEADING_LINES), restOfStory: lines.slice(LEADING_LINES) };
}

/** @param {RoundRecord} record @param {Sight} may */
function account(record, may, mostLines = Number.POSITIVE_INFINITY) {
  const cast = new KnownCast(record.cast, may);
  const { story, restOfStory } = storyOf(record.highlights, cast, mostLines);
  const armies = record.armies
    .map((army) => visiblePart(army, may))
    .filter((army) => army.mustered > 0)
    .map((army) => ({
      ...record.cast.armies.find(({ id }) => id === army.id),
      ...armyFigures(army, cast),
      rows: record.rows.filter(([unit]) => cast.armyOf(unit) === army.id && cast.isSeen(unit)),
    }));
  return { cast, story, restOfStory, armies };
}

/** @param {RoundRecord} record @param {Sight} may */
export function roundContext(record, may) {
  // One further line shows whether there is anything to unfold.
  const { cast, story, restOfStory, armies } = account(record, may, LEADING_LINES + 1);
  const { firstRound, round, outcome } = record;
  return {
    gm: may.seeAll,
    title: t(firstRound < round ? "Chat.Round.TitleOfRun" : "Chat.Round.Title", {
      first: number(firstRound),
      round: number(round),
    }),
    outcome: outcome && { text: wordOutcome(outcome, cast), victory: outcome.type === "victory" },
    armies,
    story,
    quiet: story.length === 0 && !outcome && record.armies.every((army) => visiblePart(army, may).lost === 0),
    advantages: record.modifiers.flatMap((modifier) => advantageLine(modifier, cast)),
    heroes: heroSections(record, cast),
    hasDetail: restOfStory.length > 0 || armies.some(({ rows }) => rows.length > 0),
  };
}

/** What "Unit by unit" unfolds. @param {RoundRecord} record @param {Sight} may */
export function detailContext(record, may) {
  const { cast, restOfStory, armies } = account(record, may);
  return {
    gm: may.seeAll,
    restOfStory,
    armies: armies.map((army) => ({ ...army, rows: army.rows.map((row) => unitRow(row, cast)) })),
    isRun: record.firstRound < record.round,
    moreRows: may.seeAll && record.moreRows > 0 && counted("Chat.Round.MoreUnits", record.moreRows),
  };
}
