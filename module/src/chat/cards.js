/**
 * What all cards share: their flags, their buttons, and keeping those buttons true to the battle.
 *
 * In a card, a button has `data-centuria-action`. With `data-fresh` it works only while the card is current, and with
 * `data-once="key"` only until that key has been spent.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Moment } from "../battle/ring.js"
 */
import { battleById } from "../battle/battles.js";
import { guarded, refusal } from "../errors.js";
import { t } from "../text.js";
import { keepLive } from "./live.js";
import { cardTemplatesLoaded, loadCardTemplates } from "./render.js";

/**
 * @typedef {object} CardFlags
 * @property {string} card Its kind.
 * @property {string} battleId
 * @property {any} data Whatever its kind keeps.
 * @property {string} [reportId]
 * @property {Moment} [moment] The step that it tells of, on a card that is not a round's.
 * @property {boolean} [undone]
 * @property {string[]} [spent]
 */

/**
 * @typedef {object} Click
 * @property {Battle} battle
 * @property {ChatMessage} message
 * @property {CardFlags} flags
 * @property {(name: string) => string} value The nearest `data-<name>` on or around the button.
 */

/**
 * @typedef {object} CardKind
 * @property {Record<string, (click: Click) => unknown>} actions
 * @property {(flags: CardFlags) => string} [drawForGM] Replaces the stored content on a GM's client.
 * @property {(flags: CardFlags) => string} [drawDetail] Fills its empty `<details>` as that is first unfolded.
 * @property {(battle: Battle, flags: CardFlags) => boolean} [isCurrent]
 * @property {(flags: CardFlags) => string | undefined} [undoneKey] Its own words for having been undone.
 * @property {(card: HTMLElement, battle: Battle | null) => void} [refresh] Runs after each change to a battle.
 */

/** @type {Map<string, CardKind>} */
const kinds = new Map();

/** @param {string} name @param {CardKind} kind */
export function registerCard(name, kind) {
  kinds.set(name, kind);
}

/**
 * Foundry sanitises a message's content but not its flags, which a GM's client draws and acts on. So of a player's
 * cards only a request counts.
 * @param {ChatMessage} message
 */
export function flagsOf(message) {
  const flags = /** @type {CardFlags | undefined} */ (message.flags.centuria);
  return flags && (message.author?.isGM || flags.card === "request") ? flags : undefined;
}

/**
 * @param {Battle} battle
 * @param {{card: string, content: string, data: unknown, secret?: boolean, moment?: Moment}} card
 *   A secret one is whispered to the GMs.
 */
export function cardData(battle, { card, content, data, secret = false, moment }) {
  return {
    content,
    speaker: { alias: battle.name },
    whisper: secret ? ChatMessage.getWhisperRecipients("GM").map((user) => user.id) : [],
    flags: { centuria: { card, battleId: battle.id, data, ...(moment && { moment }) } },
  };
}

/** The nearest `data-<name>` on or around an element. @param {Element} element @param {string} name */
export const valueAround = (element, name) => element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";

/** @param {Parameters<typeof cardData>} card */
export const postCard = (...card) => ChatMessage.implementation.create(cardData(...card));

/** @param {ChatMessage} message */
function cardOf(message) {
  const flags = flagsOf(message);
  return { flags, kind: flags && kinds.get(flags.card) };
}

/** @param {CardKind} kind @param {Battle | null} battle @param {CardFlags} flags */
const isCurrent = (kind, battle, flags) =>
  battle !== null && !flags.undone && (kind.isCurrent?.(battle, flags) ?? true);

/** @param {HTMLElement} card @param {ChatMessage} message */
function refresh(card, message) {
  const { flags, kind } = cardOf(message);
  if (!flags || !kind) return;
  const battle = battleById(flags.battleId);
  const current = isCurrent(kind, battle, flags);
  card.classList.toggle("stale", !current);
  card.classList.toggle("undone", flags.undone === true);
  card.querySelector(".undone-mark")?.replaceChildren(flags.undone ? t(kind.undoneKey?.(flags) ?? "Chat.Undone") : "");
  for (const button of card.querySelectorAll("button")) {
    const spent = flags.spent?.includes(button.dataset.once ?? "") ?? false;
    button.disabled = spent || (!current && "fresh" in button.dataset);
    button.classList.toggle("spent", spent);
  }
  kind.refresh?.(card, battle);
}

/** @param {ChatMessage} message @param {HTMLButtonElement} button */
async function act(message, button) {
  const { flags, kind } = cardOf(message);
  if (!flags || !kind) return;
  const battle = battleById(flags.battleId);
  if (!battle) throw refusal("noBattle");
  if ("fresh" in button.dataset && !isCurrent(kind, battle, flags)) throw refusal("oldCard");
  /** @param {string} name */
  const value = (name) => valueAround(button, name);
  button.ariaBusy = "true";
  try {
    await kind.actions[value("centuria-action")]({ battle, message, flags, value });
  } finally {
    button.ariaBusy = null;
  }
}

/** @param {ChatMessage} message @param {MouseEvent} event */
function onClick(message, event) {
  // Not `instanceof`, which can fail once Foundry 14 has moved the chat to another window.
  const button = /** @type {Element} */ (event.target).closest("button[data-centuria-action]");
  if (button && !button.ariaBusy) return act(message, /** @type {HTMLButtonElement} */ (button));
}

/**
 * Brings a card to life as its message is rendered.
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export async function bindCard(message, element) {
  const { flags, kind } = cardOf(message);
  if (!flags || !kind) return;
  if (game.user.isGM && kind.drawForGM) {
    if (!cardTemplatesLoaded()) await loadCardTemplates();
    const stored = element.querySelector(".centuria-card");
    if (stored) stored.outerHTML = kind.drawForGM(flags);
  }
  const card = element.querySelector(".centuria-card");
  if (!(card instanceof HTMLElement)) return;
  card.addEventListener(
    "click",
    guarded((event) => onClick(message, event)),
  );
  const summary = card.querySelector("summary:only-child");
  const unfold = async () => {
    await loadCardTemplates();
    summary?.insertAdjacentHTML("afterend", kind.drawDetail?.(flags) ?? "");
  };
  summary?.addEventListener("click", guarded(unfold), { once: true });
  keepLive(card, () => refresh(card, message));
}
