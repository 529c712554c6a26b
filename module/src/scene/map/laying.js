/**
 * Choosing which part of the field a scene shows.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Point, UnitView } from "../../engine/types.js"
 */
import { selectedUnits } from "../../apps/selection.js";
import { enemyArmies, enrolledHero, heroKey } from "../../battle/heroes.js";
import { byDistance } from "../../battle/units.js";
import { refusal } from "../../errors.js";
import { boundsOf, clamp, heading, holds, middleOfBox } from "../../geometry.js";
import { number, plain, t } from "../../text.js";
import { noteMove } from "./lone-heroes.js";
import { middleOfToken, Scale } from "./scale.js";
import { followRegions } from "./terrain.js";

/** In feet. */
const SQUARE = 5;

/** @param {Battle} battle */
const onField = (battle) => battle.units.filter((unit) => unit.inRanks > 0);

/** @param {Battle} battle @param {Scene} scene @param {Point} centre */
async function show(battle, scene, centre) {
  if (battle.view.ended) throw refusal("battleOver");
  await battle.send({ showOnScene: { scene: /** @type {string} */ (scene.id), centre } });
  await followRegions(battle, scene.uuid);
}

/**
 * Puts the middle of the armies at the middle of a scene.
 * @param {Battle} battle
 * @param {Scene} scene
 */
export async function layOnScene(battle, scene) {
  const units = onField(battle);
  const middle = middleOfBox(boundsOf(units));
  const centre = { x: Math.round(middle.x), y: Math.round(middle.y) };
  const scale = new Scale(scene, centre);
  await show(battle, scene, centre);

  const beyond = units.filter((unit) => !holds(scale.box, scale.toScene(unit))).length;
  if (beyond === 0) return;
  const [width, height] = [scale.box.width, scale.box.height].map((side) => number(side / scale.pixelsPerFoot, 0));
  const values = { scene: scene.name, width, height, beyond: number(beyond), units: number(units.length) };
  ui.notifications.info(plain(t("Map.BeyondEdge", values)));
}

/**
 * Shows the units around a PC on the scene where their token stands.
 * @param {Battle} battle
 * @param {TokenDocument} token
 */
export async function bringEngagementHere(battle, token) {
  const scene = /** @type {Scene} */ (token.parent);
  const centre = new Scale(scene).centreFor(placeOfHero(battle, heroKey(token)), middleOfToken(token));
  noteMove(token);
  await show(battle, scene, centre);
}

/**
 * A hero in a unit stands in its front rank, or in its midst when hiding. One who is not on the field yet meets the
 * unit that has most to do with them. A lone hero is taken to the selected unit, if there is one.
 * @param {Battle} battle
 * @param {string} key
 * @returns {Point}
 */
function placeOfHero(battle, key) {
  const hero = enrolledHero(battle.view, key);
  const units = onField(battle);
  const hostile = enemyArmies(battle, key);
  const enemies = units.filter(({ armyId, hidden }) => hostile.has(armyId) && !hidden);
  if (hero?.unit) {
    const own = battle.unit(hero.unit);
    const foe = enemies.find(({ id }) => id === own.target) ?? byDistance(enemies, own)[0];
    return spaceNearest(own, hero.stance === "hidden" ? own : (foe ?? ahead(own)), 0);
  }
  const chosen = units.find(({ id }) => id === selectedUnits()[0]);
  if (hero?.at && !chosen) return hero.at;

  const met = [...battle.view.soldiers, ...battle.view.threats].find((meeting) => meeting.hero === key)?.unit;
  const unit = chosen ?? units.find(({ id }) => id === met) ?? foremost(enemies, units) ?? units[0];
  if (!unit) throw refusal("emptyField");
  return spaceNearest(unit, ahead(unit), 1);
}

/** The enemy in the thick of it. @param {UnitView[]} enemies @param {UnitView[]} all */
function foremost(enemies, all) {
  const engaged = enemies.filter((unit) => unit.engaged);
  return byDistance(engaged.length > 0 ? engaged : enemies, middleOfBox(boundsOf(all)))[0];
}

/** A place well beyond the side of its footprint that a unit faces most nearly. @param {UnitView} unit */
function ahead({ x, y, facing, footprint }) {
  const way = heading(Math.round(facing / 90) * 90);
  return { x: x + Math.round(way.x) * 2 * footprint, y: y + Math.round(way.y) * 2 * footprint };
}

/**
 * The middle of one of the squares of a unit's ground, so that its soldiers line up with those of a battlemap.
 * @param {UnitView} unit
 * @param {Point} toward
 * @param {number} beyond How many squares outside the unit it may be.
 */
function spaceNearest(unit, toward, beyond) {
  const last = Math.max(1, Math.round(unit.footprint / SQUARE)) - 1;
  /** @param {"x" | "y"} axis */
  const nearest = (axis) => {
    const edge = unit[axis] - unit.footprint / 2;
    return edge + (clamp(Math.floor((toward[axis] - edge) / SQUARE), -beyond, last + beyond) + 0.5) * SQUARE;
  };
  return { x: nearest("x"), y: nearest("y") };
}
