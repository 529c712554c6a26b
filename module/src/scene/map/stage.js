/**
 * Keeps one picture of the current battle on the scene in view, for as long as the battle is laid on it.
 *
 * @import { Battlefield } from "./draw/battlefield.js"
 * @import { BattleLayer } from "./layer.js"
 */
import { currentBattle } from "../../battle/battles.js";
import { guarded } from "../../errors.js";
import { scaleOn } from "./scale.js";

/** @type {typeof import("./draw/battlefield.js") | undefined} */
let drawing;
/** @type {Battlefield | null} */
let field = null;

export const battleLayer = () => /** @type {BattleLayer} */ (Reflect.get(canvas, "centuria"));

/** The picture on the canvas, if there is one. */
export const shownField = () => field;

function clear() {
  field?.destroy();
  field = null;
}

/** @returns {Promise<void>} */
export async function refresh() {
  const battle = canvas?.ready ? currentBattle() : null;
  const scale = battle && !battle.view.ended && scaleOn(battle.view, canvas.scene);
  if (!battle || !scale) return clear();
  if (!drawing) {
    drawing = await import("./draw/battlefield.js");
    // The battle or the scene may have changed meanwhile.
    return refresh();
  }
  if (field?.battle !== battle) clear();
  field ??= new drawing.Battlefield(battle, scale, battleLayer());
  field.show(scale);
}

export function watchCanvas() {
  const redraw = guarded(refresh);
  Hooks.on("canvasReady", () => void redraw());
  Hooks.on("centuria.battleChanged", () => void redraw());
  Hooks.on("centuria.sightChanged", () => void redraw());
  Hooks.on("centuria.selectionChanged", () => void redraw());
  Hooks.on("sightRefresh", () => field?.lookAgain());
  Hooks.on("createRegion", () => field?.redrawMarks());
  Hooks.on("updateRegion", () => field?.redrawMarks());
  Hooks.on("deleteRegion", () => field?.redrawMarks());
  Hooks.on("canvasTearDown", clear);
}
