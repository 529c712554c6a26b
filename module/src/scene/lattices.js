/**
 * The places around a hero where a soldier's token fits the grid and no other token stands. Walls are not looked at.
 *
 * @import { Point } from "../engine/types.js"
 * @import { Box } from "../geometry.js"
 *
 * @typedef {object} Candidate
 * @property {Box} box
 * @property {number} rank
 * @property {Point[]} cells The middle of each cell that it covers.
 * @property {Point[]} outline Points of the token that must all be on the hero's side of any wall.
 */
import { overlap } from "../geometry.js";

/** Reach weapons fight from the second. */
export const RANKS = 2;
/** How much of a cell a token may hang over into the next without taking it. */
const SLACK = 0.1;

/** @param {TokenDocument} token */
export function boxOf(token) {
  const { x, y } = token._source;
  return { x, y, ...token.getSize(token._source) };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @param {number} slack An overlap of no more than this does not count.
 */
function collide(a, b, slack) {
  const shared = overlap(a, b);
  return shared !== null && Math.min(shared.width, shared.height) > slack;
}

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/**
 * On squares. A gridless scene gets squares of its own, lined up with the hero.
 * @param {TokenDocument} hero
 * @param {TokenDocument[]} others
 * @param {number} spaces
 * @returns {Candidate[]}
 */
export function squareCandidates(hero, others, spaces) {
  const { size, isGridless } = /** @type {Scene} */ (hero.parent).grid;
  const own = boxOf(hero);
  const taken = others.map(boxOf);
  const origin = isGridless ? own : { x: 0, y: 0 };
  const slack = isGridless ? 0 : size * SLACK;
  const side = spaces * size;

  /** Along one axis: each start for the soldier, and how many cells off the hero it is. */
  const starts = (/** @type {number} */ zero, /** @type {number} */ from, /** @type {number} */ length) => {
    const first = Math.floor((from - zero + slack) / size);
    const last = Math.max(first, Math.ceil((from - zero + length - slack) / size) - 1);
    return range(first - spaces - RANKS + 1, last + RANKS).map((cell) => ({
      at: Math.round(zero + cell * size),
      gap: Math.max(first - (cell + spaces - 1), cell - last, 0),
    }));
  };
  const grid = (/** @type {Box} */ { x, y }, /** @type {number[]} */ offsets) =>
    offsets.flatMap((down) => offsets.map((across) => ({ x: x + across * size, y: y + down * size })));
  const middles = range(0, spaces - 1).map((cell) => cell + 0.5);

  return starts(origin.y, own.y, own.height).flatMap((row) =>
    starts(origin.x, own.x, own.width).flatMap((column) => {
      const rank = Math.max(row.gap, column.gap);
      const box = { x: column.at, y: row.at, width: side, height: side };
      if (rank === 0 || taken.some((other) => collide(box, other, slack))) return [];
      return { box, rank, cells: grid(box, middles), outline: grid(box, [0.3, spaces - 0.3]) };
    }),
  );
}

/** @param {{i: number, j: number}} offset */
const nameOf = ({ i, j }) => `${i} ${j}`;

/**
 * The hexes that a token stands in. Foundry gives a small token only one, even when it was put down between several.
 * @param {TokenDocument} token
 */
function hexesUnder(token) {
  const { grid } = /** @type {Scene} */ (token.parent);
  const settled = /** @type {object} */ (token._source);
  const own = token.getOccupiedGridSpaceOffsets(settled).map(({ i, j }) => ({ i, j }));
  if (own.length !== 1) return own;
  const middle = token.getCenterPoint(settled);
  const straddled = grid.getAdjacentOffsets(own[0]).filter((offset) => {
    const { x, y } = grid.getCenterPoint(offset);
    return Math.hypot(x - middle.x, y - middle.y) < grid.size * (1 - SLACK);
  });
  return [...own, ...straddled];
}

/**
 * On hexes, where Foundry knows which cells a large token covers.
 * @param {TokenDocument} hero
 * @param {TokenDocument[]} others
 * @param {number} spaces
 * @returns {Candidate[]}
 */
export function hexCandidates(hero, others, spaces) {
  const { grid } = /** @type {Scene} */ (hero.parent);
  const taken = new Set(others.flatMap(hexesUnder).map(nameOf));

  const near = new Map(hexesUnder(hero).map((offset) => [nameOf(offset), { offset, steps: 0 }]));
  for (const { offset, steps } of near.values()) {
    if (steps > RANKS + spaces - 1) break;
    for (const next of grid.getAdjacentOffsets(offset)) {
      if (!near.has(nameOf(next))) near.set(nameOf(next), { offset: next, steps: steps + 1 });
    }
  }

  const shape = { .../** @type {object} */ (hero._source), width: spaces, height: spaces };
  const size = hero.getSize(shape);
  /** @type {Map<string, Candidate>} */
  const found = new Map();
  for (const { offset } of near.values()) {
    const corner = grid.getTopLeftPoint(offset);
    const { x, y } = spaces === 1 ? corner : hero.getSnappedPosition({ ...corner, width: spaces, height: spaces });
    const offsets =
      spaces === 1 ? [offset] : hero.getOccupiedGridSpaceOffsets({ ...shape, x, y }).map(({ i, j }) => ({ i, j }));
    const rank = Math.min(...offsets.map((cell) => near.get(nameOf(cell))?.steps ?? Infinity));
    if (rank === 0 || rank > RANKS || offsets.some((cell) => taken.has(nameOf(cell)))) continue;
    const cells = offsets.map((cell) => grid.getCenterPoint(cell));
    const box = { x: Math.round(x), y: Math.round(y), ...size };
    found.set(`${box.x} ${box.y}`, { box, rank, cells, outline: cells });
  }
  return [...found.values()];
}
