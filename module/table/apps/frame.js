/** A window's title bar and edges. */
import { _ } from "../libraries.js";
import { draw, find, followDrag } from "../ui/view.js";

/**
 * @import { Data } from "../core/utils.js"
 * @import { ApplicationV2 } from "./application.js"
 */

const FRAME = `
  <header class="window-header">
    <i class="window-icon" inert></i>
    <h1 class="window-title"></h1>
    <button type="button" class="header-control icon fa-solid fa-xmark" data-action="close" aria-label="Close Window"></button>
  </header>
  <section class="window-content {{#each contentClasses}}{{this}} {{/each}}"></section>
  {{#if resizable}}<div class="window-resize-handle"></div>{{/if}}`;

/** @param {ApplicationV2} app */
export function createFrame(app) {
  const { tag, classes, window } = app.options;
  const frame = Object.assign(document.createElement(tag), { id: app.id, className: classes.join(" ") });
  draw(frame, FRAME, window);
  frame.addEventListener("pointerdown", () => app.bringToFront());
  find(frame, ".window-title").addEventListener("dblclick", () => frame.classList.toggle("minimized"));

  /** @param {string} handle @param {(box: DOMRect, dx: number, dy: number) => Data} move */
  const onDrag = (handle, move) =>
    frame.querySelector(handle)?.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
      const box = frame.getBoundingClientRect();
      followDrag(event, (dx, dy) => app.setPosition(move(box, dx, dy)));
    });
  onDrag(".window-title", ({ left, top }, dx, dy) => ({ left: left + dx, top: top + dy }));
  onDrag(".window-resize-handle", ({ width, height }, dx, dy) => ({ width: width + dx, height: height + dy }));
  return frame;
}

/** @param {ApplicationV2} app @param {{title?: string, icon?: string}} window */
export function updateFrame(app, { title, icon } = {}) {
  if (title !== undefined) find(app.element, ".window-title").textContent = title;
  if (icon !== undefined) find(app.element, ".window-icon").className = `window-icon ${icon}`;
}

/** Keeps the window on the screen, and centres it at first. @param {HTMLElement} frame @param {Data} position */
export function placeFrame(frame, position) {
  for (const side of /** @type {const} */ (["width", "height"])) {
    frame.style[side] = _.isNumber(position[side]) ? `${position[side]}px` : "";
  }
  const [spareX, spareY] = [innerWidth - frame.offsetWidth, innerHeight - frame.offsetHeight];
  position.left = _.clamp(position.left ?? spareX / 2, 0, spareX);
  position.top = _.clamp(position.top ?? spareY / 2, 0, spareY);
  Object.assign(frame.style, { left: `${position.left}px`, top: `${position.top}px` });
}
