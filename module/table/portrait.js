/**
 * The address of a round token picture, which the table's server draws.
 * @param {string} icon The name of a solid Font Awesome icon.
 * @param {string} colour As `#rgb` or `#rrggbb`.
 */
export const portrait = (icon, colour) => `portraits/${colour.slice(1)}/${icon}.svg`;
