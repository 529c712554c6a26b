import { canvas } from "./canvas/canvas.js";
import { game } from "./core/game.js";
import { _ } from "./libraries.js";

const SAMPLE = "the-ford";

/**
 * Gives a new world one of the module's sample battles, and opens the war room, through the macro API.
 * A macro that awaits `api.ready` meanwhile waits for the sample too.
 */
export async function showSample() {
  game.settings.register("core", "sampleCreated", { scope: "world", default: false });
  const module = game.modules.get("centuria");
  const { api } = module;

  const ready = api.ready.then(async () => {
    if (!game.user.isActiveGM || game.settings.get("core", "sampleCreated")) return;
    await api.createBattle((await api.sampleBattles())[SAMPLE]);
    await game.settings.set("core", "sampleCreated", true);
  });
  module.api = Object.create(api, { ready: { value: ready } });
  await Promise.allSettled([ready]);
  module.api = api;

  // If the module could not start, it has told the GM so itself.
  await api.ready.then(() => ready.then(() => game.user.isGM && api.open().then(showParty)), _.noop);
}

/** Pans the PCs into the space beside the war room. */
function showParty() {
  const party = canvas.ready ? canvas.tokens.placeables : [];
  if (party.length === 0) return;
  const covered = document.querySelector(".application")?.getBoundingClientRect().right ?? 0;
  canvas.pan({ x: _.meanBy(party, "center.x") - covered / 2 / canvas.stage.scale.x });
}
