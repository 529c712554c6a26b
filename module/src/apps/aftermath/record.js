/**
 * The journal entry that records a battle.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { fingerprint } from "../../battle/fingerprint.js";
import { refusal } from "../../errors.js";
import { defuse, t } from "../../text.js";
import { courseOf, lossesOf, summaryOf } from "./account.js";

/**
 * The latest, since a battle can be ended, taken back and ended again.
 * @param {Battle} battle
 */
export function recordOf(battle) {
  /** @param {JournalEntry} entry @returns {{battle: string, rev: number} | undefined} */
  const markOf = (entry) => Reflect.get(entry.flags, "centuria")?.aftermath;
  const records = game.journal.filter((entry) => markOf(entry)?.battle === battle.id);
  return records.sort((one, other) => Number(markOf(one)?.rev) - Number(markOf(other)?.rev)).at(-1);
}

/** @param {string} name @param {string} template @param {Record<string, unknown>} context */
async function page(name, template, context) {
  const path = `modules/centuria/templates/aftermath/${template}.hbs`;
  const html = await foundry.applications.handlebars.renderTemplate(path, context);
  return { name, type: "text", text: { content: defuse(html.replace(/\s*\n\s*/g, "")) } };
}

/**
 * @param {Battle} battle
 * @param {{shared: boolean}} options Whether the players may read it.
 * @returns {Promise<JournalEntry>}
 */
export async function writeRecord(battle, { shared }) {
  const aftermath = { battle: battle.id, rev: battle.rev };
  // Two GMs who end the battle at once then write one entry.
  const _id = fingerprint(aftermath);
  const pages = await Promise.all([
    page(t("Aftermath.Page.outcome"), "outcome", summaryOf(battle)),
    page(t("Aftermath.Page.course"), "course", courseOf(battle)),
    ...lossesOf(battle).map((army) => page(t("Aftermath.Page.losses", { army: army.name }), "losses", army)),
  ]);
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const data = {
    _id,
    name: t("Aftermath.Entry", { battle: battle.name }),
    pages: pages.map((page, sort) => ({ ...page, sort })),
    ownership: { default: shared ? OBSERVER : NONE },
    flags: { centuria: { aftermath } },
  };
  const entry =
    game.journal.get(_id) ?? (await JournalEntry.implementation.create(/** @type {any} */ (data), { keepId: true }));
  if (!entry) throw refusal("vetoed");
  return entry;
}
