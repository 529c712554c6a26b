/**
 * The field as SVG paths, in feet. Units that look alike share a path, so 2,000 of them are a few elements.
 *
 * @import { Point, UnitView } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Survey } from "../survey.js"
 */
import { isOnField } from "../../../battle/units.js";
import { heading } from "../../../geometry.js";

/** Of a footprint, so that neighbours are told apart. */
const DRAWN = 0.9;
const LEAST_SPAN = 240;

/** @param {number} feet */
const short = (feet) => Math.round(feet * 10) / 10;

/** @param {UnitView} unit */
export function square({ x, y, footprint }) {
  const side = short(footprint * DRAWN);
  return `M${short(x - side / 2)} ${short(y - side / 2)}h${side}v${side}h${-side}z`;
}

/** A chevron that points the way the unit faces. @param {UnitView} unit */
function chevron({ x, y, footprint, facing }) {
  const reach = footprint / 4;
  const ahead = heading(facing);
  const [east, south] = [ahead.x * reach, ahead.y * reach];
  const [backX, backY] = [x - east * 0.3, y - south * 0.3];
  return `M${short(backX + south)} ${short(backY - east)}L${short(x + east * 0.7)} ${short(y + south * 0.7)}L${short(backX - south)} ${short(backY + east)}`;
}

/** @param {UnitView} unit */
function cross({ x, y, footprint }) {
  const arm = short(footprint / 4);
  return `M${short(x - arm)} ${short(y - arm)}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
}

/** @param {Point} from @param {Point} to */
export const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;

/** @param {Point[]} points */
export const polygon = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}z`;

/** @param {Survey} survey @param {UnitView[]} units */
export function unitLayers(survey, units) {
  const alike = Map.groupBy(units, (unit) => `${unit.armyId} ${unit.morale} ${unit.hidden ?? false}`);
  return [...alike].map(([key, members]) => {
    const [{ armyId, morale, hidden }] = members;
    return {
      key,
      morale,
      hidden,
      colour: survey.army(armyId)?.colour,
      bodies: members.map(square).join(""),
      marks: members.map(morale === "routed" ? cross : chevron).join(""),
    };
  });
}

/** Who fights or shoots whom, and where the selected units are bound. @param {Survey} survey @param {UnitView[]} units */
export function links(survey, units) {
  const paths = { melee: "", missiles: "", intents: "" };
  for (const unit of units) {
    const target = survey.byId.get(unit.target ?? 0);
    if (target && isOnField(target)) {
      if (unit.engaged) paths.melee += line(unit, target);
      else if (unit.activity === "shooting") paths.missiles += line(unit, target);
    }
    if (!survey.selectedIds.has(unit.id) || !survey.knowsPlans(unit)) continue;
    const hero = survey.heroes.find(({ sheet }) => sheet.key === unit.heroTarget);
    const goal = unit.destination ?? hero?.at ?? survey.byId.get(unit.orderedTarget ?? 0) ?? target;
    if (goal) paths.intents += line(unit, goal);
  }
  return paths;
}

/**
 * @param {(Point & {footprint?: number})[]} things
 * @returns {Box}
 */
export function boundsOf(things) {
  let [left, top, right, bottom] = things.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const { x, y, footprint = 0 } of things) {
    [left, right] = [Math.min(left, x - footprint / 2), Math.max(right, x + footprint / 2)];
    [top, bottom] = [Math.min(top, y - footprint / 2), Math.max(bottom, y + footprint / 2)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** With room around it. @param {Box} box @returns {Box} */
export function framed({ x, y, width, height }) {
  const margin = Math.max(width, height) * 0.06;
  const [wide, high] = [Math.max(LEAST_SPAN, width + 2 * margin), Math.max(LEAST_SPAN / 2, height + 4 * margin)];
  return { x: x + (width - wide) / 2, y: y + (height - high) / 2, width: wide, height: high };
}
