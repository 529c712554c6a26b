import { game } from "./core/game.js";
import { _ } from "./libraries.js";

const SAMPLE = "ford";

/**
 * Gives a new world one of the module's sample battles, and opens the war room, through the macro API.
 * A macro that awaits `api.ready` meanwhile waits for the sample too.
 */
export function showSample() {
  game.settings.register("core", "sampleCreated", { scope: "world", default: false });
  const module = game.modules.get("centuria");
  const { api } = module;

  const ready = api.ready.then(async () => {
    if (!game.user.isActiveGM || game.settings.get("core", "sampleCreated")) return;
    const battles = await (await fetch("modules/centuria/packs/battles.json")).json();
    await api.createBattle(battles[SAMPLE]);
    await game.settings.set("core", "sampleCreated", true);
  });
  /** @param {unknown} _target @param {string} key */
  const get = (_target, key) => (key === "ready" ? ready : _.isFunction(api[key]) ? api[key].bind(api) : api[key]);
  module.api = new Proxy({}, { get });

  return ready
    .finally(() => {
      module.api = api;
    })
    .then(() => game.user.isGM && api.open());
}
