import { LIMITS } from "../../engine/constants.js";
import { compact, isBlank } from "./data.js";
import { FormulaError, resolveFormula } from "./formula.js";
import { bestAttackFirst, rankedBy, routineMerit, routineName } from "./routines.js";
import { withType } from "./terms.js";

/**
 * @import { Attack, Profile } from "../../engine/types.js"
 * @import { Reading, Routine, Warning } from "../adapter.js"
 * @import { Functions } from "./formula.js"
 * @import { Term } from "./terms.js"
 *
 * @typedef {"melee" | "ranged"} RoutineKind
 *
 * @typedef {object} RoutineOptions
 * @property {string} [name] Made from the attacks' names unless given.
 * @property {string} [source] The name unless given.
 * @property {number} [priority] A routine of higher priority comes first, whatever its damage. 0 unless given.
 * @property {number} [reach] Becomes the profile's reach if this is the best melee routine.
 */

/** A broken formula that leaves one of these empty stops the muster. */
const ESSENTIAL_FIELDS = ["ac", "hitDice", "hp", "melee", "ranged"];
const LONGEST_QUOTE = 60;

/** Collects what a reader finds on one sheet. */
export class ReadingBuilder {
  /** @type {Partial<Profile>} */
  profile = {};
  /** @type {Record<string, string>} */
  #sources = {};
  /** @type {Map<string, Warning>} */
  #warnings = new Map();
  /** @type {Record<RoutineKind, (Routine & RoutineOptions)[]>} */
  #routines = { melee: [], ranged: [] };

  /** @param {unknown} name The actor's. */
  constructor(name) {
    this.set("name", String(name ?? ""), "name");
  }

  /**
   * Does nothing for undefined, null, NaN, false or an empty list.
   * @template {keyof Profile} Field
   * @param {Field} field
   * @param {Profile[Field] | null | undefined} value
   * @param {string} source The sheet's path or item.
   */
  set(field, value, source) {
    if (isBlank(value)) return;
    Object.assign(this.profile, { [field]: value });
    this.#sources[field] = source;
  }

  /**
   * Adds an entry to a list, once.
   * @template {"areaAttacks" | "damageReduction" | "resistances" | "immunities" | "weaknesses" | "unmodelled"} Field
   * @param {Field} field
   * @param {NonNullable<Profile[Field]>[number]} entry
   * @param {string} source
   */
  add(field, entry, source) {
    const list = /** @type {unknown[]} */ (this.profile[field] ?? []);
    const value = typeof entry === "object" ? compact(entry) : entry;
    const json = JSON.stringify(value);
    if (list.some((other) => JSON.stringify(other) === json)) return;
    Object.assign(this.profile, { [field]: [...list, value] });
    const sources = this.#sources[field]?.split(", ") ?? [];
    this.#sources[field] = [...new Set([...sources, source])].join(", ");
  }

  /** @param {unknown} ability Its name, listed for the GM. */
  unmodelled(ability) {
    if (ability) this.add("unmodelled", String(ability), "items");
  }

  /**
   * @param {string} field
   * @param {string} code Worded as `CENTURIA.Warning.<code>`.
   * @param {Warning["values"]} [values]
   */
  guess(field, code, values) {
    this.#warn({ kind: "guess", field, code, values });
  }

  /**
   * @param {string} field
   * @param {string} code
   * @param {Warning["values"]} [values]
   */
  missing(field, code, values) {
    this.#warn({ kind: "missing", field, code, values });
  }

