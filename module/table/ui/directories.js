/** The sidebar's lists of actors, journals and scenes. */
import { DialogV2 } from "../apps/dialog.js";
import { game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { onWorldChange } from "../documents/operations.js";
import { JournalEntry } from "../documents/records.js";
import { addContextMenu } from "./menu.js";
import { draw, fill, on } from "./view.js";

/** @import { Data } from "../core/utils.js" */

const ACTORS = `
  {{#each groups}}{{#if entries}}
    <h2>{{title}}</h2>
    <ol class="entries">
      {{#each entries}}
        <li class="directory-item entry actor" draggable="true" data-entry-id="{{_id}}" data-uuid="{{uuid}}">
          <img src="{{img}}" alt="" draggable="false"><span class="name">{{name}}</span>
        </li>
      {{/each}}
    </ol>
  {{/if}}{{/each}}
  <footer><p class="hint">Drag an actor onto an army, or onto the map.</p></footer>`;

const LINKS = `
  <h2>{{title}}</h2>
  <ol class="entries">
    {{#each entries}}
      <li><button type="button" class="{{#if (eq this ../current)}}active{{/if}}" data-entry-id="{{id}}">{{name}}</button></li>
    {{/each}}
  </ol>`;

const PAGES = "{{#each pages.contents}}<article><h2>{{name}}</h2>{{{text.content}}}</article>{{/each}}";

/** @param {Data} document */
const isVisible = (document) => document.visible;

/** @param {HTMLElement} panel */
export function mountActors(panel) {
  const compendiums = game.packs.map((/** @type {Data} */ { title, index }) => ({
    title: `Compendium: ${title}`,
    entries: index.contents,
  }));
  const redraw = () =>
    draw(panel, ACTORS, { groups: [{ title: "Actors", entries: game.actors.filter(isVisible) }, ...compendiums] });
  redraw();
  onWorldChange(["Actor"], redraw);
  addContextMenu(panel, ".entry", "getActorContextOptions");
  on(panel, "dragstart", ".entry", ({ dataset: { uuid } }, event) =>
    event.dataTransfer.setData("text/plain", JSON.stringify({ type: "Actor", uuid })),
  );
}

/** @param {HTMLElement} panel */
export function mountJournal(panel) {
  const redraw = () => draw(panel, LINKS, { title: "Journal", entries: game.journal.filter(isVisible) });
  redraw();
  onWorldChange(["JournalEntry"], redraw);
  on(panel, "click", "button", ({ dataset }) => game.journal.get(dataset.entryId).sheet.render({ force: true }));
}

Object.defineProperty(JournalEntry.prototype, "sheet", {
  get() {
    return new DialogV2({
      id: `journal-${this.id}`,
      classes: ["journal-sheet"],
      window: { title: this.name, icon: "fa-solid fa-book-open", resizable: true },
      position: { width: 720, height: 640 },
      content: fill(PAGES, this),
    });
  },
});

/** @param {HTMLElement} panel */
export function mountScenes(panel) {
  const redraw = () =>
    draw(panel, LINKS, { title: "Scenes", entries: game.scenes.contents, current: game.scenes.current });
  redraw();
  onWorldChange(["Scene"], redraw);
  Hooks.on("canvasReady", redraw);
  on(panel, "click", "button", ({ dataset }) =>
    game.scenes.get(dataset.entryId)[game.user.isGM ? "activate" : "view"](),
  );
}
