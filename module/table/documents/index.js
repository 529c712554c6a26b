/** Registers the document classes, and gives the world's collections their particular members. */
import { Collection } from "../core/collection.js";
import { CONFIG, game } from "../core/game.js";
import { strict } from "../core/strict.js";
import { _ } from "../libraries.js";
import { isV14 } from "../options.js";
import { system } from "../system.js";
import { ActiveEffect, Actor, Item } from "./actor.js";
import { MeasuredTemplate, Region } from "./areas.js";
import { Combat, Combatant } from "./combat.js";
import { ChatMessage, Folder, JournalEntry, JournalEntryPage, Setting, User } from "./records.js";
import { worldCollections as world } from "./registry.js";
import { Level, Scene, Wall } from "./scene.js";
import { TokenDocument } from "./token.js";

/** @import { Data } from "../core/utils.js" */

/** By the names that they have as globals. */
export const documentClasses = {
  ...{ ActiveEffect, Actor, Item, ChatMessage, Combat, Combatant, Folder, JournalEntry, JournalEntryPage, Setting },
  ...{ User, Scene, TokenDocument, WallDocument: Wall, RegionDocument: Region },
  ...(isV14 ? { Level } : { MeasuredTemplateDocument: MeasuredTemplate }),
};

/** Copies getters as getters. @param {object} target @param {object} members */
export const extend = (target, members) => Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));

for (const documentClass of Object.values(documentClasses)) {
  CONFIG[documentClass.documentName] = strict(`CONFIG.${documentClass.documentName}`, { documentClass });
  extend(documentClass.prototype, _.get(system.members, documentClass.documentName, {}));
}

/** The system's actors, each with a stable id. @param {string} id @param {Data[]} actors */
export function createCompendium(id, actors) {
  const stored = _.keyBy(actors, "_id");
  const entries = actors.map(({ _id, name, img, type }) => ({
    _id,
    name,
    img,
    type,
    uuid: `Compendium.${id}.Actor.${_id}`,
  }));
  return strict("CompendiumCollection", {
    collection: id,
    documentName: "Actor",
    title: "Bestiary",
    index: new Collection(entries.map((entry) => [entry._id, entry])),
    getDocument: async (/** @type {string} */ _id) => (stored[_id] ? new Actor(stored[_id], { pack: id }) : null),
  });
}

/** What `game` gains once the `init` hook is over. */
export const worldMembers = {
  folders: world.Folder,
  journal: world.JournalEntry,
  messages: world.ChatMessage,
  combats: extend(world.Combat, {
    get active() {
      return world.Combat.find(({ active, scene }) => active && (!scene || scene === game.scenes.current));
    },
  }),
  get combat() {
    return game.combats.active ?? world.Combat.find(({ scene }) => !scene || scene === game.scenes.current) ?? null;
  },

  actors: extend(world.Actor, {
    /** @param {Data} actor */
    fromCompendium: (actor) => ({ ..._.omit(actor.toObject(), "_id"), _stats: { compendiumSource: actor.uuid } }),

    /** @param {Data} pack @param {string} id */
    importFromCompendium: async (pack, id) => Actor.create(game.actors.fromCompendium(await pack.getDocument(id))),
  }),

  scenes: extend(world.Scene, {
    get active() {
      return world.Scene.find((scene) => scene.active);
    },
    get viewed() {
      return game.canvas.scene ?? undefined;
    },
    get current() {
      return game.scenes.viewed ?? game.scenes.active;
    },
  }),

  users: extend(world.User, {
    get activeGM() {
      return (
        _.minBy(
          world.User.filter((user) => user.active && user.isGM),
          "id",
        ) ?? null
      );
    },
    get players() {
      return world.User.filter((user) => !user.isGM);
    },
  }),
};
