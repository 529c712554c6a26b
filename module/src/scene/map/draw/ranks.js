/**
 * The units in view, as one mesh for each army's colour. A mesh for each unit would cost a draw call in every frame.
 *
 * @import { Placed } from "./atlas.js"
 * @import { Piece } from "./piece.js"
 */
import { meshOf } from "./atlas.js";

const HIDDEN_ALPHA = 0.5;

/** @param {Placed} one @param {Placed} other */
const isSame = (one, other) =>
  one.quads === other.quads && one.middle.x === other.middle.x && one.middle.y === other.middle.y;

export class Ranks {
  container = Object.assign(new PIXI.Container(), { sortableChildren: true });
  /** @type {Map<string, {mesh: PIXI.Mesh, parts: Placed[]}>} */
  #shown = new Map();

  /** @param {Piece[]} pieces Those that are drawn. */
  draw(pieces) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const [key, alike] of Map.groupBy(pieces, ({ colour, unit }) => (unit.hidden ? `${colour} hidden` : colour))) {
      const parts = alike.map(({ quads, middle }) => /** @type {Placed} */ ({ quads, middle }));
      const old = before.get(key);
      if (old?.parts.length === parts.length && old.parts.every((part, index) => isSame(part, parts[index]))) {
        this.#shown.set(key, old);
        before.delete(key);
        continue;
      }
      const [{ colour, unit }] = alike;
      const mesh = this.container.addChild(meshOf(colour, parts));
      // Which army lies on top must not depend on which was drawn last.
      Object.assign(mesh, { alpha: unit.hidden ? HIDDEN_ALPHA : 1, zIndex: unit.armyId });
      this.#shown.set(key, { mesh, parts });
    }
    for (const { mesh } of before.values()) mesh.destroy();
  }
}
