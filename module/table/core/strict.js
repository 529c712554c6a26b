/** What the language and the browser's tools look for on any object. */
const PROBES = new Set(["then", "toJSON", "toHTML", "nodeType", "length", "__esModule"]);

/** @param {string} name @returns {never} */
export function refuse(name) {
  throw new Error(`The practice table does not offer ${name}.`);
}

/**
 * Makes reading a missing member an error, where a lenient mock would give `undefined`.
 * @template {object} T
 * @param {string | null} name Left out, it is the name of the object's class.
 * @param {T} members
 * @returns {T & Record<string, any>}
 */
export function strict(name, members) {
  return new Proxy(/** @type {any} */ (members), {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBES.has(key)) return Reflect.get(target, key, receiver);
      return refuse(`${name ?? receiver.constructor.name}.${key}`);
    },
  });
}

/** A base class whose instances are strict. */
export const Strict = /** @type {new () => Record<string, any>} */ (class {});
Object.setPrototypeOf(Strict.prototype, strict(null, {}));
