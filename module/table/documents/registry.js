import { Collection } from "../core/collection.js";
import { CONFIG, game } from "../core/game.js";

/** @import { Document } from "./document.js" */

/** The world's documents, by the name of their class. @type {Record<string, Collection>} */
export const worldCollections = Object.fromEntries(
  ["Actor", "ChatMessage", "Combat", "Folder", "JournalEntry", "Scene", "Setting", "User"].map((type) => [
    type,
    new Collection(),
  ]),
);

/** @param {string} type @returns {typeof Document} */
export const classOf = (type) => CONFIG[type].documentClass;

/** @param {string} type @param {Document | null | undefined} parent */
export const collectionOf = (type, parent) => parent?.getEmbeddedCollection(type) ?? worldCollections[type];

/** @param {string | null | undefined} uuid @returns {any} A document outside the compendium, or null. */
export function findInWorld(uuid) {
  const [type, id, ...rest] = uuid?.split(".") ?? [];
  return descend(worldCollections[type]?.get(id), rest);
}

/** @param {any} document @param {string[]} path Pairs of a type and an id. @returns {any} */
function descend(document, [type, id, ...rest]) {
  return document && type ? descend(document.getEmbeddedCollection(type).get(id), rest) : (document ?? null);
}

/** @param {string} uuid */
export async function fromUuid(uuid) {
  if (!uuid?.startsWith("Compendium.")) return findInWorld(uuid);
  const [, owner, name, , id, ...rest] = uuid.split(".");
  return descend(await game.packs.get(`${owner}.${name}`)?.getDocument(id), rest);
}
