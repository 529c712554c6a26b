/**
 * Every profile field, as the editor lays it out. A field is rows of columns; most have one row of one column.
 *
 * @typedef {object} Column
 * @property {string} path Within the field, or within an entry of its list. Empty for a plain value.
 * @property {"number" | "text" | "select" | "checkbox" | "words" | "lines" | "bySize"} type
 * @property {{prefix: string, values: string[]}} [choices] The values, and the prefix of their names' keys.
 * @property {string} [example] Shown while it is blank. For a choice, the key of what a blank means.
 * @property {boolean} [more] Folded away under the row.
 * @property {number} [width] In shares of the row. 1 unless given.
 *
 * @typedef {object} Field
 * @property {string} key A path in the profile. It is overridden as a whole.
 * @property {Column[]} columns
 * @property {boolean} [list]
 * @property {boolean} [wide] It has a line to itself.
 */

import { PROFILE_DEFAULTS } from "../../engine/constants.js";
import { ABILITY_SAVES, MAIN_SAVES, SAVE_SUCCESSES, SHAPES } from "../../engine/terms.js";
import { SIZES } from "../../systems/shared/vocabulary.js";

/** The column that stands for several attacks that are alike. */
export const COUNT = "count";

/**
 * @param {Column["type"]} type
 * @returns {(path: string, options?: Partial<Column>) => Column}
 */
const columnOf = (type) => (path, options) => ({ path, type, ...options });
const number = columnOf("number");
const text = columnOf("text");
const words = columnOf("words");

/**
 * @param {string} path
 * @param {string} prefix
 * @param {string[]} values
 * @returns {Column}
 */
const select = (path, prefix, values) => ({ path, type: "select", choices: { prefix, values }, width: 2 });

/** @param {Column[]} columns */
const folded = (columns) => columns.map((column) => ({ ...column, more: true }));

/** @param {string} path */
const saveColumns = (path) => [
  select(`${path}.kind`, "SaveKind", [...MAIN_SAVES, ...ABILITY_SAVES]),
  number(`${path}.dc`),
];

const DAMAGE_SAVE = [...saveColumns("save"), select("save.success", "SaveSuccess", SAVE_SUCCESSES)];
const EFFECT = [text("effect.name", { width: 2 }), ...saveColumns("effect.save"), text("effect.rounds")];

/** @param {boolean} ranged */
const attackColumns = (ranged) => [
  number(COUNT, { example: "1" }),
  text("name", { width: 3 }),
  number("bonus"),
  text("damage", { width: ranged ? 3 : 4 }),
  number("threat", { example: String(PROFILE_DEFAULTS.threat) }),
  number("multiplier", { example: String(PROFILE_DEFAULTS.multiplier) }),
  ...(ranged ? [number("range"), ...folded([number("maxRange"), number("reload"), number("ammunition")])] : []),
  ...folded([
    text("extraDamage", { width: ranged ? 3 : 2 }),
    words("traits", { width: ranged ? 3 : 2 }),
    { path: "damageBySize", type: "bySize", example: "small: 1d6", width: ranged ? 3 : 2 },
    ...EFFECT,
  ]),
];

const AREA_COLUMNS = [
  text("name", { width: 3 }),
  text("damage", { width: 3 }),
  select("shape", "Editor.Shape", SHAPES),
  number("size"),
  text("recharge"),
  number("uses"),
  ...folded([...DAMAGE_SAVE, number("range"), ...EFFECT, number("rechargeOn", { width: 2 })]),
];

/**
 * @param {string} key
 * @param {Column["type"]} [type]
 * @param {string} [example]
 * @returns {Field}
 */
const plain = (key, type = "number", example) => ({ key, columns: [{ path: "", type, example }] });

/**
 * @param {string} key
 * @param {Column[]} columns
 * @returns {Field}
 */
const group = (key, columns) => ({ key, columns, wide: true });

/**
 * @param {string} key
 * @param {Column[]} columns
 * @returns {Field}
 */
const list = (key, columns) => ({ ...group(key, columns), list: true });

/** @param {string} save */
const saveField = (save) => plain(`saves.${save}`);

/** @type {Record<string, Field[]>} */
export const SECTIONS = {
  soldier: [
    plain("name", "text"),
    plain("ac"),
    plain("touchAc"),
    plain("hitDice", "text"),
    plain("hp"),
    { key: "size", columns: [{ ...select("", "Size", SIZES), example: "Editor.usualSize" }] },
    plain("speed", "number", String(PROFILE_DEFAULTS.speed)),
    plain("reach"),
    plain("initiative", "number", "0"),
    plain("quality"),
  ],
  attacks: [
    list("melee", attackColumns(false)),
    list("ranged", attackColumns(true)),
    list("areaAttacks", AREA_COLUMNS),
  ],
  saves: [...MAIN_SAVES, ...ABILITY_SAVES].map(saveField),
  defences: [
    list("damageReduction", [number("amount"), words("bypass", { width: 5 })]),
    list("resistances", [text("type", { width: 2 }), number("amount"), words("bypass", { width: 3 })]),
    list("weaknesses", [text("type", { width: 2 }), number("amount")]),
    group("immunities", [words("")]),
    group("regeneration", [number("amount"), words("stoppedBy", { width: 5 })]),
    plain("fastHealing"),
    plain("missChance"),
    plain("potion", "text"),
  ],
  special: [
    { key: "body", columns: [{ ...select("", "Editor.Body", ["swarm", "troop"]), example: "Editor.Body.soldier" }] },
    plain("level"),
    plain("flySpeed"),
    ...["evasion", "mindless", "fearless", "mounted", "pounce"].map((key) => plain(key, "checkbox")),
    group("fear", [number("dc"), number("range")]),
    group("automaticDamage", [text("name", { width: 3 }), text("damage", { width: 3 }), ...DAMAGE_SAVE]),
    group("unmodelled", [{ path: "", type: "lines" }]),
  ],
};

export const FIELDS = new Map(
  Object.values(SECTIONS)
    .flat()
    .map((field) => [field.key, field]),
);
