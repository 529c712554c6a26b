/**
 * Centuria's buttons on the token HUD.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { currentBattle } from "../../battle/battles.js";
import { heroKey } from "../../battle/heroes.js";
import { soldiersOn } from "../../battle/threats.js";
import { guarded } from "../../errors.js";
import { bringEngagementHere } from "../../scene/map/index.js";
import { t } from "../../text.js";
import { intendedTargets, quickDetach, rejoin, rollAttacksOn, soldierOf } from "./duels.js";
import { openApplyDialog, openDetachDialog } from "./index.js";

/** @typedef {[action: string, column: "left" | "right", icon: string, run: () => unknown]} HudButton */

/** @param {Battle} battle @param {TokenDocument} token @returns {HudButton[]} */
function buttonsFor(battle, token) {
  const soldier = soldierOf(battle, token);
  const hero = soldier?.hero ?? heroKey(token);
  if (!game.user.isGM)
    return soldier ? [] : [["strike", "left", "fa-people-group", () => openApplyDialog(battle, { hero })]];

  /** All the selected tokens, as with the HUD's own buttons. */
  const targets = () => {
    const chosen = intendedTargets(battle);
    return chosen.includes(token) ? chosen : [token];
  };
  /** @type {HudButton[]} */
  const engaging = [
    ["detach", "left", "fa-people-arrows", () => quickDetach(battle, undefined, targets())],
    ["detachDialog", "left", "fa-sliders", () => openDetachDialog(battle, undefined, targets())],
    ["bringHere", "right", "fa-magnifying-glass-location", () => bringEngagementHere(battle, token)],
  ];
  /** @type {HudButton[]} */
  const duelling = [
    ["rollAttacks", "right", "fa-dice-d20", () => rollAttacksOn(battle, hero)],
    ["rejoin", "right", "fa-people-group", () => rejoin(battle, hero)],
  ];
  return [...(soldiersOn(battle, hero).length > 0 ? duelling : []), ...(soldier ? [] : engaging)];
}

/** @param {{document: TokenDocument, close: () => unknown}} hud @param {HTMLElement} element */
export function addHudButtons(hud, element) {
  const battle = currentBattle();
  if (!battle || battle.view.ended || !hud.document.actor) return;
  for (const [action, column, icon, run] of buttonsFor(battle, hud.document)) {
    const label = t(`Personal.Hud.${action}`);
    const button = element.ownerDocument.createElement("button");
    Object.assign(button, { type: "button", className: "control-icon", ariaLabel: label });
    Object.assign(button.dataset, { centuriaAction: action, tooltip: label });
    button.innerHTML = `<i class="fa-solid ${icon}" inert></i>`;
    button.addEventListener("click", () => {
      guarded(run)();
      hud.close();
    });
    element.querySelector(`.col.${column}`)?.append(button);
  }
}
