/**
 * @import { ForecastOptions } from "../engine/forecast.js"
 * @import { Command, Detach, Event } from "../engine/types.js"
 * @import { MusterOptions } from "./muster.js"
 * @import { Store } from "./store.js"
 *
 * @typedef {object} DetachTargets
 * @property {TokenDocument | Token | (TokenDocument | Token)[]} target
 * @property {number | (number | undefined)[]} [count] For each target. Defaults to the number that the engine suggests.
 *
 * @typedef {Omit<Detach, "against"> & DetachTargets} DetachOptions
 */
import { LIMITS } from "../engine/constants.js";
import { forecast } from "../engine/forecast.js";
import { restartingOnTrap } from "../engine/index.js";
import { demand, isRecord, refusal } from "../errors.js";
import { soldierToken } from "../scene/soldier-tokens.js";
import { musterCommand } from "./muster.js";
import { warCombats } from "./pace.js";
import { request } from "./requests.js";
import { reportSteps, snapshotAt, stepAt } from "./ring.js";
import { loadSnapshot } from "./store.js";
import { startWarCombat } from "./war-combat.js";

const MOST_RUNS = 1_000_000;
const DETACH_OPTIONS = [
  "unit",
  "target",
  "count",
  "uniform",
  "keepFirstD20",
  "surviving",
  "hitDice",
  "potion",
  "rolls",
];

/** A battle as windows and macros see it. Its views are shared until the battle changes: read them, never alter them. */
export class Battle {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  get id() {
    return this.#store.id;
  }

  /** Rises with every change, undo and redo included. */
  get rev() {
    return this.#store.ring.rev;
  }

  get name() {
    return this.#store.entry.name;
  }

  get view() {
    return this.#store.read("view");
  }

  get units() {
    return this.#store.read("units");
  }

  get profiles() {
    return this.#store.read("profiles");
  }

  get report() {
    return this.#store.read("report");
  }

  /** For questions that change nothing. Do not keep it past an `await`. */
  get handle() {
    return this.#store.handle;
  }

  get canUndo() {
    return this.#store.ring.head > this.#store.ring.oldest;
  }

  get canRedo() {
    return this.#store.ring.head < this.#store.ring.newest;
  }

  /** The present step of the undo history. A card keeps it, to be marked when that step is undone. */
  get moment() {
    const { ring } = this.#store;
    return { step: ring.head, rev: stepAt(ring).rev };
  }

  /** @param {number} id */
  unit(id) {
    return restartingOnTrap(() => this.handle.unit(id));
  }

