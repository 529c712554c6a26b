/**
 * @import { BattleHandle, BattleView, ProfileView, ReportView, UnitView } from "../engine/types.js"
 * @import { Ring } from "./ring.js"
 *
 * @typedef {{view: BattleView, units: UnitView[], profiles: ProfileView[], report: ReportView | null}} Views
 */
import { engine, isTrap, restartingOnTrap } from "../engine/index.js";
import { unitsOf } from "../engine/units.js";
import { messageOf, reasonOf, refusal } from "../errors.js";
import { FORMAT, faultyField, SLOTS, snapshotAt } from "./ring.js";

/** @type {{[Name in keyof Views]: (handle: BattleHandle) => Views[Name]}} */
const READERS = {
  view: (handle) => handle.view(),
  units: unitsOf,
  profiles: (handle) => handle.profiles(),
  report: (handle) => handle.report(),
};

/**
 * @param {JournalEntry} entry
 * @returns {Ring | undefined}
 */
export function ringOf(entry) {
  const flags = /** @type {{centuria?: Ring}} */ (entry.flags).centuria;
  return flags && ("slots" in flags || "format" in flags) ? flags : undefined;
}

/**
 * @param {string} snapshot
 * @returns {BattleHandle} The caller frees it.
 */
export function loadSnapshot(snapshot) {
  if (typeof snapshot !== "string") throw refusal("damaged", { problem: "slots" });
  return restartingOnTrap(() => engine().BattleHandle.load(snapshot));
}

/** One stored battle, and the engine's live copy of it. The copy follows whatever the JournalEntry holds. */
export class Store {
  /** What the fields below were made from. @type {{rev?: number, snapshot?: string, engine?: object}} */
  #basis = {};
  /** @type {BattleHandle | null} */
  #handle = null;
  /** @type {Partial<Views>} */
  #views = {};
  /** Why the snapshot does not load. @type {Error | null} */
  #failure = null;
  /** The snapshot with soldiers' later HP and places. It goes out with the next write. @type {string | null} */
  #folded = null;
  /** The state that a write on its way will bring. @type {{snapshot: string, handle: BattleHandle, view: BattleView} | null} */
  #coming = null;

  /** Documents deleted by hand since the last write, which the ring may still call due. @type {Set<string>} */
  waived = new Set();

  /** @param {JournalEntry} entry */
  constructor(entry) {
    this.entry = entry;
    this.id = /** @type {string} */ (entry.id);
  }

  get ring() {
    return /** @type {Ring} */ (ringOf(this.entry));
  }

  /** Why this battle cannot be opened, if so. */
  get problem() {
    const { ring } = this;
    if (!ring || !game.journal.has(this.id)) return refusal("noBattle");
    if (ring.format > FORMAT) return refusal("newerFormat", { format: ring.format });
    const field = faultyField(ring);
    if (field) return refusal("damaged", { problem: field });
    this.#follow();
    if (!this.#handle && !this.#failure) this.#load();
    return this.#failure;
  }

  get handle() {
    const { problem } = this;
    if (problem) throw problem;
    return /** @type {BattleHandle} */ (this.#handle);
  }

  get snapshot() {
    this.#follow();
    return this.#folded ?? snapshotAt(this.ring);
  }

  get due() {
    this.#follow();
    const { card, soldiers, rewound } = this.ring.due;
    return {
      card: card && !this.waived.has(card) ? card : null,
      soldiers: soldiers.filter((id) => !this.waived.has(id)),
      rewound,
    };
  }

  /**
   * @template {keyof Views} Name
   * @param {Name} name
   * @returns {Views[Name]}
   */
  read(name) {
    this.#follow();
    if (!(name in this.#views)) this.#views[name] = restartingOnTrap(() => READERS[name](this.handle));
    return /** @type {Views[Name]} */ (this.#views[name]);
  }

  /** Keeps what was just applied to the handle as part of the present step. */
  fold() {
    this.#folded = this.handle.save();
    delete this.#views.view;
  }

  /**
   * The one write of a command, an undo or a redo.
   * @param {Partial<Ring>} changes
   * @param {{snapshot: string, view: BattleView}} state Where the changes lead.
   * @param {BattleHandle} handle Holds that state. Nobody is shown it until the write lands.
   */
  async write(changes, { snapshot, view }, handle) {
    const { head, rev } = this.ring;
    const slots = { ...(this.#folded && { [head % SLOTS]: this.#folded }), ...changes.slots };
    if (handle === this.#handle) this.#handle = null;
    this.#coming = { snapshot, handle, view };
    try {
      await this.#update({ ...changes, slots, rev: rev + 1 }, view.name);
    } finally {
      this.#follow();
      this.#coming?.handle.free();
      this.#coming = null;
    }
  }

  /** Records that what was deleted by hand is not to be made again. */
  async writeWaivers() {
    const { due, ring } = this;
    if (due.card !== ring.due.card || due.soldiers.length !== ring.due.soldiers.length) await this.#update({ due });
  }

  /**
   * @param {Partial<Ring>} centuria
   * @param {string} [name]
   */
  async #update(centuria, name) {
    const changes = { flags: { centuria }, ...(name?.trim() && { name }) };
    const written = await this.entry.update(/** @type {object} */ (changes)).catch((error) => {
      throw refusal("notSaved", { problem: messageOf(error) });
    });
    if (!written) throw refusal("vetoed");
  }

  /** Frees the engine's copy, which is loaded again when it is next needed. */
  release() {
    if (this.#basis.engine === engine()) this.#handle?.free();
    this.#handle = null;
  }

  #follow() {
    const { ring } = this;
    const basis = { rev: ring?.rev, snapshot: ring?.slots?.[ring.head % SLOTS], engine: engine() };
    const unchanged = basis.rev === this.#basis.rev && basis.snapshot === this.#basis.snapshot;
    if (unchanged && basis.engine === this.#basis.engine) return;
    this.release();
    const sameEngine = basis.engine === this.#basis.engine;
    this.#basis = basis;
    if (!sameEngine) this.#coming = null;
    if (unchanged) return;

    const arrived = this.#coming?.snapshot === basis.snapshot ? this.#coming : null;
    if (arrived) this.#coming = null;
    this.#handle = arrived?.handle ?? null;
    this.#views = arrived ? { view: arrived.view } : {};
    this.#folded = null;
    this.#failure = null;
    this.waived.clear();
  }

  #load() {
    try {
      this.#handle = loadSnapshot(this.snapshot);
    } catch (error) {
      if (!reasonOf(error) && !isTrap(error)) throw error;
      this.#failure = isTrap(error) ? refusal("damaged", { problem: messageOf(error) }) : /** @type {Error} */ (error);
    }
  }
}

/** @type {WeakMap<JournalEntry, Store>} */
const stores = new WeakMap();

/** @param {JournalEntry} entry */
export function storeOf(entry) {
  const store = stores.get(entry) ?? new Store(entry);
  stores.set(entry, store);
  return store;
}

/** @param {string | null | undefined} id */
export function storeById(id) {
  const entry = id ? game.journal.get(id) : undefined;
  return entry && ringOf(entry) ? storeOf(entry) : null;
}

/** Sound or not, the current one first. */
export function allStores() {
  const stores = game.journal.filter((entry) => ringOf(entry) !== undefined).map(storeOf);
  return stores.sort((a, b) => (b.ring.chosen || 0) - (a.ring.chosen || 0) || a.id.localeCompare(b.id));
}
