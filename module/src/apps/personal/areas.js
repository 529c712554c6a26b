/**
 * Remembers the last spell area that anybody placed, so that the next damage roll can be applied to those under it.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Covered } from "../../engine/types.js"
 */
import { isV14 } from "../../foundry/version.js";

/** An area that is older than this belongs to another turn. */
const FRESH_MS = 5 * 60_000;

/** @type {{area: MeasuredTemplateDocument | RegionDocument, placed: number} | null} */
let latest = null;

export function watchAreas() {
  const name = isV14() ? "Region" : "MeasuredTemplate";
  Hooks.on(`create${name}`, (/** @type {MeasuredTemplateDocument | RegionDocument} */ area) => {
    latest = { area, placed: Date.now() };
  });
  Hooks.on(`delete${name}`, (/** @type {MeasuredTemplateDocument | RegionDocument} */ area) => {
    if (latest?.area.id === area.id) forgetArea();
  });
}

export function forgetArea() {
  latest = null;
}

/** @param {Battle} battle @returns {Promise<Covered[]>} Nobody, when the battle is not laid on the area's scene. */
export async function underLatestArea(battle) {
  if (!latest || Date.now() - latest.placed > FRESH_MS) return [];
  const { area } = latest;
  const { scenes, terrain } = battle.view;
  if (!scenes.some(({ scene }) => scene === area.parent?.id) || terrain.some(({ key }) => key === area.uuid)) return [];
  const { coveredBy } = await import("../../scene/map/index.js");
  return coveredBy(battle, area);
}
