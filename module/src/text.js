/**
 * A visible string. The values are not escaped.
 * @param {string} key Without the `CENTURIA.` prefix.
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values) {
  const full = `CENTURIA.${key}`;
  return values ? game.i18n.format(full, /** @type {Record<string, string>} */ (values)) : game.i18n.localize(full);
}

/** A string that need not exist, such as a hint. @param {string} key */
export const optional = (key) => (game.i18n.has(`CENTURIA.${key}`) ? t(key) : "");

/**
 * The entries of a list to choose from.
 * @template {string} Value
 * @param {string} prefix Of the keys that name the values.
 * @param {readonly Value[]} values
 */
export const choicesOf = (prefix, values) => values.map((value) => ({ value, label: t(`${prefix}.${value}`) }));

/** The same, of armies or wings. @param {{id: number, name: string}[]} things */
export const choicesById = (things) => things.map(({ id, name }) => ({ value: id, label: name }));

/** @type {Intl.NumberFormat[]} By the number of decimals. */
const formats = [];

/**
 * @param {number} value
 * @param {number} [decimals] At most this many.
 */
export function number(value, decimals = 2) {
  formats[decimals] ??= new Intl.NumberFormat(game.i18n.lang, { maximumFractionDigits: decimals });
  return formats[decimals].format(value);
}

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${number(-value)}` : `+${number(value)}`);

/** @param {number} chance From 0 to 1. */
export const percent = (chance) => `${number(chance * 100, 1)}%`;

/** Picks `key.one` or `key.other`. @param {string} key @param {number} count @param {Record<string, string>} [values] */
export const counted = (key, count, values) =>
  t(`${key}.${count === 1 ? "one" : "other"}`, { count: number(count), ...values });

const WORD_JOINER = "\u2060";

/**
 * Stops Foundry from acting on `@UUID[…]` and `[[…]]` in HTML. It looks for them after it has decoded entities, so an
 * invisible character is what breaks them.
 * @param {string} html
 */
export function defuse(html) {
  return html.replace(/(?<=[@&;]\w+|\[)\[/g, `${WORD_JOINER}[`);
}

/**
 * Users' text as HTML that stays text.
 * @param {unknown} text
 */
export function plain(text) {
  return defuse(foundry.utils.escapeHTML(String(text)));
}
