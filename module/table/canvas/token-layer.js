import { game, ui } from "../core/game.js";
import { fromUuid } from "../documents/registry.js";
import { drawnTokens } from "../documents/token.js";
import { _ } from "../libraries.js";
import { isV14 } from "../options.js";
import { closeHud, openHud } from "../ui/token-hud.js";
import { InteractionLayer } from "./layers.js";
import { toggleBurst } from "./map.js";
import { Token } from "./token.js";

/**
 * @import { Point } from "../core/grid.js"
 * @import { Data } from "../core/utils.js"
 * @typedef {{shiftKey: boolean, interactionData: {origin: Point, destination: Point}}} CanvasEvent
 */

/** @param {Data} token @param {Point} position */
const snapped = (token, position) => _.mapValues(_.pick(token.getSnappedPosition(position), "x", "y"), Math.round);

export class TokenLayer extends InteractionLayer {
  hud = { bind: openHud };

  static get layerOptions() {
    return { name: "tokens" };
  }

  /** @returns {Token[]} */
  get placeables() {
    return [...drawnTokens.values()];
  }

  get controlled() {
    return _.filter(this.placeables, "controlled");
  }

  /** @param {string} id */
  get(id) {
    return _.find(this.placeables, { id });
  }

  releaseAll() {
    for (const token of this.controlled) token.release();
  }

  /** Makes what is drawn match the viewed scene's tokens. */
  refresh() {
    const documents = game.canvas.scene?.tokens.contents ?? [];
    for (const [document, token] of drawnTokens) {
      if (documents.includes(document)) continue;
      if (token.controlled) closeHud();
      token.release();
      game.user.targets.delete(token);
      token.destroy({ children: true });
      drawnTokens.delete(document);
    }
    for (const document of documents) {
      if (!document.object) drawnTokens.set(document, this.addChild(new Token(document)));
      document.object.refresh();
    }
  }

  async _draw() {
    this.refresh();
  }

  async _tearDown() {
    this.refresh();
  }

  _deactivate() {
    closeHud();
    this.releaseAll();
  }

  /** @param {CanvasEvent} event */
  #tokenUnder({ interactionData: { origin } }) {
    return this.placeables.findLast((token) => token.visible && token.bounds.contains(origin.x, origin.y));
  }

  /** @param {CanvasEvent} event */
  _onClickLeft(event) {
    closeHud();
    const token = this.#tokenUnder(event);
    const releaseOthers = !event.shiftKey;
    if (ui.controls.tool.name === "burst") toggleBurst(game.canvas.scene, event.interactionData.origin);
    else if (ui.controls.tool.name === "target") token?.setTarget(!game.user.targets.has(token), { releaseOthers });
    else if (!token) this.releaseAll();
    else if (!token.controlled) token.control({ releaseOthers });
  }

  /** @param {CanvasEvent} event */
  _onClickRight(event) {
    const token = this.#tokenUnder(event);
    if (token?.control()) openHud(token);
    else closeHud();
  }

  /** @param {CanvasEvent} event */
  _onDragLeftMove({ interactionData: { origin, destination } }) {
    for (const { document, position } of this.controlled) {
      position.set(document._source.x + destination.x - origin.x, document._source.y + destination.y - origin.y);
    }
  }

  _onDragLeftDrop() {
    const moves = this.controlled.map((token) => ({ _id: token.id, ...snapped(token.document, token.position) }));
    game.canvas.scene.updateEmbeddedDocuments("Token", moves).finally(() => this.refresh());
  }

  _onDeleteKey() {
    if (game.user.isGM) game.canvas.scene.deleteEmbeddedDocuments("Token", _.map(this.controlled, "id"));
  }

  /** @param {Data} drop An actor's uuid, and where it was dropped. */
  async _onDropActorData({ uuid, x, y }) {
    const { scene } = game.canvas;
    const found = await fromUuid(uuid);
    const actor = found.pack ? await game.actors.importFromCompendium(game.packs.get(found.pack), found.id) : found;
    const token = await actor.getTokenDocument(isV14 ? { level: game.canvas.level.id } : {}, { parent: scene });
    const { width, height } = token.getSize();
    const position = snapped(token, { x: x - width / 2, y: y - height / 2 });
    await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), ...position }]);
  }
}
