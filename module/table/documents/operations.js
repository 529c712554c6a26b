/** A write's two halves: the request on the client that makes it, and its application on every client. */
import { game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { send } from "../core/network.js";
import { probe } from "../core/probe.js";
import { refuse } from "../core/strict.js";
import { applyChanges, diffObject, expandObject, randomID, viaJson } from "../core/utils.js";
import { _ } from "../libraries.js";
import { classOf, collectionOf, findInWorld } from "./registry.js";

/**
 * @import { Operation } from "../core/network.js"
 * @import { Data } from "../core/utils.js"
 * @import { Document } from "./document.js"
 */

/** @param {Document} document @param {string} action @param {Data} [changes] */
function demandPermission(document, action, changes) {
  if (document.canUserModify(game.user, action, changes)) return;
  throw new Error(`User ${game.user.name} lacks permission to ${action} ${document.documentName} [${document.id}]`);
}

/** @param {Document} document @param {Data} data */
function validate(document, data) {
  if (!/^[a-z\d]{16}$/i.test(data._id)) throw new Error(`"${data._id}" is not a valid 16-character alphanumeric ID`);
  if (data.name === undefined && "name" in document) throw new Error(`A ${document.documentName} needs a name`);
  document._validate(data);
}

/** @param {Operation["action"]} action @param {string} type @param {Data[]} data @param {Data} context */
async function commit(action, type, data, { parent, ...options }) {
  if (data.length === 0) return [];
  const operation = viaJson({ action, type, parent: parent?.uuid ?? null, data, options, userId: game.user.id });
  // Foundry does not promise the order of the results.
  return (await probe.write(operation, send)).toReversed();
}

/** @param {string} type @param {Data[]} list @param {Data} options */
export async function requestCreate(type, list, { ...options } = {}) {
  const accepted = [];
  for (const data of list) {
    const _id = (options.keepId && data._id) || randomID();
    const document = new (classOf(type))({ ...viaJson(data), _id }, { parent: options.parent });
    await document._preCreate(options);
    validate(document, document._source);
    demandPermission(document, "create");
    if (Hooks.call(`preCreate${type}`, document, data, options, game.user.id)) accepted.push(document._source);
  }
  return commit("create", type, accepted, options);
}

/** @param {string} type @param {Data[]} updates @param {Data} options */
export async function requestUpdate(type, updates, { ...options } = {}) {
  if (options.recursive === false) refuse("updates with recursive: false");
  const accepted = [];
  for (const update of updates) {
    const document = collectionOf(type, options.parent).get(update._id, { strict: true });
    const changes = expandObject(viaJson(update));
    if (/[{,]"[-=]=/.test(JSON.stringify(changes))) refuse('"-=" or "==" keys');
    demandPermission(document, "update", changes);
    document._preUpdate(changes, options);
    if (!Hooks.call(`preUpdate${type}`, document, changes, options, game.user.id)) continue;
    const diff = diffObject(document._source, _.pick(changes, Object.keys(document._source)));
    validate(document, applyChanges(document._source, diff));
    if (!_.isEmpty(diff)) accepted.push({ ...diff, _id: document.id });
  }
  return commit("update", type, accepted, options);
}

/** @param {string} type @param {string[]} ids @param {Data} options */
export async function requestDelete(type, ids, { ...options } = {}) {
  const accepted = ids.filter((id) => {
    const document = collectionOf(type, options.parent).get(id, { strict: true });
    demandPermission(document, "delete");
    return Hooks.call(`preDelete${type}`, document, options, game.user.id);
  });
  return commit(
    "delete",
    type,
    accepted.map((_id) => ({ _id })),
    options,
  );
}

/** @type {{types: string[], redraw: (documents: Document[]) => void}[]} */
const screens = [];

/**
 * Tells one of the table's own screens of each write to these types, before any hook fires.
 * @param {string[]} types @param {(documents: Document[]) => void} redraw
 */
export const onWorldChange = (types, redraw) => void screens.push({ types, redraw });

/** @param {Operation} operation @param {boolean} live Hooks do not fire while the world loads. */
export function applyOperation({ action, type, parent: parentUuid, data, options, userId }, live) {
  const parent = findInWorld(parentUuid);
  if (parentUuid && !parent) throw new Error(`${parentUuid} does not exist`);
  const collection = collectionOf(type, parent);
  for (const { _id } of data) {
    if (collection.has(_id) !== (action === "create")) continue;
    throw new Error(`${type} "${_id}" ${action === "create" ? "already exists" : "does not exist"}`);
  }

  const documents = data.map((entry) => {
    const document = collection.get(entry._id) ?? new (classOf(type))(entry, { parent });
    if (action === "create") collection.set(entry._id, document);
    if (action === "update") document.updateSource(entry);
    if (action === "delete") collection.delete(entry._id);
    return document;
  });
  parent?._onChangeEmbedded(type, data);
  if (!live) return documents;

  for (const { types, redraw } of screens) if (types.includes(type)) redraw(documents);
  for (const [index, document] of documents.entries()) {
    const changes = action === "update" ? [data[index]] : [];
    Hooks.callAll(`${action}${type}`, document, ...changes, { ...options, parent }, userId);
  }
  return documents;
}
