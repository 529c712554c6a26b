/** Live documents hold Sets and Collections where stored JSON has arrays and objects. These read both. */

/**
 * @param {any} collection An array, Set, Map, Foundry Collection or object keyed by id. A lone string is a list of one.
 * @returns {any[]}
 */
export function listOf(collection) {
  if (!collection) return [];
  if (typeof collection !== "object") return [collection];
  const values = typeof collection.values === "function" ? [...collection.values()] : Object.values(collection);
  return values.filter((value) => value !== null && value !== undefined);
}

/**
 * @param {unknown} value
 * @returns {number | undefined} Nothing for a blank, or for anything else that is not a number.
 */
export function numberOrNothing(value) {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** @param {unknown[]} values Blanks count as 0. */
export function sumOf(values) {
  return values.map((value) => numberOrNothing(value) ?? 0).reduce((sum, value) => sum + value, 0);
}

/**
 * Drops the fields that say nothing: undefined, null, false and empty lists.
 * @template {object} T
 * @param {T} fields
 * @returns {T}
 */
export function compact(fields) {
  return /** @type {T} */ (Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value))));
}

/** @param {unknown} value */
export function isBlank(value) {
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === null || value === false || Number.isNaN(value);
}

/**
 * @param {any} data
 * @param {string} path Such as `abilities.str.mod`.
 */
export function valueAt(data, path) {
  return path.split(".").reduce((value, key) => value?.[key], data);
}
