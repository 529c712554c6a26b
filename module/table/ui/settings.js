import { DialogV2 } from "../apps/dialog.js";
import { game } from "../core/game.js";
import { resetWorld } from "../core/network.js";
import { addressWith, options } from "../options.js";
import { userKey } from "../world.js";
import { draw, fill, on } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const CHOICES = {
  theme: { label: "Theme", choices: { dark: "Dark", light: "Light" } },
  system: {
    label: "System",
    choices: { dnd5e: "D&D 5e", D35E: "D&D 3.5", pf1: "Pathfinder 1e", pf2e: "Pathfinder 2e", homebrew: "Any other" },
  },
  generation: { label: "Imitates", choices: { 13: "Foundry v13", 14: "Foundry v14" } },
  grid: { label: "Grid", choices: { square: "Squares", hex: "Hexes", gridless: "None", metres: "Squares, in metres" } },
};

const PANEL = `
  <h2>Settings</h2>
  <div class="standard-form">
    <button type="button" data-action="configure"><i class="fa-solid fa-gears" inert></i> Game Settings</button>
    {{#each choices}}
      <div class="form-group">
        <label for="table-{{@key}}">{{label}}</label>
        <select id="table-{{@key}}" name="{{@key}}">{{selectOptions choices selected=(lookup ../options @key)}}</select>
      </div>
    {{/each}}
    <p class="hint">Each system, version and grid has a world of its own, kept in this browser.</p>
    <button type="button" data-action="reset"><i class="fa-solid fa-rotate-left" inert></i> Reset This World</button>
  </div>
  <h2>Join in another tab as</h2>
  <ol class="entries">{{#each seats}}<li><a href="{{href}}" target="_blank" rel="noopener">{{name}}</a></li>{{/each}}</ol>`;

const FORM = `
  {{#each menus}}
    <div class="form-group">
      <label>{{localize name}}</label>
      <div class="form-fields"><button type="button" data-key="{{id}}"><i class="{{icon}}"></i> {{localize label}}</button></div>
      {{#if hint}}<p class="hint">{{localize hint}}</p>{{/if}}
    </div>
  {{/each}}
  {{#each settings}}
    <div class="form-group">
      <label for="{{id}}">{{localize name}}</label>
      <div class="form-fields">
        {{#if choices}}
          <select id="{{id}}" name="{{id}}" data-dtype="{{kind}}">{{selectOptions choices selected=value localize=true}}</select>
        {{else if (eq kind "Boolean")}}<input id="{{id}}" name="{{id}}" type="checkbox" {{checked value}}>
        {{else}}<input id="{{id}}" name="{{id}}" type="{{ifThen (eq kind 'Number') 'number' 'text'}}" value="{{value}}"
          min="{{range.min}}" max="{{range.max}}" step="{{range.step}}">
        {{/if}}
      </div>
      {{#if hint}}<p class="hint">{{localize hint}}</p>{{/if}}
    </div>
  {{/each}}`;

async function configure() {
  const { isGM } = game.user;
  /** @type {Data[]} */
  const settings = [...game.settings.settings]
    .filter(([, { config, scope }]) => config && (isGM || scope !== "world"))
    .map(([id, setting]) => ({
      ...setting,
      id,
      kind: setting.type?.name,
      value: game.settings.get(setting.namespace, setting.key),
    }));
  const menus = [...game.settings.menus]
    .filter(([, menu]) => isGM || !menu.restricted)
    .map(([id, menu]) => ({ ...menu, id }));
  const values = await DialogV2.input({
    id: "settings-config",
    window: { title: "Game Settings", icon: "fa-solid fa-gears" },
    position: { width: 600 },
    content: fill(FORM, { menus, settings }),
    ok: { label: "Save Changes" },
    render: (/** @type {Event} */ _event, /** @type {DialogV2} */ dialog) =>
      on(dialog.element, "click", "[data-key]", ({ dataset }) =>
        new (game.settings.menus.get(dataset.key).type)().render(true),
      ),
  });
  for (const { id, namespace, key, value } of values ? settings : []) {
    if (values[id] !== value) await game.settings.set(namespace, key, values[id]);
  }
}

async function reset() {
  const content = "<p>Delete this world's battles, tokens and chat, and start again?</p>";
  if (await DialogV2.confirm({ window: { title: "Reset This World" }, content })) resetWorld();
}

/** @param {HTMLElement} panel */
export function mountSettings(panel) {
  const seats = game.users.map((/** @type {Data} */ { id, name }) => ({
    name,
    href: addressWith("user", userKey(id)),
  }));
  draw(panel, PANEL, { choices: CHOICES, options, seats });
  on(panel, "change", "select", (_select, { target }) => location.assign(addressWith(target.name, target.value)));
  on(panel, "click", "[data-action=configure]", configure);
  on(panel, "click", "[data-action=reset]", reset);
}
