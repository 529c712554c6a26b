import { Hooks } from "../core/hooks.js";
import { refuse } from "../core/strict.js";
import { _ } from "../libraries.js";
import { isV14 } from "../options.js";
import { fill, on, parseElement } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const MENU = `<nav id="context-menu" popover>
  {{#each entries}}<button type="button" class="context-item" data-index="{{@index}}">{{localize label}}</button>{{/each}}
</nav>`;

/** @param {MouseEvent} event @param {{label: string, run: () => unknown}[]} entries */
function openMenu(event, entries) {
  event.preventDefault();
  document.getElementById("context-menu")?.remove();
  if (entries.length === 0) return;
  const menu = document.body.appendChild(parseElement(fill(MENU, { entries })));
  menu.popover = "manual";
  menu.showPopover();
  menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  on(menu, "click", "button", ({ dataset }) => entries[Number(dataset.index)].run());
  setTimeout(() => addEventListener("click", () => menu.remove(), { once: true }));
}

/**
 * Gives a list's rows the context menu that a hook fills, in this version's form only.
 * @param {HTMLElement} list @param {string} selector @param {string} hook
 */
export function addContextMenu(list, selector, hook) {
  /** @type {Data[]} */
  const entries = [];
  Hooks.callAll(hook, { element: list }, entries);
  on(list, "contextmenu", selector, (row, event) => {
    const items = entries.map((entry) => {
      const [label, visible = true, handler] = _.at(
        entry,
        isV14 ? ["label", "visible", "onClick"] : ["name", "condition", "callback"],
      );
      if (!label || !handler) refuse("the other version's context menu entries");
      const run = () => (isV14 ? handler(event, row) : handler(row));
      return { label, run, visible: _.isFunction(visible) ? visible(row) : visible };
    });
    openMenu(event, _.filter(items, "visible"));
  });
}
