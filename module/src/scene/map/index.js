/**
 * The battle on Foundry's canvas. What draws it is loaded when a scene first shows one.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { selectUnits } from "../../apps/selection.js";
import { currentBattle } from "../../battle/battles.js";
import { storeById } from "../../battle/store.js";
import { check } from "../../battle/watch.js";
import { guarded } from "../../errors.js";
import { addControls, chooseTool } from "./controls.js";
import { BattleLayer } from "./layer.js";
import { noteMove } from "./lone-heroes.js";
import { scaleOn } from "./scale.js";
import { watchCanvas } from "./stage.js";
import { watchRegions } from "./terrain.js";

export { coveredBy } from "./areas.js";

export function registerMap() {
  Object.assign(CONFIG.Canvas.layers, { centuria: { layerClass: BattleLayer, group: "interface" } });
  Hooks.on("getSceneControlButtons", addControls);
  Hooks.on("dropCanvasData", (_canvas, data) => onDrop(/** @type {any} */ (data)));
  Hooks.on("updateToken", (token, changes) => void (("x" in changes || "y" in changes) && onTokenMoved(token)));
  watchCanvas();
  watchRegions();
}

/** @param {import("./gestures.js").Drop & {type: string}} data */
function onDrop(data) {
  if (data.type !== "CenturiaUnits") return true;
  guarded(async () => (await import("./gestures.js")).dropUnits(data))();
  return false;
}

/** @param {TokenDocument} token */
function onTokenMoved(token) {
  const battle = game.user.isGM && currentBattle();
  if (!battle || token.flags.centuria || !scaleOn(battle.view, token.parent)) return;
  noteMove(token);
  check(storeById(battle.id));
}

/** @param {Battle} battle @param {Scene} scene */
export async function layOnScene(battle, scene) {
  await (await import("./laying.js")).layOnScene(battle, scene);
}

/** @param {Battle} battle @param {TokenDocument} token */
export async function bringEngagementHere(battle, token) {
  await (await import("./laying.js")).bringEngagementHere(battle, token);
}

/**
 * The next line that is dragged on the canvas deploys these units.
 * @param {number[]} unitIds
 */
export async function startDeploying(unitIds) {
  selectUnits(unitIds);
  await chooseTool("deploy");
  ui.notifications.info("CENTURIA.Map.DragALine", { localize: true });
}
