/**
 * The row of one unit.
 *
 * @import { UnitView } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 * @import { Badge } from "./figures.js"
 */

import { isOnField, liesDown } from "../../../battle/units.js";
import { wordAdvantage } from "../../../chat/wording.js";
import { number, signed, t } from "../../../text.js";
import { strength, tally } from "./figures.js";

/** @param {Survey} survey @param {UnitView} unit */
export function unitRow(survey, unit) {
  const gone = !isOnField(unit);
  const known = survey.may.seeNumbers(unit.armyId);
  return {
    id: unit.id,
    name: unit.name,
    gone,
    selected: survey.selectedIds.has(unit.id),
    doing: doing(survey, unit),
    morale: !gone &&
      !liesDown(unit) && { value: unit.morale, label: t(`Morale.${unit.morale}`), wavering: unit.morale !== "steady" },
    strength: known && strength(tally([unit])),
    marks: gone ? [] : marks(survey, unit, known),
    badges: gone ? [] : [...heroBadges(survey, (id) => id === unit.id), ...advantageBadges(survey, unit, known)],
    isTarget: survey.isTarget(unit),
    canDetach: survey.may.seeAll && !survey.view.ended && unit.canDetach,
    hasMenu: survey.may.seeAll || survey.commands(unit),
  };
}

/** "Attack · Fighting → Raider 3". @param {Survey} survey @param {UnitView} unit */
export function doing(survey, unit) {
  if (!isOnField(unit)) return t(unit.fled > 0 ? "WarRoom.Fled" : "WarRoom.Destroyed");
  if (liesDown(unit)) return t("WarRoom.LiesDown");
  if (unit.morale === "routed") return t("Activity.fleeing");
  const plans = survey.knowsPlans(unit);
  const words = [
    plans && t(`Order.${unit.order}`),
    (!plans || unit.activity !== "waiting") && t(`Activity.${unit.activity}`),
  ];
  const state = words.filter(Boolean).join(" · ");
  const target = plans ? plannedTarget(survey, unit) : unit.engaged && survey.byId.get(unit.target ?? 0)?.name;
  return target ? t("WarRoom.Against", { state, target }) : state;
}

/** @param {Survey} survey @param {UnitView} unit */
function plannedTarget({ heroes, byId }, unit) {
  if (unit.heroTarget) return heroes.find(({ sheet }) => sheet.key === unit.heroTarget)?.sheet.name;
  if (unit.destination) return t("WarRoom.ToAPlace");
  return byId.get(unit.orderedTarget ?? unit.target ?? 0)?.name;
}

/**
 * @param {Survey} survey
 * @param {(unit: number) => boolean} holds
 * @returns {Badge[]} For the heroes in these units.
 */
export function heroBadges({ heroes }, holds) {
  return heroes
    .filter(({ unit }) => unit && holds(unit))
    .map(({ sheet, stance }) => ({
      icon: stance === "leader" ? "crown" : "user-shield",
      label: sheet.name,
      hint: t(`WarRoom.Stance.${stance}`),
    }));
}

/** @param {Survey} survey @param {UnitView} unit @param {boolean} known @returns {Badge[]} */
function advantageBadges(survey, unit, known) {
  const modifiers = survey.knowsPlans(unit) ? survey.view.modifiers.filter(({ units }) => units.includes(unit.id)) : [];
  return modifiers.map(({ advantage }) => ({
    icon: "star",
    label: advantage.name,
    hint: known ? wordAdvantage(advantage) : "",
  }));
}

/** What is shown by an icon alone. @param {Survey} survey @param {UnitView} unit @param {boolean} known @returns {Badge[]} */
function marks(survey, unit, known) {
  const { hidden, aloft, detached, wounded, outOfAction, ammunition, leader, cover, width, direct, fire } = unit;
  const plans = survey.knowsPlans(unit);
  /** @type {[unknown, string, string, Record<string, string>?][]} */
  const states = [
    [hidden, "eye-slash", "Hidden"],
    [aloft, "feather", "Aloft"],
    [known && detached, "people-arrows", "Detached", { count: number(detached) }],
    [known && wounded, "droplet", "Wounded", { count: number(wounded ?? 0) }],
    [known && outOfAction, "ban", "OutOfAction", { count: number(outOfAction ?? 0) }],
    [known && ammunition === 0, "box-open", "NoAmmunition"],
    [plans && leader, "crown", "Leader", { name: leader?.name ?? "", bonus: signed(leader?.bonus ?? 0) }],
    [plans && cover, "shield-halved", `Cover.${cover}`],
    [plans && width, "arrows-left-right-to-line", "Width", { feet: number(width ?? 0) }],
    [plans && direct, "link", "Direct"],
    [plans && fire === "staggered", "bars-staggered", "Staggered"],
  ];
  return states
    .filter(([shown]) => shown)
    .map(([, icon, key, values]) => ({ icon, label: t(`WarRoom.Badge.${key}`, values) }));
}
