/** Offers "Apply to unit" on the damage and healing rolls in chat, while a battle is being fought. */
import { openApplyDialog } from "../apps/personal/index.js";
import { currentBattle, requireBattle } from "../battle/battles.js";
import { guarded } from "../errors.js";
import { currentAdapter } from "../systems/index.js";
import { t } from "../text.js";
import { flagsOf } from "./cards.js";
import { keepLive } from "./live.js";

function isOffered() {
  const battle = currentBattle();
  return battle !== null && !battle.view.ended;
}

/** @param {ChatMessage} message @param {HTMLElement} element */
export function addApplyButton(message, element) {
  if (flagsOf(message)?.card || !message.isContentVisible || !(game.user.isGM || message.isAuthor)) return;
  if (!currentAdapter().readDamage(message)) return;
  const row = document.createElement("div");
  row.className = "centuria apply-roll";
  keepLive(row, () => row.toggleAttribute("hidden", !isOffered()));
  row.innerHTML = `<button type="button" data-centuria-action="applyToUnit">
    <i class="fa-solid fa-people-group" aria-hidden="true"></i>${t("Chat.ApplyToUnit")}</button>`;
  row.addEventListener(
    "click",
    guarded(() => openApplyDialog(requireBattle(), { message })),
  );
  // Systems redraw the message's content as they please, so the button goes after it.
  element.querySelector(".message-content")?.after(row);
}
