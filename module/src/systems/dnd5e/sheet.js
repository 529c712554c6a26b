/**
 * One view of a live actor and of stored JSON. Wherever the system has prepared a value it is used; the rest is derived here.
 */

import { listOf, numberOrNothing } from "../shared/data.js";
import { resolveNumber } from "../shared/formula.js";
import { ReadingBuilder } from "../shared/reading.js";
import { slug } from "../shared/vocabulary.js";
import { identifierOf } from "./items.js";
import { withStoredEffects } from "./stored-effects.js";
import { ABILITIES } from "./vocabulary.js";

export class Sheet {
  /** @param {any} actor */
  constructor(actor) {
    const live = typeof actor.getRollData === "function";
    this.reading = new ReadingBuilder(actor.name);
    this.isCharacter = actor.type === "character";
    this.items = listOf(actor.items).filter((item) => item.system);
    this.classes = this.items.filter((item) => item.type === "class");
    this.level = this.classes.reduce((sum, item) => sum + (numberOrNothing(item.system.levels) ?? 0), 0);
    const { system, flags } = live ? actor : withStoredEffects(actor, this.items);
    /** @type {any} */
    this.system = system;
    /** @type {any} */
    this.flags = flags?.dnd5e ?? {};
    const challenge = Math.max(numberOrNothing(system.details?.cr) ?? 0, this.level, 1);
    /** @type {number} */
    this.proficiency = numberOrNothing(system.attributes?.prof) ?? Math.floor((challenge + 7) / 4);
    /** @type {string | undefined} */
    this.spellcasting =
      system.attributes?.spellcasting || this.classes.map((item) => item.system.spellcasting?.ability).find(Boolean);
    /** @type {any} What formulas refer to. */
    this.data = { ...this.#derivedData(flags), ...(live && this.#preparedData(actor)) };
    /** @type {Set<any>} The items whose rules are in the profile. */
    this.modelled = new Set();
  }

  /** @param {string | null | undefined} ability Such as `str`. */
  modifier(ability) {
    const { mod, value } = this.system.abilities?.[ability ?? ""] ?? {};
    return numberOrNothing(mod) ?? Math.floor(((numberOrNothing(value) ?? 10) - 10) / 2);
  }

  /** @param {string | number | null | undefined} formula */
  number(formula) {
    return resolveNumber(formula, this.data);
  }

  /** @param {RegExp} identifier */
  features(identifier) {
    return this.items.filter((item) => item.type === "feat" && identifier.test(identifierOf(item)));
  }

  /** @param {any} actor */
  #preparedData(actor) {
    const { abilities, attributes, details, prof, ...rest } = actor.getRollData();
    return rest;
  }

  /** @param {any} flags */
  #derivedData(flags) {
    const { abilities, attributes, details } = this.system;
    const prof = this.proficiency;
    /** @param {string | undefined} key */
    const score = (key) => ({ mod: this.modifier(key), dc: 8 + prof + this.modifier(key), ...abilities?.[key ?? ""] });
    const spell = {
      ...score(this.spellcasting),
      attack: prof + this.modifier(this.spellcasting),
      ...attributes?.spell,
    };
    const withScales = this.items.filter((item) => ["class", "subclass", "race"].includes(item.type));
    return {
      ...this.system,
      flags,
      prof,
      abilities: Object.fromEntries([...ABILITIES.keys()].map((key) => [key, score(key)])),
      attributes: { ...attributes, prof, spell },
      details: { level: this.level, ...details },
      classes: Object.fromEntries(this.classes.map((item) => [identifierOf(item), item.system])),
      scale: Object.fromEntries(withScales.map((item) => [identifierOf(item), this.#scaleValues(item)])),
    };
  }

  /**
   * Numbers and dice that grow with level, such as a monk's Martial Arts die.
   * @param {any} item
   */
  #scaleValues(item) {
    const owner = this.classes.find((other) => identifierOf(other) === item.system.classIdentifier) ?? item;
    const level = owner.system.levels ?? this.level;
    const scales = listOf(item.system.advancement).filter(({ type }) => type === "ScaleValue");
    return Object.fromEntries(
      scales.map(({ configuration, title }) => {
        const steps = Object.entries(configuration?.scale ?? {}).filter(([from]) => Number(from) <= level);
        const { value, number, faces } = Object.assign({}, ...steps.map(([, step]) => step));
        const formula = faces ? `${number || 1}d${faces}` : String(value ?? 0);
        return [
          configuration?.identifier || slug(title),
          { value, number, faces, die: `d${faces}`, toString: () => formula },
        ];
      }),
    );
  }
}
