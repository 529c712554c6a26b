/**
 * One unit on the scene: its soldiers or, from afar, its banner.
 *
 * @import { Survey } from "../../../apps/war-room/survey.js"
 * @import { Point, Profile, UnitView } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Picture } from "./atlas.js"
 * @import { Glimpse } from "./vision.js"
 * @typedef {"figures" | "banner" | "block"} Detail A banner has room for a name, and a block has not.
 */
import { liesDown, standing } from "../../../battle/units.js";
import { heading, squareAround } from "../../../geometry.js";
import { Quads } from "./atlas.js";
import { filesOf, formation } from "./formation.js";
import { IN_FULL_VIEW, isSeen } from "./vision.js";

/** In pixels of the screen: a soldier's space, and a unit's footprint with a name on it, or with soldiers. */
const LEAST_FIGURE = 8;
const LEAST_BANNER = 34;
const LEAST_FORMATION = 80;
/** A few giants need less room to be made out. */
const LARGE_FIGURE = 18;
/** In pixels of the scene. Below it, figures are drawn larger than their space so as to be made out. */
const LIFE_SIZE = 40;
/** The fallen lie this many times as far off the unit's facing as the others stand. */
const SPRAWL = 8;
const LONG_RANGE = 60;
const MIDDLE = { x: 0, y: 0 };

/** @param {UnitView} unit @param {Profile} profile @returns {Picture} */
function figureFor({ body, size }, { flySpeed, mounted, ranged }) {
  if (body === "swarm") return "swarm";
  if (flySpeed) return "flyer";
  if (mounted) return "rider";
  if (["large", "huge", "gargantuan", "colossal"].includes(size)) return "brute";
  return ranged?.some(({ range }) => (range ?? 0) >= LONG_RANGE) ? "archer" : "soldier";
}

/**
 * How full a strength bar is. Those who may not know the numbers get it in quarters.
 * @param {Survey} survey
 * @param {UnitView[]} units Of one army.
 */
export function strengthOf(survey, units) {
  const soldiers = units.reduce((sum, unit) => sum + standing(unit), 0);
  const share = soldiers / units.reduce((sum, unit) => sum + unit.mustered, 0);
  return survey.may.seeNumbers(units[0].armyId) ? { share, standing: soldiers } : { share: Math.ceil(share * 4) / 4 };
}

/** The sign of what ails a unit, if anything does. @param {UnitView} unit @returns {Picture | undefined} */
export function markOf(unit) {
  if (liesDown(unit)) return "down";
  return unit.morale === "steady" ? undefined : unit.morale;
}

export class Piece {
  /** As it was last drawn, about its middle. @type {Quads | undefined} */
  quads;
  /** @type {Detail | null} Null while it is not drawn. */
  detail = null;
  /** @type {Glimpse | null} */
  glimpse = IN_FULL_VIEW;
  #look;
  #drawn = { look: "", patches: "", detail: "" };
  #figure;
  #share;

  /**
   * @param {UnitView} unit
   * @param {object} facts
   * @param {Survey} facts.survey
   * @param {Profile} facts.profile
   * @param {Point} facts.middle On the scene.
   * @param {number} facts.side
   * @param {Box} facts.box The part of its footprint that is on the scene.
   * @param {Piece} [before] The same unit as it was last drawn, whose quads are kept if it looks the same.
   */
  constructor(unit, { survey, profile, middle, side, box }, before) {
    this.unit = unit;
    this.middle = middle;
    this.side = side;
    this.box = box;
    this.colour = survey.army(unit.armyId)?.colour ?? "#888888";
    this.#figure = figureFor(unit, profile);
    this.#share = strengthOf(survey, [unit]).share;
    const { mustered, inRanks, downed, facing, morale } = unit;
    const cut = Object.values(this.#bounds()).map(Math.round);
    this.#look = [this.#figure, this.#share, mustered, inRanks, downed, facing, morale, side, cut].join();
    if (!before) return;
    this.quads = before.quads;
    this.#drawn = before.#drawn;
  }

  /** Its ground on the scene, from its own middle. @returns {Box} */
  #bounds() {
    return { ...this.box, x: this.box.x - this.middle.x, y: this.box.y - this.middle.y };
  }

  /** @param {number} zoom @returns {Detail} */
  detailAt(zoom) {
    const side = this.side * zoom;
    const space = side / filesOf(this.unit);
    if (space >= (side >= LEAST_FORMATION ? LEAST_FIGURE : LARGE_FIGURE)) return "figures";
    return side >= LEAST_BANNER ? "banner" : "block";
  }

  /** @param {Detail | null} detail */
  draw(detail) {
    this.detail = this.glimpse ? detail : null;
    if (!this.glimpse || !detail) return;
    const [drawn, { patches }] = [this.#drawn, this.glimpse];
    if (drawn.look === this.#look && drawn.detail === detail && drawn.patches === patches) return;
    this.quads = new Quads(this.#bounds());
    if (detail === "figures") this.#addFigures(this.quads, this.glimpse);
    else this.#addBanner(this.quads, detail === "banner");
    this.#drawn = { look: this.#look, detail, patches };
  }

  /** @param {Quads} quads @param {Glimpse} glimpse */
  #addFigures(quads, glimpse) {
    const { unit, side } = this;
    const space = side / filesOf(unit);
    const bounds = this.#bounds();
    if (glimpse === IN_FULL_VIEW && unit.mustered > 1) {
      quads.block("wash", squareAround(MIDDLE, side));
      quads.frame("cloth", squareAround(MIDDLE, side), Math.min(side * 0.012, Math.max(space * 0.04, 1.2)));
    }
    const disorder = unit.morale === "routed" ? 3 : 1;
    const size = space * (unit.mustered > 1 && space < LIFE_SIZE ? 1.15 : 0.98);
    for (const { x, y, turn, fallen } of formation(unit)) {
      const at = { x: x * side, y: y * side };
      if (!isSeen(glimpse, bounds, at)) continue;
      if (fallen) quads.picture("fallen", at, size, unit.facing + turn * SPRAWL);
      else quads.picture(this.#figure, at, size, unit.facing + turn * disorder);
    }
  }

  /** @param {Quads} quads @param {boolean} lettered */
  #addBanner(quads, lettered) {
    const { unit, side } = this;
    const mark = markOf(unit);
    quads.panel(
      mark === "routed" || mark === "down" ? "palePlate" : "plate",
      squareAround(MIDDLE, side * (lettered ? 0.96 : 1.02)),
    );

    const bar = {
      x: -0.33 * side,
      y: (lettered ? 0.17 : 0.23) * side,
      width: 0.66 * side,
      height: (lettered ? 0.08 : 0.12) * side,
    };
    quads.block("dark", bar);
    quads.block("white", { ...bar, width: bar.width * this.#share });

    const ahead = heading(unit.facing);
    const edge = (0.39 * side) / Math.max(Math.abs(ahead.x), Math.abs(ahead.y));
    if (!lettered) {
      const at = { x: 0, y: -0.1 * side };
      return mark ? quads.picture(mark, at, side * 0.66) : quads.picture("pointer", at, side * 0.52, unit.facing);
    }
    quads.picture("pointer", { x: ahead.x * edge, y: ahead.y * edge }, side * 0.27, unit.facing);
    if (mark) quads.picture(mark, { x: (ahead.x > 0.3 ? -0.34 : 0.34) * side, y: 0.33 * side }, side * 0.3);
  }
}
