/**
 * The picture of a battle on the canvas. Changes only mark what is stale, and the next frame redraws just that.
 *
 * @import { Battle } from "../../../battle/battle.js"
 * @import { Point, Profile } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Gesture, Press } from "../gestures.js"
 * @import { Scale } from "../scale.js"
 * @import { Caption } from "./labels.js"
 * @import { Sketch } from "./marks.js"
 */
import { Survey } from "../../../apps/war-room/survey.js";
import { heroKey } from "../../../battle/heroes.js";
import { showError } from "../../../errors.js";
import { distance, holds, middleOfBox, overlap, squareAround } from "../../../geometry.js";
import { activeTool } from "../controls.js";
import { GESTURES } from "../gestures.js";
import { middleOfToken } from "../scale.js";
import { captionsFor } from "./captions.js";
import { drawGround } from "./ground.js";
import { Labels } from "./labels.js";
import { Marks } from "./marks.js";
import { Piece } from "./piece.js";
import { Ranks } from "./ranks.js";
import { glimpseOf, groundElevation, IN_FULL_VIEW, sightIsLimited } from "./vision.js";

/** Between Foundry's drawings and its tokens. */
const SORT_LAYER = 650;
/** Sight changes with every frame of a token's move, and the room for names with every frame of a pan. */
const SETTLE_MS = 120;
/** In pixels of the screen: how near a miss still hits a unit. */
const SLACK = 4;

export class Battlefield {
  /** The units on the scene that this user may know of, by id. @type {Map<number, Piece>} */
  pieces = new Map();
  /** Lit and fogged like the map, under the tokens. */
  #below = Object.assign(new PIXI.Container(), { sortLayer: SORT_LAYER, sort: 0, elevation: groundElevation() });
  #ground = this.#below.addChild(new PIXI.Graphics());
  ranks = new Ranks();
  #above = new PIXI.Container();
  #marks = new Marks();
  #labels = new Labels();
  /** @type {Survey | null} */
  #survey = null;
  #stale = { sight: false, pieces: true, marks: true };
  /** @type {Piece[]} */
  #inView = [];
  #lookedAt = 0;
  /** What each part was last drawn for. */
  #drawn = { window: "", ground: "", pixel: 0 };
  /** @type {{list: Caption[], window: string, at: number, lettered: boolean}} */
  #captions = { list: [], window: "", at: 0, lettered: true };
  #ticker = /** @type {PIXI.Application} */ (canvas.app).ticker;

