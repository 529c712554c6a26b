import { CONFIG, CONST } from "../core/game.js";
import { applyChanges, expandObject, viaJson } from "../core/utils.js";
import { _ } from "../libraries.js";
import { system } from "../system.js";
import { Document } from "./document.js";
import { worldCollections } from "./registry.js";
import { PROTOTYPE_TOKEN, TokenDocument } from "./token.js";

/** @import { Data } from "../core/utils.js" */

/** Gives a document a copy of its stored `system`, for the game system to prepare. @param {Document} document */
function resetSystem(document) {
  Object.defineProperty(document, "system", { value: structuredClone(document._source.system), writable: true });
}

export class Item extends Document {
  static documentName = "Item";
  static fields = { name: undefined, type: "", img: null, system: {}, sort: 0 };

  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static fields = { name: undefined, img: null, disabled: false, statuses: [] };

  get statuses() {
    return new Set(this._source.statuses);
  }
}

/** In the world, in a compendium, or synthetic: an unlinked token's view of a world actor, with the same id. */
export class Actor extends Document {
  static documentName = "Actor";
  static TYPES = ["base", "character", "npc"];
  static embedded = { items: "Item", effects: "ActiveEffect" };
  static fields = {
    name: undefined,
    type: "",
    img: CONST.DEFAULT_TOKEN,
    system: {},
    folder: null,
    ownership: { default: 0 },
    prototypeToken: PROTOTYPE_TOKEN,
    _stats: { compendiumSource: null },
  };

  get token() {
    return this.parent;
  }

  get folder() {
    return worldCollections.Folder.get(this._source.folder) ?? null;
  }

  get itemTypes() {
    return _.groupBy(this.items.contents, "type");
  }

  get statuses() {
    return new Set(this.effects.contents.flatMap((/** @type {Data} */ effect) => [...effect.statuses]));
  }

  prepareData() {
    for (const document of [this, ...this.items]) resetSystem(document);
    system.prepareActor?.(this);
  }

  _preCreate() {
    const { name, texture } = this.prototypeToken;
    const src = texture.src === CONST.DEFAULT_TOKEN ? this.img : texture.src;
    this.updateSource({ prototypeToken: { name: name || this.name, texture: { src } } });
  }

  /** @param {Data} changes @param {Data} options */
  _preUpdate(changes, options) {
    system.preUpdateActor?.(this, changes, options);
  }

  /** @param {string} type */
  _onChangeEmbedded(type) {
    const name = type === "Item" ? "items" : "effects";
    if (this.token) this.token.updateSource({ delta: { [name]: this._source[name] } });
    else this.prepareData();
  }

  getRollData() {
    return this.system;
  }

  /** @param {Data} data @param {{parent?: Document}} context */
  async getTokenDocument(data = {}, context = {}) {
    const prototype = { ...this.prototypeToken, actorId: this.id };
    return new TokenDocument(applyChanges(prototype, expandObject(viaJson(data))), context);
  }

  /** @param {string} id @param {{active?: boolean, overlay?: boolean}} options */
  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((effect) => effect.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.find((/** @type {Data} */ effect) => effect.statuses.has(id));
    if (existing && active) return true;
    if (existing) return existing.delete().then(() => false);
    if (active === false) return undefined;
    return ActiveEffect.create({ name: status.name, statuses: [id], flags: { core: { overlay } } }, { parent: this });
  }
}
