/**
 * Special abilities, which D35E and pf1 sheets both name as the stat block does and seldom give as data.
 *
 * @import { AreaAttack, Effect, EffectSave, Profile } from "../../engine/types.js"
 * @import { ReadingBuilder } from "../shared/reading.js"
 * @import { Term } from "../shared/terms.js"
 *
 * @typedef {object} Ability
 * @property {string} name
 * @property {string} [description] HTML.
 * @property {EffectSave} [save]
 * @property {AreaAttack} [area] Where the sheet has the area as data.
 * @property {boolean} [counted] It is already in the sheet's totals or attacks.
 */
import { resolveFormula } from "../shared/formula.js";
import { rankedBy } from "../shared/routines.js";
import { average, formatTerms } from "../shared/terms.js";
import { htmlToText } from "../shared/text.js";
import { areaIn, damageIn, dcIn, distanceIn, durationIn, effectNameIn, frequencyIn, saveIn } from "./prose.js";

const BREATH = /\bbreath weapon|^(?:\w+ )?breath\b(?<!hold breath)/i;
const FEAR = /frightful|fear (?:aura|gaze)|aura of (?:fear|menace)|^despair|^bay\b/i;
const NOT_A_RIDER = /gaze|breath|aura|immun|resist|ray\b|roar|fist|critical/i;
const USUAL_RECHARGE = "1d4";
const USUAL_FEAR_RANGE = 30;
const USUAL_EFFECT_ROUNDS = "1d4";
/** Frightful presence starts at young adult, a dragon's fifth age. */
const FIRST_FRIGHTFUL_AGE = 5;

/** @type {[RegExp, Partial<Profile>][]} */
const NAMED_ABILITIES = [
  [/^pounce\b/i, { pounce: true }],
  [/^(?:improved )?evasion\b/i, { evasion: true }],
  [/^mindless\b/i, { mindless: true }],
  [/^(?:fearless|aura of courage)\b/i, { fearless: true }],
  [/^blur\b/i, { missChance: 20 }],
  [/^(?:displacement|natural invisibility)\b/i, { missChance: 50 }],
];

/** Senses, languages, training and what other fields already say. */
const NO_PART_IN_BATTLE =
  /^sense:|darkvision|low-light|^(?:keen )?scent|keen senses|^blind(?:sense|sight)|tremorsense|telepathy|language|proficiency|familiarity|skill|^ecology|empathy|^(?:regeneration|fast healing|damage reduction)\b|^(?:undead|construct|plant|ooze|elemental|swarm|incorporeal|vermin) traits|^rock throwing/i;

/**
 * Fills in what the abilities give, and lists those that give nothing.
 * @param {ReadingBuilder} reading
 * @param {Ability[]} abilities
 * @param {boolean} dragon The rules give a dragon's breath the usual recharge, so for one that is no guess.
 */
export function readAbilities(reading, abilities, dragon) {
  const breaths = abilities.filter(({ name }) => BREATH.test(name));
  const used = new Set(readBreath(reading, breaths, dragon));
  for (const ability of abilities.filter((other) => !breaths.includes(other))) {
    if (ability.area) reading.add("areaAttacks", ability.area, ability.name);
    if (ability.area || readNamed(reading, ability) || readFear(reading, ability)) used.add(ability);
  }
  const usedNames = new Set(
    abilities.filter((one) => one.counted || used.has(one)).map(({ name }) => name.toLowerCase()),
  );
  for (const { name } of abilities) {
    if (!usedNames.has(name.toLowerCase()) && !NO_PART_IN_BATTLE.test(name)) reading.unmodelled(name);
    usedNames.add(name.toLowerCase());
  }
}

/** @param {Ability} ability */
function textOf({ name, description }) {
  return `${name}. ${htmlToText(description)}`;
}

/**
 * @param {ReadingBuilder} reading
 * @param {Ability} ability
 */
function readNamed(reading, { name }) {
  const [, fields] = NAMED_ABILITIES.find(([pattern]) => pattern.test(name)) ?? [];
  for (const [key, value] of Object.entries(fields ?? {})) {
    const field = /** @type {keyof Profile} */ (key);
    if (Number(value) > Number(reading.profile[field] ?? 0)) reading.set(field, value, name);
  }
  return Boolean(fields);
}

/**
 * @param {ReadingBuilder} reading
 * @param {Ability} ability
 */
function readFear(reading, ability) {
  if (!FEAR.test(ability.name) || reading.profile.fear) return false;
  const text = textOf(ability);
  const dc = ability.save?.dc ?? dcIn(ability.name) ?? dcIn(text.replace(/DC 10 \+/g, ""));
  if (dc === undefined) return false;
  const stated = distanceIn(text);
  const byAge = /age category/i.test(text) && !distanceIn(ability.name);
  const range = (stated ?? USUAL_FEAR_RANGE) * (byAge ? FIRST_FRIGHTFUL_AGE : 1);
  if (byAge || !stated) reading.guess("fear", "fearRange", { source: ability.name, range });
  reading.set("fear", { dc, range }, ability.name);
  return true;
}

