/**
 * The PCs tab: heroes, what threatens them, and the objectives.
 *
 * @import { Goal, Hero, Reward, Threat } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 */
import { heroActor } from "../../../battle/heroes.js";
import { soldiersOn, threatsTo } from "../../../battle/threats.js";
import { wordAdvantage } from "../../../chat/wording.js";
import { counted, number, t } from "../../../text.js";

/** The threats that this user sees, but for melee whose soldiers are all detached already. @param {Survey} survey */
export function openThreats({ view, byId, heroes }) {
  const seen = view.threats.filter(
    ({ hero, unit }) => byId.has(unit) && heroes.some(({ sheet }) => sheet.key === hero),
  );
  return seen.filter(({ danger, toDetach }) => danger.type !== "melee" || toDetach > 0);
}

/** @param {Survey} survey */
export function heroesContext(survey) {
  const { view, may, heroes } = survey;
  return {
    heroes: heroes.map((hero) => heroRow(survey, hero)),
    objectives: (may.seeAll ? view.objectives : []).map(({ id, met, objective: { name, goal, reward } }) => ({
      id,
      met,
      name,
      detail: t("WarRoom.Objective", { goal: wordGoal(survey, goal), reward: wordReward(survey, reward) }),
    })),
  };
}

/** @param {Survey} survey @param {Hero} hero */
function heroRow(survey, hero) {
  const { key, name } = hero.sheet;
  const { byId } = survey;
  const attackers = soldiersOn(survey.battle, key);
  const units = [...new Set(attackers.map(({ unit }) => unit))];
  const threats = threatsTo(openThreats(survey), key);
  return {
    key,
    name,
    img: heroActor(key)?.img,
    colour: survey.army(hero.army)?.colour,
    down: hero.down,
    place: placeOf(survey, hero),
    kills: counted("Kills", hero.kills),
    duel: attackers.length > 0 && {
      text: counted("WarRoom.Duel", attackers.length),
      units: units.flatMap((unit) => byId.get(unit)?.name ?? []).join(", "),
      shooters: units.find((unit) => byId.get(unit)?.canShoot),
    },
    threats: threats.map((threat) => threatRow(survey, threat)),
  };
}

/** @param {Survey} survey @param {Hero} hero */
function placeOf(survey, { unit, army, at, stance }) {
  const ranks = survey.byId.get(unit ?? 0);
  if (ranks) return t("WarRoom.Place.unit", { unit: ranks.name, stance: t(`WarRoom.Stance.${stance}`) });
  if (at && !unit) return t("WarRoom.Place.alone");
  return army ? t("WarRoom.Place.army", { army: survey.army(army)?.name ?? "" }) : t("WarRoom.Place.away");
}

/** @param {Survey} survey @param {Threat & {units: number}} threat */
function threatRow(survey, { unit, danger, units }) {
  const { name = "", armyId = 0 } = survey.byId.get(unit) ?? {};
  const count = danger.type === "melee" ? danger.attackers : danger.type === "missiles" ? danger.shooters : 0;
  const values = {
    unit: units > 1 ? counted("WarRoom.Units", units) : name,
    attack: danger.type === "area" ? danger.name : "",
  };
  const isCounted = count > 0 && survey.may.seeNumbers(armyId);
  return {
    unit,
    type: danger.type,
    text: isCounted
      ? counted(`WarRoom.Threat.${danger.type}`, count, values)
      : t(`WarRoom.Threat.${danger.type}.told`, values),
    melee: danger.type === "melee",
    missiles: danger.type === "missiles",
  };
}

/** @param {Survey} survey @param {number[]} units */
const nameUnits = ({ byId }, units) =>
  (units.length === 1 && byId.get(units[0])?.name) || counted("WarRoom.Units", units.length);

/** @param {Survey} survey @param {Goal} goal */
function wordGoal(survey, goal) {
  if ("fell" in goal) {
    const hero = survey.heroes.find(({ sheet }) => sheet.key === goal.fell.hero);
    return t("WarRoom.Goal.fell", { name: hero?.sheet.name ?? t("Story.Somebody") });
  }
  if ("break" in goal) return t("WarRoom.Goal.break", { name: nameUnits(survey, [goal.break.unit]) });
  if ("kills" in goal) return counted("WarRoom.Goal.kills", goal.kills.count);
  if (!("hold" in goal)) return t("WarRoom.Goal.deed");
  const { unit, rounds } = goal.hold;
  return counted("WarRoom.Goal.hold", rounds, { name: unit ? nameUnits(survey, [unit]) : t("WarRoom.Goal.anyPc") });
}

/** @param {Survey} survey @param {Reward} reward */
function wordReward(survey, reward) {
  if ("victory" in reward) return t("WarRoom.Reward.victory", { name: survey.army(reward.victory.army)?.name ?? "" });
  if ("advantage" in reward) {
    const { units, advantage } = reward.advantage;
    return t("WarRoom.Reward.advantage", { name: nameUnits(survey, units), advantage: wordAdvantage(advantage) });
  }
  const { units, dc } = reward.moraleCheck;
  return t("WarRoom.Reward.moraleCheck", { name: nameUnits(survey, units), dc: number(dc) });
}
