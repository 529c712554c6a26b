import { CONFIG, game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { probe } from "../core/probe.js";
import { Strict } from "../core/strict.js";
import { onWorldChange } from "../documents/operations.js";
import { _, PIXI } from "../libraries.js";
import { isV14, options } from "../options.js";
import { closeHud } from "../ui/token-hud.js";
import { find } from "../ui/view.js";
import { CanvasLayer } from "./layers.js";
import { drawFeatures, drawGround } from "./map.js";
import { listenToPointer } from "./pointer.js";
import { createApplication } from "./renderer.js";
import { TokenLayer } from "./token-layer.js";
import { visibility } from "./visibility.js";

/**
 * @import { Point } from "../core/grid.js"
 * @import { Data } from "../core/utils.js"
 */

const board = find(document, "#board");

CONFIG.Canvas.layers.tokens = { layerClass: TokenLayer, group: "interface" };

/** Disabled, or without WebGL, it never becomes ready, and has no stage or layers. */
class Canvas extends Strict {
  ready = false;
  /** @type {Data | null} */
  scene = null;
  /** @type {any[]} */
  layers = [];
  #features = new PIXI.Graphics();
  #drawing = Promise.resolve();

  get grid() {
    return this.scene?.grid ?? null;
  }

  get dimensions() {
    return this.scene?.dimensions ?? null;
  }

  get activeLayer() {
    return _.find(this.layers, "active") ?? null;
  }

  initialize() {
    if (!options.canvas || !PIXI.utils.isWebGLSupported()) return;
    const app = createApplication(board);
    const group = () => Object.assign(new PIXI.Container(), { sortableChildren: true });
    Object.assign(this, { app, stage: app.stage, primary: group(), interface: group(), visibility });
    this.primary.eventMode = "none";
    this.stage.addChild(this.primary, this.#features, this.interface);
    for (const [name, { layerClass, group }] of Object.entries(CONFIG.Canvas.layers)) {
      this[name] = this[group].addChild(new layerClass());
      this.layers.push(this[name]);
    }
    listenToPointer(this, board);
    this.app.renderer.on("resize", () => this.pan());
    onWorldChange(["Token", "Actor", "ActiveEffect"], () => this.tokens.refresh());
    onWorldChange(["Wall", "Region", "MeasuredTemplate"], () => this.scene && drawFeatures(this.#features, this.scene));
    onWorldChange(["Token", "Wall"], () => this.#refreshSight());
    onWorldChange(["Scene"], () => this.#followActiveScene());
    return this.#followActiveScene();
  }

  /** @type {Data | undefined} */
  #active;

  #followActiveScene() {
    const viewedIsGone = this.scene && !game.scenes.has(this.scene.id);
    if (this.#active === game.scenes.active && !viewedIsGone) return;
    this.#active = game.scenes.active;
    return this.draw(this.#active);
  }

  #refreshSight = _.debounce(() => this.ready && Hooks.callAll("sightRefresh", visibility));

  /** @param {Data | undefined} scene */
  draw(scene) {
    if ("app" in this) this.#drawing = probe.track(this.#drawing.then(() => this.#replaceScene(scene)));
    return this.#drawing;
  }

  /** @param {Data | undefined} scene */
  async #replaceScene(scene) {
    if (this.ready) await this.#tearDown();
    if (!scene) return;
    this.scene = scene;
    if (isV14) this.level = scene.initialLevel;
    this.primary.addChild(Object.assign(drawGround(scene), { zIndex: -1 }));
    drawFeatures(this.#features, scene);
    const { x, y, width, height } = scene.dimensions.sceneRect;
    const scale = 0.94 * Math.min(board.clientWidth / width, board.clientHeight / height);
    this.pan({ x: x + width / 2, y: y + height / 2, scale });
    for (const layer of this.layers) await layer.draw();
    if (!this.activeLayer) this.tokens.activate();
    this.ready = true;
    Hooks.callAll("canvasReady", this);
    this.#refreshSight();
  }

  /** Destroys everything in the groups but the layers themselves. */
  async #tearDown() {
    this.ready = false;
    Hooks.callAll("canvasTearDown", this);
    this.scene = null;
    this.#features.clear();
    for (const layer of this.layers) await layer.tearDown();
    for (const child of [...this.primary.children, ...this.interface.children]) {
      if (!(child instanceof CanvasLayer)) child.destroy({ children: true });
    }
  }

  /** @param {{x?: number, y?: number, scale?: number}} view */
  pan({ x = this.stage.pivot.x, y = this.stage.pivot.y, scale = this.stage.scale.x } = {}) {
    closeHud();
    this.stage.position.set(board.clientWidth / 2, board.clientHeight / 2);
    this.stage.pivot.set(x, y);
    this.stage.scale.set(_.clamp(scale, 0.03, 3));
    this.stage.transform.updateTransform(PIXI.Transform.IDENTITY);
  }

  /** @param {Point} point @returns {Point} */
  canvasCoordinatesFromClient(point) {
    return _.pick(this.stage.worldTransform.applyInverse(point), "x", "y");
  }

  /** @param {Point} point @returns {Point} */
  clientCoordinatesFromCanvas(point) {
    return _.pick(this.stage.worldTransform.apply(point), "x", "y");
  }
}

export const canvas = new Canvas();
