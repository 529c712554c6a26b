/** @import { Reading } from "../adapter.js" */
import { readAbilities } from "../d20/abilities.js";
import { readHitDice, readReachFromSize, readTotals, readTypes } from "../d20/creature.js";
import { numberOrNothing, sumOf } from "../shared/data.js";
import { readDefences } from "./defences.js";
import { readRoutines } from "./routines.js";
import { Sheet } from "./sheet.js";
import { collectAbilities, isSwarmAttack, readPotion, readSpells, readSwarmDamage } from "./specials.js";

/**
 * @param {any} actor Live, or stored JSON.
 * @returns {Reading}
 */
export function read(actor) {
  const sheet = new Sheet(actor);
  const { reading, system } = sheet;
  readTotals(reading, system);
  readClasses(sheet);
  readBody(sheet);
  readDefences(sheet);
  collectAbilities(sheet);
  readRoutines(sheet);
  readSwarmDamage(sheet);
  readAbilities(reading, [...sheet.abilities.values()], system.attributes?.creatureType === "dragon");
  readSpells(sheet);
  readPotion(sheet);
  return reading.finish();
}

/** @param {Sheet} sheet */
function readClasses(sheet) {
  const classes = sheet
    .ofType("class")
    .filter(({ system }) => !["template", "minion"].includes(system.classType))
    .map(({ name, system }) => ({
      name,
      count: sumOf([system.levels]),
      faces: sumOf([system.hd]),
      hp: sumOf([system.hp]),
    }));
  const [first] = classes;
  // A sheet cannot hold half a hit die, so a cat has a whole d8 that is worth 2.
  if (sheet.isNpc && classes.length === 1 && first.count === 1 && first.hp > 0 && first.hp * 4 <= first.faces) {
    sheet.reading.guess("hitDice", "partHitDie", { faces: first.faces, read: first.hp * 2 });
    first.faces = first.hp * 2;
  }
  readHitDice(sheet.reading, classes);
}

/** @param {Sheet} sheet */
function readBody(sheet) {
  const { reading, system } = sheet;
  const creatureType = String(system.attributes?.creatureType ?? "");
  reading.set("size", sheet.size, "system.traits.actualSize");
  const reach = numberOrNothing(system.traits?.reach);
  if (reach === undefined) readReachFromSize(reading, creatureType, Boolean(system.attributes?.quadruped));
  else reading.set("reach", reach, "system.traits.reach");

  readTypes(reading, [creatureType], "system.attributes.creatureType");
  const swarm = /\bswarm\b/i.test(system.details?.type) || sheet.items.some(isSwarmAttack);
  if (swarm) readTypes(reading, ["swarm"], "system.details.type");
  reading.set("mindless", sheet.hasFlag("noInt") || system.abilities?.int?.total === 0, "system.abilities.int");
}
