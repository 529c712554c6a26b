/**
 * Centuria's scene controls.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { openWarRoom } from "../../apps/war-room/index.js";
import { requireBattle } from "../../battle/battles.js";
import { guarded, refusal } from "../../errors.js";
import { layOnScene } from "./index.js";
import { scaleOn } from "./scale.js";
import { battleLayer, shownField } from "./stage.js";

const CONTROL = "centuria";

/** @param {string} tool */
export const chooseTool = (tool) => ui.controls?.activate({ control: CONTROL, tool });

/** Null while another layer is in use. */
export const activeTool = () => (ui.controls?.control?.name === CONTROL ? ui.controls.tool?.name : null);

/** @param {(battle: Battle, scene: Scene) => unknown} action */
function onViewedScene(action) {
  return guarded(() => {
    const battle = requireBattle();
    if (!canvas.scene) throw refusal("viewScene");
    return action(battle, canvas.scene);
  });
}

/** @param {Battle} battle @param {Scene} scene */
function takeOffScene(battle, scene) {
  if (!scaleOn(battle.view, scene)) throw refusal("notLaid");
  return battle.send({ hideFromScene: { scene: /** @type {string} */ (scene.id) } });
}

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
export function addControls(controls) {
  const visible = game.user.isGM;
  const onChange = () => shownField()?.redrawMarks();
  // Foundry keeps the clicks and drags of tools named "select" and "target" for itself.
  const tools = [
    { name: "units", icon: "fa-arrow-pointer", onChange },
    { name: "order", icon: "fa-crosshairs", onChange },
    { name: "deploy", icon: "fa-grip-lines", visible, onChange },
    { name: "turn", icon: "fa-rotate", visible, onChange },
    { name: "terrain", icon: "fa-mountain", visible, onChange },
    { name: "lay", icon: "fa-map-location-dot", visible, button: true, onChange: onViewedScene(layOnScene) },
    { name: "takeOff", icon: "fa-eraser", visible, button: true, onChange: onViewedScene(takeOffScene) },
    { name: "warRoom", icon: "fa-table-list", button: true, onChange: guarded(openWarRoom) },
  ].map((tool, order) => ({ ...tool, order, icon: `fa-solid ${tool.icon}`, title: `CENTURIA.Map.Tool.${tool.name}` }));

  controls[CONTROL] = {
    name: CONTROL,
    order: Math.max(...Object.values(controls).map(({ order }) => order ?? 0)) + 1,
    title: "CENTURIA.Map.Controls",
    icon: "fa-solid fa-chess-rook",
    activeTool: "units",
    tools: Object.fromEntries(tools.map((tool) => [tool.name, tool])),
    onChange(_event, active) {
      if (active && canvas.ready) battleLayer().activate();
      onChange();
    },
  };
}
