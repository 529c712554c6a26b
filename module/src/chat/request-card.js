/**
 * A player's request to apply a roll to a unit. It only fills in the GM's dialog, so it can change nothing itself.
 *
 * @import { Draft } from "../apps/personal/draft.js"
 * @import { Battle } from "../battle/battle.js"
 * @import { CardKind } from "./cards.js"
 */
import { openApplyDialog } from "../apps/personal/index.js";
import { sight } from "../battle/sight.js";
import { plain, t } from "../text.js";
import { postCard } from "./cards.js";
import { loadCardTemplates, renderCard } from "./render.js";

/** @type {CardKind} */
export const requestCard = {
  actions: { review: ({ battle, message }) => openApplyDialog(battle, { request: message }) },

  refresh(card) {
    const button = card.querySelector("button");
    const applied = button?.classList.contains("spent");
    button?.parentElement?.toggleAttribute("hidden", !game.user.isGM || applied);
    card.querySelector(".request-state")?.replaceChildren(t(applied ? "Chat.Request.Applied" : "Chat.Request.Waiting"));
  },
};

/** @param {Battle} battle @param {Draft} draft @param {string} what The roll, in a few words. */
export async function postRequest(battle, draft, what) {
  await loadCardTemplates();
  const units = draft.targets
    .map(({ unit }) => battle.unit(unit))
    .filter(sight(battle.view).seeUnit)
    .map(({ name }) => `<b>${plain(name)}</b>`)
    .join(", ");
  const text = t("Chat.Request.Text", { user: `<b>${plain(game.user.name)}</b>`, what: plain(what), units });
  await postCard(battle, {
    card: "request",
    content: renderCard("request", { text }),
    data: draft,
    secret: true,
  });
  if (!game.users.activeGM) ui.notifications?.warn(t("Chat.Request.NoGM"));
}
