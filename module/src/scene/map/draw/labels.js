/**
 * Names on the canvas, at one size whatever the zoom. Text is dear, so only what is on screen and has room is lettered.
 *
 * @import { Point } from "../../../engine/types.js"
 * @import { Picture } from "./atlas.js"
 *
 * @typedef {object} Caption
 * @property {string} key
 * @property {string} text
 * @property {Point} at Its middle, on the scene.
 * @property {number} [fit] The width, in pixels of the screen, into which it must shrink.
 * @property {{colour: string, share: number, mark?: Picture}} [tag] Puts it on a tag, over a strength bar.
 */

import { INK, liveryOf, paintAt } from "./figures.js";

const FONT_SIZE = 12;
const LINE = FONT_SIZE + 1;
const OUTLINE = 3;
const PADDING = 4;
const MARK = 15;
const BAR = 3;
export const TAG_HEIGHT = 21;
/** So that a turn of the wheel does not stall a frame. */
const LETTERED_IN_A_FRAME = 24;

/** Near enough to keep tags apart. @param {string} text */
export const roughWidth = (text) => text.length * FONT_SIZE * 0.52 + 2 * PADDING;

/**
 * @param {CanvasRenderingContext2D} pen With its origin in the middle.
 * @param {NonNullable<Caption["tag"]>} tag
 * @param {number} width
 */
function paintTag(pen, { colour, share, mark }, width) {
  /** @type {(fillStyle: string, globalAlpha: number, height: number, share: number) => void} */
  const strip = (fillStyle, globalAlpha, height, share) =>
    Object.assign(pen, { fillStyle, globalAlpha }).fillRect(-width / 2, TAG_HEIGHT / 2 - 1, width * share, -height);
  strip(INK, 0.82, TAG_HEIGHT - 2, 1);
  strip(colour, 0.35, BAR, 1);
  strip(colour, 1, BAR, share);
  strip("#ffffff", 0.35, BAR, share);
  pen.globalAlpha = 1;
  if (mark) paintAt(pen, mark, { x: (MARK + PADDING - width) / 2, y: -BAR / 2 }, MARK, liveryOf(colour));
}

/** A caption painted whole, since a frame pays for each sprite. */
class Label extends PIXI.Sprite {
  /** @param {Caption} caption */
  constructor({ text, tag }) {
    const sheet = document.createElement("canvas");
    const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));
    const font = `${FONT_SIZE}px "${CONFIG.defaultFontFamily}", sans-serif`;
    const lines = text.split("\n");
    const marked = tag?.mark ? MARK : 0;
    pen.font = font;
    const widest = Math.max(...lines.map((line) => pen.measureText(line).width));
    const width = Math.ceil(widest) + (tag ? 2 * PADDING + marked : OUTLINE);
    const height = tag ? TAG_HEIGHT : lines.length * LINE + 2 * OUTLINE;
    const resolution = Math.max(2, Math.ceil(devicePixelRatio));
    Object.assign(sheet, { width: width * resolution, height: height * resolution });
    pen.setTransform(resolution, 0, 0, resolution, sheet.width / 2, sheet.height / 2);
    if (tag) paintTag(pen, tag, width);
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", fillStyle: "#ffffff" });
    Object.assign(pen, { strokeStyle: INK, lineWidth: OUTLINE, lineJoin: "round" });
    for (const [index, line] of lines.entries()) {
      const y = (index - (lines.length - 1) / 2) * LINE;
      if (!tag) pen.strokeText(line, 0, y);
      pen.fillText(line, marked / 2, tag ? y - 1 : y);
    }
    super(new PIXI.Texture(new PIXI.BaseTexture(sheet, { resolution, mipmap: PIXI.MIPMAP_MODES.OFF })));
    this.anchor.set(0.5);
    this.text = text;
  }

  /** Its texture is its own. @override */
  destroy() {
    super.destroy({ texture: true, baseTexture: true });
  }
}

export class Labels {
  container = new PIXI.Container();
  /** @type {Map<string, {look: string, label: Label}>} */
  #shown = new Map();

  /**
   * @param {Caption[]} captions
   * @param {number} zoom
   * @returns {boolean} Whether all are lettered. If not, it wants calling again in the next frame.
   */
  draw(captions, zoom) {
    const before = this.#shown;
    this.#shown = new Map();
    let allowance = LETTERED_IN_A_FRAME;
    for (const caption of captions) {
      const look = [caption.text, caption.tag?.colour, caption.tag?.share, caption.tag?.mark].join();
      let entry = before.get(caption.key);
      if (entry?.look !== look && allowance-- > 0) entry = { look, label: new Label(caption) };
      else before.delete(caption.key);
      if (!entry) continue;
      if (!entry.label.parent) this.container.addChild(entry.label);
      entry.label.position.set(caption.at.x, caption.at.y);
      entry.label.scale.set(Math.min(1, (caption.fit ?? Infinity) / entry.label.texture.width) / zoom);
      this.#shown.set(caption.key, entry);
    }
    for (const { label } of before.values()) label.destroy();
    return allowance >= 0;
  }
}
