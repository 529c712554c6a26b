/**
 * The game system's real sheets and rolls, as this world has them. These checks only read.
 *
 * @import { Checks } from "../check.js"
 */
import { engine } from "../../engine/index.js";
import { explainError } from "../../errors.js";
import { currentAdapter } from "../../systems/index.js";
import { t } from "../../text.js";
import { expectSame, Skipped } from "../check.js";
import { NAME } from "../scratch.js";

const MOST_READ = 40;

/** @type {Checks} */
export const WORLD = {
  async actors() {
    const adapter = currentAdapter();
    if (adapter.id === "generic") throw new Skipped("noReader");
    const actors = game.actors.filter(({ name }) => name !== NAME).slice(0, MOST_READ);
    if (actors.length === 0) throw new Skipped("noActors");
    /** @type {string[]} */
    const lacking = [];
    for (const actor of actors) {
      try {
        const { profile, warnings } = adapter.read(actor);
        const missing = warnings.find(({ kind }) => kind === "missing");
        if (missing) lacking.push(missing.code);
        else engine().checkProfile(profile);
      } catch (cause) {
        throw new Error(`${actor.type} ${actor.id}: ${explainError(cause)}`, { cause });
      }
    }
    const note = t("SelfTest.Note.actors", { whole: actors.length - lacking.length, read: actors.length });
    return lacking.length > 0 ? `${note} (${[...new Set(lacking)].join(", ")})` : note;
  },

  async compendium() {
    const pack = game.packs.find(({ documentName, index }) => documentName === "Actor" && index.size > 0);
    const actor = /** @type {Actor | undefined} */ (await pack?.getDocument(pack.index.contents[0]._id));
    if (!actor) throw new Skipped("noPack");
    const copy = new Actor.implementation(/** @type {any} */ (game.actors.fromCompendium(actor)));
    expectSame("fromCompendium(actor).name", copy.name, actor.name);
  },

  async rolls() {
    const messages = game.messages.filter(({ flags }) => !flags.centuria).slice(-MOST_READ);
    const count = messages.filter((message) => currentAdapter().readDamage(message)).length;
    if (count === 0) throw new Skipped("noRolls");
    return t("SelfTest.Note.rolls", { count });
  },
};
