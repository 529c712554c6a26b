/** Finds, in an ability's English prose, a condition that puts a soldier out of action. */

import { numberFromWord } from "./text.js";
import { effectName, FOR_GOOD, ROUNDS_IN_A_MINUTE } from "./vocabulary.js";

/**
 * @import { Effect, EffectSave } from "../../engine/types.js"
 * @import { ReadingBuilder } from "./reading.js"
 */

const DISABLED =
  /\b(?:be|is|are|becomes?|has the|falls?|knocked)(?: also| magically)? (paralyzed|petrified|stunned|unconscious|incapacitated)\b(?! [1-3]\b)/i;
/** The condition is a rare outcome, or belongs to somebody else. */
const EXCEPTIONAL =
  /reduce|0 hit points|5 or (?:more|lower)|already|second failure|subsequent|critical|stage \d|unless|\b(?:if|until|while) (?:it|the \w+(?: \w+)?) (?:is|has the) (?:paral|petri|stun|uncon|incap)/i;
const REPEATED_SAVE = /repeats? th(?:e|is) sav|new \w*\s?save/i;
const ROUNDS_IN = new Map([
  ["round", 1],
  ["minute", ROUNDS_IN_A_MINUTE],
  ["hour", FOR_GOOD],
  ["day", FOR_GOOD],
]);
/** What a save each round comes to, at even odds. */
const UNTIL_SAVED = 2;

/**
 * @param {ReadingBuilder} reading
 * @param {{field: string, source: string, text: string, save?: EffectSave}} ability
 * @returns {Effect | undefined}
 */
export function readEffect(reading, { field, source, text, save }) {
  const sentence = text
    .split("\n")
    .flatMap(ordinarySentences)
    .find((line) => DISABLED.test(line));
  if (!sentence) return undefined;
  const name = effectName(DISABLED.exec(sentence)?.[1]);
  let rounds = statedRounds(sentence) ?? (name === "petrification" ? String(FOR_GOOD) : undefined);
  if (rounds === undefined || (Number(rounds) > UNTIL_SAVED && name !== "petrification" && REPEATED_SAVE.test(text))) {
    rounds = String(UNTIL_SAVED);
    reading.guess(field, "effectLength", { source, rounds });
  }
  return { name, ...(save && { save }), rounds };
}

/**
 * What follows an exception in the same paragraph still depends on it.
 * @param {string} paragraph
 */
function ordinarySentences(paragraph) {
  const sentences = paragraph.split(". ");
  const exception = sentences.findIndex((sentence) => EXCEPTIONAL.test(sentence));
  return exception < 0 ? sentences : sentences.slice(0, exception);
}

/** @param {string} sentence */
function statedRounds(sentence) {
  if (/until the (?:end|start) of/i.test(sentence)) return "1";
  const [, amount, unit] = /\bfor (\w{1,8}) (round|minute|hour|day)/i.exec(sentence) ?? [];
  if (!amount) return undefined;
  if (unit === "round" && /^\d+d\d+$/.test(amount)) return amount;
  return String(Math.min(FOR_GOOD, (numberFromWord(amount) ?? 1) * (ROUNDS_IN.get(unit.toLowerCase()) ?? 1)));
}
