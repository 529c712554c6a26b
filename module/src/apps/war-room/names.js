import { t } from "../../text.js";

/**
 * @param {string} key Of a name with a `{number}` in it.
 * @param {{name: string}[]} taken
 * @returns {string} The first such name that is free.
 */
export function unusedName(key, taken) {
  const names = new Set(taken.map(({ name }) => name));
  for (let number = 1; ; number++) {
    const name = t(key, { number });
    if (!names.has(name) || number > names.size) return name;
  }
}
