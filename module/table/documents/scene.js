import { game } from "../core/game.js";
import { Grid } from "../core/grid.js";
import { PIXI } from "../libraries.js";
import { isV14 } from "../options.js";
import { Document } from "./document.js";

/** @import { Data } from "../core/utils.js" */

export class Wall extends Document {
  static documentName = "Wall";
  static fields = { c: [0, 0, 0, 0], move: 20, sight: 20, door: 0, ds: 0, ...(isV14 && { levels: [] }) };
}

export class Level extends Document {
  static documentName = "Level";
  static fields = { name: undefined, elevation: { bottom: 0, top: 20 } };
}

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = {
    tokens: "Token",
    walls: "Wall",
    regions: "Region",
    ...(isV14 ? { levels: "Level" } : { templates: "MeasuredTemplate" }),
  };
  static fields = {
    name: undefined,
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    grid: { type: 1, size: 100, distance: 5, units: "ft" },
    tokenVision: true,
    folder: null,
    ownership: { default: 0 },
  };

  get grid() {
    return new Grid(this._source.grid);
  }

  get dimensions() {
    const { size, distance, units } = this._source.grid;
    const [sceneX, sceneY] = [this.width, this.height].map((side) => Math.ceil((side * this.padding) / size) * size);
    const [width, height] = [this.width + 2 * sceneX, this.height + 2 * sceneY];
    return {
      ...{ width, height, sceneX, sceneY, sceneWidth: this.width, sceneHeight: this.height },
      ...{ size, distance, units, distancePixels: size / distance },
      rect: new PIXI.Rectangle(0, 0, width, height),
      sceneRect: new PIXI.Rectangle(sceneX, sceneY, this.width, this.height),
    };
  }

  _preCreate() {
    if (isV14 && this.levels.size === 0) this.updateSource({ levels: [{ _id: "defaultLevel0000", name: "Level" }] });
  }

  async view() {
    await game.canvas.draw(this);
    return this;
  }

  async activate() {
    await Scene.updateDocuments(game.scenes.map((/** @type {Data} */ { id }) => ({ _id: id, active: id === this.id })));
    return this;
  }
}

if (isV14) {
  Object.defineProperty(Scene.prototype, "initialLevel", {
    get() {
      return this.levels.contents[0];
    },
  });
}