  /**
   * The working of a unit's attacks and losses in a report, by default the last.
   * @param {number} unitId
   * @param {string} [reportId]
   * @returns Null if the report is older than the undo history.
   */
  explain(unitId, reportId) {
    if (!reportId || reportId === this.view.reportId) return restartingOnTrap(() => this.handle.explain(unitId));
    const step = reportSteps(this.#store.ring).get(reportId);
    if (step === undefined) return null;
    const past = loadSnapshot(snapshotAt(this.#store.ring, step));
    try {
      return restartingOnTrap(() => past.explain(unitId));
    } finally {
      past.free();
    }
  }

  /**
   * Has the active GM's client apply a command, store it, and make its tokens and card.
   * @param {Command} command
   * @returns {Promise<Event[]>}
   */
  async send(command) {
    demand(isRecord(command) && Object.keys(command).length === 1, "command", "command", command);
    return request(this.#store, { command });
  }

  /**
   * Resolves what is left of the round, and posts its card.
   * @param {{after?: string}} [options] `after` is a report's id: the round is refused unless that is the last one.
   */
  async round(options = {}) {
    demand(isRecord(options), "options", "object", options);
    return request(this.#store, { command: { round: {} }, after: options.after });
  }

  /** Starts a combat that the war keeps step with. */
  start() {
    return startWarCombat(this);
  }

  /** Whether the war is keeping step with a combat. */
  get started() {
    return warCombats(this.#store).length > 0;
  }

  /**
   * Takes back the last command or, given a report, its round and all that followed.
   * @param {{reportId?: string}} [options]
   */
  async undo(options = {}) {
    demand(isRecord(options), "options", "object", options);
    const { reportId } = options;
    demand(reportId === undefined || typeof reportId === "string", "reportId", "text", reportId);
    await request(this.#store, { undo: { reportId } });
  }

  async redo() {
    await request(this.#store, { redo: {} });
  }

  /**
   * Sends soldiers of a unit against one or more PCs.
   * @param {DetachOptions} options
   * @returns {Promise<TokenDocument[]>}
   */
  async detach(options) {
    demand(isRecord(options), "options", "object", options);
    const { target, count, ...rest } = options;
    const misspelt = Object.keys(options).find((key) => !DETACH_OPTIONS.includes(key));
    demand(misspelt === undefined, "options", "detachOptions", misspelt);
    demand(Number.isInteger(rest.unit), "unit", "unitId", rest.unit);
    const tokens = [target]
      .flat()
      .map((token) => (token instanceof foundry.canvas.placeables.Token ? token.document : token));
    demand(tokens.length > 0 && tokens.every(isPlacedToken), "target", "token", target);
    const targets = [...new Set(tokens)].map((token) => {
      const asked = Array.isArray(count) ? count[tokens.indexOf(token)] : count;
      const wanted = typeof asked === "number" ? Math.min(asked, LIMITS.soldiers) : asked;
      demand(wanted === undefined || (Number.isInteger(wanted) && wanted > 0), "count", "count", wanted);
      return {
        scene: /** @type {string} */ (token.parent?.id),
        token: /** @type {string} */ (token.id),
        count: wanted,
      };
    });
    const events = await request(this.#store, { detach: { ...rest, targets } });
    const ids = events.flatMap((event) => (event.type === "detached" ? event.soldiers : []));
    const soldiers = this.view.soldiers.filter(({ id }) => ids.includes(id));
    return soldiers.flatMap((soldier) => soldierToken(this.id, soldier) ?? []);
  }

  /**
   * Raises units from an actor's sheet, a profile or a roster name.
   * @param {MusterOptions} options
   */
  async muster(options) {
    const events = await this.send(await musterCommand(this.view, options));
    return events.flatMap((event) => (event.type === "unitsFormed" ? event.units.map((id) => this.unit(id)) : []));
  }

  /**
   * Ends the battle, sends its soldiers back and writes its journal entry.
   * @param {{winner?: number, shared?: boolean}} [options] An army's id, and whether the players may read the entry.
   * @returns {Promise<JournalEntry>}
   */
  async end(options = {}) {
    demand(isRecord(options), "options", "object", options);
    if (!game.user.isGM) throw refusal("gmOnly");
    // If the journal entry was refused, a second try finds the battle ended.
    if (!this.view.ended) await this.send({ end: { winner: options.winner } });
    const { writeRecord } = await import("../apps/aftermath/record.js");
    return writeRecord(this, { shared: Boolean(options.shared) });
  }

  /** @param {ForecastOptions} [options] */
  async forecast(options = {}) {
    demand(isRecord(options), "options", "object", options);
    const { runs = 1, seed = 0, onProgress, signal } = options;
    demand(Number.isInteger(runs) && runs > 0 && runs <= MOST_RUNS, "runs", "runs", runs);
    demand(seed === seed >>> 0, "seed", "seed", seed);
    demand(onProgress === undefined || typeof onProgress === "function", "onProgress", "function", onProgress);
    demand(signal === undefined || signal instanceof AbortSignal, "signal", "signal", signal);
    return forecast(this.#store.snapshot, options);
  }

  /**
   * The living soldiers as a battle file.
   * @param {number} [army] Only this army's.
   */
  export(army) {
    return restartingOnTrap(() => this.handle.exportFile(army));
  }
}

/** @param {TokenDocument} token */
function isPlacedToken(token) {
  return token instanceof foundry.documents.TokenDocument && Boolean(token.id && token.parent?.tokens.has(token.id));
}

/** @type {WeakMap<Store, Battle>} */
const battles = new WeakMap();

/** @param {Store} store */
export function battleOf(store) {
  const battle = battles.get(store) ?? new Battle(store);
  battles.set(store, battle);
  return battle;
}
