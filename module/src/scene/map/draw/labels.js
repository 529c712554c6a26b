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

import { squareAround } from "../../../geometry.js";
import { meshOf, Quads } from "./atlas.js";

const FONT_SIZE = 12;
const PADDING = 4;
const MARK = 15;
const BAR = 3;
export const TAG_HEIGHT = 21;
/** So that a turn of the wheel does not stall a frame. */
const LETTERED_IN_A_FRAME = 24;

/** Near enough to keep tags apart. @param {string} text */
export const roughWidth = (text) => text.length * FONT_SIZE * 0.52 + 2 * PADDING;

/** @param {Caption} caption */
function letter({ text, tag }) {
  const label = new PIXI.Container();
  const words = new PIXI.Text(text, {
    fontFamily: [CONFIG.defaultFontFamily, "sans-serif"],
    fontSize: FONT_SIZE,
    fill: "#ffffff",
    align: "center",
    lineHeight: FONT_SIZE + 1,
    ...(!tag && { stroke: "#16130f", strokeThickness: 3, lineJoin: "round" }),
  });
  words.resolution = Math.max(2, devicePixelRatio);
  words.anchor.set(0.5);
  words.texture.baseTexture.mipmap = PIXI.MIPMAP_MODES.OFF;
  const marked = tag?.mark ? MARK : 0;
  const width = words.width + (tag ? 2 * PADDING : 0) + marked;
  if (tag) {
    /** @type {(colour: string, alpha: number, top: number, height: number, share: number) => void} */
    const strip = (tint, alpha, top, height, share) => {
      const sprite = Object.assign(new PIXI.Sprite(PIXI.Texture.WHITE), { tint, alpha, width: width * share, height });
      label.addChild(sprite).position.set(-width / 2, top);
    };
    strip("#16130f", 0.82, -TAG_HEIGHT / 2 + 1, TAG_HEIGHT - 2, 1);
    strip(tag.colour, 0.35, TAG_HEIGHT / 2 - 1 - BAR, BAR, 1);
    strip(tag.colour, 1, TAG_HEIGHT / 2 - 1 - BAR, BAR, tag.share);
    strip("#ffffff", 0.35, TAG_HEIGHT / 2 - 1 - BAR, BAR, tag.share);
    words.position.set(marked / 2, -BAR / 2);
    if (tag.mark) {
      const at = { x: (MARK + PADDING - width) / 2, y: -BAR / 2 };
      const quads = new Quads(squareAround(at, MARK));
      quads.picture(tag.mark, at, MARK);
      label.addChild(meshOf(tag.colour, quads));
    }
  }
  label.addChild(words);
  return { label, width };
}

export class Labels {
  container = new PIXI.Container();
  /** @type {Map<string, {look: string, label: PIXI.Container, width: number}>} */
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
      if (entry?.look !== look && allowance-- > 0) entry = { look, ...letter(caption) };
      else before.delete(caption.key);
      if (!entry) continue;
      if (!entry.label.parent) this.container.addChild(entry.label);
      entry.label.position.set(caption.at.x, caption.at.y);
      entry.label.scale.set(Math.min(1, (caption.fit ?? Infinity) / entry.width) / zoom);
      this.#shown.set(caption.key, entry);
    }
    for (const { label } of before.values()) label.destroy({ children: true });
    return allowance >= 0;
  }
}
