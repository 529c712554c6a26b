/** The self-test's button in the settings. The test itself is loaded when that is pressed. */
import { emit, listen } from "../battle/socket.js";
import { guarded } from "../errors.js";
import { MODULE_ID } from "../settings.js";

export function registerSelfTest() {
  /** Foundry opens a menu by rendering its class, so this one only passes the call on. */
  class Launcher extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await guarded(async () => (await import("./window.js")).selfTestWindow.render({ force: true }))();
      return this;
    }
  }

  game.settings.registerMenu(MODULE_ID, "selfTest", {
    name: "CENTURIA.SelfTest.Menu.name",
    label: "CENTURIA.SelfTest.Menu.label",
    hint: "CENTURIA.SelfTest.Menu.hint",
    icon: "fa-solid fa-stethoscope",
    type: Launcher,
    restricted: true,
  });

  // Some things can be seen only from another client.
  listen("selfTestAsk", ({ to, entry, whisper }, sender) => {
    if (!sender.isGM || to !== game.user.id) return;
    const flags = Reflect.get(game.journal.get(entry)?.flags ?? {}, MODULE_ID);
    const seesWhisper = game.messages.get(whisper)?.visible ?? false;
    emit("selfTestAnswer", { asker: sender.id, mark: flags?.probe?.mark, seesWhisper });
  });
}
