/** The numbers at the top of a stat block. */

import { listOf, numberOrNothing } from "../shared/data.js";
import { resolveNumber } from "../shared/formula.js";
import { average, formatTerms } from "../shared/terms.js";
import { feet, sizeName } from "../shared/vocabulary.js";
import { isMagicAwake } from "./items.js";
import { ABILITIES } from "./vocabulary.js";

/** @import { Sheet } from "./sheet.js" */

const UNARMOURED = "10 + @abilities.dex.mod";
const ARMOURED = "@attributes.ac.armor + @attributes.ac.dex";
const AC_FORMULAS = new Map([
  ["default", ARMOURED],
  ["armored", ARMOURED],
  ["unarmored", ARMOURED],
  ["natural", "@attributes.ac.flat"],
  ["mage", "13 + @abilities.dex.mod"],
  ["draconic", "13 + @abilities.dex.mod"],
  ["unarmoredMonk", `${UNARMOURED} + @abilities.wis.mod`],
  ["unarmoredBarb", `${UNARMOURED} + @abilities.con.mod`],
  ["unarmoredBard", `${UNARMOURED} + @abilities.cha.mod`],
]);

/** @param {Sheet} sheet */
export function readStatistics(sheet) {
  const { reading, system } = sheet;
  /**
   * @template {"ac" | "hp" | "initiative" | "saves" | "speed" | "flySpeed"} Field
   * @param {Field} field
   * @param {string} path
   * @param {(sheet: Sheet) => import("../../engine/types.js").Profile[Field] | undefined} read
   */
  const fill = (field, path, read) =>
    reading.set(
      field,
      reading.attempt(field, path, () => read(sheet)),
      path,
    );
  fill("ac", "system.attributes.ac", armourClass);
  fill("hp", "system.attributes.hp.max", maximumHitPoints);
  readHitDice(sheet);
  reading.set("level", sheet.isCharacter ? sheet.level : undefined, "system.details.level");
  reading.set("size", sizeName(system.traits?.size), "system.traits.size");
  reading.set("body", system.details?.type?.swarm ? "swarm" : undefined, "system.details.type.swarm");
  fill("speed", "system.attributes.movement", () => speed(sheet, "walk"));
  fill("flySpeed", "system.attributes.movement", () => speed(sheet, "fly") || undefined);
  fill("initiative", "system.attributes.init", initiative);
  fill("saves", "system.abilities", saves);
}

/** @param {Sheet} sheet */
function armourClass(sheet) {
  const { ac } = sheet.system.attributes ?? {};
  if (!ac) return undefined;
  const settled = numberOrNothing(ac.value) ?? numberOrNothing(ac.override);
  if (settled !== undefined || ac.calc === "flat") return settled ?? numberOrNothing(ac.flat);
  if (ac.calc === "natural" && numberOrNothing(ac.flat) === undefined) return undefined;

  const armour = worn(sheet, ["light", "medium", "heavy", "natural"]);
  const shield = worn(sheet, ["shield"]);
  const dex = armour?.type.value === "heavy" ? 0 : Math.min(sheet.modifier("dex"), armour?.armor?.dex ?? Infinity);
  const parts = { ...ac, flat: ac.flat ?? 0, armor: armourValue(sheet, armour) ?? 10, dex };
  const data = { ...sheet.data, attributes: { ...sheet.data.attributes, ac: parts } };
  // Version 5 names one way to work out AC. Version 6 lists several, and the best that suits the armour counts.
  const listed = listOf(ac.calcs).filter((calc) => !(armour && /^(?:unarmored.|mage|draconic)/.test(calc)));
  const own = listOf(ac.formulas).filter(
    ({ armored, shielded }) => (armored ?? !!armour) === !!armour && (shielded ?? !!shield) === !!shield,
  );
  const formulas = ac.calc
    ? [AC_FORMULAS.get(ac.calc) ?? ac.formula]
    : [...listed.map((calc) => AC_FORMULAS.get(calc)), ...own.map(({ formula }) => formula)];
  const usable = formulas.filter(Boolean);
  const base = Math.max(...(usable.length ? usable : [ARMOURED]).map((formula) => resolveNumber(formula, data)));
  return Math.max(sheet.number(ac.min), base + (armourValue(sheet, shield) ?? 0) + sheet.number(ac.bonus));
}

/**
 * @param {Sheet} sheet
 * @param {string[]} kinds
 */
function worn(sheet, kinds) {
  const equipment = sheet.items.filter(({ type, system }) => type === "equipment" && system.equipped);
  return equipment.find(({ system }) => kinds.includes(system.type?.value))?.system;
}

