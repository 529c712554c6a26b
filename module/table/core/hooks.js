import { isV14, options } from "../options.js";
import { refuse } from "./strict.js";

const DOCUMENTS = `Actor|Item|ActiveEffect|Folder|JournalEntry|JournalEntryPage|ChatMessage|Scene|Token|Wall|Region|
  Combat|Combatant|Setting|User|${isV14 ? "Level" : "MeasuredTemplate"}`;

/** Core's hooks that fire here, those of windows, and those that belong to the module or the system. */
const OFFERED = new RegExp(
  `^(init|setup|ready|userConnected|canvasReady|canvasTearDown|sightRefresh|
  dropCanvasData|getSceneControlButtons|getActorContextOptions|
  combatStart|combatRound|combatTurn|combatTurnChange|
  (preCreate|preUpdate|preDelete|create|update|delete)(${DOCUMENTS})|
  (render|close)(?!ChatMessage$)[A-Z].*|(centuria|${options.system}).+)$`.replace(/\s/g, ""),
);

/** @typedef {{id: number, name: string, listener: Function, once: boolean}} Entry */

/** @type {Entry[]} */
let entries = [];
let lastId = 0;

/** A listener is never awaited, and its error stops nobody else. @param {Entry} entry @param {unknown[]} args */
function run(entry, args) {
  if (entry.once) Hooks.off(entry.name, entry.id);
  try {
    return entry.listener(...args);
  } catch (error) {
    reportError(error);
  }
}

export const Hooks = {
  /** @param {string} name @param {Function} listener */
  on(name, listener, { once = false } = {}) {
    if (!OFFERED.test(name)) refuse(`the hook "${name}"`);
    entries.push({ id: ++lastId, name, listener, once });
    return lastId;
  },

  /** @param {string} name @param {Function} listener */
  once: (name, listener) => Hooks.on(name, listener, { once: true }),

  /** @param {string} name @param {number | Function} which */
  off(name, which) {
    entries = entries.filter((entry) => entry.name !== name || (entry.id !== which && entry.listener !== which));
  },

  /** Stops at the first listener that returns `false`. @param {string} name @param {unknown[]} args */
  call: (name, ...args) => entries.filter((entry) => entry.name === name).every((entry) => run(entry, args) !== false),

  /** @param {string} name @param {unknown[]} args */
  callAll(name, ...args) {
    for (const entry of entries.filter((entry) => entry.name === name)) run(entry, args);
    return true;
  },
};
