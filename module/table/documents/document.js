// biome-ignore-all lint/complexity/noThisInStatic: each subclass names its own documents.
import { Collection } from "../core/collection.js";
import { CONST, game } from "../core/game.js";
import { Strict } from "../core/strict.js";
import { applyChanges, deepFreeze, expandObject, randomID, viaJson } from "../core/utils.js";
import { _ } from "../libraries.js";
import { requestCreate, requestDelete, requestUpdate } from "./operations.js";
import { classOf } from "./registry.js";

/** @import { Data } from "../core/utils.js" */

/** Stored data is frozen and replaced on each change. Its fields are members, unless the class has a getter instead. */
export class Document extends Strict {
  static documentName = "";

  /** Each field with its default. Any other field is dropped. @type {Data} */
  static fields = {};

  /** For each embedded collection, the name of its documents' class. @type {Record<string, string>} */
  static embedded = {};

  /** @type {Data} */
  #data = {};

  /** @param {Data} data @param {{parent?: Document | null, pack?: string | null}} context */
  constructor(data = {}, { parent = null, pack = null } = {}) {
    super();
    /** @type {any} */
    this.parent = parent;
    this.pack = pack ?? parent?.pack ?? null;
    for (const name of Object.keys(this.#class.embedded)) this[name] = new Collection();
    this._load(applyChanges({ _id: null, flags: {}, ...this.#class.fields }, expandObject(viaJson(data))));
    this.prepareData();
  }

  static get implementation() {
    return this;
  }

  /** @param {Data} data @param {Data} [options] */
  static async create(data, options) {
    const made = await requestCreate(this.documentName, [data].flat(), options);
    return Array.isArray(data) ? made : made[0];
  }

  /** @param {Data[]} data @param {Data} [options] */
  static createDocuments(data, options) {
    return requestCreate(this.documentName, data, options);
  }

  /** @param {Data[]} updates @param {Data} [options] */
  static updateDocuments(updates, options) {
    return requestUpdate(this.documentName, updates, options);
  }

  /** @param {string[]} ids @param {Data} [options] */
  static deleteDocuments(ids, options) {
    return requestDelete(this.documentName, ids, options);
  }

  get #class() {
    return /** @type {typeof Document} */ (this.constructor);
  }

  get documentName() {
    return this.#class.documentName;
  }

  /** @returns {string} */
  get id() {
    return this.#data._id;
  }

  /** @returns {string} */
  get uuid() {
    return _.compact([this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`), this.documentName, this.id]).join(
      ".",
    );
  }

  /** @returns {Data} */
  get _source() {
    if (_.isEmpty(this.#class.embedded)) return this.#data;
    const children = _.mapValues(this.#class.embedded, (_type, name) => this[name].map(_.property("_source")));
    return deepFreeze({ ...this.#data, ...children });
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.players.some((/** @type {Data} */ user) => this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  /** Replaces the stored data, and such embedded collections as it names. @param {Data} data */
  _load(data) {
    this.#data = deepFreeze(_.pick(data, "_id", "flags", Object.keys(this.#class.fields)));
    for (const [name, value] of Object.entries(this.#data)) {
      if (!(name in this.#class.prototype)) Object.defineProperty(this, name, { value, ...READ_ONLY });
    }
    for (const [name, type] of Object.entries(this.#class.embedded)) {
      if (!data[name]) continue;
      this[name].clear();
      for (const child of data[name]) {
        const _id = child._id ?? randomID();
        this[name].set(_id, new (classOf(type))({ ...child, _id }, { parent: this }));
      }
    }
  }

  /** Derives live values from the stored ones. It first runs before a subclass's own fields exist. */
  prepareData() {}

  /** Throws if the data is not fit to store. @param {Data} _data */
  _validate(_data) {}

  /** @param {Data} _options @returns {void | Promise<void>} */
  _preCreate(_options) {}

  /** @param {Data} _changes @param {Data} _options */
  _preUpdate(_changes, _options) {}

  /** @param {string} _type @param {Data[]} _changes */
  _onChangeEmbedded(_type, _changes) {
    this.prepareData();
  }

  /** @param {Data} changes */
  updateSource(changes) {
    this._load(applyChanges(this.#data, expandObject(viaJson(changes))));
    this.prepareData();
  }

  /** @returns {Data} */
  toObject() {
    return structuredClone(this._source);
  }

  toJSON() {
    return this._source;
  }

  /** @param {Data} user @returns {number} */
  getUserLevel(user) {
    const { ownership } = this.#data;
    return ownership?.[user.id] ?? ownership?.default ?? this.parent?.getUserLevel(user) ?? 0;
  }

  /** @param {Data} user @param {keyof typeof CONST.DOCUMENT_OWNERSHIP_LEVELS | number} level @returns {boolean} */
  testUserPermission(user, level) {
    return user.isGM || this.getUserLevel(user) >= (_.isString(level) ? CONST.DOCUMENT_OWNERSHIP_LEVELS[level] : level);
  }

  /** @param {Data} user @param {string} action @param {Data} [_changes] @returns {boolean} */
  canUserModify(user, action, _changes) {
    return user.isGM || (action === "update" && this.testUserPermission(user, "OWNER"));
  }

  /** @param {Data} changes @param {Data} [options] */
  async update(changes, options) {
    const update = { ...changes, _id: this.id };
    return (await requestUpdate(this.documentName, [update], { ...options, parent: this.parent }))[0];
  }

  /** @param {Data} [options] */
  async delete(options) {
    return (await requestDelete(this.documentName, [this.id], { ...options, parent: this.parent }))[0];
  }

  /** @param {string} scope @param {string} key */
  getFlag(scope, key) {
    return _.get(this.#data, flagPath(scope, key));
  }

  /** @param {string} scope @param {string} key @param {unknown} value */
  async setFlag(scope, key, value) {
    return this.update({ [flagPath(scope, key)]: value });
  }

  /** @param {string} type @returns {Collection} */
  getEmbeddedCollection(type) {
    const name = _.findKey(this.#class.embedded, (embedded) => embedded === type);
    if (!name) throw new Error(`${type} is not a valid embedded Document within the ${this.documentName} Document`);
    return this[name];
  }

  /** @param {string} type @param {Data[]} data @param {Data} [options] */
  createEmbeddedDocuments(type, data, options) {
    return requestCreate(type, data, { ...options, parent: this });
  }

  /** @param {string} type @param {Data[]} updates @param {Data} [options] */
  updateEmbeddedDocuments(type, updates, options) {
    return requestUpdate(type, updates, { ...options, parent: this });
  }

  /** @param {string} type @param {string[]} ids @param {Data} [options] */
  deleteEmbeddedDocuments(type, ids, options) {
    return requestDelete(type, ids, { ...options, parent: this });
  }
}

const READ_ONLY = { configurable: true, enumerable: true, writable: false };

/** @param {string} scope @param {string} key */
function flagPath(scope, key) {
  if (!["core", "world", game.system.id].includes(scope) && !game.modules.has(scope)) {
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }
  return `flags.${scope}.${key}`;
}
