import { CONFIG, game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { Combat } from "../documents/combat.js";
import { onWorldChange } from "../documents/operations.js";
import { draw, on } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const PANEL = `
  <h2>{{#if combat.started}}Round {{combat.round}}{{else if combat}}Not started{{else}}No encounter{{/if}}</h2>
  <ol class="entries combat-tracker">
    {{#each combat.turns}}{{#if visible}}
      <li class="combatant {{#if (eq this ../combat.combatant)}}active{{/if}} {{#if isDefeated}}defeated{{/if}}"
        data-combatant-id="{{id}}">
        <img src="{{img}}" alt=""><span class="name">{{name}}</span>
        {{#if ../isGM}}
          <button type="button" class="icon fa-solid fa-skull" data-action="toggleDefeated" aria-label="Mark Defeated"></button>
        {{/if}}
        <b class="token-initiative">{{initiative}}</b>
      </li>
    {{/if}}{{/each}}
  </ol>
  <footer>
    {{#if isGM}}
      {{#if combat.started}}
        <button type="button" data-action="previousTurn">Previous Turn</button>
        <button type="button" data-action="nextTurn">Next Turn</button>
        <button type="button" data-action="nextRound">Next Round</button>
        <button type="button" data-action="endCombat">End Combat</button>
      {{else}}
        <button type="button" data-action="addParty">Add the Party</button>
        {{#if combat}}<button type="button" data-action="startCombat">Begin Combat</button>{{/if}}
      {{/if}}
    {{else if combat.combatant.isOwner}}
      <button type="button" data-action="nextTurn">End Turn</button>
    {{/if}}
  </footer>`;

/** Puts tokens in the encounter, which is made if there is none. @param {Data[]} tokens */
export async function enlist(tokens) {
  const combat = game.combat ?? (await Combat.create({ scene: game.scenes.current.id, active: true }));
  const entries = tokens
    .filter((token) => !token.inCombat)
    .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
  await combat.createEmbeddedDocuments("Combatant", entries);
  await combat.rollAll();
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const ACTIONS = {
  addParty: () => enlist(game.scenes.current.tokens.filter((/** @type {Data} */ token) => token.hasPlayerOwner)),
  startCombat: () => game.combat.startCombat(),
  previousTurn: () => game.combat.previousTurn(),
  nextTurn: () => game.combat.nextTurn(),
  nextRound: () => game.combat.nextRound(),
  endCombat: () => game.combat.delete(),
  async toggleDefeated(button) {
    const combatant = game.combat.combatants.get(button.closest("li")?.dataset.combatantId);
    const [{ actor }, defeated] = [combatant, !combatant.isDefeated];
    await combatant.update({ defeated });
    await actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { overlay: true, active: defeated });
  },
};

/** @param {HTMLElement} panel */
export function mountTracker(panel) {
  const redraw = () => draw(panel, PANEL, { combat: game.combat, isGM: game.user.isGM });
  redraw();
  onWorldChange(["Combat", "Combatant", "ActiveEffect", "Token"], redraw);
  Hooks.on("canvasReady", redraw);
  on(panel, "click", "[data-action]", (button) => ACTIONS[button.dataset.action ?? ""](button));
}
