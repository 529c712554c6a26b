/** @import { Battle } from "../../battle/battle.js" */
import { battleById, createBattle } from "../../battle/battles.js";
import { serially } from "../../battle/queue.js";
import { guarded } from "../../errors.js";
import { counted, t } from "../../text.js";
import { downloadBattleFile } from "../files.js";
import { SoleWindow } from "../windows.js";
import { summaryOf } from "./account.js";

/** Leaves room for "After" in the longest name that a battle may have. */
const LONGEST_NAME = 150;

/** What is left of the armies, and the way on to the next battle. */
export class AftermathWindow extends SoleWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-aftermath",
    classes: ["centuria", "centuria-aftermath"],
    window: { icon: "fa-solid fa-flag-checkered" },
    position: { width: 520 },
  };

  /** @override */
  static PARTS = { main: { template: "modules/centuria/templates/aftermath/window.hbs", scrollable: [".armies"] } };

  #battle;
  #record;
  #summary;
  /** The battle that kept armies go on to. @type {string | undefined} */
  #next;
  /** @type {Set<number>} */
  #kept = new Set();
  #inTurn = serially();

  /** @param {Battle} battle @param {JournalEntry} record */
  constructor(battle, record) {
    /** @param {(army: number) => unknown} action @returns {any} */
    const on = (action) =>
      guarded((/** @type {Event} */ _event, /** @type {HTMLElement} */ button) => action(Number(button.dataset.army)));
    super({
      actions: {
        keep: on((army) => this.#inTurn(() => this.#keep(army))),
        download: on((army) => downloadBattleFile(battle.export(army))),
        openRecord: on(() => /** @type {any} */ (record.sheet).render({ force: true })),
      },
    });
    this.#battle = battle;
    this.#record = record;
    this.#summary = summaryOf(battle);
  }

  /** @override */
  get title() {
    return this.#record.name;
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    return {
      ...this.#summary,
      armies: this.#summary.armies.map((army) => ({
        ...army,
        kept: this.#kept.has(army.id),
        keep: counted("Aftermath.Keep", army.survivors),
      })),
      next: battleById(this.#next)?.name,
    };
  }

  /** The first army starts the next battle, and any other joins it. @param {number} army */
  async #keep(army) {
    if (this.#kept.has(army)) return;
    const file = this.#battle.export(army);
    const next = battleById(this.#next);
    const name = t("Aftermath.Next", { battle: [...this.#battle.name].slice(0, LONGEST_NAME).join("") });
    if (next) await next.send({ import: file });
    else this.#next = (await createBattle({ ...file, name })).id;
    this.#kept.add(army);
    await this.render();
  }
}
