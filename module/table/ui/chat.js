import { game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { onWorldChange } from "../documents/operations.js";
import { ChatMessage } from "../documents/records.js";
import { system } from "../system.js";
import { draw, fill, find, on, parseElement } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const PANEL = `
  <div class="chat-scroll"><ol class="chat-log themed theme-light"></ol></div>
  <footer>
    <p class="hint">Roll damage, as a character sheet would:</p>
    {{#each damageRolls}}<button type="button" data-roll="{{@index}}">{{label}}</button>{{/each}}
  </footer>`;

const MESSAGE = `
  <li class="chat-message message flexcol {{#if whisper}}whisper{{/if}}" data-message-id="{{id}}">
    <header class="message-header">
      <h4 class="message-sender">{{alias}}</h4>
      {{#if whisper}}<span>Whisper</span>{{/if}}
      {{#if isOwner}}<a class="message-delete" aria-label="Delete"><i class="fa-solid fa-trash" inert></i></a>{{/if}}
    </header>
    {{#if flavor}}<span class="flavor-text">{{flavor}}</span>{{/if}}
    <div class="message-content">
      {{#each rolls}}<div class="dice-roll">{{formula}} <b>{{total}}</b></div>{{else}}{{{content}}}{{/each}}
    </div>
  </li>`;

/** Foundry turns these into links and rolls, even where a user typed them as a name. @param {Element} content */
function enrich(content) {
  const texts = [content, ...content.querySelectorAll("*")].flatMap((element) => [...element.childNodes]);
  for (const text of texts.filter((node) => node instanceof Text)) {
    const parts = text.data.split(/(@UUID\[[^\]]+\]|\[\[.+?\]\])/);
    const link = (/** @type {string} */ textContent) => Object.assign(document.createElement("a"), { textContent });
    if (parts.length > 1) text.replaceWith(...parts.map((part, index) => (index % 2 ? link(part) : part)));
  }
}

/** @param {HTMLElement} panel */
export function mountChat(panel) {
  draw(panel, PANEL, system);
  const log = find(panel, ".chat-log");

  /** @param {Data} message */
  function show(message) {
    const old = log.querySelector(`[data-message-id="${message.id}"]`);
    if (!game.messages.has(message.id) || !message.visible) return old?.remove();
    const element = parseElement(fill(MESSAGE, message));
    enrich(find(element, ".message-content"));
    Hooks.callAll("renderChatMessageHTML", message, element, {});
    if (old) return old.replaceWith(element);
    log.append(element);
    log.parentElement?.scrollTo(0, log.offsetHeight);
  }

  for (const message of game.messages) show(message);
  onWorldChange(["ChatMessage"], (messages) => messages.forEach(show));
  on(log, "click", ".message-delete", (link) => game.messages.get(link.closest("li")?.dataset.messageId).delete());
  on(panel, "click", "[data-roll]", ({ dataset }) =>
    ChatMessage.create(system.damageRolls[Number(dataset.roll)].message()),
  );
}
