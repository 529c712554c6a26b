/**
 * What the self-test makes. All of it can be told by a fixed id or a flag, so that even the remains of a test that a
 * reload cut short are cleared away by the next.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Profile } from "../engine/types.js"
 */
import { deleteBattle } from "../battle/battles.js";
import { ringOf } from "../battle/store.js";
import { refusal } from "../errors.js";
import { FOLDER_ID } from "../scene/soldier-actors.js";

export const IDS = {
  scene: "centuriaSelfTest",
  soldier: "centuriaTestFoe0",
  hero: "centuriaTestHero",
  entry: "centuriaTestPage",
  combat: "centuriaTestTurn",
};
/** Not translated, since it is also how the test's own documents are known. */
export const NAME = "Centuria self-test (safe to delete)";
export const FLAGS = { centuria: { selfTest: true } };
export const GRID = 100;

/** @type {Profile} */
export const PROFILE = {
  name: NAME,
  ac: 14,
  hitDice: "6d8+12",
  melee: [{ name: "Sword", bonus: 4, damage: "1d8+2" }],
};

/** @template T @param {T | undefined} made @returns {T} */
export function created(made) {
  if (!made) throw refusal("vetoed");
  return made;
}

/** @param {{flags: object}} document */
const isMarked = ({ flags }) => Boolean(Reflect.get(flags, "centuria")?.selfTest);

export class Scratch {
  /** @type {Scene | undefined} */
  scene;
  /** The soldiers' actor. @type {Actor | undefined} */
  actor;
  /** @type {TokenDocument | undefined} */
  hero;
  /** @type {Battle | undefined} */
  battle;
  /** The unit that was raised from the actor. @type {number | undefined} */
  unit;
  /** @type {TokenDocument[] | undefined} */
  soldiers;
  /** @type {TokenDocument | undefined} */
  fallen;
  /** @type {JournalEntry | undefined} */
  entry;

  #viewed = game.scenes.viewed;
  #activeCombats = game.combats.filter(({ active, scene }) => active && scene?.id !== IDS.scene);
  #folders = new Set(game.folders.map(({ id }) => id));
  /** @type {Set<unknown>} */
  #battleIds = new Set();

  /** In the order in which they are to go. @returns {{uuid: string, id: string | null, delete: () => Promise<unknown>}[]} */
  #remains() {
    const battles = game.journal.filter((entry) => Boolean(ringOf(entry)) && entry.name === NAME);
    for (const { id } of battles) this.#battleIds.add(id);
    const ours = /** @type {unknown[]} */ (Object.values(IDS));
    const isOurMessage = (/** @type {ChatMessage} */ message) =>
      isMarked(message) ||
      this.#battleIds.has(message.flags.centuria?.battleId) ||
      // Some game systems post a message of their own when damage is applied.
      [message.alias, message.content].some((text) => text?.includes(NAME));
    return [
      ...game.combats.filter(({ id, scene }) => ours.includes(id) || scene?.id === IDS.scene),
      ...game.messages.filter(isOurMessage),
      ...battles.map(({ uuid, id }) => ({ uuid, id, delete: () => deleteBattle(id) })),
      ...game.journal.filter(({ id }) => id === IDS.entry),
      ...game.scenes.filter(({ id }) => id === IDS.scene),
      ...game.actors.filter(({ id, name }) => ours.includes(id) || name === NAME),
      ...game.folders.filter(({ id, contents }) => id === FOLDER_ID && !this.#folders.has(id) && contents.length === 0),
    ];
  }

  /**
   * Removes all that a self-test has made. With its battle gone, the GM's own is the current one again.
   * @returns {Promise<string[]>} The uuids of what would not go.
   */
  async sweep() {
    const back = this.#viewed?.id === IDS.scene ? game.scenes.active : this.#viewed;
    if (game.scenes.viewed?.id === IDS.scene) await back?.view().catch(console.warn);
    // The second pass takes what a refused write left, and what came of the first.
    for (let pass = 0; pass < 2; pass++) {
      for (const document of this.#remains()) await document.delete().catch(console.warn);
    }
    return this.#remains().map(({ uuid }) => uuid);
  }

  /** Making a combat can take the place of the active one. */
  async restoreCombats() {
    for (const combat of this.#activeCombats) {
      if (!combat.active && game.combats.has(combat.id ?? "")) await combat.update({ active: true });
    }
  }
}