  /** @param {Warning} warning */
  #warn(warning) {
    this.#warnings.set(JSON.stringify(warning), compact(warning));
  }

  /**
   * Runs a piece of reading. If it meets a broken formula, the GM is told and the result is undefined.
   * @template T
   * @param {string} field
   * @param {string} source The item or path that is being read.
   * @param {() => T} read
   * @returns {T | undefined}
   */
  attempt(field, source, read) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.guess(field, "brokenFormula", { source, part: error.message.slice(0, LONGEST_QUOTE) });
      return undefined;
    }
  }

  /**
   * Resolves a formula, and tells the GM of rerolls and the like that are dropped. Call it inside `attempt`.
   * @param {string} field
   * @param {string | number | null | undefined} formula
   * @param {{data?: object, functions?: Functions, type?: string}} [options] `type` goes to the terms that have none.
   * @returns {Term[]}
   */
  dice(field, formula, { data, functions, type } = {}) {
    const terms = resolveFormula(formula, data, functions);
    for (const { count, faces, modifier } of terms) {
      if (modifier)
        this.guess(field, "plainDice", { written: `${count}d${faces}${modifier}`, read: `${count}d${faces}` });
    }
    return withType(terms, type);
  }

  /**
   * Offers a routine. The attacks are put in order, and their blank fields dropped.
   * @param {RoutineKind} kind
   * @param {Attack[]} attacks
   * @param {RoutineOptions} [options]
   */
  routine(kind, attacks, options = {}) {
    const count = attacks.length;
    if (count === 0) return;
    if (count > LIMITS.attacks) this.guess(kind, "tooManyAttacks", { count, most: LIMITS.attacks });
    const ordered = bestAttackFirst(attacks.slice(0, LIMITS.attacks).map(compact));
    this.#routines[kind].push({ ...options, name: options.name ?? routineName(ordered), attacks: ordered });
  }

  /** @returns {Reading} */
  finish() {
    const routines = { melee: this.#choose("melee"), ranged: this.#choose("ranged") };
    const profile = /** @type {Record<string, unknown>} */ (this.profile);
    for (const warning of this.#warnings.values()) {
      const { code, field } = warning;
      if (code === "brokenFormula" && ESSENTIAL_FIELDS.includes(field) && isBlank(profile[field]))
        warning.kind = "missing";
    }
    this.#requireEssentials();
    const warnings = rankedBy([...this.#warnings.values()], ({ kind }) => [Number(kind === "missing")]);
    return { profile: this.profile, routines, sources: this.#sources, warnings };
  }

  /**
   * @param {RoutineKind} kind
   * @returns {Routine[]}
   */
  #choose(kind) {
    const ranked = rankedBy(this.#routines[kind], ({ attacks, priority }) => [priority ?? 0, ...routineMerit(attacks)]);
    const [best] = ranked;
    this.profile[kind] = best?.attacks ?? [];
    if (best) this.#sources[kind] = best.source ?? best.name;
    if (best && kind === "melee") this.set("reach", best.reach, this.#sources.melee);
    return distinct(ranked);
  }

  #requireEssentials() {
    const { ac, hp, hitDice, melee, ranged, areaAttacks, automaticDamage } = this.profile;
    if (hp !== undefined && hp < 1) delete this.profile.hp;
    const reported = [...this.#warnings.values()].filter(({ kind }) => kind === "missing").map(({ field }) => field);
    /** @param {string[]} fields */
    const unreported = (...fields) => !fields.some((field) => reported.includes(field));
    if (ac === undefined && unreported("ac")) this.missing("ac", "noArmourClass");
    if (!hitDice && !this.profile.hp && unreported("hitDice", "hp")) this.missing("hitDice", "noHitPoints");
    if ([melee, ranged, areaAttacks, automaticDamage].every(isBlank) && unreported("melee", "ranged")) {
      this.missing("melee", "noAttack");
    }
  }
}

/**
 * Drops repeats, and numbers different routines that share a name.
 * @param {Routine[]} routines
 * @returns {Routine[]}
 */
function distinct(routines) {
  /** @type {Map<string, Routine>} */
  const byAttacks = new Map();
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const { name, attacks } of routines) {
    const key = JSON.stringify(attacks);
    if (byAttacks.has(key)) continue;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    byAttacks.set(key, { name: use > 1 ? `${name} (${use})` : name, attacks });
  }
  return [...byAttacks.values()];
}
