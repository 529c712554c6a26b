/**
 * One texture for each army's colour, and meshes cut from it.
 *
 * @import { Point } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @typedef {keyof typeof PAINTERS} Picture
 * @typedef {keyof ReturnType<typeof swatches>} Swatch
 * @typedef {{quads: Quads, middle: Point}} Placed Quads, and where on the scene their origin is.
 */
import { clamp, heading, holds, overlap, squareAround } from "../../../geometry.js";
import { liveryOf, PAINTERS, paintAt, swatches } from "./figures.js";

const ACROSS = 4;
const CELL = 256;
/** How much of its cell a picture fills. */
const PAINTED = 0.96;
/** The side of a swatch, in cells. */
const SWATCH = 1 / 8;
const PICTURES = /** @type {Picture[]} */ (Object.keys(PAINTERS));
const SWATCHES = Object.keys(swatches(liveryOf("#000000")));

/** @param {number} index @returns {Point} */
const cellAt = (index) => ({ x: index % ACROSS, y: Math.floor(index / ACROSS) });

/** The swatches share the cell after the last picture. @param {number} index @returns {Point} In cells. */
function swatchAt(index) {
  const { x, y } = cellAt(PICTURES.length);
  return { x: x + 0.5 + (index - SWATCHES.length / 2) * SWATCH, y: y + 0.5 };
}

/** @type {Map<string, PIXI.Texture>} */
const atlases = new Map();

/** @param {string} colour `#rrggbb` */
function atlasOf(colour) {
  const known = atlases.get(colour);
  if (known) return known;
  const sheet = Object.assign(document.createElement("canvas"), { width: ACROSS * CELL, height: ACROSS * CELL });
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const livery = liveryOf(colour);
  pen.scale(CELL, CELL);
  for (const [index, fillStyle] of Object.values(swatches(livery)).entries()) {
    const { x, y } = squareAround(swatchAt(index), SWATCH);
    Object.assign(pen, { fillStyle }).fillRect(x, y, SWATCH, SWATCH);
  }
  for (const [index, picture] of PICTURES.entries()) {
    const { x, y } = cellAt(index);
    paintAt(pen, picture, { x: x + 0.5, y: y + 0.5 }, 1, livery);
  }
  const texture = new PIXI.Texture(new PIXI.BaseTexture(sheet, { mipmap: PIXI.MIPMAP_MODES.ON }));
  atlases.set(colour, texture);
  return texture;
}

/** Four corners, as the signs of their offsets. */
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, 1];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** Collects pictures and blocks for a mesh. What would stick out of the bounds is cut off or left out. */
export class Quads {
  /** @type {number[]} */
  corners = [];
  /** @type {number[]} */
  uvs = [];
  #bounds;

  /** @param {Box} bounds */
  constructor(bounds) {
    this.#bounds = bounds;
  }

  /**
   * A picture at the edge of the bounds steps inside them.
   * @param {Picture} picture
   * @param {Point} wanted
   * @param {number} size
   * @param {number} [degrees]
   */
  picture(picture, wanted, size, degrees = 0) {
    const half = size / 2;
    const { x, y, width, height } = this.#bounds;
    const reach = half * PAINTED;
    if (!holds(this.#bounds, wanted) || Math.min(width, height) < 2 * reach) return;
    const at = { x: clamp(wanted.x, x + reach, x + width - reach), y: clamp(wanted.y, y + reach, y + height - reach) };
    const cell = cellAt(PICTURES.indexOf(picture));
    const ahead = heading(degrees);
    for (let corner = 0; corner < CORNERS.length; corner += 2) {
      const [right, back] = [CORNERS[corner], CORNERS[corner + 1]];
      this.corners.push(
        at.x - half * (right * ahead.y + back * ahead.x),
        at.y + half * (right * ahead.x - back * ahead.y),
      );
      this.uvs.push((cell.x + 0.5 + right / 2) / ACROSS, (cell.y + 0.5 + back / 2) / ACROSS);
    }
  }

  /** A picture that is not turned, and is cut off at the bounds. @param {Picture} picture @param {Box} whole */
  panel(picture, whole) {
    const cell = cellAt(PICTURES.indexOf(picture));
    this.#upright(whole, (x, y) => [cell.x + (x - whole.x) / whole.width, cell.y + (y - whole.y) / whole.height]);
  }

  /** @param {Swatch} swatch @param {Box} whole */
  block(swatch, whole) {
    const { x, y } = swatchAt(SWATCHES.indexOf(swatch));
    this.#upright(whole, () => [x, y]);
  }

  /** @param {Box} whole @param {(x: number, y: number) => number[]} inAtlas In cells. */
  #upright(whole, inAtlas) {
    const box = overlap(whole, this.#bounds);
    if (!box) return;
    for (let corner = 0; corner < CORNERS.length; corner += 2) {
      const x = CORNERS[corner] < 0 ? box.x : box.x + box.width;
      const y = CORNERS[corner + 1] < 0 ? box.y : box.y + box.height;
      const [across, down] = inAtlas(x, y);
      this.corners.push(x, y);
      this.uvs.push(across / ACROSS, down / ACROSS);
    }
  }

  /** A line just inside a box. @param {Swatch} swatch @param {Box} box @param {number} thickness */
  frame(swatch, { x, y, width, height }, thickness) {
    for (const top of [y, y + height - thickness]) this.block(swatch, { x, y: top, width, height: thickness });
    for (const left of [x, x + width - thickness]) this.block(swatch, { x: left, y, width: thickness, height });
  }
}

/** @param {string} colour @param {Placed[]} parts */
export function meshOf(colour, parts) {
  const length = parts.reduce((sum, { quads }) => sum + quads.corners.length, 0);
  const [corners, uvs] = [new Float32Array(length), new Float32Array(length)];
  let end = 0;
  for (const { quads, middle } of parts) {
    uvs.set(quads.uvs, end);
    for (let at = 0; at < quads.corners.length; at += 2) {
      corners[end++] = quads.corners[at] + middle.x;
      corners[end++] = quads.corners[at + 1] + middle.y;
    }
  }
  const count = length / CORNERS.length;
  const indices = new (count * 4 > 0xffff ? Uint32Array : Uint16Array)(count * TRIANGLES.length);
  for (let quad = 0, at = 0; quad < count; quad++) for (const corner of TRIANGLES) indices[at++] = 4 * quad + corner;
  const geometry = new PIXI.MeshGeometry(.../** @type {any[]} */ ([corners, uvs, indices]));
  return new PIXI.Mesh(geometry, new PIXI.MeshMaterial(atlasOf(colour)));
}
