/**
 * Between the field, which is in feet, and a scene, which is in pixels.
 *
 * @import { BattleView, Point } from "../../engine/types.js"
 */
import { refusal } from "../../errors.js";
import { FEET_IN } from "../../systems/shared/vocabulary.js";

/**
 * A scene's units are free text.
 * @type {[RegExp, number][]}
 */
const FEET_IN_UNIT = [
  [/^(|'|′|ft|feet|foot|pieds?|pi|pies?|pés?|piedi|fuß|fuss|фт|футов|尺|英尺|フィート)$/, 1],
  [/^(m|mt|met(er|re|ro|ri)s?|mètres?|м|米|メートル)$/, FEET_IN.m],
  [/^(yds?|yards?)$/, 3],
  [/^(km|kilomet(er|re)s?|км)$/, FEET_IN.km],
  [/^(mi|miles?)$/, FEET_IN.mi],
  [/^(sq|squares?|hex(es)?|cells?|spaces?)$/, 5],
];

/** @param {Scene} scene */
function feetInUnit({ grid }) {
  const word = grid.units.trim().toLowerCase().replace(/\.$/, "");
  return FEET_IN_UNIT.find(([spelling]) => spelling.test(word))?.[1];
}

export class Scale {
  #centre;
  #middle;

  /**
   * @param {Scene} scene
   * @param {Point} [centre] The place on the field that lies at the middle of the scene.
   */
  constructor(scene, centre = { x: 0, y: 0 }) {
    const feet = feetInUnit(scene);
    if (!feet) throw refusal("unknownUnits", { scene: scene.name, units: scene.grid.units });
    const { x, y, width, height } = scene.dimensions.sceneRect;
    this.scene = scene;
    /** The map, without its padding. */
    this.box = { x, y, width, height };
    this.pixelsPerFoot = scene.grid.size / (scene.grid.distance * feet);
    this.#middle = { x: x + width / 2, y: y + height / 2 };
    this.#centre = centre;
  }

  /** @param {Point} place @returns {Point} */
  toScene({ x, y }) {
    return {
      x: this.#middle.x + (x - this.#centre.x) * this.pixelsPerFoot,
      y: this.#middle.y + (y - this.#centre.y) * this.pixelsPerFoot,
    };
  }

  /** @param {Point} point @returns {Point} In whole feet. */
  toField(point) {
    const { x, y } = this.#feetFromMiddle(point);
    return { x: this.#centre.x + Math.round(x), y: this.#centre.y + Math.round(y) };
  }

  /**
   * The centre that puts a place of the field at a point of the scene.
   * @param {Point} place
   * @param {Point} point
   */
  centreFor(place, point) {
    const { x, y } = this.#feetFromMiddle(point);
    return { x: Math.ceil(place.x - x - 0.5), y: Math.ceil(place.y - y - 0.5) };
  }

  /** @param {Point} point */
  #feetFromMiddle({ x, y }) {
    return { x: (x - this.#middle.x) / this.pixelsPerFoot, y: (y - this.#middle.y) / this.pixelsPerFoot };
  }
}

/**
 * @param {BattleView} view
 * @param {Scene | null | undefined} scene
 * @returns {Scale | null} Null unless the battle is laid on the scene, and its units are still ones that we know.
 */
export function scaleOn(view, scene) {
  const link = view.scenes.find((link) => link.scene === scene?.id);
  return link && scene && feetInUnit(scene) ? new Scale(scene, link.centre) : null;
}

/** The middle of a token where it has come to rest, not where its animation has got to. @param {TokenDocument} token */
export const middleOfToken = (token) => token.getCenterPoint(/** @type {object} */ (token._source));
