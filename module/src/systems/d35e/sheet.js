/**
 * One shape for a live actor and for its stored JSON, which in D35E holds the same totals.
 *
 * @import { Ability } from "../d20/abilities.js"
 * @import { EffectSave } from "../../engine/types.js"
 *
 * @typedef {{id: string, name: string, type: string, system: any}} SheetItem
 */
import { saveKindIn } from "../d20/prose.js";
import { listOf } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
import { average } from "../shared/terms.js";
import { SIZES, sizeName } from "../shared/vocabulary.js";
import { termsOf } from "./dice.js";

export class Sheet {
  /** @type {Map<string, Ability>} By item id. */
  abilities = new Map();

  /** @param {any} actor */
  constructor(actor) {
    this.reading = new ReadingBuilder(actor.name);
    this.isNpc = actor.type === "npc";
    this.system = actor.system ?? {};
    this.flags = actor.flags?.D35E ?? {};
    this.size = sizeName(this.system.traits?.actualSize ?? this.system.traits?.size);
    /** @type {SheetItem[]} Some stored items still have `data` for `system`, which Foundry renames on loading. */
    this.items = listOf(actor.items).map((item) => ({
      id: item._id,
      name: String(item.name ?? ""),
      type: item.type,
      system: item.system ?? item.data ?? {},
    }));
    this.activeItems = this.items.filter(isActive);
    this.rollData = { ...this.system, size: SIZES.indexOf(this.size ?? "medium") - 4, critMult: 1 };
  }

  /** @param {string} type */
  ofType(type) {
    return this.items.filter((item) => item.type === type);
  }

  /** @param {string} flag */
  hasFlag(flag) {
    return Boolean(this.flags[flag]) || this.activeItems.some(({ system }) => system.changeFlags?.[flag] === true);
  }

  /** @param {string} name */
  hasFeat(name) {
    return this.ofType("feat").some((feat) => feat.name === name);
  }

  /** @param {unknown} ability Such as `str`. */
  modifier(ability) {
    return Number(this.system.abilities?.[String(ability)]?.mod) || 0;
  }

  /**
   * A formula that should have no dice. Any that it has count as their average.
   * @param {string} field
   * @param {unknown} formula
   * @param {object} [data]
   */
  number(field, formula, data = this.rollData) {
    return Math.floor(average(termsOf(this.reading, field, formula, data)));
  }

  /**
   * @param {string} field
   * @param {SheetItem} item
   * @param {object} [data]
   * @param {unknown} [baseDc] A spellbook's formula.
   * @returns {EffectSave | undefined}
   */
  saveOf(field, { system }, data = this.rollData, baseDc = "") {
    const kind = saveKindIn(system.save?.type) ?? saveKindIn(system.save?.description);
    const dc = kind ? this.number(field, system.save.dc, data) + this.number(field, baseDc, data) : 0;
    return kind && dc > 0 ? { kind, dc } : undefined;
  }
}

/** @param {SheetItem} item */
function isActive({ type, system }) {
  if (type === "buff" || type === "aura") return Boolean(system.active);
  if (type === "equipment") return system.equipped === true && !system.melded;
  return ["feat", "race", "class"].includes(type);
}
