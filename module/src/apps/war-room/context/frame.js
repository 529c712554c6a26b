/**
 * The parts around the tabs.
 *
 * @import { Survey } from "../survey.js"
 * @import { WarRoom } from "../war-room.js"
 */
import { allBattles } from "../../../battle/battles.js";
import { shared } from "../../../battle/units.js";
import { sampleBattles } from "../../../engine/packs.js";
import { counted, number, t } from "../../../text.js";
import { orderPicker, tally } from "./figures.js";
import { openThreats } from "./heroes.js";

/** @type {Record<string, string>} */
const TAB_ICONS = {
  armies: "flag",
  map: "map",
  heroes: "user-shield",
  forecast: "chart-line",
  compare: "scale-balanced",
};

/** On a scene, players see the field only as their tokens do. @param {Survey} survey */
export function tabsOf({ may, view }) {
  if (may.seeAll) return Object.keys(TAB_ICONS);
  return view.scenes.length > 0 ? ["armies", "heroes"] : ["armies", "map", "heroes"];
}

export async function emptyContext() {
  const samples = game.user.isGM ? Object.entries(await sampleBattles()) : [];
  return {
    battles: battleChoices(),
    samples: samples.map(([id, { name, armies }]) => {
      const sizes = armies.map(({ troops = [] }) => number(troops.reduce((sum, { soldiers }) => sum + soldiers, 0)));
      return { id, name, sizes: sizes.join(t("WarRoom.Versus")) };
    }),
  };
}

/** @param {string} [current] */
function battleChoices(current) {
  return game.user.isGM ? allBattles().map(({ id, name }) => ({ id, name, current: id === current })) : [];
}

/** @param {Survey} survey @param {WarRoom} room */
export function headerContext(survey, room) {
  const { battle, view } = survey;
  const battles = battleChoices(battle.id);
  const threatened = new Set(openThreats(survey).map(({ hero }) => hero));
  return {
    name: view.name,
    battles: battles.length > 1 && battles,
    status: status(survey),
    over: Boolean(view.outcome),
    search: room.list.search,
    tabs: tabsOf(survey).map((id) => ({
      id,
      icon: TAB_ICONS[id],
      label: t(`WarRoom.Tab.${id}`),
      active: id === room.tab,
      alert: id === "heroes" &&
        threatened.size > 0 && { count: threatened.size, label: counted("WarRoom.Threatened", threatened.size) },
    })),
  };
}

/** @param {Survey} survey */
function status(survey) {
  const { outcome, round, paused } = survey.view;
  if (outcome) {
    const army = outcome.type === "victory" ? survey.army(outcome.army)?.name : "";
    return t(`WarRoom.Status.${outcome.type}`, { army: army ?? "", round: number(round) });
  }
  if (paused) return t("WarRoom.Status.paused", { round: number(round + 1) });
  return t(round > 0 ? "WarRoom.Status.after" : "WarRoom.Status.mustering", { round: number(round) });
}

/** @param {Survey} survey */
export function selectionContext(survey) {
  const { selected, may } = survey;
  if (selected.length === 0) return {};
  const { inRanks, down, detached } = tally(selected);
  const known = selected.every((unit) => may.seeNumbers(unit.armyId));
  const [first] = selected;
  const heads = counted(
    `WarRoom.Body.${shared(selected, (unit) => unit.body) ?? "soldier"}`,
    inRanks + down + detached,
  );
  return {
    title: selected.length === 1 ? first.name : counted("WarRoom.Units", selected.length),
    detail: known ? heads : first.army,
    order: orderPicker(survey, selected),
    oneArmy: shared(selected, (unit) => unit.armyId) !== undefined,
  };
}

/** @param {Survey} survey */
export function footerContext({ battle, view }) {
  return {
    cannotUndo: !battle.canUndo,
    cannotRedo: !battle.canRedo,
    canStart: !battle.started && !view.outcome,
    over: Boolean(view.outcome),
    ended: view.ended,
    round: t(view.paused ? "WarRoom.FinishRound" : "WarRoom.Round", { round: number(view.round + 1) }),
  };
}
