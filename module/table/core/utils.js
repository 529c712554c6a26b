import { _, DOMPurify } from "../libraries.js";

/** @typedef {Record<string, any>} Data */

const ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export const randomID = (length = 16) => _.times(length, () => _.sample(ID_CHARACTERS)).join("");

/** What is left of a value after it has crossed the wire. @template T @param {T} value @returns {T} */
export const viaJson = (value) => JSON.parse(JSON.stringify(value) ?? "null");

/** Freezes plain objects and arrays all the way down. @template T @param {T} value @returns {T} */
export function deepFreeze(value) {
  if (Object.isFrozen(value) || !(_.isPlainObject(value) || Array.isArray(value))) return value;
  for (const child of Object.values(/** @type {object} */ (value))) deepFreeze(child);
  return Object.freeze(value);
}

/** Turns dotted keys into nested objects, at any depth. @param {any} value @returns {any} */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!_.isPlainObject(value)) return value;
  const expanded = {};
  for (const [key, child] of Object.entries(value)) _.setWith(expanded, key.split("."), expandObject(child), Object);
  return expanded;
}

/**
 * Objects merge deeply and arrays are replaced whole.
 * @param {Data} original @param {Data} changes @returns {Data} A copy.
 */
export function applyChanges(original, changes) {
  const result = { ...original };
  for (const [key, value] of Object.entries(changes)) {
    if (!_.isPlainObject(value)) result[key] = value;
    else result[key] = applyChanges(_.isPlainObject(result[key]) ? result[key] : {}, value);
  }
  return result;
}

/** The part of `changes` that would alter `original`. @param {Data} original @param {Data} changes @returns {Data} */
export function diffObject(original, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (!_.isPlainObject(value) || !_.isPlainObject(original[key])) {
      return _.isEqual(value, original[key]) ? [] : [[key, value]];
    }
    const inner = diffObject(original[key], value);
    return _.isEmpty(inner) ? [] : [[key, inner]];
  });
  return Object.fromEntries(entries);
}

/** @param {Data} original @param {Data} other */
function mergeObject(original, other = {}, { inplace = true } = {}) {
  /** @param {unknown} _old @param {unknown} value */
  const keepWhole = (_old, value) => (_.isPlainObject(value) ? undefined : value);
  return _.mergeWith(inplace ? original : _.cloneDeep(original), expandObject(other), keepWhole);
}

/** @param {BlobPart} data @param {string} type @param {string} filename */
function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

/** Unlike `file.text()`, this honours a byte-order mark. @param {File} file */
const readTextFromFile = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsText(file);
  });

/** Keeps only what Foundry allows in chat, journals and dialogs. @param {string} html */
export const cleanHTML = (html) =>
  DOMPurify.sanitize(html, { USE_PROFILES: { html: true }, FORBID_TAGS: ["canvas", "style"], SANITIZE_DOM: false });

/** `foundry.utils` */
export const utils = {
  escapeHTML: _.escape,
  expandObject,
  getProperty: _.get,
  mergeObject,
  randomID,
  readTextFromFile,
  saveDataToFile,
};
