import { game, ui } from "../core/game.js";
import { strict } from "../core/strict.js";
import { options } from "../options.js";
import { mountChat } from "./chat.js";
import { mountActors, mountJournal, mountScenes } from "./directories.js";
import { mountSettings } from "./settings.js";
import { mountTracker } from "./tracker.js";
import { draw, find, on } from "./view.js";

const TABS = {
  chat: { label: "Chat", icon: "comments", mount: mountChat },
  combat: { label: "Combat", icon: "shield-halved", mount: mountTracker },
  scenes: { label: "Scenes", icon: "map", mount: mountScenes },
  actors: { label: "Actors", icon: "user", mount: mountActors },
  journal: { label: "Journal", icon: "book-open", mount: mountJournal },
  settings: { label: "Settings", icon: "gears", mount: mountSettings },
};

const SIDEBAR = `
  <header id="table-label">
    <strong>Centuria practice table, not Foundry VTT</strong>
    <span>{{user}} · {{system}} · imitating v{{generation}}</span>
  </header>
  <nav id="sidebar-tabs">
    {{#each tabs}}
      <button type="button" class="ui-control icon fa-solid fa-{{icon}}" data-tab="{{@key}}" aria-label="{{label}}"
        data-tooltip></button>
    {{/each}}
  </nav>
  {{#each tabs}}<section id="{{@key}}" class="sidebar-tab" aria-label="{{label}}"></section>{{/each}}`;

const sidebar = find(document, "#sidebar");

/** @param {string} tab */
function changeTab(tab) {
  for (const name of Object.keys(TABS)) {
    find(sidebar, `#${name}`).hidden = name !== tab;
    find(sidebar, `[data-tab=${name}]`).ariaPressed = String(name === tab);
  }
  find(sidebar, ".chat-scroll").scrollTo(0, find(sidebar, ".chat-log").offsetHeight);
}

export function mountSidebar() {
  draw(sidebar, SIDEBAR, { ...options, user: game.user.name, tabs: TABS });
  for (const [name, { mount }] of Object.entries(TABS)) mount(find(sidebar, `#${name}`));
  ui.sidebar = strict("ui.sidebar", { changeTab });
  changeTab("chat");
  on(find(sidebar, "#sidebar-tabs"), "click", "button", ({ dataset }) => changeTab(dataset.tab ?? ""));
}
