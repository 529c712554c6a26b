/**
 * Who fights whom, what is selected and where it is bound, and the drag in hand.
 *
 * @import { Survey } from "../../../apps/war-room/survey.js"
 * @import { Point } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Scale } from "../scale.js"
 * @import { Piece } from "./piece.js"
 * @typedef {{line?: [Point, Point], boxes?: Box[], attack?: boolean}} Sketch
 */

import { along, clipLine, distance, edgesOf, middleOfBox, overlap, squareAround } from "../../../geometry.js";
import { ringsOf } from "../areas.js";
import { meshOf, Quads } from "./atlas.js";

const INK = 0x16130f;
const CHOSEN = 0xffd257;
const ATTACK = 0xff7a5c;
const MISSILES = 0xfbf7ee;
/** In pixels of the screen. */
const ARROW_HEAD = 9;
const CLASH = { least: 9, most: 26 };

/** Draws lines of a steady width on screen, within the scene. */
class Pen {
  /** @param {PIXI.Graphics} graphics @param {Box} box @param {number} pixel */
  constructor(graphics, box, pixel) {
    this.graphics = graphics.clear();
    this.box = box;
    this.pixel = pixel;
  }

  /** @param {number} colour @param {number} width @param {number} [alpha] */
  use(colour, width, alpha = 1) {
    this.graphics.lineStyle(width * this.pixel, colour, alpha);
  }

  /** Draws twice, the first time as a dark edge, so that it shows on any map. @param {number} colour @param {() => void} draw */
  edged(colour, draw) {
    this.use(INK, 4, 0.55);
    draw();
    this.use(colour, 2);
    draw();
  }

  /** @param {Point} from @param {Point} to */
  line(from, to) {
    const [start, end] = clipLine(from, to, this.box) ?? [];
    if (start && end) this.graphics.moveTo(start.x, start.y).lineTo(end.x, end.y);
  }

  /** @param {Box} whole */
  outline(whole) {
    const box = overlap(whole, this.box);
    if (box) this.graphics.drawRect(box.x, box.y, box.width, box.height);
  }

  /** @param {Point} from @param {Point} to */
  arrow(from, to) {
    const length = distance(from, to);
    if (length < this.pixel) return;
    this.line(from, to);
    const neck = along(to, from, Math.min((ARROW_HEAD * this.pixel) / length, 0.4));
    const [across, down] = [(to.y - neck.y) / 2, (neck.x - to.x) / 2];
    for (const side of [-1, 1]) this.line({ x: neck.x + side * across, y: neck.y + side * down }, to);
  }
}

/** Where a line from the middle of a unit leaves it. @param {{middle: Point, side: number}} piece @param {Point} toward */
function edgeOf({ middle, side }, toward) {
  const reach = Math.max(Math.abs(toward.x - middle.x), Math.abs(toward.y - middle.y));
  return along(middle, toward, Math.min(side / 2 / (reach || 1), 1));
}

export class Marks {
  container = new PIXI.Container();
  /** Goes under the units, since there are many of them and they cross the whole field. */
  volleys = new PIXI.Graphics();
  #lines = this.container.addChild(new PIXI.Graphics());
  #sketch = this.container.addChild(new PIXI.Graphics());
  /** @type {PIXI.Mesh | undefined} */
  #clashes;

  /**
   * @param {object} scene
   * @param {Survey} scene.survey
   * @param {Scale} scene.scale
   * @param {Map<number, Piece>} scene.seen
   * @param {number} scene.pixel One pixel of the screen, roughly, in those of the scene.
   * @param {boolean} scene.regions Whether to outline the scene's Regions.
   */
  draw({ survey, scale, seen, pixel, regions }) {
    const pen = new Pen(this.#lines, scale.box, pixel);
    const clashes = new Quads(scale.box);
    const volleys = new Pen(this.volleys, scale.box, pixel);
    volleys.use(MISSILES, 1, 0.4);
    pen.use(ATTACK, 1.5, 0.8);
    for (const piece of seen.values()) {
      const { unit } = piece;
      const target = seen.get(unit.target ?? 0);
      if (!target) continue;
      const contact = unit.engaged && contactBetween(piece, target, scale);
      const size = Math.min(piece.side / pixel / 2, CLASH.most);
      const answered = target.unit.engaged && target.unit.target === unit.id && target.unit.id < unit.id;
      if (contact && !answered) clashes.picture("clash", contact, Math.max(size, CLASH.least) * pixel);
      if (!contact && (unit.engaged || unit.activity === "shooting")) {
        (unit.engaged ? pen : volleys).arrow(edgeOf(piece, target.middle), edgeOf(target, piece.middle));
      }
    }
    this.#clashes?.destroy();
    this.#clashes = this.container.addChildAt(meshOf("#888888", [{ quads: clashes, middle: { x: 0, y: 0 } }]), 1);

    const chosen = survey.selected.flatMap(({ id }) => seen.get(id) ?? []);
    pen.edged(CHOSEN, () => {
      for (const { box } of chosen) pen.outline(box);
    });
    drawIntents(pen, survey, scale, chosen, seen);
    if (!regions) return;
    const edges = scale.scene.regions.contents.flatMap(ringsOf).flatMap(edgesOf);
    pen.edged(MISSILES, () => {
      for (const edge of edges) pen.line(...edge);
    });
  }

  /** @param {Sketch} sketch @param {Scale} scale @param {number} pixel */
  sketch({ line, boxes = [], attack }, scale, pixel) {
    const pen = new Pen(this.#sketch, scale.box, pixel);
    pen.edged(attack ? ATTACK : CHOSEN, () => {
      for (const box of boxes) pen.outline(box);
      if (line && (attack || boxes.length > 0)) pen.arrow(...line);
      else if (line) pen.line(...line);
    });
  }
}

/** The middle of the front that two units share, unless they fight from afar by the GM's word. @param {Piece} one @param {Piece} other @param {Scale} scale */
function contactBetween(one, other, { pixelsPerFoot }) {
  const reach = 12 * pixelsPerFoot;
  const front = overlap(squareAround(one.middle, one.side + reach), squareAround(other.middle, other.side + reach));
  return front && middleOfBox(front);
}

/** @param {Pen} pen @param {Survey} survey @param {Scale} scale @param {Piece[]} chosen @param {Map<number, Piece>} seen */
function drawIntents(pen, survey, scale, chosen, seen) {
  /** @type {{marches: [Point, Point][], attacks: [Point, Point][]}} */
  const { marches, attacks } = { marches: [], attacks: [] };
  for (const piece of chosen.filter(({ unit }) => survey.knowsPlans(unit))) {
    const { destination, heroTarget, orderedTarget, target, engaged } = piece.unit;
    const place = destination ?? survey.heroes.find(({ sheet }) => sheet.key === heroTarget)?.at;
    const enemy = seen.get(orderedTarget ?? (engaged ? 0 : (target ?? 0)));
    const goal = place ? scale.toScene(place) : enemy?.middle;
    if (goal) (destination ? marches : attacks).push([edgeOf(piece, goal), goal]);
  }
  for (const [colour, arrows] of /** @type {const} */ ([
    [CHOSEN, marches],
    [ATTACK, attacks],
  ])) {
    pen.edged(colour, () => {
      for (const arrow of arrows) pen.arrow(...arrow);
    });
  }
}
