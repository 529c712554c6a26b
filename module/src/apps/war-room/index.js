/** The ways into the war room. The window itself is loaded after start-up. */
import { currentBattle } from "../../battle/battles.js";
import { loadEngine } from "../../engine/index.js";
import { guarded } from "../../errors.js";
import { menuEntry } from "../../foundry/menus.js";
import { pruneSelection } from "../selection.js";

const ICON = "fa-solid fa-chess-rook";
const FETCH_AFTER_MS = 5000;

export function registerWarRoom() {
  const toggle = guarded(async () => {
    const { warRoom } = await import("./war-room.js");
    await (warRoom.rendered ? warRoom.close() : openWarRoom());
  });

  game.keybindings.register("centuria", "warRoom", {
    name: "CENTURIA.WarRoom.Key.Name",
    hint: "CENTURIA.WarRoom.Key.Hint",
    editable: [{ key: "KeyB", modifiers: [/** @type {any} */ ("Shift")] }],
    onDown: () => {
      toggle();
      return true;
    },
  });

  Hooks.on("getSceneControlButtons", (controls) => {
    const { tools } = controls.tokens;
    tools.centuria = {
      name: "centuria",
      title: "CENTURIA.WarRoom.Title",
      icon: ICON,
      order: Object.keys(tools).length,
      button: true,
      onChange: guarded(openWarRoom),
    };
  });

  Hooks.on("getActorContextOptions", (directory, entries) => {
    entries.push(
      menuEntry({
        label: "CENTURIA.WarRoom.Do.musterFromMenu",
        icon: ICON,
        visible: () => game.user.isGM,
        onClick: guarded(async (/** @type {HTMLElement} */ entry) => {
          const { musterFromDirectory } = await import("./actions/muster.js");
          await openWarRoom();
          await musterFromDirectory(currentBattle(), directory, entry.dataset.entryId ?? "");
        }),
      }),
    );
  });

  Hooks.on("centuria.battleChanged", pruneSelection);

  // Its many files would make the first opening slow from a distant server.
  const rehearse = guarded(async () => (await import("./war-room.js")).warRoom.rehearse());
  Hooks.once("ready", () => {
    if (game.user.isGM) setTimeout(rehearse, FETCH_AFTER_MS);
  });
}

export async function openWarRoom() {
  const [{ warRoom }] = await Promise.all([import("./war-room.js"), loadEngine()]);
  return warRoom.render({ force: true });
}
