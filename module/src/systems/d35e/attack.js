/**
 * The rolls that one `attack` item makes. D35E stores no attack totals: it adds them up at each roll, as this does.
 *
 * @import { Attack } from "../../engine/types.js"
 * @import { Sheet, SheetItem } from "./sheet.js"
 */
import { riderOf } from "../d20/abilities.js";
import { sizeModifier } from "../d20/creature.js";
import { ALIGNMENTS, furtherTypes, magicTraits, reloadRounds, USUAL_RANGE, weaponTraits } from "../d20/weapons.js";
import { listOf, numberOrNothing, sumOf } from "../shared/data.js";
import { formatTerms } from "../shared/terms.js";
import { feet } from "../shared/vocabulary.js";
import { combatChanges } from "./combat-changes.js";
import { damageOf } from "./damage.js";
import { damageTypes, termsOf } from "./dice.js";

const MOST_ROLLS = 100;

/** The penalties for a routine's way of holding a weapon, without and with Two-Weapon Fighting. */
const TWO_WEAPON_PENALTIES = new Map([
  ["main-offhand-light", [-4, -2]],
  ["main-offhand-normal", [-6, -4]],
  ["offhand-light", [-8, -2]],
  ["offhand-normal", [-10, -4]],
]);

export const MATERIALS = /** @type {const} */ ([
  ["adamantine", "isAdamantineEquivalent"],
  ["silver", "isAlchemicalSilverEquivalent"],
  ["cold-iron", "isColdIronEquivalent"],
]);

/**
 * @param {SheetItem} item
 * @returns {"melee" | "ranged" | undefined} Nothing if it makes no attack roll.
 */
