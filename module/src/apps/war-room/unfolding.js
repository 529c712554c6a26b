/** Which groups of the list are open, and at which page. It keeps the rows in the page few, however large the battle. */

/** The most unit rows at once. */
const ROW_BUDGET = 150;
const PAGE = 50;
/** While a battle has few groups, the small ones start open. */
const [FEW_GROUPS, SMALL_GROUP] = [6, 8];

export class Unfolding {
  /** The user's own choices, latest last. @type {Map<string, boolean>} */
  #chosen = new Map();
  /** @type {Map<string, number>} */
  #pages = new Map();
  #search = "";

  get search() {
    return this.#search;
  }

  set search(text) {
    this.#search = text;
    this.#pages.clear();
    for (const [key, open] of this.#chosen) if (!open) this.#chosen.delete(key);
  }

  /** @param {string} key @param {boolean} open */
  choose(key, open) {
    this.#chosen.delete(key);
    this.#chosen.set(key, open);
  }

  /** @param {string} key @param {number} page */
  turnTo(key, page) {
    this.#pages.set(key, page);
  }

  /**
   * @param {{key: string, units: unknown[]}[]} groups
   * @returns {Set<string>} The keys of those to show open. The ones that were opened longest ago give way first.
   */
  open(groups) {
    const sizes = new Map(groups.map(({ key, units }) => [key, Math.min(units.length, PAGE)]));
    const open = new Set();
    let rows = 0;
    const small = groups.length <= FEW_GROUPS ? groups.filter(({ units }) => units.length <= SMALL_GROUP) : [];
    const unasked = (this.#search.trim() ? groups : small)
      .map(({ key }) => key)
      .filter((key) => !this.#chosen.has(key));
    const asked = [...this.#chosen].flatMap(([key, wanted]) => (wanted ? key : [])).reverse();
    for (const key of [...asked, ...unasked]) {
      const size = sizes.get(key) ?? 0;
      if (rows + size > ROW_BUDGET) continue;
      rows += size;
      open.add(key);
    }
    return open;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T[]} items
   * @param {number} [size]
   */
  page(key, items, size = PAGE) {
    const last = Math.max(0, Math.ceil(items.length / size) - 1);
    const page = Math.min(this.#pages.get(key) ?? 0, last);
    const shown = items.slice(page * size, (page + 1) * size);
    const range = { from: page * size + 1, to: page * size + shown.length, total: items.length };
    const pager = { key, ...range, previous: page - 1, next: page + 1, atStart: page === 0, atEnd: page === last };
    return { shown, pager: last > 0 ? pager : null };
  }
}