  /** @param {Battle} battle @param {Scale} scale @param {PIXI.Container} layer */
  constructor(battle, scale, layer) {
    this.battle = battle;
    this.scale = scale;
    this.#below.eventMode = "none";
    this.#above.eventMode = "none";
    this.#above.addChild(this.#marks.container, this.#labels.container);
    this.#below.addChild(this.#marks.volleys, this.ranks.container);
    canvas.primary?.addChild(this.#below);
    layer.addChild(this.#above);
    this.#ticker.add(this.#frame);
  }

  destroy() {
    this.#ticker.remove(this.#frame);
    for (const part of [this.#below, this.#above]) if (!part.destroyed) part.destroy({ children: true });
  }

  /** The battle, the selection or what this user may see has changed. @param {Scale} scale */
  show(scale) {
    this.scale = scale;
    this.#survey = null;
  }

  lookAgain() {
    this.#stale.sight ||= sightIsLimited();
  }

  redrawMarks() {
    this.#stale.marks = true;
  }

  /** The battle as this user may see it. Asking brings the pieces up to date. */
  get survey() {
    this.#survey ??= this.#placePieces(new Survey(this.battle));
    return this.#survey;
  }

  /** @param {Survey} survey */
  #placePieces(survey) {
    const { scale, pieces: before } = this;
    const profiles = new Map(this.battle.profiles.map(({ id, profile }) => [id, profile]));
    this.pieces = new Map();
    for (const unit of survey.units) {
      const [middle, side] = [scale.toScene(unit), unit.footprint * scale.pixelsPerFoot];
      const box = unit.inRanks > 0 && overlap(squareAround(middle, side), scale.box);
      if (!box) continue;
      const profile = /** @type {Profile} */ (profiles.get(unit.profile));
      this.pieces.set(unit.id, new Piece(unit, { survey, profile, middle, side, box }, before.get(unit.id)));
    }
    this.#look(survey);
    return survey;
  }

  /** @param {Survey} survey */
  #look(survey) {
    const limited = sightIsLimited();
    for (const piece of this.pieces.values()) {
      const inView = !limited || survey.commands(piece.unit);
      piece.glimpse = inView ? IN_FULL_VIEW : glimpseOf(piece.box, this.scale.scene.grid.size);
    }
    this.#lookedAt = performance.now();
    this.#stale = { sight: false, pieces: true, marks: true };
  }

  /** An error in a ticker would stop the whole canvas. */
  #frame = () => {
    try {
      this.update();
    } catch (error) {
      this.#ticker.remove(this.#frame);
      showError(error);
    }
  };

  /** Draws what is stale. */
  update() {
    const { survey, scale } = this;
    if (this.#stale.sight && performance.now() - this.#lookedAt > SETTLE_MS) this.#look(survey);
    const { box, zoom } = onScreen();
    const window = [box.x, box.y, box.width, box.height].join();
    // Lines keep their width on screen, but are not drawn again for each notch of the wheel.
    const pixel = 2 ** (Math.round(-2 * Math.log2(zoom)) / 2);

    const changed = this.#stale.pieces || window !== this.#drawn.window;
    if (changed) {
      for (const piece of this.pieces.values()) piece.draw(overlap(piece.box, box) && piece.detailAt(zoom));
      this.#inView = [...this.pieces.values()].filter(({ detail }) => detail);
      this.ranks.draw(this.#inView);
    }
    if (this.#stale.pieces || (window !== this.#captions.window && performance.now() - this.#captions.at > SETTLE_MS)) {
      const shown = overlap(box, scale.box);
      const list = shown ? captionsFor(survey, scale, this.#inView, { box: shown, zoom }) : [];
      this.#captions = { list, window, at: performance.now(), lettered: false };
    }
    if (changed || !this.#captions.lettered) this.#captions.lettered = this.#labels.draw(this.#captions.list, zoom);
    if (this.#stale.marks || pixel !== this.#drawn.pixel) {
      const seen = new Map([...this.pieces].filter(([, { glimpse }]) => glimpse));
      this.#marks.draw({ survey, scale, seen, pixel, regions: activeTool() === "terrain" });
      this.#drawGround(survey, pixel);
    }
    Object.assign(this.#drawn, { window, pixel });
    Object.assign(this.#stale, { pieces: false, marks: false });
  }

  /** @param {Survey} survey @param {number} pixel */
  #drawGround({ view }, pixel) {
    const look = JSON.stringify([view.terrain, view.scenes, pixel]);
    if (look === this.#drawn.ground) return;
    this.#drawn.ground = look;
    drawGround(
      this.#ground,
      view.terrain.map(({ terrain }) => terrain),
      this.scale,
      pixel,
    );
  }

  /** @param {string} tool @param {Press} press @returns {Gesture} */
  press(tool, press) {
    return GESTURES[tool]?.(this, press) ?? {};
  }

  /** Shows the drag in hand, or nothing. @param {Sketch} [sketch] */
  sketch(sketch = {}) {
    this.#marks.sketch(sketch, this.scale, 1 / onScreen().zoom);
  }

  /** The units that this user sees with any of their ground in a box of the scene. @param {Box} box */
  unitsIn(box) {
    return this.survey.units.filter(({ id }) => {
      const piece = this.pieces.get(id);
      return piece?.glimpse && overlap(piece.box, box);
    });
  }

  /** @param {Point} point */
  unitAt(point) {
    const near = this.unitsIn(squareAround(point, (2 * SLACK) / onScreen().zoom));
    const boxes = near.map((unit) => ({ unit, box: /** @type {Piece} */ (this.pieces.get(unit.id)).box }));
    boxes.sort((one, other) => distance(middleOfBox(one.box), point) - distance(middleOfBox(other.box), point));
    return (boxes.find(({ box }) => holds(box, point)) ?? boxes[0])?.unit;
  }

  /** The key of the lone hero whose token is at this point. @param {Point} point */
  heroAt(point) {
    const lone = this.survey.heroes.filter(({ unit, down }) => !unit && !down).map(({ sheet }) => sheet.key);
    const under = this.scale.scene.tokens.filter(
      (token) =>
        Boolean(token.object?.visible) && holds(squareAround(middleOfToken(token), token.getSize().width), point),
    );
    return under.map(heroKey).find((key) => lone.includes(key));
  }
}

/** The part of the canvas that the screen shows. */
function onScreen() {
  const { pivot, position, scale } = /** @type {PIXI.Container} */ (canvas.stage);
  const { width, height } = /** @type {PIXI.Application} */ (canvas.app).renderer.screen;
  const zoom = scale.x;
  const box = {
    x: pivot.x - position.x / zoom,
    y: pivot.y - position.y / zoom,
    width: width / zoom,
    height: height / zoom,
  };
  return { box, zoom };
}
