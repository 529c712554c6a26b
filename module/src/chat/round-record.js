/**
 * A report in the compact form that a round card keeps in its flags.
 *
 * @import { Activity, BattleView, Event, ModifierReport, Morale, Outcome, ReportView, ThreatView } from "../engine/types.js"
 * @import { Cast } from "./cast.js"
 */
import { knownArmies } from "../battle/sight.js";
import { livingSoldiers } from "../battle/threats.js";
import { castOf } from "./cast.js";

/**
 * @typedef {[unit: number, lost: number, felled: number, left: number, mustered: number, morale: Morale,
 *   activity: Activity, target: number | null]} Row
 */

/**
 * @typedef {object} ArmyRecord
 * @property {number} id
 * @property {number} mustered
 * @property {number} survivors
 * @property {number} fighting
 * @property {number} [down]
 * @property {number} lost
 * @property {number} hidden Soldiers in hidden units.
 * @property {number} hiddenLost
 * @property {number} shaken
 * @property {number} routed
 */

/**
 * @typedef {object} RoundRecord
 * @property {number} firstRound
 * @property {number} round
 * @property {Outcome | null} outcome
 * @property {ArmyRecord[]} armies
 * @property {Event[]} highlights
 * @property {Row[]} rows
 * @property {number} moreRows
 * @property {ThreatView[]} threats
 * @property {{hero: string, unit: number}[]} opportunities
 * @property {string[]} duels The heroes whom detached soldiers fight.
 * @property {ModifierReport[]} modifiers
 * @property {Cast} cast
 * @property {number[]} known The armies whose numbers the players could see when it was posted.
 */

/**
 * @param {ReportView} report
 * @param {BattleView} view
 * @param {number} most The length to which each list is cut.
 * @returns {RoundRecord}
 */
export function recordRound(report, view, most) {
  /** @template T @param {T[]} list */
  const cut = (list) => list.slice(0, most);
  const [units, highlights, modifiers] = [cut(report.units), cut(report.highlights), cut(report.modifiers)];
  const threats = cut(report.threats);
  const opportunities = cut(report.opportunities.filter((event) => event.type === "opportunity"));
  const duels = cut([...new Set(livingSoldiers(view).map(({ hero }) => hero))]);
  const records = [units, highlights, modifiers, threats, opportunities, duels.map((hero) => ({ hero }))].flat();
  return {
    firstRound: report.firstRound,
    round: report.round,
    outcome: report.outcome ?? null,
    armies: report.armies
      .filter(({ army }) => army.count.mustered > 0)
      .map(({ army: { id, count }, downed, ...changes }) => {
        const { mustered, survivors, fighting, down } = count;
        return { id, mustered, survivors, fighting: fighting - downed, down: down + downed, ...changes };
      }),
    highlights,
    rows: units.map(({ unit, lost, felled, left, mustered, morale, activity, target }) => {
      return [unit, lost, felled, left, mustered, morale, activity, target ?? null];
    }),
    moreRows: report.moreUnits + report.units.length - units.length,
    threats,
    opportunities: opportunities.map(({ hero, unit }) => ({ hero, unit })),
    duels,
    modifiers,
    cast: castOf(view, records, report.mentioned),
    known: knownArmies(view),
  };
}
