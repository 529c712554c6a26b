/**
 * One texture for each army's colour, and meshes cut from it. A unit is one mesh, however many soldiers it has.
 *
 * @import { Point } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @typedef {keyof typeof PAINTERS} Picture
 * @typedef {keyof ReturnType<typeof swatches>} Swatch
 */
import { clamp, heading, holds, overlap, squareAround } from "../../../geometry.js";
import { PAINTERS, swatches } from "./figures.js";

const ACROSS = 4;
const CELL = 256;
/** How much of its cell a picture fills. */
const PAINTED = 0.96;
/** The side of a swatch, in cells. */
const SWATCH = 1 / 8;
const PICTURES = Object.keys(PAINTERS);
const SWATCHES = Object.keys(swatches({ cloth: "", bright: "", light: "", dark: "" }));

/** @param {string} colour @param {number} toward 0 for black, 255 for white. @param {number} part */
function mixed(colour, toward, part) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const blended = channels.map((channel) => Math.round(channel + (toward - channel) * part));
  return `#${blended.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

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
  const livery = {
    cloth: colour,
    bright: mixed(colour, 255, 0.12),
    light: mixed(colour, 255, 0.45),
    dark: mixed(colour, 0, 0.5),
  };
  pen.scale(CELL, CELL);
  for (const [index, fillStyle] of Object.values(swatches(livery)).entries()) {
    const { x, y } = squareAround(swatchAt(index), SWATCH);
    Object.assign(pen, { fillStyle }).fillRect(x, y, SWATCH, SWATCH);
  }
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  for (const [index, paint] of Object.values(PAINTERS).entries()) {
    const { x, y } = cellAt(index);
    pen.setTransform(CELL / 100, 0, 0, CELL / 100, (x + 0.5) * CELL, (y + 0.5) * CELL);
    paint(pen, livery);
  }
  const texture = new PIXI.Texture(new PIXI.BaseTexture(sheet, { mipmap: PIXI.MIPMAP_MODES.ON }));
  atlases.set(colour, texture);
  return texture;
}

/** Four corners, as the signs of their offsets. */
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, 1];

/** Collects the pictures and blocks of one mesh. What would stick out of the bounds is cut off or left out. */
export class Quads {
  /** @type {number[]} */
  #corners = [];
  /** @type {number[]} */
  #uvs = [];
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
      this.#corners.push(
        at.x - half * (right * ahead.y + back * ahead.x),
        at.y + half * (right * ahead.x - back * ahead.y),
      );
      this.#uvs.push((cell.x + 0.5 + right / 2) / ACROSS, (cell.y + 0.5 + back / 2) / ACROSS);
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
      this.#corners.push(x, y);
      this.#uvs.push(across / ACROSS, down / ACROSS);
    }
  }

  /** A line just inside a box. @param {Swatch} swatch @param {Box} box @param {number} thickness */
  frame(swatch, { x, y, width, height }, thickness) {
    for (const top of [y, y + height - thickness]) this.block(swatch, { x, y: top, width, height: thickness });
    for (const left of [x, x + width - thickness]) this.block(swatch, { x: left, y, width: thickness, height });
  }

  geometry() {
    const quads = this.#corners.length / CORNERS.length;
    const indices = quads * 4 > 0xffff ? new Uint32Array(quads * 6) : new Uint16Array(quads * 6);
    const triangles = [0, 1, 2, 0, 2, 3];
    for (let at = 0; at < indices.length; at++) indices[at] = 4 * Math.floor(at / 6) + triangles[at % 6];
    const arrays = /** @type {any[]} */ ([new Float32Array(this.#corners), new Float32Array(this.#uvs), indices]);
    return new PIXI.MeshGeometry(...arrays);
  }
}

/** @param {string} colour @param {Quads} quads */
export const meshOf = (colour, quads) => new PIXI.Mesh(quads.geometry(), new PIXI.MeshMaterial(atlasOf(colour)));
