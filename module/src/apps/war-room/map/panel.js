/**
 * The Map tab.
 *
 * @import { Point, Terrain } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 * @import { WarRoom } from "../war-room.js"
 * @import { Box } from "../../../geometry.js"
 */

import { isOnField, liesDown } from "../../../battle/units.js";
import { boundsOf } from "../../../geometry.js";
import { number, t } from "../../../text.js";
import { Gestures } from "./gestures.js";
import { framed, links, polygon, square, unitLayers } from "./shapes.js";

/** The icon of each tool, and whether players have it. */
const TOOLS = {
  select: { icon: "arrow-pointer", forPlayers: true },
  aim: { icon: "crosshairs", forPlayers: true },
  deploy: { icon: "ruler-horizontal", forPlayers: false },
  terrain: { icon: "tree", forPlayers: false },
};
/** In feet across. */
const [NARROWEST, WIDEST] = [40, 400_000];
const USUAL_SIZE = { width: 540, height: 380 };
const SCALE_BAR_PIXELS = 110;

export class MapPanel {
  tool = "select";
  #room;
  /** What the map shows, in feet. @type {Box} */
  #box = framed(boundsOf([]));
  /** Until the user zooms or pans, the map keeps the whole field in view. */
  #following = true;
  #drawnScale = 0;

  /** @param {WarRoom} room */
  constructor(room) {
    this.#room = room;
    this.gestures = new Gestures(room);
  }

  /** @returns {SVGSVGElement | null} */
  get svg() {
    return this.#room.element?.querySelector("svg.battle-map") ?? null;
  }

  get feetPerPixel() {
    const { svg } = this;
    const { width, height } = svg?.clientHeight ? svg.getBoundingClientRect() : USUAL_SIZE;
    return Math.max(this.#box.width / width, this.#box.height / height);
  }

  /** Labels and the scale bar are drawn for one size of map, which is known only once it is in the page. */
  checkScale() {
    if (this.svg?.clientHeight && Math.abs(this.feetPerPixel / this.#drawnScale - 1) > 0.01) this.#room.redraw();
  }

  fit() {
    this.#following = true;
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    return this.#room.redraw();
  }

  /** @param {number} factor @param {Point} [about] The place that stays still. */
  zoom(factor, about) {
    const { x, y, width, height } = this.#box;
    const still = about ?? { x: x + width / 2, y: y + height / 2 };
    const scale = Math.clamp(width / factor, NARROWEST, WIDEST) / width;
    const corner = { x: still.x - (still.x - x) * scale, y: still.y - (still.y - y) * scale };
    return this.#look({ ...corner, width: width * scale, height: height * scale });
  }

  /** @param {number} east @param {number} south */
  pan(east, south) {
    return this.#look({ ...this.#box, x: this.#box.x + east, y: this.#box.y + south });
  }

  /** @param {Box} box */
  #look(box) {
    this.#box = box;
    this.#following = false;
    return this.#room.redraw();
  }

  /** @param {Survey} survey */
  context(survey) {
    const { view, may } = survey;
    const units = survey.units.filter(isOnField);
    const heroes = survey.heroes.flatMap(({ at, sheet }) => (at ? { ...at, name: sheet.name, key: sheet.key } : []));
    if (this.#following) {
      // Those who flee run far, and would shrink the fight to a speck.
      const fighting = units.filter((unit) => unit.morale !== "routed");
      const things =
        fighting.length > 0 ? [...fighting, ...heroes] : view.terrain.flatMap(({ terrain }) => terrain.points);
      this.#box = framed(boundsOf(things));
    }
    const { x, y, width, height } = this.#box;
    const scale = this.feetPerPixel;
    this.#drawnScale = scale;
    return {
      viewBox: [x, y, width, height].join(" "),
      scale,
      // Lines thin as the units shrink, or they would hide them.
      stroke: Math.clamp((units[0]?.footprint ?? 0) / scale / 14, 0.3, 1.6).toFixed(2),
      scaleBar: scaleBar(scale),
      tool: this.tool,
      prompting: this.tool !== "select",
      hint: t(`WarRoom.Map.Hint.${this.tool}`),
      tools: Object.entries(TOOLS)
        .filter(([, { forPlayers }]) => forPlayers || may.seeAll)
        .map(([id, { icon }]) => ({ id, icon, label: t(`WarRoom.Map.Tool.${id}`), active: id === this.tool })),
      noneSelected: survey.selected.length === 0,
      layers: unitLayers(survey, units),
      anyDown: units.some(liesDown),
      links: links(survey, units),
      selected: survey.selected.filter(isOnField).map(square).join(""),
      sketch: this.gestures.sketch,
      readout: this.gestures.readout(survey),
      heroes: heroes.map((hero, place) => ({
        ...hero,
        line: heroes.slice(0, place).filter(({ x, y }) => x === hero.x && y === hero.y).length,
      })),
      armies: survey.armies,
      terrain: view.terrain.map(({ id, terrain }) => terrainRow(id, terrain)),
      scenes:
        may.seeAll &&
        view.scenes.map(({ scene }) => ({
          id: scene,
          name: game.scenes.get(scene)?.name ?? t("WarRoom.Map.LostScene"),
        })),
    };
  }
}

/** A round distance, and its length on the screen. @param {number} feetPerPixel */
function scaleBar(feetPerPixel) {
  const most = SCALE_BAR_PIXELS * feetPerPixel;
  const power = 10 ** Math.floor(Math.log10(most));
  const feet = power * ([5, 2].find((step) => step * power <= most) ?? 1);
  return { pixels: Math.round(feet / feetPerPixel), label: t("WarRoom.Feet", { feet: number(feet) }) };
}

/** @param {number} id @param {Terrain} terrain */
function terrainRow(id, { name, points, slows, blocks, cover, damage }) {
  const { x, y, width, height } = boundsOf(points);
  const effects = [
    blocks && t("Terrain.blocks"),
    slows && t("Terrain.slows"),
    cover && t(`WarRoom.Badge.Cover.${cover}`),
    damage && t("WarRoom.Terrain.Deals", { damage }),
    t("WarRoom.Terrain.Size", { width: number(width), height: number(height) }),
  ];
  return {
    id,
    name: name || t("WarRoom.Terrain.Unnamed"),
    kind: (blocks && "blocks") || (damage && "harms") || (cover && "covers") || "slows",
    detail: effects.filter(Boolean).join(" · "),
    path: polygon(points),
    x: x + width / 2,
    y: y + height / 2,
  };
}
