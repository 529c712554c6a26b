/**
 * What is typed in the editor, kept as text so that a half-typed formula survives a redraw.
 *
 * @import { Profile } from "../../engine/types.js"
 * @import { Row } from "./cells.js"
 * @import { Draft } from "./draft.js"
 * @import { Field } from "./fields.js"
 *
 * @typedef {object} Fault
 * @property {string} text
 * @property {string} [key] The field.
 * @property {string} [input] The name of its input.
 */
import { engine, restartingOnTrap } from "../../engine/index.js";
import { reasonOf } from "../../errors.js";
import { valueAt } from "../../systems/shared/data.js";
import { t } from "../../text.js";
import { copiesOf, rowOfEntry, rowsOf, valueIn } from "./cells.js";
import { COUNT, FIELDS } from "./fields.js";

/**
 * @param {string} key
 * @param {number} row
 * @param {string} path
 * @returns {string} Such as `ac`, `fear.dc` or `melee.0.damage`.
 */
export function inputName(key, row, path) {
  return [key, FIELDS.get(key)?.list ? String(row) : "", path].filter(Boolean).join(".");
}

/** @param {string} key */
export const fieldLabel = (key) => t(key.startsWith("saves.") ? `SaveKind.${key.slice(6)}` : `Editor.Field.${key}`);

/** @param {string} path */
export const columnLabel = (path) => t(`Editor.Column.${path.replaceAll(".", "-")}`);

/** @param {string} key */
const fieldOf = (key) => /** @type {Field} */ (FIELDS.get(key));

export class ProfileForm {
  /** @type {Map<string, Row[]>} */
  #rows = new Map();

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.load();
  }

  /** @param {Iterable<string>} [keys] The fields to fill afresh from the draft. */
  load(keys = FIELDS.keys()) {
    const { profile } = this.draft;
    for (const key of keys) this.#rows.set(key, rowsOf(fieldOf(key), valueAt(profile, key)));
  }

  /** @param {string} key */
  rows(key) {
    return this.#rows.get(key) ?? [];
  }

  /**
   * @param {string} key
   * @param {number} row
   * @param {string} path
   * @param {string | boolean} cell
   */
  type(key, row, path, cell) {
    this.rows(key)[row][path] = cell;
    this.#store(key);
  }

  /** @param {string} key */
  addRow(key) {
    return this.rows(key).push({}) - 1;
  }

  /**
   * @param {string} key
   * @param {number} row
   */
  removeRow(key, row) {
    this.rows(key).splice(row, 1);
    this.#store(key);
  }

  /** @param {string} key */
  #store(key) {
    this.draft.override(key, valueIn(fieldOf(key), this.rows(key)));
  }

  /** @returns {{profile?: Profile, fault?: Fault}} The engine's clean profile, or the first thing that it refuses. */
  check() {
    for (const [key, rows] of this.#rows) {
      const row = rows.findIndex((one) => Number.isNaN(copiesOf(one)));
      if (row >= 0) return { fault: this.#fault(key, row, COUNT, t("Editor.badCount", { count: rows[row][COUNT] })) };
    }
    try {
      return { profile: restartingOnTrap(() => engine().checkProfile(this.draft.profile)) };
    } catch (error) {
      const reason = reasonOf(error);
      if (reason?.code !== "badInput") throw error;
      return { fault: this.#locate(String(reason.field), String(reason.problem)) };
    }
  }

  /**
   * @param {string} place As the engine names it, such as `melee[2].effect.save.dc`.
   * @param {string} problem
   * @returns {Fault}
   */
  #locate(place, problem) {
    const key = [...FIELDS.keys()].find((one) => place.startsWith(one) && /^(?:$|[.[])/.test(place.slice(one.length)));
    if (!key) return { text: place ? `${place}: ${problem}` : problem };
    const field = fieldOf(key);
    const [, entry, within] = /^(?:\[(\d+)\])?\.?(.*)/.exec(place.slice(key.length)) ?? [];
    const row = field.list && entry ? rowOfEntry(field, this.rows(key), Number(entry)) : 0;
    const column = within && field.columns.find(({ path }) => within.startsWith(path) || path.startsWith(within));
    return this.#fault(key, row, column ? column.path : undefined, problem);
  }

  /**
   * @param {string} key
   * @param {number} row
   * @param {string | undefined} path
   * @param {string} problem
   * @returns {Fault}
   */
  #fault(key, row, path, problem) {
    const place = [fieldLabel(key), path && columnLabel(path)].filter(Boolean).join(", ");
    return { key, input: path ? inputName(key, row, path) : undefined, text: t("Editor.fault", { place, problem }) };
  }
}