/**
 * A creature's breaths share one recharge, so only the strongest is kept.
 * @param {ReadingBuilder} reading
 * @param {Ability[]} breaths
 * @param {boolean} dragon
 * @returns {Ability[]} The one that was kept, and any that only describe it.
 */
function readBreath(reading, breaths, dragon) {
  const asData = breaths.some(({ area }) => area);
  const found = breaths.flatMap((ability) => {
    const area = asData ? ability.area : breathFromProse(reading, ability);
    return area ? [{ ability, area }] : [];
  });
  // A second description is that of a larger kin, copied from the same page.
  const [best] = asData ? rankedBy(found, ({ area }) => [average(resolveFormula(area.damage))]) : found;
  if (!best) return [];
  const { ability, area } = best;
  const descriptions = breaths.filter(({ name }) => /^breath weapon$/i.test(name));
  const stated = [area, ...[ability, ...descriptions].map((one) => frequencyIn(textOf(one)))];
  const { recharge, uses } = stated.find((one) => one.recharge || one.uses) ?? { recharge: USUAL_RECHARGE };
  if (!dragon && !stated.some((one) => one.recharge || one.uses)) {
    reading.guess("areaAttacks", "usualRecharge", { source: ability.name, rounds: USUAL_RECHARGE });
  }
  if (!asData) reading.guess("areaAttacks", "fromDescription", { source: ability.name });
  reading.add("areaAttacks", { ...area, recharge, uses }, ability.name);
  return [ability, ...descriptions];
}

/**
 * @param {ReadingBuilder} reading
 * @param {Ability} ability
 * @returns {AreaAttack | undefined}
 */
function breathFromProse(reading, ability) {
  const text = textOf(ability);
  const area = areaIn(text);
  if (!area) return undefined;
  const name = shortName(ability.name);
  const damage = damageIn(text);
  if (damage) {
    const save = ability.save ?? saveIn(text, "reflex");
    const terms = reading.dice("areaAttacks", damage.formula, { type: damage.type });
    const success = /negates/i.test(text) && !/half/i.test(text) ? "none" : "half";
    return { name, ...area, damage: formatTerms(terms), save: save && { ...save, success } };
  }
  const effect = effectNameIn(text);
  const rounds = durationIn(text);
  const save = ability.save ?? saveIn(text, "fortitude");
  return effect && rounds && save ? { name, ...area, effect: { name: effect, save, rounds } } : undefined;
}

/**
 * Without the figures that imported sheets put in a name, which would go stale when the GM edits them.
 * @param {string} name
 */
export function shortName(name) {
  return name.replace(/^special attack: /i, "").replace(/ \(.*\d.*$/, "");
}

/**
 * What a hit does besides damage: by the attack's own save and notes, or by an ability that tells of it.
 * Such an ability is marked as counted.
 * @param {ReadingBuilder} reading
 * @param {Ability[]} abilities
 * @param {{name: string, natural: boolean, notes: string, save?: EffectSave}} attack
 * @returns {Effect | undefined}
 */
export function riderOf(reading, abilities, attack) {
  const noted = effectNameIn(attack.notes);
  const ability = abilities.find((candidate) => {
    const name = effectNameIn(candidate.name);
    if (!name || NOT_A_RIDER.test(candidate.name)) return false;
    return noted ? name === noted : attack.natural && (attack.save || deliveredBy(textOf(candidate), attack.name));
  });
  const name = noted ?? effectNameIn(ability?.name ?? "");
  const text = `${attack.notes}. ${ability ? textOf(ability) : ""}`;
  const save = attack.save ?? ability?.save ?? saveIn(text, "fortitude");
  if (!name || !save) return undefined;
  const source = ability?.name ?? attack.name;
  const rounds = durationIn(text);
  if (!rounds) reading.guess("melee", "effectRounds", { source, rounds: USUAL_EFFECT_ROUNDS });
  else if (!attack.save) reading.guess("melee", "fromDescription", { source });
  if (ability) ability.counted = true;
  return { name, save, rounds: rounds ?? USUAL_EFFECT_ROUNDS };
}

/**
 * @param {string} text
 * @param {string} attackName
 */
function deliveredBy(text, attackName) {
  const sentence = text
    .split(". ")
    .find((one) => /\b(?:hits?|touches|struck)\b/i.test(one))
    ?.toLowerCase();
  if (!sentence) return false;
  return (
    sentence.includes(attackName.toLowerCase().replace(/s$/, "")) || /melee|creature an? \w+ touches/.test(sentence)
  );
}

/**
 * @param {ReadingBuilder} reading
 * @param {{name: string, terms: Term[]}[]} potions
 */
export function readBestPotion(reading, potions) {
  const [best] = rankedBy(potions, ({ terms }) => [average(terms)]);
  if (best) reading.set("potion", formatTerms(best.terms.map((term) => ({ ...term, type: undefined }))), best.name);
}

/**
 * @param {ReadingBuilder} reading
 * @param {string} name The swarm's attack.
 * @param {() => {main: Term[], extra: Term[]} | undefined} readDamage
 */
export function readSwarmAttack(reading, name, readDamage) {
  const terms = reading.attempt("automaticDamage", name, readDamage);
  if (terms) reading.set("automaticDamage", { name, damage: formatTerms([...terms.main, ...terms.extra]) }, name);
}
