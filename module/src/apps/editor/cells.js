/**
 * Between a profile field's value and what is typed into its rows. Nothing is checked here: what does not look like a
 * number stays text, and the engine says what is wrong with it.
 *
 * @import { Column, Field } from "./fields.js"
 * @typedef {Record<string, string | boolean>} Row What each column holds, by its path.
 */
import { isBlank, numberOrNothing, valueAt } from "../../systems/shared/data.js";
import { COUNT } from "./fields.js";

/** Far past the engine's limit, which it then names, yet harmless to build. */
const MOST_COPIES = 1000;

/**
 * @param {Field} field
 * @param {any} value
 * @returns {Row[]}
 */
export function rowsOf({ columns, list }, value) {
  /** @param {any} entry */
  const rowOf = (entry) =>
    Object.fromEntries(
      columns.map((column) => [column.path, shown(column, column.path ? valueAt(entry, column.path) : entry)]),
    );
  if (!list) return [rowOf(value)];
  /** @type {Row[]} */
  const rows = [];
  for (const row of (Array.isArray(value) ? value : []).map(rowOf)) {
    const last = rows.at(-1);
    const repeats = last && COUNT in row && JSON.stringify({ ...last, [COUNT]: "" }) === JSON.stringify(row);
    if (repeats) last[COUNT] = String(copiesOf(last) + 1);
    else rows.push(row);
  }
  return rows;
}

/**
 * @param {Column} column
 * @param {any} value
 */
function shown({ type }, value) {
  if (type === "checkbox") return Boolean(value);
  if (isBlank(value)) return "";
  if (type === "lines") return value.join("\n");
  if (type === "words") return value.join(value.some((/** @type {string} */ word) => word.includes(",")) ? "; " : ", ");
  if (type !== "bySize") return String(value);
  return Object.entries(value)
    .map(([size, dice]) => `${size}: ${dice}`)
    .join(", ");
}

/**
 * @param {Field} field
 * @param {Row[]} rows
 * @returns {any} Undefined if all is blank.
 */
export function valueIn(field, rows) {
  if (!field.list) return entryIn(field, rows[0]);
  const entries = rows.flatMap((row) => Array(timesUsed(field, row)).fill(entryIn(field, row)));
  return entries.length > 0 ? entries : undefined;
}

/**
 * The row that gave an entry of a list, since blank rows give none and a counted one several.
 * @param {Field} field
 * @param {Row[]} rows
 * @param {number} entry
 */
export function rowOfEntry(field, rows, entry) {
  let passed = 0;
  return rows.findIndex((row) => {
    passed += timesUsed(field, row);
    return passed > entry;
  });
}

/**
 * @param {Row} row
 * @returns {number} NaN if the count is not a whole number.
 */
export function copiesOf(row) {
  const count = String(row[COUNT] ?? "").trim() || "1";
  return /^\d+$/.test(count) ? Math.min(Number(count), MOST_COPIES) : Number.NaN;
}

/**
 * @param {Field} field
 * @param {Row} row
 */
function timesUsed(field, row) {
  return entryIn(field, row) === undefined ? 0 : copiesOf(row) || 0;
}

/**
 * @param {Field} field
 * @param {Row} row
 */
function entryIn({ columns }, row) {
  /** @type {Record<string, any>} */
  const entry = {};
  for (const column of columns.filter(({ path }) => path !== COUNT)) {
    const value = typed(column, row[column.path] ?? "");
    if (!column.path) return value;
    if (value !== undefined) setAt(entry, column.path, value);
  }
  return Object.keys(entry).length > 0 ? entry : undefined;
}

/**
 * @param {Column} column
 * @param {string | boolean} cell
 */
function typed({ type }, cell) {
  const text = String(cell).trim();
  if (type === "checkbox" || !text) return cell === true || undefined;
  if (type === "number") return numberOrNothing(text.replace("−", "-")) ?? text;
  if (type === "lines") return pieces(text, /\n/);
  if (type === "words") {
    // The commas of `physical except magic, silver` are its own.
    return pieces(text.toLowerCase(), /;/).flatMap((piece) => pieces(piece, /(?<! except .*),/));
  }
  if (type !== "bySize") return text;
  return Object.fromEntries(pieces(text, /[,;]/).map((pair) => [...pieces(pair, /(?<=^[a-z]+)[: ]/i), ""]));
}

/**
 * @param {string} text
 * @param {RegExp} separator
 */
function pieces(text, separator) {
  return text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

/**
 * Makes the objects on the way. Undefined takes the key out.
 * @param {Record<string, any>} target
 * @param {string} path
 * @param {unknown} value
 */
export function setAt(target, path, value) {
  const [key, ...rest] = path.split(".");
  if (rest.length > 0) {
    target[key] = { ...target[key] };
    setAt(target[key], rest.join("."), value);
  } else if (value === undefined) delete target[key];
  else target[key] = value;
}
