/**
 * Regions as terrain. Each separate piece of a Region is one area of the battle, whose key is the Region's uuid and,
 * after the first, `#` and a number.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Area, Terrain } from "../../engine/types.js"
 * @typedef {Omit<Terrain, "points">} Effects
 */
import { currentBattle } from "../../battle/battles.js";
import { serially } from "../../battle/queue.js";
import { isWriter } from "../../battle/role.js";
import { guarded, refusal } from "../../errors.js";
import { regionOnField } from "./areas.js";
import { scaleOn } from "./scale.js";

/** Of each ring. Finding a way round blocks is costly, so the engine takes 400 of their corners in all. */
const CORNERS = { blocking: 32, open: 96 };

/** @param {Area} area */
const regionKey = ({ key }) => key?.match(/^Scene\.\w+\.Region\.\w+/)?.[0];

/** @param {Battle} battle @param {string} uuid */
export const areasOfRegion = (battle, uuid) => battle.view.terrain.filter((area) => regionKey(area) === uuid);

/** @param {Battle} battle @param {Area[]} areas */
export async function removeAreas(battle, areas) {
  for (const { id } of areas) await battle.send({ removeTerrain: { id } });
}

/**
 * Makes a Region terrain, or changes what it does.
 * @param {Battle} battle
 * @param {RegionDocument} region
 * @param {Effects} effects
 */
export async function markRegion(battle, region, effects) {
  const pieces = piecesOf(battle, region, effects);
  if (!pieces?.length) throw refusal("emptyRegion", { region: region.name });
  await replaceAreas(battle, region.uuid, pieces);
}

/**
 * @param {Battle} battle
 * @param {RegionDocument} region
 * @param {Effects} effects
 * @returns {Terrain[] | undefined} Nothing if the battle is not laid on its scene.
 */
function piecesOf(battle, region, effects) {
  const scale = scaleOn(battle.view, region.parent);
  if (!scale) return undefined;
  const polygons = regionOnField(region, scale, effects.blocks ? CORNERS.blocking : CORNERS.open);
  return polygons.map((points) => ({ ...effects, points }));
}

/** @param {Terrain} terrain */
const gist = ({ name, points, slows, cover, damage, blocks }) =>
  JSON.stringify([name, points, slows || false, cover ?? "none", damage, blocks || false]);

/** @param {Battle} battle @param {string} uuid @param {Terrain[]} pieces */
async function replaceAreas(battle, uuid, pieces) {
  const before = new Map(areasOfRegion(battle, uuid).map((area) => [area.key, area]));
  for (const [index, terrain] of pieces.entries()) {
    const key = index === 0 ? uuid : `${uuid}#${index + 1}`;
    const old = before.get(key);
    if (!old || gist(old.terrain) !== gist(terrain)) await battle.send({ addTerrain: { terrain, key } });
    before.delete(key);
  }
  await removeAreas(battle, [...before.values()]);
}

const inTurn = serially();

/**
 * Brings terrain into step with its Regions. That of a scene which is gone, or no longer shows the battle, stays put.
 * @param {Battle} battle
 * @param {string} [under] Only the Regions whose uuid starts so.
 */
export function followRegions(battle, under = "") {
  return inTurn(async () => {
    if (battle.view.ended) return;
    for (const [uuid, [{ terrain }]] of Map.groupBy(battle.view.terrain, regionKey)) {
      if (!uuid?.startsWith(under)) continue;
      const [, sceneId, , regionId] = uuid.split(".");
      const scene = game.scenes.get(sceneId);
      const region = scene?.regions.get(regionId);
      const pieces = region ? piecesOf(battle, region, terrain) : scene && [];
      if (pieces) await replaceAreas(battle, uuid, pieces);
    }
  });
}

const follow = guarded(async (/** @type {string} */ under) => {
  const battle = currentBattle();
  if (battle && (await isWriter())) await followRegions(battle, under);
});

export function watchRegions() {
  Hooks.on("updateRegion", (region, changes) => void ("shapes" in changes && follow(region.uuid)));
  Hooks.on("deleteRegion", (region) => void follow(region.uuid));

  // Regions may have changed while another battle was the current one.
  /** @type {string | undefined} */
  let last;
  Hooks.on("centuria.battleChanged", (battle) => {
    if (last && last !== battle?.id) follow("");
    last = battle?.id;
  });
}