export function kindOf({ system }) {
  if (/^m[ws]ak$/.test(system.actionType)) return "melee";
  return /^r[ws]ak$/.test(system.actionType) ? "ranged" : undefined;
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {"melee" | "ranged"} kind
 * @param {string} mode How it is held, such as `two-handed`.
 * @returns {Attack[]} None if it does nothing that the rules of war know.
 */
export function attacksOf(sheet, item, kind, mode) {
  const { system } = item;
  const data = { ...sheet.rollData, item: system };
  const changes = [...combatChanges(sheet, item), ...defaultConditionals(system, data)];
  const replaced = changes.filter(({ field }) => field.startsWith("item.ability."));
  const ability = { ...system.ability, ...Object.fromEntries(replaced.map((c) => [c.field.split(".")[2], c.formula])) };
  const damage = damageOf(sheet, kind, item, { ability, strengthShare: strengthShare(system, mode) });
  const effect = riderOf(sheet.reading, [...sheet.abilities.values()], {
    name: item.name,
    natural: system.attackType === "natural",
    notes: String(system.effectNotes ?? ""),
    save: sheet.saveOf(kind, item),
  });
  if (!damage && !effect) return [];

  const { main, extra, types } = damage ?? { main: [], extra: [], types: [] };
  let bonus = baseBonus(sheet, item, kind, ability) + holdPenalty(sheet, mode);
  for (const { field, formula, data: own } of changes) {
    if (field === "featAttackBonus") bonus += sheet.number(kind, formula, own);
    if (!field.startsWith("featDamage")) continue;
    const [, named] = field.split(".");
    const type = (/-/.test(named) ? damageTypes("", named) : damageTypes(named, ""))[0] ?? types[0];
    (field === "featDamageBonus" ? main : extra).push(...termsOf(sheet.reading, kind, formula, own, type));
  }
  const threat = sheet.number(kind, ability.critRange, data) || 20;
  const keen = changes.some(({ field }) => field === "isKeen") && !system.threatRangeExtended;
  const weapon = sheet.ofType("weapon").find(({ id }) => id === system.originalWeaponId);
  const attack = {
    name: item.name,
    bonus,
    damage: formatTerms(main),
    extraDamage: extra.length > 0 ? formatTerms(extra) : undefined,
    threat: keen ? 2 * threat - 21 : threat,
    multiplier: numberOrNothing(ability.critMult) || 2,
    traits: [...traitsOf(sheet, item, kind, weapon), ...furtherTypes(types)],
    ...(kind === "ranged" && shooting(sheet, item, weapon)),
    effect,
  };
  return rollModifiers(sheet, item, kind, mode).map((modifier) => ({ ...attack, bonus: bonus + modifier }));
}

/**
 * The item's own switches that are ticked when its roll dialog opens, as combat changes.
 * @param {any} system
 * @param {object} data
 */
function defaultConditionals(system, data) {
  const modifiers = listOf(system.conditionals).flatMap((one) => (one.default ? listOf(one.modifiers) : []));
  return modifiers.flatMap(({ subTarget, formula, type }) => {
    if (subTarget === "allAttack") return [{ field: "featAttackBonus", formula, data }];
    return subTarget === "allDamage" ? [{ field: `featDamage.${type}`, formula, data }] : [];
  });
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {"melee" | "ranged"} kind
 * @param {any} ability
 */
function baseBonus(sheet, { system }, kind, ability) {
  const { attack, bab, energyDrain } = sheet.system.attributes ?? {};
  return sumOf([
    bab?.total,
    sheet.modifier(ability.attack),
    sizeModifier(sheet.size),
    sheet.number(kind, system.attackBonus, { ...sheet.rollData, item: system }),
    attack?.general,
    attack?.[kind],
    Math.max(sumOf([system.enh]), system.masterwork ? 1 : 0),
    -Math.abs(sumOf([energyDrain])),
    system.proficient === false && -4,
    system.attackType === "natural" && system.primaryAttack === false && secondaryPenalty(sheet),
  ]);
}

/** @param {Sheet} sheet */
function secondaryPenalty(sheet) {
  if (sheet.hasFlag("improvedMultiattack")) return 0;
  return sheet.hasFlag("multiAttack") ? -2 : -5;
}

/**
 * @param {Sheet} sheet
 * @param {string} mode
 */
function holdPenalty(sheet, mode) {
  const penalties = TWO_WEAPON_PENALTIES.get(mode);
  if (!penalties) return 0;
  const trained = ["Two-Weapon Fighting", "Multiweapon Fighting"].some((feat) => sheet.hasFeat(feat));
  return penalties[Number(trained || sheet.hasFlag("multiweaponAttack"))];
}

/**
 * @param {any} system
 * @param {string} mode
 */
function strengthShare(system, mode) {
  if (system.attackType !== "weapon" || system.actionType === "rwak") return undefined;
  if (mode.startsWith("offhand")) return 0.5;
  return mode === "two-handed" ? 1.5 : undefined;
}

/**
 * What each roll adds to the attack's bonus.
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {string} field
 * @param {string} mode
 * @returns {number[]}
 */
function rollModifiers(sheet, { system }, field, mode) {
  if (mode.startsWith("offhand")) {
    const feats = ["Improved Two-Weapon Fighting", "Greater Two-Weapon Fighting"];
    return [0, ...feats.flatMap((feat, index) => (sheet.hasFeat(feat) ? [-5 * (index + 1)] : []))];
  }
  if (scalesWithBab(sheet, system)) {
    const { nonepic, total } = sheet.system.attributes?.bab ?? {};
    return repeated(Math.ceil(sumOf([nonepic ?? total]) / 5)).map((_, index) => -5 * index);
  }
  const listed = listOf(system.attackParts).map(([modifier]) => sheet.number(field, modifier));
  return listed.length > 0 ? [0, ...listed] : repeated(sheet.number(field, system.attackCountFormula));
}

/**
 * @param {unknown} count
 * @returns {number[]} At least one zero.
 */
export function repeated(count) {
  return Array(Math.min(Math.max(Math.floor(sumOf([count])), 1), MOST_ROLLS)).fill(0);
}

/**
 * @param {Sheet} sheet
 * @param {any} system
 */
function scalesWithBab(sheet, { autoScaleOption, attackType }) {
  if (autoScaleOption === "always") return true;
  if (sheet.isNpc || attackType !== "weapon" || autoScaleOption === "never") return false;
  // A file is read with the setting's default.
  return typeof game === "undefined" || Boolean(game.settings.get("D35E", "autoScaleAttacksBab"));
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {"melee" | "ranged"} kind
 * @param {SheetItem} [weapon]
 */
function traitsOf(sheet, { name, system }, kind, weapon) {
  const material = system.material?.system ?? system.material?.data;
  const subtypes = String(sheet.system.details?.type ?? "").toLowerCase();
  const incorporeal = sheet.system.traits?.incorporeal;
  return [
    ...(system.attackType === "natural"
      ? []
      : weaponTraits(kind, `${system.baseWeaponType} ${name}`, weapon?.system.properties)),
    ...(system.ability?.vsTouchAc ? ["touch"] : []),
    ...magicTraits(system.epic ? 6 : Math.max(sumOf([system.enh]), Number(Boolean(system.magic || incorporeal)))),
    // A creature's alignment subtypes pass to whatever it strikes with.
    ...ALIGNMENTS.filter((alignment) => system.alignment?.[alignment] || subtypes.includes(alignment)),
    ...MATERIALS.filter(([, flag]) => material?.[flag]).map(([trait]) => trait),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {SheetItem} item
 * @param {SheetItem} [weapon]
 * @returns {Pick<Attack, "range" | "reload" | "ammunition">}
 */
function shooting(sheet, { name, system }, weapon) {
  const stated = sheet.number("ranged", system.range?.value) || sumOf([weapon?.system.weaponData?.range]);
  if (!stated) sheet.reading.guess("ranged", "noRange", { source: name, range: USUAL_RANGE });
  const type = `${system.baseWeaponType} ${name}`;
  const feats = sheet.ofType("feat").map((feat) => feat.name);
  return {
    range: feet(stated, system.range?.units) || USUAL_RANGE,
    reload: reloadRounds(type, feats),
    ammunition: ammunitionFor(sheet, type),
  };
}

/**
 * @param {Sheet} sheet
 * @param {string} weaponType
 * @returns {number | undefined} Nothing where the sheet keeps no count, as on most monsters.
 */
function ammunitionFor(sheet, weaponType) {
  const [, missile] =
    [
      [/crossbow/i, /bolt/i],
      [/bow/i, /arrow/i],
      [/sling/i, /bullet/i],
    ].find(([launcher]) => launcher.test(weaponType)) ?? [];
  const stocks = sheet.ofType("loot").filter(({ name, system }) => system.subType === "ammo" && missile?.test(name));
  if (stocks.some(({ system }) => system.infiniteAmmo)) return undefined;
  return sumOf(stocks.map(({ system }) => system.quantity)) || undefined;
}
