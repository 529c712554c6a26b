import { CONFIG, game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { strict } from "../core/strict.js";
import { _ } from "../libraries.js";
import { system } from "../system.js";
import { enlist } from "./tracker.js";
import { fill, on, parseElement } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const HUD = `<form id="token-hud" class="placeable-hud">
  <div class="col left"></div>
  <div class="col middle"><input type="text" name="bar1" value="{{hp}}" aria-label="Hit points"></div>
  <div class="col right">
    <button type="button" class="control-icon" data-action="defeated" aria-label="Toggle Dead" data-tooltip>
      <i class="fa-solid fa-skull" inert></i>
    </button>
    {{#if isGM}}
      <button type="button" class="control-icon" data-action="combat" aria-label="Enter Combat" data-tooltip>
        <i class="fa-solid fa-shield-halved" inert></i>
      </button>
    {{/if}}
  </div>
</form>`;

const HP_PATH = `system.${system.primaryTokenAttribute}.value`;

export function closeHud() {
  document.getElementById("token-hud")?.remove();
}

/** @param {Data} token The token on the canvas. */
export function openHud(token) {
  closeHud();
  const { actor } = token;
  const element = parseElement(fill(HUD, { hp: _.get(actor, HP_PATH), isGM: game.user.isGM }));
  const { x, y } = token.getGlobalPosition();
  const [width, height] = [token.w, token.h].map((side) => `${side * token.worldTransform.a}px`);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width, height });

  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (element)).get("bar1"));
    const hp = Number(typed) + (/^[+-]/.test(typed) ? _.get(actor, HP_PATH) : 0);
    if (Number.isFinite(hp)) actor?.update({ [HP_PATH]: Math.max(hp, 0) });
    closeHud();
  });
  on(element, "click", "[data-action=combat]", () => enlist([token.document]));
  on(element, "click", "[data-action=defeated]", () =>
    actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { overlay: true }),
  );
  document.body.append(element);
  Hooks.callAll(
    "renderTokenHUD",
    strict("TokenHUD", { element, object: token, document: token.document, actor, close: closeHud }),
    element,
    {},
  );
}
