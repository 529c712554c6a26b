/** Reads Multiattack, which is only English prose, in one pass over its words. */

import { sentencesOf } from "./multiattack-words.js";

/**
 * @import { Word } from "./multiattack-words.js"
 *
 * @typedef {object} Slot Some attacks, each made with any of the same items.
 * @property {number} count
 * @property {any[]} items Empty when any weapon will do.
 * @property {"melee" | "ranged"} [kind]
 * @property {any} [except] An item that may not fill it.
 * @property {boolean} [different] No weapon is used twice.
 *
 * @typedef {object} Plan One way to take the action.
 * @property {Slot[]} slots
 * @property {boolean} [conditional] Open to the creature only at times.
 *
 * @typedef {object} Swap
 * @property {any[]} items What may be used instead.
 * @property {any[]} replaced Empty for any attack.
 * @property {number} count How many attacks one use takes the place of.
 * @property {boolean} repeatable
 * @property {boolean} conditional
 *
 * @typedef {"unclear" | "variable" | "assumed"} Doubt
 *
 * @typedef {{plans: Plan[], swaps: Swap[], doubts: Set<Doubt>}} Multiattack
 */

const MOST_PLANS = 8;
const MOST_SLOTS = 12;
const MOST_ITEMS = 8;
const MAKE = ["make", "makes"];
const USE = ["use", "uses"];
const ATTACK = ["attack", "attacks"];
const KIND_WORDS = ["melee", "ranged", "weapon", "other", "more", "additional"];

/**
 * @param {string} text
 * @param {any[]} items The sheet's, weapons first.
 * @param {(noun: string) => number | undefined} countOf How many heads or arms the creature has.
 * @returns {Multiattack}
 */
export function parseMultiattack(text, items, countOf) {
  /** @type {Multiattack} */
  const result = { plans: [], swaps: [], doubts: new Set() };
  for (const sentence of sentencesOf(text, items)) {
    const opener = sentence[0].text;
    const conditional = ["if", "while", "when"].includes(opener);
    const words = conditional || opener === "in" ? sentence.slice(indexOf(sentence, [","]) + 1) : sentence;
    if (indexOf(words.slice(0, 4), ["can't", "cannot"]) >= 0) continue;
    const { main, swap } = splitOffSwap(words, conditional);
    if (swap && result.swaps.length < MOST_PLANS) result.swaps.push(swap);
    const plans = new Clause(result.doubts, countOf).read(main);
    const extendsEarlier = result.plans.length > 0 && (opener === "if" || indexOf(main, ["also", "then"]) >= 0);
    if (extendsEarlier && indexOf(main, ["instead"]) < 0) extend(result, plans[0], conditional);
    else result.plans.push(...plans.map((plan) => ({ ...plan, conditional: plan.conditional || conditional })));
    result.plans.splice(MOST_PLANS);
  }
  return result;
}

/**
 * @param {Word[]} words
 * @param {string[]} texts
 */
function indexOf(words, texts) {
  return words.findIndex((word) => texts.includes(word.text));
}

/** @param {Word[]} words */
function itemsIn(words) {
  return [...new Set(words.flatMap((word) => word.item ?? []))].slice(0, MOST_ITEMS);
}

/**
 * @param {Multiattack} result
 * @param {Plan | undefined} further
 * @param {boolean} conditional
 */
function extend(result, further, conditional) {
  if (!further) return;
  const attacksMore = further.slots.some(({ items }) => !items.length || items.some((item) => item.type === "weapon"));
  if (conditional && attacksMore) result.doubts.add("assumed");
  for (const plan of result.plans) plan.slots = [...plan.slots, ...further.slots].slice(0, MOST_SLOTS);
}

/**
 * Finds "replace A with B" and "use B in place of A".
 * @param {Word[]} words
 * @param {boolean} conditional
 * @returns {{main: Word[], swap?: Swap}}
 */
function splitOffSwap(words, conditional) {
  const replace = indexOf(words, ["replace", "replaces"]);
  const instead = words.findIndex(
    ({ text }, at) => ["place", "instead"].includes(text) && words[at + 1]?.text === "of",
  );
  if (replace < 0 && instead < 0) return { main: words };
  const pivot = replace < 0 ? instead : replace;
  const start = Math.max(
    0,
    words
      .slice(0, pivot)
      .map(({ text }) => text)
      .lastIndexOf("can"),
  );
  const withAt = pivot + Math.max(0, indexOf(words.slice(pivot), ["with"]));
  const old = replace < 0 ? words.slice(pivot) : words.slice(pivot, withAt);
  const fresh = replace < 0 ? words.slice(start, pivot) : words.slice(withAt);
  const swap = {
    items: itemsIn(fresh),
    replaced: itemsIn(old),
    count: old.find((word) => word.number)?.number ?? 1,
    repeatable: indexOf([...words.slice(0, start), ...old], ["any", "each"]) >= 0,
    conditional,
  };
  return { main: words.slice(0, start), swap };
}

/** Reads the routines of one sentence. */
class Clause {
  /** @type {Plan[]} */
  #plans = [];
  /** @type {Slot[]} */
  #slots = [];
  /** @type {(Slot & {isAttack?: boolean, isUse?: boolean, isUnknown?: boolean}) | undefined} */
  #open;
  /** @type {Slot | undefined} As in "three attacks: one with…". */
  #total;
  #conditional = false;
  #afterOr = false;