/**
 * @param {Sheet} sheet
 * @param {any} equipment
 */
function armourValue(sheet, equipment) {
  const value = numberOrNothing(equipment?.armor?.value);
  if (value === undefined) return undefined;
  return value + (isMagicAwake(equipment) ? sheet.number(equipment.armor.magicalBonus) : 0);
}

/** @param {Sheet} sheet */
function maximumHitPoints(sheet) {
  const { hp } = sheet.system.attributes ?? {};
  const stated = numberOrNothing(hp?.max);
  const isPrepared = hp?.effectiveMax !== undefined;
  if (isPrepared || !sheet.classes.length || (sheet.isCharacter && stated !== undefined)) return stated;
  const bonus = sheet.number(hp?.bonuses?.level) * sheet.level + sheet.number(hp?.bonuses?.overall);
  return sheet.classes.reduce((sum, item) => sum + classHitPoints(sheet, item.system), (stated ?? 0) + bonus);
}

/**
 * @param {Sheet} sheet
 * @param {any} system A class item's.
 */
function classHitPoints(sheet, system) {
  const faces = Number(String(system.hd?.denomination ?? system.hitDice).slice(1));
  const levels = listOf(listOf(system.advancement).find(({ type }) => type === "HitPoints")?.value);
  const gains = levels.map((gain) => (gain === "max" ? faces : gain === "avg" ? faces / 2 + 1 : Number(gain)));
  return gains.reduce((sum, gain) => sum + Math.max(1, gain + sheet.modifier("con")), 0);
}

/** @param {Sheet} sheet */
function readHitDice(sheet) {
  const { reading } = sheet;
  if (sheet.isCharacter) return;
  const path = "system.attributes.hp.formula";
  const { hp } = reading.profile;
  const formula = sheet.system.attributes?.hp?.formula;
  const terms = reading.attempt("hitDice", path, () => reading.dice("hitDice", formula, { data: sheet.data }));
  if (!terms) return;
  const mean = Math.floor(average(terms));
  if (average(terms) <= 0) {
    if (hp) reading.guess("hitDice", "noHitDice", { hp });
    return;
  }
  const hitDice = formatTerms(terms.map((term) => ({ ...term, type: undefined })));
  reading.set("hitDice", hitDice, path);
  if (hp && Math.abs(mean - hp) > Math.max(1, hp / 20))
    reading.guess("hitDice", "hitDiceDiffer", { hitDice, mean, hp });
}

/**
 * @param {Sheet} sheet
 * @param {"walk" | "fly"} mode
 */
function speed(sheet, mode) {
  const { movement } = sheet.system.attributes ?? {};
  if (!movement) return undefined;
  const base = sheet.number((movement.speeds ?? movement)[mode]);
  const isPrepared = movement.max !== undefined;
  return feet(base + (base && !isPrepared ? sheet.number(movement.bonus) : 0), movement.units);
}

/** @param {Sheet} sheet */
function initiative(sheet) {
  const { system, flags, proficiency } = sheet;
  const { total, ability, bonus } = system.attributes?.init ?? {};
  if (numberOrNothing(total) !== undefined) return Math.floor(total);
  const key = ability || "dex";
  const bonuses = [bonus, system.abilities?.[key]?.bonuses?.check, system.bonuses?.abilities?.check];
  const isLegacy = sheet.classes.some((item) => item.system.source?.rules === "2014");
  const alert = flags.initiativeAlert ? (isLegacy ? 5 : proficiency) : 0;
  const versatile = flags.jackOfAllTrades && isLegacy ? Math.floor(proficiency / 2) : 0;
  return bonuses.reduce((sum, formula) => sum + sheet.number(formula), sheet.modifier(key) + alert + versatile);
}

/** @param {Sheet} sheet */
function saves(sheet) {
  const { abilities, bonuses } = sheet.system;
  /** @param {string} key */
  const bonusOf = (key) => {
    const { save, proficient, bonuses: own } = abilities?.[key] ?? {};
    const trained = Math.floor((sheet.flags.diamondSoul ? 1 : (numberOrNothing(proficient) ?? 0)) * sheet.proficiency);
    return (
      numberOrNothing(save?.value) ??
      sheet.modifier(key) + trained + sheet.number(own?.save) + sheet.number(bonuses?.abilities?.save)
    );
  };
  return Object.fromEntries([...ABILITIES].map(([key, name]) => [name, bonusOf(key)]));
}
