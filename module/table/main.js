/** Starts the practice table, in the order in which Foundry starts. */
import { canvas } from "./canvas/canvas.js";
import { Collection } from "./core/collection.js";
import { game, ui } from "./core/game.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { keybindings, listenForKeys } from "./core/keybindings.js";
import { connect, createSocket, goLive } from "./core/network.js";
import { settings } from "./core/settings.js";
import { createCompendium, extend, worldMembers } from "./documents/index.js";
import { applyOperation } from "./documents/operations.js";
import { worldCollections } from "./documents/registry.js";
import { installGlobals } from "./globals.js";
import { loadModule, loadTranslations, manifest } from "./hosting.js";
import { _ } from "./libraries.js";
import { options } from "./options.js";
import { showSample } from "./sample.js";
import { system } from "./system.js";
import { controls } from "./ui/controls.js";
import { notifications } from "./ui/notifications.js";
import { mountSidebar } from "./ui/sidebar.js";
import { listenForTooltips } from "./ui/tooltip.js";
import { furnishWorld, idOf, storedActor } from "./world.js";

const userId = idOf(options.user);

/** @param {string} id @param {boolean} connected */
function onPresence(id, connected) {
  const user = worldCollections.User.get(id);
  if (!user) throw new Error(`There is no user "${options.user}". Try gm, gm2, or player to player4.`);
  if (user.active === connected) return;
  user.active = connected;
  if (game.ready) Hooks.callAll("userConnected", user, connected);
}

async function initialise() {
  document.body.classList.add(`theme-${options.theme}`);
  Object.assign(game, { canvas, i18n, keybindings, settings, userId });
  game.system = _.pick(system, "id", "title", "version", "primaryTokenAttribute");
  game.modules = new Collection([[manifest.id, { ...manifest, active: true }]]);
  game.socket = createSocket(manifest.socket ? `module.${manifest.id}` : null);
  installGlobals();
  system.init?.();
  await Promise.all([
    loadModule(),
    connect({ userId, firstOperations: furnishWorld, apply: applyOperation, onPresence }),
  ]);

  settings.register("core", "noCanvas", { default: !options.canvas });
  keybindings.register("core", "delete", {
    name: "Delete",
    editable: [{ key: "Delete" }, { key: "Backspace" }],
    onDown: () => canvas.activeLayer?._onDeleteKey(),
  });
  Hooks.callAll("init");
}

async function setUp() {
  await loadTranslations();
  const actors = system.compendium.map((data, index) => storedActor(data, `beast${index + 1}x`));
  const bestiary = createCompendium(`${system.id}.bestiary`, actors);
  extend(game, worldMembers);
  game.user = game.users.get(userId);
  game.packs = new Collection([[bestiary.collection, bestiary]]);
  Hooks.callAll("setup");

  Object.assign(ui, { controls, notifications });
  mountSidebar();
  await controls.render({ reset: true });
  listenForKeys();
  listenForTooltips();
  await canvas.initialize();
}

await initialise();
const sample = options.sample && showSample();
await setUp();
game.ready = true;
Hooks.callAll("ready");
goLive();
await sample;
