/** A character's file holds only choices. These are the numbers that the core rules make of them. */

import { listOf, numberOrNothing } from "../shared/data.js";

/** From here on an attribute rises by one for every two boosts. */
const PARTIAL_BOOSTS_FROM = 4;

export class Build {
  /**
   * @param {any} system
   * @param {any[]} items
   * @param {number} level
   */
  constructor(system, items, level) {
    this.system = system;
    this.items = items;
    this.level = level;
    this.ancestry = this.#first("ancestry");
    this.class = this.#first("class");
    this.armour = items.find(({ type, system }) => type === "armor" && system.equipped?.inSlot)?.system;
  }

  /** @param {string} type */
  #first(type) {
    return this.items.find((item) => item.type === type)?.system ?? {};
  }

  /** @param {string} key Such as `str`. */
  attribute(key) {
    const stated = numberOrNothing(this.system.abilities?.[key]?.mod);
    if (stated !== undefined) return stated;
    const { boosts, flaws, alternateAncestryBoosts: alternate, voluntary } = this.ancestry;
    const levelled = Object.entries(this.system.build?.attributes?.boosts ?? {}).filter(
      ([from]) => Number(from) <= this.level,
    );
    const gains = [
      ...(alternate ?? chosen(boosts)),
      voluntary?.boost,
      ...chosen(this.#first("background").boosts),
      this.class.keyAbility?.selected ?? this.system.details?.keyability?.value,
      ...levelled.flatMap(([, keys]) => listOf(keys)),
    ];
    const losses = [...(alternate ? [] : chosen(flaws)), ...listOf(voluntary?.flaws)];
    const net = gains.filter((gain) => gain === key).length - losses.filter((loss) => loss === key).length;
    return net <= PARTIAL_BOOSTS_FROM ? net : PARTIAL_BOOSTS_FROM + Math.floor((net - PARTIAL_BOOSTS_FROM) / 2);
  }

  /**
   * @param {string} key A save, `perception`, or a category of weapon or armour.
   * @param {unknown} classRank
   */
  proficiency(key, classRank) {
    const granted = this.items.map(({ system }) => system.subfeatures?.proficiencies?.[key]?.rank);
    const rank = Math.max(...[classRank, ...granted].map((value) => numberOrNothing(value) ?? 0));
    return rank && this.level + 2 * rank;
  }

  get armourClass() {
    const { category = "unarmored", acBonus = 0, dexCap, runes } = this.armour ?? {};
    const dexterity = Math.min(this.attribute("dex"), dexCap ?? Infinity);
    return (
      10 + this.proficiency(category, this.class.defenses?.[category]) + dexterity + acBonus + (runes?.potency ?? 0)
    );
  }

  get hitPoints() {
    return this.ancestry.hp + (this.class.hp + this.attribute("con")) * this.level;
  }

  get perception() {
    return this.proficiency("perception", this.class.perception) + this.attribute("wis");
  }

  get speed() {
    const { speedPenalty = 0, strength } = this.armour ?? {};
    const relief = this.attribute("str") >= (strength ?? Infinity) ? 5 : 0;
    return this.ancestry.speed + Math.min(0, speedPenalty + relief);
  }

  /** @param {"fortitude" | "reflex" | "will"} kind */
  save(kind) {
    const attribute = this.attribute({ fortitude: "con", reflex: "dex", will: "wis" }[kind]);
    return this.proficiency(kind, this.class.savingThrows?.[kind]) + attribute + (this.armour?.runes?.resilient ?? 0);
  }

  /**
   * @param {any} weapon An item's system data.
   * @param {boolean} ranged
   */
  attackBonus(weapon, ranged) {
    const [strength, dexterity] = [this.attribute("str"), this.attribute("dex")];
    const inMelee = listOf(weapon.traits?.value).includes("finesse") ? Math.max(strength, dexterity) : strength;
    const proficiency = this.proficiency(weapon.category, this.class.attacks?.[weapon.category]);
    return proficiency + (ranged ? dexterity : inMelee) + (weapon.runes?.potency || weapon.bonus?.value || 0);
  }
}

/** @param {unknown} slots An ancestry's or background's boosts or flaws. */
function chosen(slots) {
  return listOf(slots).map(({ selected, value }) => (value?.length === 1 ? value[0] : selected));
}
