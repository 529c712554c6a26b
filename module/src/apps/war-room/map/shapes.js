/**
 * The field as SVG paths, in feet. Units that look alike share a path, so 2,000 of them are a few elements.
 *
 * @import { Point, UnitView } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Survey } from "../survey.js"
 */
import { isOnField, liesDown } from "../../../battle/units.js";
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

/** @param {UnitView} unit */
const dash = ({ x, y, footprint }) => `M${short(x - footprint / 4)} ${y}h${short(footprint / 2)}`;

const MARKS = { steady: chevron, shaken: chevron, routed: cross, down: dash };

/** @param {UnitView} unit */
const stateOf = (unit) => (liesDown(unit) ? "down" : unit.morale);

/** @param {Point} from @param {Point} to */
export const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;

/** @param {Point[]} points */
export const polygon = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}z`;

/** @param {Survey} survey @param {UnitView[]} units */
export function unitLayers(survey, units) {
  const alike = Map.groupBy(units, (unit) => `${unit.armyId} ${stateOf(unit)} ${unit.hidden ?? false}`);
  return [...alike].map(([key, members]) => {
    const [{ armyId, hidden }] = members;
    const state = stateOf(members[0]);
    return {
      key,
      state,
      hidden,
      colour: survey.army(armyId)?.colour,
      bodies: members.map(square).join(""),
      marks: members.map(MARKS[state]).join(""),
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

/** With room around it. @param {Box} box @returns {Box} */
export function framed({ x, y, width, height }) {
  const margin = Math.max(width, height) * 0.06;
  const [wide, high] = [Math.max(LEAST_SPAN, width + 2 * margin), Math.max(LEAST_SPAN / 2, height + 4 * margin)];
  return { x: x + (width - wide) / 2, y: y + (height - high) / 2, width: wide, height: high };
}
