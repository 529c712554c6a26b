import { defuse } from "../text.js";

const CARDS = ["round", "duel", "detachment", "attacks", "news", "request"];

/** @param {string} name */
const pathOf = (name) => `modules/centuria/templates/chat/${name}.hbs`;

/** @type {Promise<unknown> | undefined} */
let loaded;

/** Once they are fetched, a card is drawn before the browser paints its message. */
export function loadCardTemplates() {
  loaded ??= foundry.applications.handlebars.loadTemplates(CARDS.map(pathOf));
  return loaded;
}

/**
 * @param {string} name
 * @param {object} context
 * @returns {Promise<string>} HTML without the template's indentation, in which no name can become a link or a roll.
 */
export async function renderCard(name, context) {
  await loadCardTemplates();
  const html = await foundry.applications.handlebars.renderTemplate(pathOf(name), context);
  return defuse(html.replace(/\s*\n\s*/g, ""));
}
