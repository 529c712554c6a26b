/**
 * The keys and hooks of personal combat.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { requireBattle } from "../../battle/battles.js";
import { guarded } from "../../errors.js";
import { watchAreas } from "./areas.js";
import { quickDetach } from "./duels.js";
import { addHudButtons } from "./hud.js";
import { openDetachDialog } from "./index.js";

export function registerPersonal() {
  registerKey("detach", "Shift", quickDetach);
  registerKey("detachDialog", "Alt", openDetachDialog);
  watchAreas();
  Hooks.on("renderTokenHUD", guarded(addHudButtons));
}

/** @param {string} name @param {"Shift" | "Alt"} modifier @param {(battle: Battle) => unknown} action */
function registerKey(name, modifier, action) {
  game.keybindings.register("centuria", name, {
    name: `CENTURIA.Personal.Key.${name}`,
    editable: [{ key: "KeyX", modifiers: [/** @type {never} */ (modifier)] }],
    restricted: true,
    onDown() {
      guarded(() => action(requireBattle()))();
      return true;
    },
  });
}
