/**
 * A pf1 sheet lists attacks but does not group them, so the routines are inferred.
 *
 * @import { Attack } from "../../engine/types.js"
 * @import { Ability } from "../d20/abilities.js"
 * @import { ReadingBuilder } from "../shared/reading.js"
 *
 * @typedef {{item: any, action: any, attacks: Attack[]}} Option One way of using one item.
 */
import { LIMITS } from "../../engine/constants.js";
import { riderOf } from "../d20/abilities.js";
import { ALIGNMENTS, furtherTypes, magicTraits, reloadRounds, USUAL_RANGE, weaponTraits } from "../d20/weapons.js";
import { listOf, numberOrNothing } from "../shared/data.js";
import { FormulaError } from "../shared/formula.js";
import { rankedBy, routineMerit, routineName } from "../shared/routines.js";
import { formatTerms } from "../shared/terms.js";
import { damageOf, rangeOf, saveOf } from "./actions.js";

const ACTION_TYPES = { melee: ["mwak", "msak"], ranged: ["rwak", "twak", "rsak"] };
const HOLDS_THE_WEAPON = /claw|slam|pincer|fist|unarmed/i;

/** @type {[RegExp, string][]} */
const MATERIALS = [
  [/silver|mithral/i, "silver"],
  [/coldIron|nexavaran/i, "cold-iron"],
  [/adamantine/i, "adamantine"],
  [/^magic$/, "magic"],
  [/^epic$/, "epic"],
];

/**
 * A material or damage type of the system's, as profiles spell it.
 * @param {string} id
 */
export function materialName(id) {
  return MATERIALS.find(([pattern]) => pattern.test(id))?.[1];
}

/**
 * @param {any} weapon
 * @param {any} attack
 */
function standsFor(weapon, attack) {
  const linked = listOf(weapon.system.links?.children).some((link) => String(link.uuid ?? link.id).endsWith(attack.id));
  return linked || weapon.name === attack.name;
}

/**
 * The attack items, and the weapons in hand that have none.
 * @param {any[]} items
 */
