import { game, ui } from "../core/game.js";
import { _, PIXI } from "../libraries.js";

/** @import { Data } from "../core/utils.js" */

export class CanvasLayer extends PIXI.Container {
  /** @returns {Data} */
  static get layerOptions() {
    return { name: "" };
  }

  options = /** @type {typeof CanvasLayer} */ (this.constructor).layerOptions;
  interactiveChildren = false;

  async draw() {
    await this.tearDown();
    await this._draw({});
    return this;
  }

  async tearDown() {
    await this._tearDown({});
    return this;
  }

  /** @param {Data} _options */
  async _draw(_options) {}

  /** @param {Data} _options */
  async _tearDown(_options) {
    for (const child of this.removeChildren()) child.destroy({ children: true });
  }
}

/** While it is the active layer, it is told of clicks and drags on the canvas. */
export class InteractionLayer extends CanvasLayer {
  #active = false;

  get active() {
    return this.#active;
  }

  /** @param {{tool?: string}} options */
  activate({ tool } = {}) {
    if (this.#active) return this;
    game.canvas.activeLayer?.deactivate();
    this.#setActive(true);
    if (this.options.name in ui.controls.controls) ui.controls.activate({ control: this.options.name, tool });
    this._activate();
    return this;
  }

  deactivate() {
    if (!this.#active) return this;
    this.#setActive(false);
    this._deactivate();
    return this;
  }

  _activate() {}

  _deactivate() {}

  /** @param {boolean} active */
  #setActive(active) {
    this.#active = active;
    this.interactiveChildren = active;
    this.eventMode = active ? "static" : "passive";
  }
}

const HANDLERS =
  "_onClickLeft _onClickLeft2 _onClickRight _onDragLeftStart _onDragLeftMove _onDragLeftDrop _onDragLeftCancel _onDeleteKey";
for (const handler of HANDLERS.split(" ")) _.set(InteractionLayer.prototype, handler, _.noop);
