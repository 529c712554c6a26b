/**
 * @import { Point } from "../../engine/types.js"
 * @import { Gesture } from "./gestures.js"
 * @typedef {foundry.canvas.Canvas.Event.Pointer} CanvasEvent
 */
import { guarded, refusal, showError } from "../../errors.js";
import { activeTool } from "./controls.js";
import { shownField } from "./stage.js";

const { InteractionLayer } = foundry.canvas.layers;

/** Takes the mouse while Centuria's scene controls are in use, and holds what is drawn above the fog. */
export class BattleLayer extends InteractionLayer {
  /** @type {Gesture | undefined} */
  #gesture;

  /** @override */
  static get layerOptions() {
    // Above the grid, and below the tokens' own bars and names.
    return { ...InteractionLayer.layerOptions, name: "centuria", zIndex: 90 };
  }

  /** What the canvas shows of the battle, if anything. */
  get field() {
    return shownField();
  }

  /** Foundry calls this when the button goes down, so a drag starts with it too. @override @param {CanvasEvent} event */
  _onClickLeft(event) {
    this.#press(event, false);
  }

  /** @override @param {CanvasEvent} event */
  _onClickLeft2(event) {
    this.#press(event, true);
  }

  /** @override */
  _canDragLeftStart() {
    return Boolean(this.field);
  }

  /** @override @param {CanvasEvent} event */
  _onDragLeftMove(event) {
    this.field?.sketch(this.#gesture?.sketch?.(destination(event)));
  }

  /** @override @param {CanvasEvent} event */
  _onDragLeftDrop(event) {
    const drop = this.#gesture?.drop;
    if (drop) guarded(drop)(destination(event));
    this._onDragLeftCancel();
  }

  /** @override */
  _onDragLeftCancel() {
    this.#gesture = undefined;
    this.field?.sketch();
  }

  /** @param {CanvasEvent} event @param {boolean} twice */
  #press(event, twice) {
    this.#gesture = undefined;
    const pointer = /** @type {PIXI.FederatedPointerEvent} */ (/** @type {unknown} */ (event));
    const { x, y } = pointer.getLocalPosition(/** @type {PIXI.Container} */ (canvas.stage));
    try {
      if (!this.field) throw refusal(game.user.isGM ? "notLaid" : "noArmiesHere");
      this.#gesture = this.field.press(activeTool() ?? "", { point: { x, y }, adding: pointer.shiftKey, twice });
      if (this.#gesture.press) guarded(this.#gesture.press)();
    } catch (error) {
      showError(error);
    }
  }
}

/** @param {CanvasEvent} event @returns {Point} */
const destination = (event) => /** @type {Point} */ (event.interactionData.destination);
