/** Keeps elements of the chat up to date wherever they are shown: the log, a pop-out, another browser window. */

/** @type {Set<WeakRef<HTMLElement>>} */
const shown = new Set();

/** @type {WeakMap<HTMLElement, () => void>} */
const refreshers = new WeakMap();

/**
 * Runs `refresh` now, and after each change to a battle for as long as the element lives.
 * @param {HTMLElement} element
 * @param {() => void} refresh
 */
export function keepLive(element, refresh) {
  refreshers.set(element, refresh);
  shown.add(new WeakRef(element));
  refresh();
}

export function refreshLive() {
  for (const reference of shown) {
    const element = reference.deref();
    if (element) refreshers.get(element)?.();
    else shown.delete(reference);
  }
}
