/**
 * @import { Reading } from "../adapter.js"
 * @import { Ability } from "../d20/abilities.js"
 */
import { readAbilities, readBestPotion, readSwarmAttack } from "../d20/abilities.js";
import { readHitDice, readTotals, readTypes, traitEntries } from "../d20/creature.js";
import { listOf, numberOrNothing } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
import { SIZES, sizeName } from "../shared/vocabulary.js";
import { areaOf, damageOf, saveOf } from "./actions.js";
import { readRoutines } from "./attacks.js";
import { readDefences } from "./defences.js";

/**
 * @param {any} actor A live one.
 * @returns {Reading}
 */
export function read(actor) {
  if (!actor.itemTypes) {
    throw new Error(
      "A pf1 file cannot be read, because pf1 stores no totals: AC, hit points and attack bonuses exist only once " +
        "the system has prepared the actor. Drop the actor on an army in Foundry instead.",
    );
  }
  const reading = new ReadingBuilder(actor.name);
  const items = listOf(actor.items);
  readTotals(reading, actor.system);
  const classes = items.filter(({ type }) => type === "class");
  // A converted monster has an inflated class `hp`, which this buff cancels.
  const trusted = !items.some(({ type, name }) => type === "buff" && /conversion buff/i.test(name));
  readHitDice(
    reading,
    classes.map(({ name, hitDice, system }) => ({
      name,
      count: hitDice,
      faces: system.hd,
      hp: trusted ? system.hp : undefined,
    })),
  );
  readBody(reading, actor.system, items);
  readDefences(reading, actor.system.traits);
  const abilities = abilitiesOf(reading, items);
  readRoutines(reading, items, abilities);
  readSwarmDamage(reading, items);
  readAbilities(
    reading,
    abilities,
    classes.some(({ name }) => /^dragon\b/i.test(name)),
  );
  readSpells(reading, items);
  readPotion(reading, items);
  return reading.finish();
}

/** @param {any} item */
function isSwarmAttack({ type, name }) {
  return type === "attack" && /^swarm\b/i.test(name);
}

/**
 * @param {ReadingBuilder} reading
 * @param {any} system
 * @param {any[]} items
 */
function readBody(reading, { traits = {}, abilities }, items) {
  const { size } = traits;
  const current = typeof size === "object" ? (SIZES[size?.value] ?? sizeName(size?.base)) : sizeName(size);
  reading.set("size", current, "system.traits.size");
  reading.set("reach", numberOrNothing(traits.reach?.total?.melee), "system.traits.reach.total.melee");
  reading.set("mindless", abilities?.int?.value === null || abilities?.int?.total === null, "system.abilities.int");

  readTypes(
    reading,
    [traits.creatureTypes, traits.creatureSubtypes].flatMap(traitEntries),
    "system.traits.creatureTypes",
  );
  for (const item of items) {
    const { type, name, system } = item;
    if (type === "race") readTypes(reading, [system.creatureType, ...traitEntries(system.subTypes)], name);
    if (type === "class" && system.subType === "racial") readTypes(reading, [name.replace(/ \(.*/, "")], name);
    if (isSwarmAttack(item) || /^swarm traits/i.test(name)) readTypes(reading, ["swarm"], name);
  }
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 * @returns {Ability[]}
 */
function abilitiesOf(reading, items) {
  return items.flatMap((item) => {
    const { type, name, system } = item;
    const special =
      type === "attack" && !isSwarmAttack(item) && !listOf(item.actions).some((action) => action.hasAttack);
    const active = (type === "feat" && !system.disabled) || (type === "buff" && system.active);
    if (!special && !active) return [];
    const [action] = listOf(item.actions);
    const details =
      action &&
      reading.attempt("areaAttacks", name, () => {
        const area = areaOf(reading, item, action);
        const uses = (system.uses?.per && numberOrNothing(system.uses.max)) || undefined;
        return { save: saveOf(action), area: area && { ...area, uses } };
      });
    const counted = listOf(system.changes).length > 0;
    return [
      { name: name.replace(/^special attack: /i, ""), description: system.description?.value, counted, ...details },
    ];
  });
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 */
function readSwarmDamage(reading, items) {
  const item = items.find(isSwarmAttack);
  const action = listOf(item?.actions).find((one) => one.hasDamage && !one.hasAttack);
  // The action's save is against the distraction, not the damage.
  if (action) readSwarmAttack(reading, item.name, () => damageOf(reading, "automaticDamage", action));
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 */
function readSpells(reading, items) {
  const others = items.filter((item) => {
    if (item.type !== "spell") return false;
    const [action] = listOf(item.actions);
    const area =
      action && item.charges > 0 && reading.attempt("areaAttacks", item.name, () => areaOf(reading, item, action));
    if (area) reading.add("areaAttacks", { ...area, uses: numberOrNothing(item.charges) }, item.name);
    return !area;
  });
  if (others.length > 0) reading.unmodelled(`Spells (${others.length})`);
}

/**
 * @param {ReadingBuilder} reading
 * @param {any[]} items
 */
function readPotion(reading, items) {
  const potions = items.flatMap((item) => {
    const { type, name, system } = item;
    if (type !== "consumable" || system.subType !== "potion" || system.quantity === 0) return [];
    const action = listOf(item.actions).find((one) => one.actionType === "heal" && one.hasDamage);
    const healing = action && reading.attempt("potion", name, () => damageOf(reading, "potion", action));
    return healing ? [{ name, terms: healing.main }] : [];
  });
  readBestPotion(reading, potions);
}
