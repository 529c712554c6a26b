/**
 * A profile as what was read, plus what the GM has changed. It touches no Foundry global.
 *
 * @import { Source } from "../../battle/source.js"
 * @import { Profile } from "../../engine/types.js"
 * @import { Reading, Warning } from "../../systems/adapter.js"
 *
 * @typedef {object} Edits What the editor keeps in a profile's source.
 * @property {Record<string, any>} [originals] What each override replaced. In both, null is a blank.
 * @property {Warning[]} [warnings] Of the last reading.
 * @property {string[]} [accepted] The guesses that the GM has let stand.
 * @property {string} [sheet] A fingerprint of the last reading.
 */
import { fingerprint } from "../../battle/fingerprint.js";
import { isBlank, listOf, valueAt } from "../../systems/shared/data.js";
import { rowsOf, setAt, valueIn } from "./cells.js";
import { FIELDS } from "./fields.js";

export const ROUTINE_KINDS = /** @type {const} */ (["melee", "ranged"]);

/** Fields that make up for one that is missing. */
const ALTERNATIVES = new Map([
  ["noHitPoints", ["hp"]],
  ["typeHitPoints", ["hp"]],
  ["noAttack", ["ranged", "areaAttacks", "automaticDamage"]],
  ["typeAttack", ["ranged", "areaAttacks", "automaticDamage"]],
]);

/** @param {Warning} warning */
const keyOf = (warning) => fingerprint(warning);

/**
 * The warnings that the GM has neither answered with an override nor accepted.
 * @param {Source & Edits} source
 * @returns {Warning[]}
 */
export function openWarnings({ warnings, accepted, overrides }) {
  return listOf(warnings).filter((warning) => {
    const fields = [warning.field, ...(ALTERNATIVES.get(warning.code) ?? [])];
    const answered = Object.entries(overrides ?? {}).some(
      ([key, value]) => fields.includes(key.split(".")[0]) && (value !== null || warning.kind === "guess"),
    );
    return !answered && !listOf(accepted).includes(keyOf(warning));
  });
}

export class Draft {
  /** @type {Record<string, any>} */
  #base;
  /** @type {Map<string, any>} */
  #overrides = new Map();
  /** @type {Source & Edits} */
  #source;
  /** @type {Reading | undefined} What the actor's sheet says now. */
  reading;

  /**
   * @param {Partial<Profile>} [profile] As it is stored, overrides included.
   * @param {Source & Edits} [source]
   */
  constructor(profile = {}, { overrides, originals, ...source } = {}) {
    this.#base = { ...profile };
    this.#source = source;
    for (const key of Object.keys(overrides ?? {}).filter((one) => FIELDS.has(one))) {
      this.#overrides.set(key, valueAt(profile, key) ?? null);
      setAt(this.#base, key, originals?.[key] ?? undefined);
    }
  }

  /** @returns {Partial<Profile>} */
  get profile() {
    const profile = { ...this.#base };
    for (const [key, value] of this.#overrides) setAt(profile, key, value ?? undefined);
    return profile;
  }

  /** @returns {Source & Edits} */
  get source() {
    const { actorUuid, roster } = this.#source;
    // A typed profile has nothing to go back to.
    if (this.#overrides.size === 0 || !(actorUuid || roster)) return this.#source;
    const originals = [...this.#overrides.keys()].map((key) => [key, this.original(key) ?? null]);
    return {
      ...this.#source,
      overrides: Object.fromEntries(this.#overrides),
      originals: Object.fromEntries(originals),
    };
  }

  get warnings() {
    return openWarnings({ ...this.#source, overrides: Object.fromEntries(this.#overrides) });
  }

  get sheetHasChanged() {
    const { sheet } = this.#source;
    return Boolean(this.reading && sheet && sheet !== fingerprint(this.reading));
  }

  /** @param {string} key */
  original(key) {
    return valueAt(this.#base, key);
  }

  /** @param {string} key */
  isOverridden(key) {
    return this.#overrides.has(key);
  }

  /**
   * Typing the original value back in is no override.
   * @param {string} key
   * @param {unknown} value As `valueIn` gives it.
   */
  override(key, value) {
    const field = FIELDS.get(key);
    const original = field && valueIn(field, rowsOf(field, this.original(key)));
    if (JSON.stringify(value) === JSON.stringify(original)) this.revert(key);
    else this.#overrides.set(key, value ?? null);
  }

  /** @param {string} key */
  revert(key) {
    this.#overrides.delete(key);
  }

  /** @param {Warning} warning */
  accept(warning) {
    this.#source = { ...this.#source, accepted: [...listOf(this.#source.accepted), keyOf(warning)] };
  }

  /**
   * Takes the sheet as it is now. Overrides stay, and so does a chosen routine that the sheet still has.
   * @param {{uuid: string, img?: string | null}} actor
   * @param {Reading} reading
   */
  read(actor, reading) {
    this.reading = reading;
    this.#base = { ...reading.profile };
    const warnings = [...reading.warnings];
    for (const kind of ROUTINE_KINDS) {
      const name = this.#source[kind];
      const routine = reading.routines[kind].find((one) => one.name === name);
      if (routine) this.#base[kind] = routine.attacks;
      else if (name) warnings.push({ kind: "guess", field: kind, code: "routineGone", values: { name } });
      this.#source = { ...this.#source, [kind]: routine?.name };
    }
    const looks = { actorUuid: actor.uuid, img: actor.img ?? undefined };
    this.#source = { ...this.#source, ...looks, warnings, sheet: fingerprint(reading) };
  }

  /**
   * Shows the sheet's routines and sources, and changes no number.
   * @param {Reading} reading
   */
  consult(reading) {
    this.reading = reading;
    this.#source = { warnings: reading.warnings, ...this.#source };
  }

  /** @param {"melee" | "ranged"} kind */
  routineName(kind) {
    return this.#source[kind] ?? this.reading?.routines[kind][0]?.name;
  }

  /**
   * Replaces any attacks of that kind that the GM has typed.
   * @param {"melee" | "ranged"} kind
   * @param {string} name
   */
  chooseRoutine(kind, name) {
    const routine = this.reading?.routines[kind].find((one) => one.name === name);
    if (!routine) return;
    this.#base[kind] = routine.attacks;
    this.#source = { ...this.#source, [kind]: name };
    this.revert(kind);
  }

  /**
   * The sheet's path or item behind a field.
   * @param {string} key
   */
  origin(key) {
    if (isBlank(this.original(key))) return undefined;
    const chosen = ROUTINE_KINDS.find((kind) => kind === key && this.#source[kind]);
    return chosen ? this.#source[chosen] : this.reading?.sources[key.split(".")[0]];
  }
}