  /**
   * @param {Set<Doubt>} doubts
   * @param {(noun: string) => number | undefined} countOf
   */
  constructor(doubts, countOf) {
    this.doubts = doubts;
    this.countOf = countOf;
  }

  /** @param {Word[]} words */
  read(words) {
    for (let at = 0; at < words.length && this.#plans.length < MOST_PLANS; at++) {
      if (words[at].text === "only" && words[at + 1]?.number && this.#open) {
        this.#limit(Number(words[at + 1].number), itemsIn(words.slice(at))[0]);
        break;
      }
      this.#take(words, at);
    }
    this.#endPlan();
    return this.#plans;
  }

  /**
   * @param {Word[]} words
   * @param {number} at
   */
  #take(words, at) {
    const { text, item } = words[at];
    const open = this.#open;
    const count = this.#countAt(words, at);
    if (item) {
      if (open && open.items.length < MOST_ITEMS) open.items.push(item);
      this.#afterOr = false;
    } else if (count !== undefined) this.#count(count, words, at);
    else if (USE.includes(text)) this.#begin({ count: 1, items: [], isUse: true });
    else if (text === "or") this.#afterOr = true;
    else if (text === "if" && open && !open.isUse) this.#conditional = true;
    else if (open && (text === "melee" || text === "ranged")) open.kind = text;
    else if (open && text === "different") open.different = true;
    else if (open && ATTACK.includes(text)) {
      const before = words[at - 1];
      open.isUnknown ||= !before.number && !before.item && !KIND_WORDS.includes(before.text);
      open.isAttack = true;
    } else if (open && ["its", "his", "her", "their"].includes(text) && words[at - 1].text === "with") {
      open.isAttack = open.isUnknown = true;
    }
  }

  /**
   * @param {Word[]} words
   * @param {number} at
   */
  #countAt(words, at) {
    const { text, number } = words[at];
    const [before, after] = [words[at - 1]?.text, words[at + 1]];
    if (number !== undefined) return ["each", "dc", "level", "within"].includes(before) ? undefined : number;
    if (!MAKE.includes(before) && !(before === "and" && after?.item)) return undefined;
    const [, dice, faces] = /^(\d{1,2})d(\d{1,2})$/.exec(text) ?? [];
    if (dice) {
      this.doubts.add("variable");
      return Math.floor((Number(dice) * (Number(faces) + 1)) / 2);
    }
    if (after?.text === "many" || after?.text === "number") {
      const rest = words.slice(at, at + 12);
      const known = this.countOf(rest[indexOf(rest, ["has"]) + 1]?.text ?? "");
      this.doubts.add(known ? "variable" : "unclear");
      return known ?? 1;
    }
    return text === "a" || text === "an" ? 1 : undefined;
  }

  /**
   * @param {number} count
   * @param {Word[]} words
   * @param {number} at
   */
  #count(count, words, at) {
    const open = this.#open;
    const isAdverb = ["once", "twice", "thrice"].includes(words[at].text) || words[at + 1]?.text === "times";
    const followsWith = words[at + 1]?.text === "with";
    if (isAdverb && open?.isUse) open.count = count;
    else if (this.#afterOr && followsWith && count === open?.count && count < (this.#total?.count ?? 0)) {
      // "One with its bite and one with its claws or one with its spear" offers a choice for the last attack only.
      this.#afterOr = false;
    } else {
      const isBreakdown =
        open?.isAttack && !this.#afterOr && !this.#slots.length && !open.items.length && !open.isUnknown;
      if (isBreakdown && words[at - 1]?.text !== "and") [this.#total, this.#open] = [open, undefined];
      this.#begin({ count, items: [], isAttack: isAdverb && ATTACK.includes(words[at - 1]?.text) });
    }
  }

  /** @param {Slot & {isUse?: boolean, isAttack?: boolean}} slot */
  #begin(slot) {
    if (this.#afterOr) this.#endPlan();
    else this.#endSlot();
    this.#afterOr = false;
    this.#open = { kind: this.#total?.kind, ...slot };
  }

  /**
   * "Two attacks, only one of which can be a bite."
   * @param {number} most
   * @param {any} item
   */
  #limit(most, item) {
    const open = this.#open;
    if (!open || !item || most >= open.count) return;
    this.#slots.push({ ...open, count: open.count - most, except: item });
    this.#open = { ...open, count: most, items: [item] };
    this.#endPlan();
    this.#open = { ...open, except: item };
  }

  #endSlot() {
    const open = this.#open;
    this.#open = undefined;
    if (!open || this.#slots.length >= MOST_SLOTS || (!open.items.length && (!open.isAttack || open.isUse))) return;
    if (open.isUnknown && !open.items.length) this.doubts.add("unclear");
    this.#slots.push(open);
  }

  #endPlan() {
    this.#endSlot();
    const made = this.#slots.reduce((sum, slot) => sum + slot.count, 0);
    if (this.#total && made < this.#total.count) this.doubts.add("unclear");
    if (this.#slots.length) this.#plans.push({ slots: this.#slots, conditional: this.#conditional });
    this.#slots = [];
    this.#total = undefined;
    this.#conditional = false;
  }
}
