/** Cuts Multiattack prose into sentences of words, with each mention of an item resolved. */

import { numberFromWord } from "../shared/text.js";

/**
 * @typedef {object} Word
 * @property {string} text Lower case. Empty for an item.
 * @property {any} [item]
 * @property {number} [number]
 */

const LONGEST_NAME = 5;
const PIECE = /\[\[[^[\]]*\]\](?:\{[^{}]*\})?|@\w{1,20}\[[^[\]]*\](?:\{[^{}]*\})?|[\p{L}\p{N}']+|[.,:;\n—–]| - /gu;

/** @param {string} word */
function singular(word) {
  return word.replace(/(?:ves|fe?)$/, "f").replace(/e?s?$/, "");
}

/** @param {unknown} name */
function nameWords(name) {
  const [plain] = String(name).toLowerCase().split("(");
  return (plain.match(/[\p{L}\p{N}']+/gu) ?? []).map(singular);
}

/**
 * Prose says "its claws" for Claw and "its crossbow" for Heavy Crossbow. Earlier items win a shared name.
 * @param {any[]} items
 */
function indexByName(items) {
  const backwards = [...items].reverse();
  const weapons = backwards.filter((item) => item.type === "weapon");
  const lastWords = weapons.map((item) => [nameWords(item.name).at(-1), item]);
  const names = backwards.map((item) => [nameWords(item.name).join(" "), item]);
  const index = new Map(/** @type {[string, any][]} */ ([...lastWords, ...names]));
  for (const common of ["attack", "multiattack", "weapon", "melee", "ranged"]) index.delete(singular(common));
  return index;
}

/**
 * @param {string} text
 * @param {any[]} items
 * @returns {Word[][]}
 */
export function sentencesOf(text, items) {
  const byName = indexByName(items);
  const byId = new Map(items.map((item) => [item._id, item]));
  const words = (text.match(PIECE) ?? []).flatMap((piece) => wordsOf(piece, byId));
  /** @type {Word[][]} */
  const sentences = [[]];
  for (let at = 0; at < words.length; ) {
    const { item, length } = nameAt(words, at, byName);
    const word = item ? { text: "", item } : words[at];
    if (/^[.\n]$/.test(word.text)) sentences.push([]);
    else sentences[sentences.length - 1].push(word);
    at += length;
  }
  return sentences.filter((sentence) => sentence.length);
}

/**
 * @param {string} piece
 * @param {Map<string, any>} byId
 * @returns {Word[]}
 */
function wordsOf(piece, byId) {
  if (!/^(?:\[\[|@)/.test(piece)) return [plainWord(piece.replace(/ - |[—–;]/, ":"))];
  const [target, label = ""] = piece.split("{");
  const [, link] = /^(?:\[\[\/item |@UUID\[)([^[\]]*)/.exec(target) ?? [];
  if (link === undefined) return [];
  const item = link
    .split(".")
    .map((part) => byId.get(part.trim()))
    .find(Boolean);
  if (item) return [{ text: "", item }];
  return ((label || link).match(/[\p{L}\p{N}']+/gu) ?? []).map(plainWord);
}

/**
 * @param {string} text
 * @returns {Word}
 */
function plainWord(text) {
  return { text: text.toLowerCase(), number: numberFromWord(text.toLowerCase()) };
}

/**
 * @param {Word[]} words
 * @param {number} at
 * @param {Map<string, any>} byName
 */
function nameAt(words, at, byName) {
  const ahead = words.slice(at, at + LONGEST_NAME).map(({ text }) => (text ? singular(text) : "*"));
  for (let length = ahead.length; length > 0; length--) {
    const item = byName.get(ahead.slice(0, length).join(" "));
    if (item && words[at].number === undefined) return { item, length };
  }
  return { item: undefined, length: 1 };
}
