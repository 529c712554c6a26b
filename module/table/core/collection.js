/**
 * A map by id that, as in Foundry, iterates over its values.
 * @template [T=any]
 * @extends {Map<string, T>}
 */
export class Collection extends Map {
  /** @returns {MapIterator<any>} */
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  /** @param {string} id */
  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The id "${id}" does not exist in the collection.`);
    return super.get(id);
  }

  /** @param {string} name */
  getName(name) {
    return this.find((/** @type {any} */ entry) => entry.name === name);
  }

  /** @param {(entry: T) => unknown} test */
  find(test) {
    return this.contents.find(test);
  }

  /** @param {(entry: T) => unknown} test */
  filter(test) {
    return this.contents.filter(test);
  }

  /** @param {(entry: T) => unknown} test */
  some(test) {
    return this.contents.some(test);
  }

  /** @template U @param {(entry: T) => U} transform */
  map(transform) {
    return this.contents.map(transform);
  }

  /** @template U @param {(total: U, entry: T) => U} step @param {U} start */
  reduce(step, start) {
    return this.contents.reduce(step, start);
  }

  toJSON() {
    return this.contents;
  }
}
