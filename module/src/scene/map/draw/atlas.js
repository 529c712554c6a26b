/**
 * One texture for each army's colour, and meshes cut from it. A unit is one mesh, however many soldiers it has.
 *
 * @import { Point } from "../../../engine/types.js"
 * @import { Box } from "../geometry.js"
 * @typedef {keyof typeof PAINTERS} Picture
 * @typedef {keyof ReturnType<typeof swatches>} Swatch
 */
import { heading, holds, overlap } from "../geometry.js";
import { PAINTERS, swatches } from "./figures.js";

const ACROSS = 4;
const CELL = 256;
const PICTURES = Object.keys(PAINTERS);
const SWATCHES = Object.keys(swatches({ cloth: "", light: "", dark: "" }));

/** @param {string} colour @param {number} toward 0 for black, 255 for white. @param {number} part */
function mixed(colour, toward, part) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((channel) => Math.round(channel + (toward - channel) * part)).join()})`;
}

/** @param {number} index @returns {Point} */
const cellAt = (index) => ({ x: index % ACROSS, y: Math.floor(index / ACROSS) });

/** @type {Map<string, PIXI.Texture>} */
const atlases = new Map();

/** @param {string} colour `#rrggbb` */
export function atlasOf(colour) {
  const known = atlases.get(colour);
  if (known) return known;
  const sheet = Object.assign(document.createElement("canvas"), { width: ACROSS * CELL, height: ACROSS * CELL });
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const livery = { cloth: colour, light: mixed(colour, 255, 0.4), dark: mixed(colour, 0, 0.45) };
  const fills = Object.values(swatches(livery)).map((fillStyle) => () => {
    Object.assign(pen, { fillStyle }).fillRect(-20, -20, 40, 40);
  });
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  for (const [index, paint] of [...Object.values(PAINTERS), ...fills].entries()) {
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

  /** @param {Picture} picture @param {Point} at @param {number} size @param {number} [degrees] */
  picture(picture, at, size, degrees = 0) {
    const half = size / 2;
    const { x, y, width, height } = this.#bounds;
    const margin = 0.6 * half;
    if (!holds({ x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin }, at)) return;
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

  /** @param {Swatch} swatch @param {Box} whole */
  block(swatch, whole) {
    const box = overlap(whole, this.#bounds);
    if (!box) return;
    const cell = cellAt(PICTURES.length + SWATCHES.indexOf(swatch));
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    this.#corners.push(box.x, box.y, right, box.y, right, bottom, box.x, bottom);
    for (let corner = 0; corner < 4; corner++) this.#uvs.push((cell.x + 0.5) / ACROSS, (cell.y + 0.5) / ACROSS);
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
