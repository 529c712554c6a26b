/**
 * Places, facing, terrain and scenes.
 *
 * @import { Battle } from "../../../battle/battle.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Actions, Scope } from "../scope.js"
 */
import { refusal } from "../../../errors.js";
import { openForm } from "../../form-dialog.js";
import { selectUnits } from "../../selection.js";
import { terrainFields } from "../../terrain-fields.js";
import { unusedName } from "../names.js";

const TURN = 45;
const ZOOM = 1.5;
const BETWEEN_THE_ARMIES = { x: -100, y: -20, width: 200, height: 40 };

/** @type {Actions} */
export const fieldActions = {
  autoDeploy: (scope) => scope.send({ autoDeploy: {} }),
  turnLeft: (scope) => turn(scope, -TURN),
  turnRight: (scope) => turn(scope, TURN),
  addTerrain: ({ battle }) => addTerrain(battle, BETWEEN_THE_ARMIES),
  removeTerrain: (scope) => scope.send({ removeTerrain: { id: scope.id } }),
  hideFromScene: (scope) => scope.send({ hideFromScene: { scene: scope.data.scene ?? "" } }),
  zoomIn: ({ room }) => room.map.zoom(ZOOM),
  zoomOut: ({ room }) => room.map.zoom(1 / ZOOM),
  chooseTool: ({ room, data }) => room.map.choose(data.tool ?? "select"),

  fitMap({ room }) {
    room.map.fit();
    return room.redraw();
  },

  async layOnScene({ battle }) {
    if (!canvas.scene) throw refusal("viewScene");
    const { layOnScene } = await import("../../../scene/map/index.js");
    await layOnScene(battle, canvas.scene);
  },

  /** On the viewed scene if the battle is laid on it, and otherwise on the war room's own map. */
  async deploy({ battle, room, ids }) {
    if (battle.view.scenes.some(({ scene }) => scene === canvas.scene?.id)) {
      const { startDeploying } = await import("../../../scene/map/index.js");
      return startDeploying(ids);
    }
    selectUnits(ids);
    await room.map.choose("deploy");
    await room.showTab("map");
  },
};

/** @param {Scope} scope @param {number} degrees */
function turn({ battle, units, ids }, degrees) {
  return battle.send({ face: { units: ids, degrees: ((units[0]?.facing ?? 0) + degrees + 360) % 360 } });
}

/**
 * @param {Battle} battle
 * @param {Box} area
 */
export function addTerrain(battle, area) {
  const name = unusedName(
    "WarRoom.Terrain.Default",
    battle.view.terrain.map(({ terrain }) => ({ name: terrain.name ?? "" })),
  );
  return openForm({
    key: "WarRoom.Terrain",
    fields: [
      ...terrainFields({ name }),
      ...Object.entries(area).map(([name, value]) => ({
        name,
        value,
        type: /** @type {const} */ ("number"),
        required: true,
      })),
    ],
    submit({ values: { x, y, width, height, ...effects } }) {
      const points = [
        { x, y },
        { x: x + width, y: y + height },
      ];
      return battle.send({ addTerrain: { terrain: { ...effects, points } } });
    },
  });
}
