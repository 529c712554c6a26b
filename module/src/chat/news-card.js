/**
 * A short card for what happens between rounds: a PC's blow or spell, a rally, an objective met.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Moment } from "../battle/ring.js"
 * @import { Event } from "../engine/types.js"
 * @import { CardKind } from "./cards.js"
 * @import { Cast } from "./cast.js"
 * @import { Sight } from "../battle/sight.js"
 */

import { FULL_SIGHT, publicSight } from "../battle/sight.js";
import { counted, number, percent, t } from "../text.js";
import { postCard } from "./cards.js";
import { castOf, KnownCast, unitsIn } from "./cast.js";
import { renderCard } from "./render.js";
import { tell } from "./story.js";

/** @typedef {{events: Event[], more: number, cast: Cast}} News */

/** Where there are too many events to tell, those whose type comes first here are kept. */
const NEWSWORTHY = [
  "battleEnded",
  "objectiveMet",
  "harmed",
  "healed",
  "disabled",
  "destroyed",
  "leaderFell",
  "moraleChecked",
];
const MOST_LINES = 10;

/** @type {CardKind} */
export const newsCard = {
  actions: {},
  drawForGM: ({ data }) => renderCard("news", newsContext(data, FULL_SIGHT)),
};

/** @param {Event} event */
function working(event) {
  if (event.type !== "harmed") return "";
  const parts = [
    t("Chat.News.Reached", { count: number(event.reached) }),
    event.saveChance != null && t("Chat.News.Saves", { chance: percent(event.saveChance) }),
    t("Chat.News.Damage", { damage: number(event.damage, 1) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {News} news @param {Sight} may */
function newsContext({ events, more, cast }, may) {
  const lines = tell(events, new KnownCast(cast, may));
  return {
    lines: lines.map((line) => ({ ...line, working: may.seeAll && working(line.event) })),
    more: may.seeAll && more > 0 && counted("Chat.News.More", more),
  };
}

/** Posts nothing when nothing is worth telling. @param {Battle} battle @param {Event[]} all @param {Moment} moment */
export async function postNews(battle, all, moment) {
  const worthy = all.filter(({ type }) => NEWSWORTHY.includes(type));
  if (worthy.length === 0) return;
  const ranked = worthy.toSorted((one, other) => NEWSWORTHY.indexOf(one.type) - NEWSWORTHY.indexOf(other.type));
  const kept = new Set(ranked.slice(0, MOST_LINES));
  const events = worthy.filter((event) => kept.has(event));
  const mentions = Array.from(unitsIn(events), (unit) => {
    const { name, armyId, hidden } = battle.unit(unit);
    return { unit, name, army: armyId, hidden: hidden ?? false };
  });
  const data = { events, more: worthy.length - events.length, cast: castOf(battle.view, events, mentions) };
  const context = newsContext(data, publicSight(battle.view));
  const content = renderCard("news", context);
  await postCard(battle, { card: "news", content, data, secret: context.lines.length === 0, moment });
}
