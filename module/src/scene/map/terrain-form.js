/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { Area, Point } from "../../engine/types.js"
 * @import { Scale } from "./scale.js"
 * @import { Effects } from "./terrain.js"
 */
import { openForm } from "../../apps/form-dialog.js";
import { terrainFields } from "../../apps/terrain-fields.js";
import { encloses, signedArea } from "../../geometry.js";
import { ringsOf } from "./areas.js";
import { areasOfRegion, markRegion, removeAreas } from "./terrain.js";

/**
 * What the terrain tool edits at a point of the scene: the smallest Region there, or else terrain from elsewhere.
 * @param {Battle} battle
 * @param {Scale} scale
 * @param {Point} point
 * @returns {(() => Promise<void>) | undefined} Opens its form.
 */
export function terrainEditorAt(battle, scale, point) {
  /** @param {RegionDocument} region */
  const size = (region) => Math.max(...ringsOf(region).map((ring) => Math.abs(signedArea(ring))));
  const [region] = scale.scene.regions
    .filter((region) => ringsOf(region).filter((ring) => encloses(ring, point)).length % 2 === 1)
    .sort((one, other) => size(one) - size(other));
  if (region) {
    const save = (/** @type {Effects} */ effects) => markRegion(battle, region, effects);
    return () => askEffects(battle, region.name, areasOfRegion(battle, region.uuid), save);
  }
  const area = battle.view.terrain.findLast(({ terrain }) => encloses(terrain.points, scale.toField(point)));
  return area && (() => askEffects(battle, "", [area], (effects) => changeArea(battle, area, effects)));
}

/** @param {Battle} battle @param {Area} area @param {Effects} effects */
async function changeArea(battle, area, effects) {
  const key = area.key ?? `area-${area.id}`;
  await battle.send({ addTerrain: { terrain: { ...effects, points: area.terrain.points }, key } });
  if (!area.key) await removeAreas(battle, [area]);
}

/**
 * @param {Battle} battle
 * @param {string} name
 * @param {Area[]} areas What it is now, if it is terrain already.
 * @param {(effects: Effects) => Promise<void>} save
 */
function askEffects(battle, name, areas, save) {
  return openForm({
    key: "Map.Terrain",
    fields: terrainFields(areas[0]?.terrain ?? { name }),
    buttons: areas.length > 0 ? ["Save", "Remove"] : ["Mark"],
    submit: ({ values, button }) => (button === "Remove" ? removeAreas(battle, areas) : save(values)),
  });
}
