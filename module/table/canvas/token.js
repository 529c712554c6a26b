import { CONFIG, game } from "../core/game.js";
import { _, PIXI } from "../libraries.js";
import { system } from "../system.js";
import { loadTexture } from "./renderer.js";

/** @import { Data } from "../core/utils.js" */

/** By disposition. @type {Record<number, string>} */
const SIDES = { [-1]: "#e0483c", 1: "#efe6d8" };
const LABEL = { fontFamily: "system-ui", fontSize: 28, fill: "#fff", stroke: "#000", strokeThickness: 4 };

/** A token as the canvas shows it. */
export class Token extends PIXI.Container {
  controlled = false;
  #picture = this.addChild(new PIXI.Sprite());
  #marks = this.addChild(new PIXI.Graphics());
  #label = this.addChild(new PIXI.Text("", LABEL));

  /** @param {Data} document */
  constructor(document) {
    super();
    this.document = document;
    this.id = document.id;
    this.#label.anchor.set(0.5, 0);
    loadTexture(document.texture.src).then((texture) => {
      if (texture && !this.destroyed) this.#picture.texture = texture;
    });
  }

  get actor() {
    return this.document.actor;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get w() {
    return this.document.getSize().width;
  }

  get h() {
    return this.document.getSize().height;
  }

  get center() {
    return { x: this.x + this.w / 2, y: this.y + this.h / 2 };
  }

  get bounds() {
    return new PIXI.Rectangle(this.x, this.y, this.w, this.h);
  }

  refresh() {
    const { w, h } = this;
    const side = Math.min(w, h);
    const { x, y, name, hidden, disposition } = this.document._source;
    const dead = this.document.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
    this.position.set(x, y);
    this.name = name;
    this.visible = game.user.isGM || (!hidden && game.canvas.visibility.testVisibility(this.center));
    Object.assign(this.#picture, {
      x: (w - side) / 2,
      y: (h - side) / 2,
      width: side,
      height: side,
      alpha: hidden || dead ? 0.45 : 1,
    });
    Object.assign(this.#label, {
      text: name,
      x: w / 2,
      y: h,
      visible: this.controlled || this.document.hasPlayerOwner,
    });

    const marks = this.#marks.clear();
    marks
      .lineStyle(6, SIDES[disposition] ?? "#e7d84c")
      .drawCircle(w / 2, h / 2, side * 0.45)
      .lineStyle(0);
    const hp = _.get(this.actor?.system, system.primaryTokenAttribute);
    if (hp?.max && this.isOwner) {
      marks.beginFill("#222").drawRect(8, h - 10, w - 16, 8);
      marks
        .beginFill("#7c4")
        .drawRect(8, h - 10, (w - 16) * _.clamp(hp.value / hp.max, 0, 1), 8)
        .endFill();
    }
    if (dead)
      marks
        .lineStyle(8, "#b11")
        .moveTo(20, 20)
        .lineTo(w - 20, h - 20)
        .moveTo(w - 20, 20)
        .lineTo(20, h - 20);
    if (this.controlled) marks.lineStyle(4, "#ff9829").drawRoundedRect(0, 0, w, h, 6);
    if (game.user.targets.has(this)) marks.lineStyle(4, "#f33").drawCircle(w / 2, h / 2, w / 2 + 6);
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of game.canvas.tokens.controlled) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    this.#setControlled(false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of game.user.targets) other.setTarget(false, { releaseOthers: false });
    game.user.targets[targeted ? "add" : "delete"](this);
    this.refresh();
  }

  /** @param {boolean} controlled */
  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.refresh();
  }
}
