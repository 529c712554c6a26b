/**
 * The Armies tab.
 *
 * @import { ArmyView, Modifier, UnitView } from "../../../engine/types.js"
 * @import { Group, Survey } from "../survey.js"
 * @import { Unfolding } from "../unfolding.js"
 * @import { Badge } from "./figures.js"
 */

import { isOnField, shared } from "../../../battle/units.js";
import { wordAdvantage } from "../../../chat/wording.js";
import { counted, number, t } from "../../../text.js";
import { orderPicker, selectionState, strength, tally } from "./figures.js";
import { troopTypes } from "./troops.js";
import { heroBadges, unitRow } from "./units.js";

const GROUPS_ON_A_PAGE = 24;
const TYPES_ON_A_PAGE = 12;
const MODIFIERS_ON_A_PAGE = 10;

/**
 * The units of a group that a search finds. Each word must begin a word of the unit's name, group, army or state.
 * @param {Survey} survey
 * @param {Group} group
 * @param {string} search
 * @returns {UnitView[]}
 */
export function matching(survey, group, search) {
  const wanted = wordsOf(search);
  if (wanted.length === 0) return group.units;
  return group.units.filter((unit) => {
    const order = survey.knowsPlans(unit) ? t(`Order.${unit.order}`) : "";
    const own = wordsOf(unit.name);
    const words = [...own, ...wordsOf(`${group.name} ${unit.army} ${t(`Morale.${unit.morale}`)} ${order}`)];
    // "Spearman 1" is one unit: not the tenth as well, nor all of Wing 1.
    const namesGroup = wanted.join() === wordsOf(group.name).join();
    return (
      namesGroup ||
      wanted.every((part) => (/^\d+$/.test(part) ? own.includes(part) : words.some((word) => word.startsWith(part))))
    );
  });
}

/** @param {string} text @returns {string[]} */
const wordsOf = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {Survey} survey @param {Unfolding} list */
export function armiesContext(survey, list) {
  const searching = wordsOf(list.search).length > 0;
  const found = [...survey.groups.values()]
    .map((group) => ({ ...group, units: matching(survey, group, list.search) }))
    .filter(({ units }) => units.length > 0 || !searching);
  const pages = survey.armies.map((army) => ({
    army,
    ...list.page(
      `army-${army.id}`,
      found.filter((group) => group.army === army.id),
      GROUPS_ON_A_PAGE,
    ),
  }));
  const open = list.open(pages.flatMap(({ shown }) => shown));
  const matches = found.reduce((sum, { units }) => sum + units.length, 0);
  return {
    found: searching && { any: matches > 0, text: counted("WarRoom.Found", matches) },
    armies: pages
      .filter(({ shown }) => shown.length > 0 || !searching)
      .map(({ army, shown, pager }) => ({
        ...armyRow(survey, army),
        types:
          survey.may.seeAll &&
          !searching &&
          list.page(`types-${army.id}`, troopTypes(survey, army.id), TYPES_ON_A_PAGE),
        groups: shown.map((group) => groupRow(survey, group, open.has(group.key) ? list : null)),
        pager,
      })),
    modifiers: survey.may.seeAll && !searching && modifierRows(survey, list),
  };
}

/** @param {Survey} survey @param {ArmyView} army */
function armyRow(survey, { id, name, colour, alliance, friendly }) {
  const units = survey.byArmy.get(id) ?? [];
  const sums = tally(units);
  const badges = [
    friendly && { icon: "users", label: t("WarRoom.Badge.Friendly") },
    alliance && { icon: "handshake", label: alliance, hint: t("WarRoom.Badge.Alliance") },
  ];
  return {
    id,
    name,
    colour,
    badges: badges.filter(Boolean),
    hasTargets: survey.may.seeAll && units.some((unit) => survey.isTarget(unit)),
    empty: units.length === 0,
    strength: units.length > 0 && survey.may.seeNumbers(id) && strength(sums),
  };
}

/**
 * @param {Survey} survey
 * @param {Group} group With only the units that the search finds.
 * @param {Unfolding | null} list Null while the group is folded.
 */
function groupRow(survey, group, list) {
  const { key, name, wing, army } = group;
  const units = survey.groups.get(key)?.units ?? [];
  const sums = tally(units);
  const known = survey.may.seeNumbers(army);
  const living = units.filter(isOnField);
  const activity = shared(living, (unit) => unit.activity);
  const engaged = living.filter((unit) => unit.engaged).length;
  const page = list?.page(key, group.units);
  return {
    key,
    name,
    isWing: Boolean(wing),
    gone: units.length > 0 && living.length === 0,
    canCommit: wing?.reserve && survey.may.seeAll,
    summary: [
      known && counted("WarRoom.Units", units.length),
      activity && survey.view.round > 0 && t(`Activity.${activity}`),
      !activity && known && engaged > 0 && t("WarRoom.InMelee", { count: number(engaged) }),
    ]
      .filter(Boolean)
      .join(" · "),
    badges: [...groupBadges(group, units), ...heroBadges(survey, (id) => units.some((unit) => unit.id === id))],
    wavering: /** @type {const} */ (["shaken", "routed"])
      .filter((morale) => sums[morale] > 0)
      .map((morale) => ({
        morale,
        label: known ? t(`WarRoom.Wavering.${morale}`, { count: number(sums[morale]) }) : t(`WarRoom.Some.${morale}`),
      })),
    strength: known && units.length > 0 && strength(sums),
    order: orderPicker(survey, units),
    isTarget: living.some((unit) => survey.isTarget(unit)),
    canDetach: survey.may.seeAll && !survey.view.ended && units.some((unit) => unit.canDetach),
    hasMenu: survey.may.seeAll || units.some((unit) => survey.commands(unit)),
    ...selectionState(survey, group.units),
    open: Boolean(page),
    units: page?.shown.map((unit) => unitRow(survey, unit)),
    pager: page?.pager,
  };
}

/** @param {Group} group @param {UnitView[]} units @returns {Badge[]} */
function groupBadges({ wing }, units) {
  const commanders = wing?.commanders.flatMap((id) => game.users.get(id)?.name ?? []) ?? [];
  const hidden = units.length > 0 && units.every((unit) => unit.hidden);
  return [
    ...(wing?.reserve ? [{ icon: "hourglass-half", label: t("WarRoom.Badge.Reserve") }] : []),
    ...(hidden ? [{ icon: "eye-slash", label: t("WarRoom.Badge.Hidden") }] : []),
    ...commanders.map((name) => ({ icon: "user", label: t("WarRoom.Badge.Commander", { name }) })),
  ];
}

/** @param {Survey} survey @param {Unfolding} list */
function modifierRows({ view, byId }, list) {
  const { shown, pager } = list.page("modifiers", view.modifiers, MODIFIERS_ON_A_PAGE);
  /** @param {Modifier} modifier */
  const row = ({ id, units, advantage }) => ({
    id,
    name: advantage.name,
    detail: [
      wordAdvantage(advantage),
      units.length === 1 ? byId.get(units[0])?.name : counted("WarRoom.Units", units.length),
      advantage.rounds ? counted("WarRoom.RoundsLeft", advantage.rounds) : t("WarRoom.Advantage.WholeBattle"),
    ].join(" · "),
  });
  return shown.length > 0 && { rows: shown.map(row), pager };
}
