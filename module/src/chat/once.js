/** Lets a card's button work only once, however many GMs click it. */
import { askActiveGM } from "../battle/requests.js";
import { reasonOf, refusal } from "../errors.js";
import { flagsOf } from "./cards.js";

/**
 * Runs on the active GM's client, one call at a time.
 * @param {{messageId: string, key: string, spent: boolean}} change
 * @returns {Promise<boolean>} Whether it changed anything.
 */
export async function setSpent({ messageId, key, spent }) {
  const message = game.messages.get(messageId);
  const before = (message && flagsOf(message)?.spent) ?? [];
  if (!message || before.includes(key) === spent) return false;
  const after = spent ? [...before, key] : before.filter((other) => other !== key);
  return Boolean(await message.update({ flags: { centuria: { spent: after } } }));
}

/**
 * Takes the right to act. It is recorded first, so that a crash can lose the action but never double it.
 * @param {ChatMessage} message
 * @param {string} key
 */
export async function spend(message, key) {
  if (!(await askActiveGM("spend", { messageId: message.id, key, spent: true }))) throw refusal("alreadyDone");
}

/**
 * Spends a key on a command, and gives it back if the rules refuse, since a refusal changes nothing.
 * @template T
 * @param {ChatMessage} message
 * @param {string} key
 * @param {() => Promise<T>} send
 */
export async function sendOnce(message, key, send) {
  await spend(message, key);
  try {
    return await send();
  } catch (error) {
    if (reasonOf(error)) await askActiveGM("spend", { messageId: message.id, key, spent: false });
    throw error;
  }
}
