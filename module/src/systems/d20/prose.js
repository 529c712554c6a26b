/**
 * Finds rules in the set phrases of 3.5 and Pathfinder stat blocks, which sheets often keep as text alone.
 *
 * @import { AreaAttack, EffectSave, SaveKind, Shape } from "../../engine/types.js"
 */

import { MAIN_SAVES } from "../../engine/terms.js";
import { resolveFormula } from "../shared/formula.js";
import { average } from "../shared/terms.js";
import { numberFromWord } from "../shared/text.js";
import { FOR_GOOD, knownDamageType, ROUNDS_IN_A_MINUTE } from "../shared/vocabulary.js";

const DICE = String.raw`\d{1,3}d\d{1,3}(?:\s?[+-]\s?\d{1,3})?`;
const FEET = String.raw`(\d{1,4})[- ]?(?:foot|feet|ft\b\.?)`;

/** @type {[RegExp, string][]} */
const EFFECTS = [
  [/paraly/i, "paralysis"],
  [/petrif|turn(?:s|ed)? to stone/i, "petrification"],
  [/\ba?sleep/i, "sleep"],
  [/\bstun/i, "stun"],
];

/** @type {[RegExp, string][]} */
const BANES = [
  [/\bsilver/i, "silver"],
  [/\bcold[- ]?(?:iron|forged)/i, "cold-iron"],
  [/\bcold\b(?![- ]?(?:iron|forged))/i, "cold"],
  [/\b(?:good|holy)\b/i, "good"],
  [/\b(?:evil|unholy)\b/i, "evil"],
  [/\belectric/i, "electricity"],
  ..."fire acid sonic lawful chaotic adamantine epic magic bludgeoning piercing slashing"
    .split(" ")
    .map((word) => /** @type {[RegExp, string]} */ ([new RegExp(`\\b${word}\\b`, "i"), word])),
];

/**
 * @param {unknown} text Such as `reflexhalf`, `fort` or `Will negates`.
 * @returns {SaveKind | undefined}
 */
export function saveKindIn(text) {
  const [, word] = /\b(fort|ref(?=lex|\b)|will(?=half|negates|partial|\b))/i.exec(String(text ?? "")) ?? [];
  return MAIN_SAVES.find((kind) => kind.startsWith(word?.toLowerCase()));
}

/** @param {string} text */
export function dcIn(text) {
  return firstNumber(/\bDC (\d{1,3})/i, text);
}

/**
 * @param {string} text
 * @param {SaveKind} usual For a text that gives only the DC.
 * @returns {EffectSave | undefined}
 */
export function saveIn(text, usual) {
  const dc = dcIn(text);
  // Only a capital tells a Will save from the verb.
  const [named] = /\b(?:Fort(?:itude)?|Ref(?:lex)?|Will)\b/.exec(text) ?? [];
  return dc === undefined ? undefined : { kind: saveKindIn(named) ?? usual, dc };
}

/** @param {string} text */
export function effectNameIn(text) {
  return EFFECTS.find(([pattern]) => pattern.test(text))?.[1];
}

/**
 * @param {string} text
 * @returns {string | undefined} A formula for the number of rounds.
 */
export function durationIn(text) {
  const plain = text.replace(/\[\[(?:\/\w+ )?([^\]]*)\]\]/g, "$1").replace(/every \S+ rounds/gi, "");
  const [, amount, unit] = new RegExp(String.raw`\b(${DICE}|\d{1,3}) (round|minute|hour)`, "i").exec(plain) ?? [];
  if (!amount) return /permanent|to stone|petrif/i.test(plain) ? String(FOR_GOOD) : undefined;
  if (/hour/i.test(unit)) return String(FOR_GOOD);
  if (/round/i.test(unit)) return amount.replaceAll(" ", "");
  return String(Math.min(FOR_GOOD, Math.round(average(resolveFormula(amount)) * ROUNDS_IN_A_MINUTE)));
}

/** @param {string} text */
export function distanceIn(text) {
  return firstNumber(new RegExp(FEET, "i"), text);
}

/**
 * @param {string} text
 * @returns {{shape: Shape, size: number} | undefined}
 */
export function areaIn(text) {
  const [, word] = /\b(cone|line|cube|radius|burst|spread)\b/i.exec(text) ?? [];
  const shape = shapeName(word);
  const size = distanceIn(text);
  return shape && size ? { shape, size } : undefined;
}

/**
 * @param {unknown} word From prose, or a Foundry template's type.
 * @returns {Shape | undefined}
 */
export function shapeName(word) {
  const key = String(word).toLowerCase();
  if (key === "cone") return "cone";
  if (["line", "ray"].includes(key)) return "line";
  if (["cube", "rect"].includes(key)) return "cube";
  return ["circle", "radius", "burst", "spread", "sphere"].includes(key) ? "burst" : undefined;
}

/**
 * Hit point damage only: `1d4 Con` is not.
 * @param {string} text
 * @returns {{formula: string, type?: string} | undefined}
 */
export function damageIn(text) {
  const found = text.matchAll(new RegExp(String.raw`(damage |deals )?\b(${DICE})(?: points of)?(?: (\w+))?`, "gi"));
  for (const [, announced, formula, nextWord = ""] of found) {
    if (/^(?:str|dex|con|int|wis|cha|round|minute|hour)/i.test(nextWord)) continue;
    const type = knownDamageType(nextWord) ?? knownDamageType(/(?:cone|line) of (\w+)/i.exec(text)?.[1]);
    if (announced || type || /damage/i.test(nextWord)) return { formula, type };
  }
  return undefined;
}

/**
 * How often an ability can be used.
 * @param {string} text
 * @returns {Pick<AreaAttack, "recharge" | "uses">} Empty if the text does not say.
 */
export function frequencyIn(text) {
  const [, recharge] = new RegExp(String.raw`every (${DICE}|\d{1,3}) rounds`, "i").exec(text) ?? [];
  const [, times] = /\b(\w+)(?: times)?(?:\/| per | an? )(?:day|hour)\b/i.exec(text) ?? [];
  const uses = numberFromWord(times?.toLowerCase() ?? "");
  return { ...(recharge && { recharge }), ...(uses && { uses }) };
}

/**
 * The damage types, materials and alignments that a text names.
 * @param {string} text
 */
export function banesIn(text) {
  return BANES.filter(([pattern]) => pattern.test(text)).map(([, bane]) => bane);
}

/**
 * @param {RegExp} pattern
 * @param {string} text
 */
function firstNumber(pattern, text) {
  const match = pattern.exec(text);
  return match ? Number(match[1]) : undefined;
}
