/** Small helpers for the table's own screens. */
import { RUNTIME_OPTIONS } from "../apps/templates.js";
import { _, Handlebars } from "../libraries.js";

const compile = _.memoize((/** @type {string} */ source) => Handlebars.compile(source));

/** @param {string} source A Handlebars template. @param {object} context */
export const fill = (source, context) => compile(source)(context, RUNTIME_OPTIONS);

/** @param {Element} element @param {string} source @param {object} context */
export function draw(element, source, context) {
  element.innerHTML = fill(source, context);
}

/** @param {ParentNode} root @param {string} selector */
export const find = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {string} html @param {string} name What to call it in an error. */
export function parseElement(html, name = "The template") {
  const holder = Object.assign(document.createElement("div"), { innerHTML: html });
  if (holder.children.length !== 1) throw new Error(`${name} must render a single HTML element.`);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/**
 * Handles an event on whichever descendant matches, now or after a redraw.
 * @param {Element} root @param {string} type @param {string} selector
 * @param {(target: HTMLElement, event: any) => unknown} handle
 */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const target = /** @type {Element} */ (event.target).closest(selector);
    if (target) handle(/** @type {HTMLElement} */ (target), event);
  });
}

/**
 * Reports how far the pointer has moved since `start`, until it is let go.
 * @param {PointerEvent} start @param {(dx: number, dy: number) => void} move
 * @returns {Promise<boolean>} Whether it was a drag rather than a click.
 */
export function followDrag(start, move) {
  const stop = new AbortController();
  let dragged = false;
  addEventListener(
    "pointermove",
    ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
      dragged ||= Math.hypot(dx, dy) > 4;
      if (dragged) move(dx, dy);
    },
    stop,
  );
  return new Promise((resolve) => addEventListener("pointerup", resolve, stop)).then(() => {
    stop.abort();
    return dragged;
  });
}
