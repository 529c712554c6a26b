import { defuse } from "../text.js";

const CARDS = ["round", "round-detail", "duel", "detachment", "attacks", "news", "request"];

/** @type {Map<string, (context: object) => string>} */
const templates = new Map();

/** @type {Promise<unknown> | undefined} */
let loading;

export const cardTemplatesLoaded = () => templates.size === CARDS.length;

export function loadCardTemplates() {
  const { getTemplate } = foundry.applications.handlebars;
  loading ??= Promise.all(
    CARDS.map(async (name) => templates.set(name, await getTemplate(`modules/centuria/templates/chat/${name}.hbs`))),
  );
  return loading;
}

/**
 * It is synchronous, so that a card has its full height before the chat log scrolls to it. Load the templates first.
 * @param {string} name
 * @param {object} context
 * @returns {string} HTML without the template's indentation, in which no name can become a link or a roll.
 */
export function renderCard(name, context) {
  const template = /** @type {(context: object) => string} */ (templates.get(name));
  return defuse(template(context).replace(/\n\s*/g, ""));
}
