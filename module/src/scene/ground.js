/**
 * Surveys the ground around a hero, from documents alone, so that nobody need be viewing the scene.
 * The engine chooses among the spots.
 *
 * @import { Ground, Point } from "../engine/types.js"
 * @import { Candidate } from "./lattices.js"
 * @import { Box } from "../geometry.js"
 */
import { levelOf } from "../foundry/levels.js";
import { middleOfBox, overlap } from "../geometry.js";
import { boxOf, hexCandidates, RANKS, squareCandidates } from "./lattices.js";
import { placeOf } from "./sightings.js";
import { isBody } from "./soldier-tokens.js";
import { wallTest } from "./walls.js";

/**
 * Tokens at the height of a soldier beside the hero. A creature is taken to be as tall as it is wide.
 * @param {TokenDocument} hero
 * @param {Box} area
 * @param {number} spaces
 */
function tokensInTheWay(hero, area, spaces) {
  const { tokens, grid } = /** @type {Scene} */ (hero.parent);
  const floor = hero._source.elevation;
  return tokens.filter((token) => {
    if (token === hero || isBody(token) || levelOf(token) !== levelOf(hero)) return false;
    const { elevation, width } = token._source;
    const sameHeight = elevation < floor + spaces * grid.distance && floor < elevation + (width ?? 1) * grid.distance;
    return sameHeight && overlap(boxOf(token), area) !== null;
  });
}

/**
 * @param {TokenDocument} hero
 * @param {number} spaces
 */
function freeCandidates(hero, spaces) {
  const scene = /** @type {Scene} */ (hero.parent);
  const own = boxOf(hero);
  const margin = (RANKS + spaces + 1) * scene.grid.size;
  const area = { x: own.x - margin, y: own.y - margin, width: own.width + 2 * margin, height: own.height + 2 * margin };
  const walled = wallTest(scene, levelOf(hero), area);
  const { sceneRect: map } = scene.dimensions;
  const onMap = (/** @type {Point} */ { x, y }) =>
    x > map.x && y > map.y && x < map.x + map.width && y < map.y + map.height;
  const candidates = scene.grid.isHexagonal ? hexCandidates : squareCandidates;

  return candidates(hero, tokensInTheWay(hero, area, spaces), spaces).filter(({ box, outline }) => {
    const middle = middleOfBox(box);
    if (walled(middleOfBox(own), middle)) return false;
    return outline.every((point) => onMap(point) && !walled(middle, point));
  });
}

/**
 * Without a grid each hero's squares are their own, so the engine cannot see that two of them overlap. Such a place
 * goes to the hero whom it is nearer in rank, or else to the first.
 * @param {TokenDocument[]} heroes
 * @param {Candidate[][]} all
 */
function shareOut(heroes, all) {
  return all.map((candidates, index) => {
    const scene = heroes[index].parent;
    if (!scene?.grid.isGridless) return candidates;
    const yields = (/** @type {Candidate} */ own, /** @type {Candidate} */ rival, /** @type {number} */ other) =>
      (rival.rank < own.rank || (rival.rank === own.rank && other < index)) && overlap(own.box, rival.box);
    const contested = (/** @type {Candidate} */ own) =>
      all.some(
        (rivals, other) =>
          other !== index && heroes[other].parent === scene && rivals.some((rival) => yields(own, rival, other)),
      );
    return candidates.filter((candidate) => !contested(candidate));
  });
}

/** @param {Point} middle */
const cellNumber = ({ x, y }) => (Math.round(x) << 16) ^ Math.round(y);

/**
 * @param {TokenDocument[]} heroes
 * @param {number} spaces The side of a soldier's token.
 * @returns {Ground[]}
 */
export function groundsAround(heroes, spaces) {
  const all = heroes.map((hero) => freeCandidates(hero, spaces));
  return shareOut(heroes, all).map((candidates, index) => {
    const hero = heroes[index];
    const scene = /** @type {Scene} */ (hero.parent);
    const middle = middleOfBox(boxOf(hero));
    const { width, height } = hero.getSize({ width: spaces, height: spaces });
    const place = placeOf(hero);
    return {
      scene: /** @type {string} */ (scene.id),
      hexes: scene.grid.isHexagonal,
      centre: { x: Math.round(middle.x - width / 2), y: Math.round(middle.y - height / 2) },
      spots: candidates.map(({ box: { x, y }, rank, cells }) => ({
        place: { ...place, x, y },
        rank,
        cells: cells.map(cellNumber),
      })),
    };
  });
}
