/** The documents that are little more than their data. */
import { CONST, game } from "../core/game.js";
import { cleanHTML } from "../core/utils.js";
import { Document } from "./document.js";
import { worldCollections } from "./registry.js";

/** @import { Data } from "../core/utils.js" */

export class Setting extends Document {
  static documentName = "Setting";
  static fields = { key: "", value: "" };
}

export class User extends Document {
  static documentName = "User";
  static fields = { name: undefined, role: CONST.USER_ROLES.PLAYER, color: "#888888", character: null };

  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get character() {
    return worldCollections.Actor.get(this._source.character) ?? null;
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return user === this ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : 0;
  }
}

export class Folder extends Document {
  static documentName = "Folder";
  static fields = { name: undefined, type: "", color: null, folder: null };

  get contents() {
    return worldCollections[this.type].filter((document) => document._source.folder === this.id);
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
  static fields = { name: undefined, type: "text", title: { show: true }, text: { content: "", format: 1 }, sort: 0 };
}

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
  static embedded = { pages: "JournalEntryPage" };
  static fields = { name: undefined, folder: null, ownership: { default: 0 } };

  get folder() {
    return worldCollections.Folder.get(this._source.folder) ?? null;
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static fields = {
    type: "base",
    system: {},
    author: null,
    timestamp: 0,
    flavor: "",
    content: "",
    speaker: { scene: null, actor: null, token: null },
    whisper: [],
    blind: false,
    rolls: [],
  };

  /** @param {string} name */
  static getWhisperRecipients(name) {
    return game.users.filter((/** @type {User} */ user) => (/^[gd]m$/i.test(name) ? user.isGM : user.name === name));
  }

  /** @param {Data} who */
  static getSpeaker({ token, actor = token?.actor, alias = token?.name ?? actor?.name ?? game.user.name } = {}) {
    return { scene: token?.parent.id ?? null, token: token?.id ?? null, actor: actor?.id ?? null, alias };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name;
  }

  get speakerActor() {
    const { scene, token, actor } = this.speaker;
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  get visible() {
    return this.whisper.length === 0 || this.isAuthor || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    return this.visible;
  }

  _preCreate() {
    const author = this._source.author ?? game.user.id;
    const whisper = this.whisper.map((/** @type {any} */ user) => user._id ?? user);
    this.updateSource({ author, whisper, timestamp: Date.now(), content: cleanHTML(this.content) });
  }

  /** @param {Data} changes */
  _preUpdate(changes) {
    if (changes.content) changes.content = cleanHTML(changes.content);
  }

  /** @param {Data} user */
  canUserModify(user) {
    return user.isGM || user === this.author;
  }
}
