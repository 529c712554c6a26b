/**
 * Boxes, lines and polygons.
 *
 * @import { Point } from "./engine/types.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

/** @param {Point} middle @param {number} side @returns {Box} */
export const squareAround = ({ x, y }, side) => ({ x: x - side / 2, y: y - side / 2, width: side, height: side });

/** @param {Point} one @param {Point} other @returns {Box} */
export function boxBetween(one, other) {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  return { x, y, width: Math.abs(one.x - other.x), height: Math.abs(one.y - other.y) };
}

/**
 * @param {(Point & {footprint?: number})[]} things
 * @returns {Box}
 */
export function boundsOf(things) {
  let [left, top, right, bottom] = things.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const { x, y, footprint = 0 } of things) {
    [left, right] = [Math.min(left, x - footprint / 2), Math.max(right, x + footprint / 2)];
    [top, bottom] = [Math.min(top, y - footprint / 2), Math.max(bottom, y + footprint / 2)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @param {Box} box @returns {Point} */
export const middleOfBox = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Box} box @param {Point} point */
export const holds = (box, { x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Box} one @param {Box} other @returns {Box | null} */
export function overlap(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** @param {Point} from @param {Point} to @param {number} part @returns {Point} */
export const along = (from, to, part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {number} degrees Clockwise from north. @returns {Point} Of length 1. */
export function heading(degrees) {
  const angle = (degrees * Math.PI) / 180;
  return { x: Math.sin(angle), y: -Math.cos(angle) };
}

/** @param {Point} from @param {Point} to @returns {number} Whole degrees clockwise from north. */
export function bearing(from, to) {
  return (Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI) + 360) % 360;
}

/** For each side of a box, how far inside it a point is. @param {Box} box @returns {((point: Point) => number)[]} */
const sidesOf = (box) => [
  ({ x }) => x - box.x,
  ({ x }) => box.x + box.width - x,
  ({ y }) => y - box.y,
  ({ y }) => box.y + box.height - y,
];

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Box} box
 * @returns {[Point, Point] | null} The part of the line that lies in the box.
 */
export function clipLine(from, to, box) {
  let [first, last] = [0, 1];
  for (const depth of sidesOf(box)) {
    const [start, end] = [depth(from), depth(to)];
    if (start < 0 && end < 0) return null;
    if (start < 0) first = Math.max(first, start / (start - end));
    if (end < 0) last = Math.min(last, start / (start - end));
  }
  return first < last ? [along(from, to, first), along(from, to, last)] : null;
}

/** @template T @param {T[]} corners @returns {[T, T][]} */
export const edgesOf = (corners) => corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);

/** The part of a polygon that lies in a box. @param {Point[]} corners @param {Box} box */
export function clipPolygon(corners, box) {
  return sidesOf(box).reduce(
    (kept, depth) =>
      edgesOf(kept).flatMap(([from, to]) => {
        const [start, end] = [depth(from), depth(to)];
        const crossing = start < 0 !== end < 0 ? [along(from, to, start / (start - end))] : [];
        return start < 0 ? crossing : [from, ...crossing];
      }),
    corners,
  );
}

/** Its sign says which way round the corners go. @param {Point[]} corners */
export const signedArea = (corners) => edgesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;

/** @param {Point[]} corners @param {Point} point */
export const encloses = (corners, { x, y }) => new PIXI.Polygon(corners).contains(x, y);

/** Drops the corners that matter least, until no more than `most` are left. @param {Point[]} corners @param {number} most */
export function simplified(corners, most) {
  const kept = [...corners];
  /** @param {number} index */
  const weight = (index) => Math.abs(signedArea([-1, 0, 1].map((step) => kept[wrapped(index + step)])));
  /** @param {number} index */
  const wrapped = (index) => (index + kept.length) % kept.length;
  const weights = kept.map((_, index) => weight(index));
  while (kept.length > most) {
    const least = weights.indexOf(Math.min(...weights));
    kept.splice(least, 1);
    weights.splice(least, 1);
    for (const index of [least - 1, least]) weights[wrapped(index)] = weight(index);
  }
  return kept;
}

/**
 * One outline for a polygon and its hole, joined by a seam of no width where they are nearest.
 * @param {Point[]} outer
 * @param {Point[]} hole
 */
export function withHole(outer, hole) {
  const inner = signedArea(outer) * signedArea(hole) > 0 ? hole.toReversed() : hole;
  let seam = { length: Infinity, from: 0, to: 0 };
  for (const [from, corner] of outer.entries()) {
    for (const [to, other] of inner.entries()) {
      const length = distance(corner, other);
      if (length < seam.length) seam = { length, from, to };
    }
  }
  const { from, to } = seam;
  return [...outer.slice(0, from + 1), ...inner.slice(to), ...inner.slice(0, to + 1), ...outer.slice(from)];
}
