/** The scene controls, at the top left. */
import { canvas } from "../canvas/canvas.js";
import { Hooks } from "../core/hooks.js";
import { strict } from "../core/strict.js";
import { _ } from "../libraries.js";
import { draw, find, on } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const CONTROLS = `
  {{#each menus}}
    <menu id="scene-controls-{{id}}">
      {{#each buttons}}
        <li><button type="button" class="control ui-control icon {{icon}}" data-{{../attribute}}="{{name}}"
          aria-label="{{localize title}}" aria-pressed="{{eq name ../current}}" data-tooltip></button></li>
      {{/each}}
    </menu>
  {{/each}}`;

const element = find(document, "#scene-controls");

/** @param {Record<string, Data>} entries */
const shown = (entries) => _.sortBy(_.reject(entries, { visible: false }), "order");

/** @returns {Record<string, Data>} */
function collect() {
  const tools = {
    select: { name: "select", order: 1, title: "Select Tokens", icon: "fa-solid fa-expand" },
    target: { name: "target", order: 2, title: "Select Targets", icon: "fa-solid fa-bullseye" },
    burst: { name: "burst", order: 3, title: "Place a 20-foot Burst", icon: "fa-solid fa-burst" },
  };
  /** @param {Event} _event @param {boolean} active */
  const onChange = (_event, active) => active && canvas.ready && canvas.tokens.activate();
  const all = {
    tokens: {
      name: "tokens",
      order: 1,
      title: "Token Controls",
      icon: "fa-solid fa-user-large",
      activeTool: "select",
      tools,
      onChange,
    },
  };
  Hooks.callAll("getSceneControlButtons", all);
  return all;
}

let current = "tokens";

export const controls = strict("ui.controls", {
  /** @type {Record<string, Data>} */
  controls: {},

  /** @returns {Data} */
  get control() {
    return this.controls[current];
  },

  /** @returns {Data} */
  get tool() {
    return this.control.tools[this.control.activeTool];
  },

  async render({ reset = false } = {}) {
    if (reset) this.controls = collect();
    const menus = [
      { id: "layers", attribute: "control", current, buttons: shown(this.controls) },
      { id: "tools", attribute: "tool", current: this.control.activeTool, buttons: shown(this.control.tools) },
    ];
    draw(element, CONTROLS, { menus });
  },

  /** @param {{control?: string, tool?: string, event?: Event}} choice */
  async activate({ control = current, tool, event = new Event("change") }) {
    if (control !== current) {
      const previous = this.control;
      current = control;
      previous.onChange?.(event, false);
      this.control.onChange?.(event, true);
    }
    const chosen = this.control.tools[tool ?? ""];
    if (chosen && !chosen.button) this.control.activeTool = tool;
    chosen?.onChange?.(event, true);
    await this.render();
  },
});

on(element, "click", "button", ({ dataset }, event) => controls.activate({ ...dataset, event }));
