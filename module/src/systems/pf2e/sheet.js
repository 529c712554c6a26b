import { listOf, numberOrNothing } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
import { slug } from "../shared/vocabulary.js";
import { Build } from "./build.js";

const ADJUSTMENTS = new Map([
  ["elite", 2],
  ["weak", -2],
]);

/** One view of a live actor and of stored JSON. */
export class Sheet {
  /** @param {any} actor */
  constructor(actor) {
    this.isLive = typeof actor.getRollData === "function";
    this.reading = new ReadingBuilder(actor.name);
    /** @type {any} */
    this.system = actor.type === "character" && !this.isLive ? withoutTotals(actor.system) : (actor.system ?? {});
    this.items = listOf(actor.items).filter((item) => item.system);
    /** @type {string[]} */
    this.traits = listOf(this.system.traits?.value);
    this.level = numberOrNothing(this.system.details?.level?.value) ?? 0;
    /** What being elite or weak adds to DCs and damage. */
    this.adjustment = ADJUSTMENTS.get(this.system.attributes?.adjustment) ?? 0;
    /** The same for the numbers in which a live actor has already counted it. */
    this.pendingAdjustment = this.isLive ? 0 : this.adjustment;
    this.build = actor.type === "character" ? new Build(this.system, this.items, this.level) : undefined;
    /** @type {Set<any>} The items whose rules are in the profile. */
    this.modelled = new Set();
  }

  /** @param {string} type */
  itemsOf(type) {
    return this.items.filter((item) => item.type === type);
  }

  /**
   * What an item's formulas refer to.
   * @param {any} item
   * @param {number} [rank] Of a spell.
   */
  dataFor({ system }, rank) {
    const level = rank ?? system.level?.value ?? this.level;
    return {
      actor: { ...this.system, system: this.system, level: this.level },
      item: { ...system, system, level, rank: level },
    };
  }

  /**
   * The rule elements of one kind that always apply.
   * @param {string} key
   */
  rules(key) {
    return this.items.flatMap((item) =>
      listOf(item.system.rules)
        .filter((rule) => rule.key === key && !rule.predicate?.length)
        .map((rule) => ({ item, rule })),
    );
  }
}

/**
 * Some character files keep stale totals, which the system ignores.
 * @param {any} system
 */
function withoutTotals(system) {
  const { build, details, resources } = system ?? {};
  return { build, details, resources, abilities: build?.attributes?.manual ? system.abilities : undefined };
}

/** @param {any} item */
export function slugOf(item) {
  return String(item.system.slug || slug(item.name));
}

/**
 * @param {any} item
 * @returns {string[]}
 */
export function traitsOf(item) {
  return listOf(item.system.traits?.value).map(String);
}
