/** Breaths, volleys, frightful presences, and the damage that troops and swarms deal without a Strike. */

import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { readEffect } from "../shared/effects.js";
import { rankedBy } from "../shared/routines.js";
import { average, flat, formatTerms } from "../shared/terms.js";
import { numberFromWord } from "../shared/text.js";
import { ROUNDS_IN_A_MINUTE } from "../shared/vocabulary.js";
import { damageIn, hasRequirement, proseOf, saveIn, templateIn } from "./markup.js";
import { slugOf, traitsOf } from "./sheet.js";
import { readSpells } from "./spells.js";

/**
 * @import { AreaAttack, Save } from "../../engine/types.js"
 * @import { Sheet } from "./sheet.js"
 *
 * @typedef {{item: any, text: string, limits: {recharge?: string, uses?: number}}} Ability
 * @typedef {{item: any, area: AreaAttack, worth: number}} FoundArea
 */

const LONGEST_TROOP_REACH = 20;
const WAIT =
  /(?:can't (?:use|be used|[A-Z])|again\b|recharge|once every)[^.\n]{0,100}?\b(\d{1,2}(?:d\d{1,2})?) (round|minute|hour|day)/;

/** @param {Sheet} sheet */
export function readAreas(sheet) {
  const { reading } = sheet;
  const abilities = sheet.itemsOf("action").map((item) => {
    const text = proseOf(item);
    return { item, text, limits: limitsOf(item, text) };
  });
  const usable = abilities.filter(
    ({ item, text }) => item.system.actionType?.value === "action" && !hasRequirement(text),
  );
  if (reading.profile.body) readAutomaticDamage(sheet, usable);
  const found = usable
    .filter(({ item }) => !sheet.modelled.has(item))
    .flatMap((ability) => reading.attempt("areaAttacks", ability.item.name, () => readArea(sheet, ability)) ?? []);
  for (const { item, area } of rankedBy([...found, ...readSpells(sheet)], ({ worth }) => [worth])) {
    reading.add("areaAttacks", area, item.name);
    sheet.modelled.add(item);
  }
  for (const ability of abilities) readFear(sheet, ability);
}

/**
 * @param {any} item
 * @param {string} text
 * @returns {Ability["limits"]}
 */
function limitsOf(item, text) {
  const [, wait, unit] = WAIT.exec(text) ?? [];
  if (unit === "round") return { recharge: wait };
  if (wait) return wait === "1" && unit === "minute" ? { recharge: String(ROUNDS_IN_A_MINUTE) } : { uses: 1 };
  const [, times, period] = /^Frequency (\w+)(?: times)? (?:per|every) (?:\d+ )?(\w+)/m.exec(text) ?? [];
  const { max = numberFromWord(times ?? ""), per = period } = item.system.frequency ?? {};
  return per && !["round", "turn"].includes(per) ? { uses: numberOrNothing(max) || 1 } : {};
}

/**
 * @param {Sheet} sheet
 * @param {Ability} ability
 * @param {"areaAttacks" | "automaticDamage"} field
 * @param {string} formula
 */
function damageOf(sheet, { item, limits }, field, formula) {
  const terms = sheet.reading.dice(field, formula, { data: sheet.dataFor(item) });
  // Elite and weak count double on an ability that cannot be used every round.
  const change = sheet.adjustment * (limits.recharge || limits.uses ? 2 : 1);
  return [...terms, flat(change, terms[0]?.type)];
}

/**
 * @param {Sheet} sheet
 * @param {Ability} ability
 * @param {"areaAttacks" | "automaticDamage"} field
 * @returns {Save | undefined}
 */
function saveOf(sheet, { item, text }, field) {
  const check = saveIn(text);
  if (!check) return undefined;
  const halves = check.basic || !/^Success [^\n]{0,40}(?:unaffected|no damage)/m.test(text);
  if (!check.basic)
    sheet.reading.guess(field, halves ? "saveTakenAsBasic" : "saveTakenToNegate", { source: item.name });
  return { kind: check.kind, dc: check.dc + sheet.adjustment, success: halves ? "half" : "none" };
}

/**
 * Of a troop's one, two and three actions it takes the last, as a unit that stands and fights would.
 * @param {Sheet} sheet
 * @param {Ability[]} abilities
 */
function readAutomaticDamage(sheet, abilities) {
  const { reading } = sheet;
  const options = abilities.filter(strikesInContact).flatMap((ability) => {
    const formulas = damageIn(ability.text);
    const hasTiers = /^\d (?:to|or) \d|number of actions/m.test(ability.text);
    const read = () =>
      (hasTiers ? formulas : formulas.slice(0, 1)).map((formula) =>
        damageOf(sheet, ability, "automaticDamage", formula),
      );
    return (reading.attempt("automaticDamage", ability.item.name, read) ?? []).map((terms) => ({
      ability,
      terms,
      hasTiers,
    }));
  });
  const [best] = rankedBy(options, ({ terms, hasTiers }) => [Number(hasTiers), average(terms)]);
  if (!best) return;
  const { item } = best.ability;
  const save = saveOf(sheet, best.ability, "automaticDamage");
  reading.set("automaticDamage", compact({ name: item.name, damage: formatTerms(best.terms), save }), item.name);
  sheet.modelled.add(item);
}

/** @param {Ability} ability */
function strikesInContact({ text, limits }) {
  if (limits.recharge || limits.uses) return false;
  const template = templateIn(text);
  if (template) return template.aroundSelf && template.size <= LONGEST_TROOP_REACH;
  return (
    /\b(?:space|'s area|adjacent|within (?:5|10) feet|number of actions)/i.test(text) &&
    !/\b(?:Strides?|Flies|Swims)\b/.test(text)
  );
}

/**
 * @param {Sheet} sheet
 * @param {Ability} ability
 * @returns {FoundArea | undefined}
 */
function readArea(sheet, ability) {
  const { item, text, limits } = ability;
  const template = templateIn(text);
  const check = saveIn(text);
  if (!template || !check) return undefined;
  const { shape, size, aroundSelf } = template;
  // A troop's charge is its melee attack after a move, which the rules of war already make.
  if (aroundSelf && sheet.reading.profile.automaticDamage && /\b(?:Strides?|Leaps?)\b/.test(text)) return undefined;
  const [opening] = text.split(/^(?:Critical )?(?:Success|Failure)/m);
  const [formula] = [...damageIn(opening), ...damageIn(/^Failure.*/m.exec(text)?.[0] ?? "")];
  const terms = formula ? damageOf(sheet, ability, "areaAttacks", formula) : [];
  const save = { kind: check.kind, dc: check.dc + sheet.adjustment };
  const effect = formula
    ? undefined
    : readEffect(sheet.reading, { field: "areaAttacks", source: item.name, text, save });
  if (!formula && !effect) return undefined;
  const [, within] = /\b(?:within|range of|up to) (\d{1,4}) feet/i.exec(text) ?? [];
  const area = compact({
    name: String(item.name),
    damage: formula && formatTerms(terms),
    save: formula ? saveOf(sheet, ability, "areaAttacks") : undefined,
    effect,
    shape,
    size,
    range: aroundSelf || shape === "cone" || shape === "line" ? undefined : numberOrNothing(within),
    ...limits,
  });
  return { item, area, worth: average(terms) };
}

/**
 * @param {Sheet} sheet
 * @param {Ability} ability
 */
function readFear(sheet, { item, text }) {
  const traits = traitsOf(item);
  const isAura = slugOf(item) === "frightful-presence" || (traits.includes("aura") && traits.includes("fear"));
  const check = isAura ? saveIn(text) : undefined;
  const radius = listOf(item.system.rules).find(({ key }) => key === "Aura")?.radius;
  const range =
    check && (numberOrNothing(radius) ?? templateIn(text)?.size ?? numberOrNothing(/\b(\d{1,4}) feet/.exec(text)?.[1]));
  if (check?.kind !== "will" || !range || sheet.reading.profile.fear) return;
  sheet.reading.set("fear", { dc: check.dc + sheet.adjustment, range }, item.name);
  sheet.modelled.add(item);
}
