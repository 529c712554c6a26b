/**
 * Part of a sum of dice. A flat number is that many one-sided dice.
 * @typedef {object} Term
 * @property {number} count Negative when it is subtracted.
 * @property {number} faces
 * @property {string} [type] The damage type.
 * @property {string} [modifier] A reroll or the like (`r<3`), which plain dice cannot express.
 */

/**
 * @param {number} amount
 * @param {string} [type]
 * @returns {Term}
 */
export function flat(amount, type) {
  return { count: amount, faces: 1, type };
}

/** @param {Term[]} terms */
export function hasDice(terms) {
  return terms.some((term) => term.faces > 1 && term.count !== 0);
}

/**
 * Only for putting a sheet's attacks in order. Every figure that a GM sees comes from the engine.
 * @param {Term[]} terms
 */
export function average(terms) {
  return terms.reduce((sum, term) => sum + (term.count * (term.faces + 1)) / 2, 0);
}

/**
 * Gives a type to the terms that have none.
 * @param {Term[]} terms
 * @param {string | undefined} type
 * @returns {Term[]}
 */
export function withType(terms, type) {
  return terms.map((term) => ({ ...term, type: term.type || type }));
}

/**
 * Writes terms as a profile's formula, such as `2d10[piercing]+6+1d6[fire]`. Like terms are added up, and untyped ones
 * come first, where they cannot be taken for another type.
 * @param {Term[]} terms
 */
export function formatTerms(terms) {
  /** @type {Map<string, Map<number, number>>} */
  const countsByType = new Map([["", new Map()]]);
  for (const { count, faces, type } of terms) {
    const counts = countsByType.get(type || "") ?? new Map();
    countsByType.set(type || "", counts.set(faces, (counts.get(faces) ?? 0) + count));
  }
  const text = [...countsByType].map(([type, counts]) => formatType(type, counts)).join("");
  return text.replace(/^\+/, "") || "0";
}

/**
 * @param {string} type
 * @param {Map<number, number>} counts By number of faces.
 */
function formatType(type, counts) {
  return [...counts]
    .map(([faces, count]) => ({ faces, count: Math.floor(count) }))
    .filter(({ count }) => count !== 0)
    .sort((a, b) => Number(a.faces === 1) - Number(b.faces === 1))
    .map(({ faces, count }, index) => {
      const dice = faces > 1 ? `d${faces}` : "";
      const label = type && index === 0 ? `[${type}]` : "";
      return `${count < 0 ? "-" : "+"}${Math.abs(count)}${dice}${label}`;
    })
    .join("");
}
