import { Collection } from "../core/collection.js";
import { CONST, game } from "../core/game.js";
import { applyChanges } from "../core/utils.js";
import { _ } from "../libraries.js";
import { isV14 } from "../options.js";
import { system } from "../system.js";
import { Document } from "./document.js";
import { classOf, worldCollections } from "./registry.js";

/** @import { Data } from "../core/utils.js" */

const ANIMATION_MS = 250;

export const PROTOTYPE_TOKEN = {
  name: "",
  actorLink: false,
  width: 1,
  height: 1,
  texture: { src: CONST.DEFAULT_TOKEN, scaleX: 1, scaleY: 1, tint: "#ffffff" },
  rotation: 0,
  disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE,
  displayName: 0,
  displayBars: 0,
  bar1: { attribute: system.primaryTokenAttribute },
  sight: { enabled: false },
  flags: {},
};

/** The tokens drawn on the canvas. @type {Map<Document, any>} */
export const drawnTokens = new Map();

export class TokenDocument extends Document {
  static documentName = "Token";
  static fields = {
    ...PROTOTYPE_TOKEN,
    actorId: null,
    delta: {},
    x: 0,
    y: 0,
    elevation: 0,
    hidden: false,
    ...(isV14 && { level: "defaultLevel0000", depth: 1 }),
  };

  /** Where it was before a move that is still being animated. @type {Data | null} */
  #leaving = null;
  /** @type {{actor: Document, from: Data[]} | null} */
  #synthetic = null;

  get x() {
    return (this.#leaving ?? this._source).x;
  }

  get y() {
    return (this.#leaving ?? this._source).y;
  }

  get object() {
    return drawnTokens.get(this) ?? null;
  }

  get baseActor() {
    return worldCollections.Actor.get(this.actorId) ?? null;
  }

  /** @returns {any} */
  get actor() {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const { delta } = this._source;
    const from = [delta, base.system, base.effects.size];
    if (this.#synthetic?.from.every((part, index) => part === from[index])) return this.#synthetic.actor;

    const data = applyChanges(base._source, _.omitBy(_.omit(delta, "_id"), _.isNull));
    for (const name of ["items", "effects"]) data[name] = _.unionBy(delta?.[name], base._source[name], "_id");
    const actor = this.#synthetic?.actor ?? new (classOf("Actor"))(data, { parent: this });
    if (this.#synthetic) actor.updateSource(data);
    this.#synthetic = { actor, from };
    return actor;
  }

  get combatant() {
    return game.combat?.getCombatantsByToken(this.id)[0] ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  /** @param {Data} changes */
  updateSource(changes) {
    if (this.object && ("x" in changes || "y" in changes)) {
      this.#leaving = this._source;
      setTimeout(() => {
        this.#leaving = null;
      }, ANIMATION_MS);
    }
    super.updateSource(changes);
    // Whoever holds the synthetic actor must see the new delta.
    if (this.#synthetic) void this.actor;
  }

  /** @param {string} type */
  getEmbeddedCollection(type) {
    if (type !== "Actor") return super.getEmbeddedCollection(type);
    return new Collection(this.actor ? [[this.actorId, this.actor]] : []);
  }

  /** A write to the synthetic actor is kept in the delta. @param {string} _type @param {Data[]} changes */
  _onChangeEmbedded(_type, [changes]) {
    this.updateSource({ delta: _.omit(changes, "_id") });
  }

  /** @param {Data} options */
  async _preCreate(options) {
    if (this.actorId && !this.baseActor) throw new Error(`Token actorId "${this.actorId}" is not a world actor`);
    await system.preCreateToken?.(this, options);
  }

  /** @param {Data} data */
  _validate({ x, y, elevation, level }) {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new Error(`Token x and y must be integers: ${x}, ${y}`);
    if (!Number.isFinite(elevation)) throw new Error(`Token elevation must be a number: ${elevation}`);
    if (isV14 && !this.parent?.levels.has(level)) throw new Error(`Token level "${level}" is not in the scene`);
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return this.baseActor?.getUserLevel(user) ?? 0;
  }

  /** @param {string} id */
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  /** @param {Data} data */
  getSize({ width = this.width, height = this.height } = {}) {
    const { isHexagonal, columns, sizeX, sizeY } = this.parent.grid;
    const interlocked = (/** @type {number} */ spaces) => 0.75 * Math.floor(spaces) + 0.5 * (spaces % 1) + 0.25;
    return {
      width: sizeX * (columns ? interlocked(width) : width),
      height: sizeY * (isHexagonal && !columns ? interlocked(height) : height),
    };
  }

  /** @param {Data} data */
  getCenterPoint(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  /** @param {Data} data */
  getSnappedPosition(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation, width: spaces = this.width } = data;
    const grid = this.parent.grid;
    if (grid.isGridless) return { x, y, elevation };
    // A token of odd size is centred on a cell. One of even size starts with a whole cell.
    const { width, height } = this.getSize(spaces % 2 === 1 ? data : { width: 1, height: 1 });
    const centre = grid.getCenterPoint({ x: x + width / 2, y: y + height / 2 });
    return { x: centre.x - width / 2, y: centre.y - height / 2, elevation };
  }

  /** @param {Data} data */
  getOccupiedGridSpaceOffsets(data = {}) {
    const grid = this.parent.grid;
    if (grid.isGridless) return [];
    const centre = this.getCenterPoint(data);
    const { width, height } = this.getSize(data);
    const middle = grid.getOffset(centre);
    const span = Math.ceil(Math.max(width, height) / grid.size);
    const steps = _.range(-span, span + 1);
    const covered = steps
      .flatMap((di) => steps.map((dj) => ({ i: middle.i + di, j: middle.j + dj })))
      .filter((offset) => {
        const { x, y } = grid.getCenterPoint(offset);
        return Math.abs(x - centre.x) < width / 2 - 1 && Math.abs(y - centre.y) < height / 2 - 1;
      });
    return (covered.length ? covered : [middle]).map((offset) => (isV14 ? { ...offset, k: 0 } : offset));
  }

  /** @param {Data} waypoint */
  async move(waypoint) {
    await this.update(_.pick(waypoint, "x", "y", "elevation"));
    return true;
  }
}
