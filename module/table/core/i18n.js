import { _ } from "../libraries.js";
import { strict } from "./strict.js";

/** Foundry passes titles and labels through `localize` whether or not they are keys. */
const LOOKS_LIKE_KEY = /^[A-Z]{3,}\.\S+$/;

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: {},

  /** @param {string} key @returns {boolean} */
  has: (key) => typeof _.get(i18n.translations, key) === "string",

  /** @param {string} key @returns {string} */
  localize(key) {
    if (i18n.has(key)) return _.get(i18n.translations, key);
    if (LOOKS_LIKE_KEY.test(key)) reportError(new Error(`Missing translation: ${key}`));
    return key;
  },

  /** @param {string} key @param {Record<string, unknown>} values @returns {string} */
  format: (key, values = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_slot, name) => {
      if (values[name] === undefined) reportError(new Error(`No value for {${name}} in ${key}`));
      return String(values[name]);
    }),

  /** @param {Intl.ListFormatOptions} [style] */
  getListFormatter: (style) => new Intl.ListFormat("en", style),
});
