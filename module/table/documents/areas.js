import { game } from "../core/game.js";
import { refuse } from "../core/strict.js";
import { _, PIXI } from "../libraries.js";
import { isV14 } from "../options.js";
import { Document } from "./document.js";

/** @import { Data } from "../core/utils.js" */

const STEPS = 64;

/** @param {number} radiusX @param {number} radiusY @param {number} degrees */
const arc = (radiusX, radiusY, degrees) =>
  _.times(STEPS + 1, (step) => {
    const angle = (step / STEPS - 0.5) * degrees * PIXI.DEG_TO_RAD;
    return [radiusX * Math.cos(angle), radiusY * Math.sin(angle)];
  });

/** @param {number} top @param {number} width @param {number} height */
const box = (top, width, height) => [0, width, width, 0].map((x, corner) => [x, corner < 2 ? top : top + height]);

/** Each shape's corners around its own origin. @type {Record<string, (shape: Data) => number[][]>} */
const OUTLINES = {
  circle: ({ radius }) => arc(radius, radius, 360),
  ellipse: ({ radiusX, radiusY }) => arc(radiusX, radiusY, 360),
  rectangle: ({ width, height }) => box(0, width, height),
  polygon: ({ points }) => _.chunk(points, 2),
  cone: ({ radius, angle }) => [[0, 0], ...arc(radius, radius, angle)],
  line: ({ length, width }) => box(-width / 2, length, width),
};

/** @param {Data} shape In pixels. */
function toPolygon(shape) {
  const { type, x = 0, y = 0, rotation = 0 } = shape;
  const place = new PIXI.Matrix().rotate(rotation * PIXI.DEG_TO_RAD).translate(x, y);
  const outline = OUTLINES[type] ?? refuse(`the shape "${type}"`);
  return new PIXI.Polygon(outline(shape).map(([x, y]) => place.apply({ x, y })));
}

export class Region extends Document {
  static documentName = "Region";
  static fields = {
    name: undefined,
    color: "#e8703a",
    shapes: [],
    elevation: { bottom: null, top: null },
    behaviors: [],
    visibility: 0,
    ...(isV14 && { levels: [], ownership: { default: 0 } }),
  };

  /** @returns {import("pixi.js").Polygon[]} */
  get polygons() {
    return this.shapes.map(toPolygon);
  }

  /** @param {Data} data */
  _validate({ shapes }) {
    for (const { type } of shapes) if (!isV14 && ["cone", "line"].includes(type)) refuse(`${type} regions in v13`);
  }

  /** @param {Data} user @param {string} action */
  canUserModify(user, action) {
    return (isV14 && action === "create") || super.canUserModify(user, action);
  }
}

export class MeasuredTemplate extends Document {
  static documentName = "MeasuredTemplate";
  static fields = {
    author: null,
    t: "circle",
    x: 0,
    y: 0,
    elevation: 0,
    distance: 0,
    direction: 0,
    angle: 0,
    width: 0,
  };

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  _preCreate() {
    this.updateSource({ author: game.user.id });
  }

  /** @param {Data} user */
  canUserModify(user) {
    return user.isGM || user === this.author;
  }
}

/** What the canvas draws for a template. @param {Data} template */
export function templatePolygon({ t, x, y, distance, direction, angle, width, parent }) {
  const scale = parent.dimensions.distancePixels;
  const length = distance * scale;
  if (t !== "rect") {
    const type = t === "ray" ? "line" : t;
    return toPolygon({ type, x, y, rotation: direction, radius: length, length, angle, width: width * scale });
  }
  const diagonal = direction * PIXI.DEG_TO_RAD;
  return toPolygon({
    type: "rectangle",
    x,
    y,
    width: length * Math.cos(diagonal),
    height: length * Math.sin(diagonal),
  });
}
