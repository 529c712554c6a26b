/**
 * @import { Battle } from "../battle/battle.js"
 * @import { Moment } from "../battle/ring.js"
 * @import { Command, Event } from "../engine/types.js"
 */

import { registerSight } from "../battle/sight.js";
import { registerTask } from "../battle/tasks.js";
import { guarded } from "../errors.js";
import { addApplyButton } from "./apply-button.js";
import { attacksCard, postAttacks } from "./attacks-card.js";
import { bindCard, registerCard } from "./cards.js";
import { detachmentCard, noteReplacements, postDetachment } from "./detachment-card.js";
import { landStrays } from "./landing.js";
import { refreshLive } from "./live.js";
import { newsCard, postNews } from "./news-card.js";
import { setSpent } from "./once.js";
import { loadCardTemplates } from "./render.js";
import { requestCard } from "./request-card.js";
import { roundCard } from "./round-card.js";

/** What these commands cause is told on the round's card. */
const ROUND_COMMANDS = ["round", "advance", "run"];

/** Cards are posted and amended one at a time, so that no amendment overwrites another. @type {Promise<unknown>} */
let posting = Promise.resolve();

export function registerChat() {
  registerSight();
  registerTask("spend", setSpent);
  registerTask("landStrays", landStrays);
  registerCard("round", roundCard);
  registerCard("detachment", detachmentCard);
  registerCard("attacks", attacksCard);
  registerCard("news", newsCard);
  registerCard("request", requestCard);
  Hooks.once("setup", guarded(loadCardTemplates));
  Hooks.on("renderChatMessageHTML", guarded(bindCard));
  Hooks.on("renderChatMessageHTML", guarded(addApplyButton));
  Hooks.on("centuria.battleChanged", guarded(refreshLive));
  Hooks.on("centuria.events", (battle, events, command) => {
    const { moment } = battle;
    posting = posting.then(() => guarded(report)(battle, events, command, moment));
  });
}

/** @param {Battle} battle @param {Event[]} events @param {Command} command @param {Moment} moment */
async function report(battle, events, command, moment) {
  await loadCardTemplates();
  for (const event of events) {
    if (event.type === "detached") await postDetachment(battle, event, moment);
  }
  const attacks = events.filter((event) => event.type === "heroAttacked");
  if (attacks.length > 0) await postAttacks(battle, attacks, command, moment);
  await noteReplacements(
    battle,
    events.filter((event) => event.type === "soldierFell"),
  );
  if (!ROUND_COMMANDS.some((name) => name in command)) await postNews(battle, events, moment);
}
