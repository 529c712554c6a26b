/**
 * The part of a card that offers what can be done with the soldiers around a hero.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { CardKind } from "./cards.js"
 */
import { rejoin, rollAttacksOn } from "../apps/personal/duels.js";
import { soldiersOn } from "../battle/threats.js";
import { counted } from "../text.js";
import { valueAround } from "./cards.js";

/** @type {CardKind["actions"]} */
export const duelActions = {
  rollAttacks: ({ battle, value }) => rollAttacksOn(battle, value("hero")),
  rejoin: ({ battle, value }) => rejoin(battle, value("hero")),
};

/** @param {HTMLElement} card @param {Battle | null} battle */
export function refreshDuels(card, battle) {
  for (const duel of card.querySelectorAll(".duel")) {
    const hero = valueAround(duel, "hero");
    const count = battle && !card.classList.contains("stale") ? soldiersOn(battle, hero).length : 0;
    duel.toggleAttribute("hidden", count === 0);
    duel.querySelector(".duel-count")?.replaceChildren(counted("Chat.InDuel", count));
  }
}