function attackItems(items) {
  const attacks = items.filter(({ type }) => type === "attack");
  const weapons = items.filter(
    ({ type, system }) => type === "weapon" && system.equipped !== false && system.quantity !== 0,
  );
  return [...attacks, ...weapons.filter((weapon) => !attacks.some((attack) => standsFor(weapon, attack)))];
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 * @param {Ability[]} abilities
 */
export function readRoutines(reading, items, abilities) {
  for (const kind of /** @type {const} */ (["melee", "ranged"])) {
    const options = attackItems(items).flatMap((item) =>
      listOf(item.actions)
        .filter((action) => ACTION_TYPES[kind].includes(action.actionType))
        .flatMap((action) => {
          const attacks = reading.attempt(kind, item.name, () =>
            rollsOf(reading, { items, abilities, kind }, item, action),
          );
          if (attacks?.length === 0) reading.unmodelled(item.name);
          return attacks?.length ? [{ item, action, attacks }] : [];
        }),
    );
    const routines = (kind === "melee" ? meleeRoutines(options) : options.map((option) => [option])).map((parts) => ({
      parts,
      attacks: parts.flatMap(({ attacks }) => attacks),
    }));
    for (const { attacks } of routines) reading.routine(kind, attacks);
    const [best] = rankedBy(routines, ({ attacks }) => routineMerit(attacks.slice(0, LIMITS.attacks)));
    // Natural attacks always go together. Anything else that is joined up is a guess.
    if (best?.parts.length > 1 && !best.parts.every(isNatural)) {
      reading.guess(kind, "inferredRoutine", { name: routineName(best.attacks) });
    }
  }
}

/** @param {Option} option */
function isNatural({ item }) {
  return item.system.subType === "natural";
}

/** @param {Option} option */
function isOffHand({ item, action }) {
  return (action.held || item.system.held) === "oh";
}

/** @param {Option} option */
function isSecondary({ action }) {
  return action.naturalAttack?.primary === false;
}

/**
 * All the natural attacks; or a weapon, with the off-hand weapon or with the natural attacks that are secondary to it.
 * @param {Option[]} options
 * @returns {Option[][]}
 */
function meleeRoutines(options) {
  const natural = options.filter(isNatural);
  const limbs = [...new Set(natural.map(({ item }) => item))].map((item) => natural.filter((one) => one.item === item));
  const offHand = options.filter((option) => !isNatural(option) && isOffHand(option));
  const weapons = options.filter((option) => !isNatural(option) && !isOffHand(option));
  const routines = weapons.flatMap((weapon) => {
    const beside = limbs.flatMap((ways) => {
      const free = !HOLDS_THE_WEAPON.test(ways[0].item.name);
      // A converted stat block has the penalty in the bonus, and no flag.
      const way = ways.find((one) => isSecondary(one) || (free && one.attacks[0].bonus <= weapon.attacks[0].bonus - 2));
      return way && (free || ways.length > 1) ? [way] : [];
    });
    const twoHanded = (weapon.action.held || weapon.item.system.held) === "2h";
    return [...(twoHanded ? [] : offHand).map((second) => [weapon, second, ...beside]), [weapon, ...beside], [weapon]];
  });
  return [limbs.map(([first]) => first), ...routines, ...offHand.map((option) => [option])].filter(
    ({ length }) => length,
  );
}

/**
 * @param {ReadingBuilder} reading
 * @param {{items: any[], abilities: Ability[], kind: "melee" | "ranged"}} sheet
 * @param {any} item
 * @param {any} action
 * @returns {Attack[]}
 */
function rollsOf(reading, { items, abilities, kind }, item, action) {
  const natural = item.system.subType === "natural";
  const notes = [...listOf(item.system.effectNotes), ...listOf(action.notes?.effect), action.save?.description].join(
    ". ",
  );
  const effect = riderOf(reading, abilities, { name: item.name, natural, notes, save: saveOf(action) });
  if (!action.hasDamage && !effect) return [];
  const { main, extra, types } = action.hasDamage
    ? damageOf(reading, kind, action)
    : { main: [], extra: [], types: [] };
  if (listOf(action.damage.critParts).length > 0) reading.unmodelled(`${item.name}: extra damage on a critical`);
  const weapon = item.type === "weapon" ? item : items.find((one) => one.type === "weapon" && standsFor(one, item));
  const type = `${listOf(item.system.baseTypes).join(" ")} ${item.name}`;
  const traits = [
    ...(natural ? [] : weaponTraits(kind, type, weapon?.system.properties).filter((trait) => trait !== "thrown")),
    ...(action.range?.units === "reach" ? ["reach"] : []),
    ...(action.actionType === "twak" ? ["thrown"] : []),
    ...(action.touch ? ["touch"] : []),
    ...bypassTraits(item, action),
    ...furtherTypes(types),
  ];
  const attack = {
    name: item.name,
    damage: formatTerms(main),
    extraDamage: extra.length > 0 ? formatTerms(extra) : undefined,
    threat: numberOrNothing(action.critRange) ?? 20,
    multiplier: item.system.broken ? 2 : (numberOrNothing(action.ability?.critMult) ?? 1),
    traits: [...new Set(traits)],
    ...(kind === "ranged" && shooting(reading, items, { item, action, weapon, type })),
    effect,
  };
  return listOf(action.getAttacks({ full: true, resolve: true, conditionals: true, bonuses: true })).map(
    ({ bonus }) => {
      if (!Number.isFinite(bonus)) throw new FormulaError(String(action.attackBonus || item.name));
      return { ...attack, bonus };
    },
  );
}

/**
 * What gets an action's damage through DR. In Pathfinder a high enhancement bonus counts as a material.
 * @param {any} item
 * @param {any} action
 * @returns {string[]}
 */
export function bypassTraits(item, action) {
  const enhancement = numberOrNothing(action.enhancementBonus) ?? 0;
  const materials = [action.normalMaterial, ...listOf(action.material?.addon), ...listOf(item.system.material?.addon)];
  const traits = [
    ...magicTraits(enhancement),
    ...(enhancement >= 3 ? ["silver", "cold-iron"] : []),
    ...(enhancement >= 4 ? ["adamantine"] : []),
    ...materials.flatMap((id) => materialName(String(id)) ?? []),
    ...ALIGNMENTS.filter((one) => enhancement >= 5 || (action.alignments?.[one] ?? item.system.alignments?.[one])),
  ];
  return [...new Set(traits)];
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 * @param {{item: any, action: any, weapon: any, type: string}} shot
 * @returns {Pick<Attack, "range" | "maxRange" | "reload" | "ammunition">}
 */
function shooting(reading, items, { item, action, weapon, type }) {
  const stated = rangeOf(action);
  // Converted stat blocks give every ranged attack the reach of a sword.
  const range = stated > 5 ? stated : USUAL_RANGE;
  if (stated <= 5) reading.guess("ranged", "noRange", { source: item.name, range });
  const increments = numberOrNothing(action.range?.maxIncrements) ?? 1;
  const missile = action.ammo?.type || item.system.ammo?.type || weapon?.system.ammo?.type;
  const stocks = missile
    ? items.filter(
        ({ type: kind, system }) => kind === "loot" && system.subType === "ammo" && system.extraType === missile,
      )
    : [weapon].filter((one) => one && action.actionType === "twak");
  const counted = !stocks.some(({ system }) => system.abundant);
  const feats = items.filter((one) => one.type === "feat").map(({ name }) => name);
  return {
    range,
    maxRange: increments > 1 || action.actionType === "rsak" ? range * increments : undefined,
    reload: reloadRounds(type, feats),
    ammunition: (counted && stocks.reduce((sum, { system }) => sum + (system.quantity ?? 1), 0)) || undefined,
  };
}
