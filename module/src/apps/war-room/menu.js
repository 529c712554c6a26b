/** @import { Scope } from "./scope.js" */
import { ICONS } from "./icons.js";

const GAP = 4;
/** A menu with more entries than this has two columns. */
const ONE_COLUMN = 9;

/**
 * Opens a menu by the control, or at the pointer after a right click. Its entries act on what the control does.
 * @param {Scope} scope
 * @param {(keyof ICONS | false | undefined)[][]} sections Of actions. Those that do not apply are false.
 */
export async function openMenu({ room, control, event, data }, sections) {
  const kept = sections.map((actions) => actions.filter(Boolean)).filter((actions) => actions.length > 0);
  const html = await foundry.applications.handlebars.renderTemplate("modules/centuria/templates/war-room/menu.hbs", {
    sections: kept,
    wide: kept.flat().length > ONE_COLUMN,
    icons: ICONS,
    ...data,
  });
  room.element.querySelector(".war-menu")?.remove();
  room.element.insertAdjacentHTML("beforeend", html);
  const menu = /** @type {HTMLElement} */ (room.element.querySelector(".war-menu"));
  const entries = [...menu.querySelectorAll("button")];

  menu.addEventListener("click", () => menu.hidePopover());
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || menu.remove());
  menu.addEventListener("keydown", (key) => {
    // Foundry would close the window on Escape, and move tokens on the arrows.
    key.stopPropagation();
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key.key];
    if (!step) return;
    key.preventDefault();
    entries.at((entries.indexOf(/** @type {HTMLButtonElement} */ (key.target)) + step) % entries.length)?.focus();
  });

  menu.showPopover();
  const { clientX, clientY } = /** @type {MouseEvent} */ (event);
  const { right, bottom } = control.getBoundingClientRect();
  if (event.type === "contextmenu") place(menu, clientX, clientY);
  else place(menu, right - menu.offsetWidth, bottom + GAP);
  entries[0]?.focus();
}

/** Keeps it on the screen. @param {HTMLElement} menu @param {number} left @param {number} top */
function place(menu, left, top) {
  const { innerWidth, innerHeight } = menu.ownerDocument.defaultView ?? window;
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - GAP))}px`;
  menu.style.top = `${Math.max(GAP, Math.min(top, innerHeight - menu.offsetHeight - GAP))}px`;
}
