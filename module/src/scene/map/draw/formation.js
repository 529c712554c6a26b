/**
 * Where each soldier of a unit stands. It depends on nothing but the unit's id and size, so every client agrees, and
 * the survivors stay put when the last of the list are struck off.
 *
 * @import { UnitView } from "../../../engine/types.js"
 *
 * @typedef {object} Stand
 * @property {number} x From the unit's middle, as a part of its footprint.
 * @property {number} y
 * @property {number} turn Degrees off the unit's facing.
 * @property {boolean} fallen He is down, and regenerating.
 */

/** In a larger unit, one figure stands for several soldiers. */
const MOST_FILES = 150;
/** How far a soldier strays from the middle of his space, as a part of it, and from the unit's facing. */
const STRAY = 0.13;
const TURN = 16;

/** @param {UnitView} unit */
export const filesOf = ({ mustered }) => Math.min(Math.ceil(Math.sqrt(mustered)), MOST_FILES);

/** @param {number} seed @returns {() => number} From 0 up to 1. */
function chances(seed) {
  let count = Math.imul(seed, 0x632be5ab);
  return () => {
    count = (count + 0x9e3779b9) | 0;
    let mixed = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** @param {UnitView} unit @returns {Stand[]} One for each soldier in the ranks. */
export function formation(unit) {
  const files = filesOf(unit);
  const spaces = Array.from({ length: files * files }, (_, space) => space);
  /** @param {number} soldiers */
  const figuresFor = (soldiers) => Math.ceil(soldiers * Math.min(1, spaces.length / unit.mustered));
  const [figures, upright] = [unit.inRanks, unit.inRanks - (unit.downed ?? 0)].map(figuresFor);
  const chance = chances(unit.id);
  /** @param {number} most */
  const either = (most) => (files > 1 ? (2 * chance() - 1) * most : 0);

  return Array.from({ length: Math.min(figures, spaces.length) }, (_, soldier) => {
    const drawn = soldier + Math.floor(chance() * (spaces.length - soldier));
    const space = spaces[drawn];
    spaces[drawn] = spaces[soldier];
    return {
      x: ((space % files) + 0.5 + either(STRAY)) / files - 0.5,
      y: (Math.floor(space / files) + 0.5 + either(STRAY)) / files - 0.5,
      turn: either(TURN),
      fallen: soldier >= upright,
    };
  });
}
