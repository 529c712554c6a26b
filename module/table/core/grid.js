import { _ } from "../libraries.js";
import { Strict } from "./strict.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{i: number, j: number}} Offset Row and column.
 */

const HEX_LENGTH = 2 / Math.sqrt(3);

/** @param {Point} a @param {Point} b */
const pixelsBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The nine cells around and at an offset. @param {Offset} offset */
const block = ({ i, j }) => [-1, 0, 1].flatMap((di) => [-1, 0, 1].map((dj) => ({ i: i + di, j: j + dj })));

/** A gridless, square or hexagonal grid. */
export class Grid extends Strict {
  /** @param {{type: number, size: number, distance: number, units: string}} data */
  constructor({ type, size, distance, units }) {
    super();
    Object.assign(this, { type, size, distance, units });
    this.isGridless = type === 0;
    this.isSquare = type === 1;
    this.isHexagonal = type > 1;
    this.columns = type > 3;
    this.even = type === 3 || type === 5;
    this.sizeX = this.columns ? size * HEX_LENGTH : size;
    this.sizeY = this.isHexagonal && !this.columns ? size * HEX_LENGTH : size;
  }

  /** @param {Point | Offset} place @returns {Offset} */
  getOffset(place) {
    if ("i" in place) return { i: place.i, j: place.j };
    if (this.isGridless) return { i: Math.floor(place.y), j: Math.floor(place.x) };
    if (this.isSquare) return { i: Math.floor(place.y / this.size), j: Math.floor(place.x / this.size) };
    const [stepX, stepY] = this.columns ? [0.75 * this.sizeX, this.size] : [this.size, 0.75 * this.sizeY];
    const near = block({ i: Math.floor(place.y / stepY), j: Math.floor(place.x / stepX) });
    return /** @type {Offset} */ (_.minBy(near, (offset) => pixelsBetween(this.getCenterPoint(offset), place)));
  }

  /** @param {Point | Offset} place @returns {Point} */
  getCenterPoint(place) {
    if (this.isGridless) return "i" in place ? { x: place.j, y: place.i } : { x: place.x, y: place.y };
    const { i, j } = this.getOffset(place);
    if (this.isSquare) return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
    const shift = ((this.columns ? j : i) % 2 === 0) === this.even ? 0.5 : 0;
    return this.columns
      ? { x: (0.75 * j + 0.5) * this.sizeX, y: (i + shift) * this.size }
      : { x: (j + shift) * this.size, y: (0.75 * i + 0.5) * this.sizeY };
  }

  /** @param {Point | Offset} place */
  getTopLeftPoint(place) {
    const { x, y } = this.getCenterPoint(place);
    return this.isGridless ? { x, y } : { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  /** @param {Point | Offset} place */
  getAdjacentOffsets(place) {
    if (this.isGridless) return [];
    return block(this.getOffset(place)).filter((offset) => this.#areNeighbours(place, offset));
  }

  /** @param {Point | Offset} place @returns {Point[]} */
  getVertices(place) {
    const { x, y } = this.getCenterPoint(place);
    const corners = this.isSquare ? 4 : 6;
    const radius = this.size / 2 / Math.cos(Math.PI / corners);
    return _.times(this.isGridless ? 0 : corners, (corner) => {
      const angle = (2 * Math.PI * (corner + (this.columns ? 0 : 0.5))) / corners;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  /** @param {Point | Offset} from @param {Point | Offset} to */
  #areNeighbours(from, to) {
    const spaces = pixelsBetween(this.getCenterPoint(from), this.getCenterPoint(to)) / this.size;
    return spaces > 0 && spaces < 1.5;
  }
}
