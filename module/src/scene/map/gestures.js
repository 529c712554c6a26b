/**
 * What each tool of the scene controls does with the mouse. The right button is left to Foundry, which pans with it.
 *
 * @import { Point, UnitView } from "../../engine/types.js"
 * @import { Battlefield } from "./draw/battlefield.js"
 * @import { Sketch } from "./draw/marks.js"
 *
 * @typedef {object} Press
 * @property {Point} point Of the scene.
 * @property {boolean} adding
 * @property {boolean} twice
 *
 * @typedef {object} Gesture
 * @property {() => unknown} [press]
 * @property {(to: Point) => Sketch} [sketch] What to show while the mouse is dragged.
 * @property {(to: Point) => unknown} [drop]
 *
 * @typedef {{battle: string, units: number[]} & Point} Drop Rows of the war room, let go over the canvas.
 */
import { selectedUnits, selectUnits, toggleUnits } from "../../apps/selection.js";
import { addTerrain } from "../../apps/war-room/actions/field.js";
import { aim, march } from "../../apps/war-room/actions/orders.js";
import { currentBattle } from "../../battle/battles.js";
import { hasRanksStanding, idsOf, middleOf } from "../../battle/units.js";
import { refusal } from "../../errors.js";
import { bearing, boxBetween, squareAround } from "../../geometry.js";
import { chooseTool } from "./controls.js";
import { layOnScene } from "./laying.js";
import { refresh, shownField } from "./stage.js";
import { terrainEditorAt } from "./terrain-form.js";

/** @type {Record<string, (field: Battlefield, press: Press) => Gesture>} */
export const GESTURES = {
  units(field, { point, adding, twice }) {
    const unit = field.unitAt(point);
    if (!unit) return boxing(field, point, adding);
    const group = [...field.survey.groups.values()].find(({ units }) => units.includes(unit));
    if (twice) return { press: () => selectUnits([...(adding ? selectedUnits() : []), ...idsOf(group?.units ?? [])]) };
    if (adding) return { press: () => toggleUnits([unit.id]) };
    if (!field.survey.commands(unit)) return { press: () => selectUnits([unit.id]) };
    // A press on one of the selected units keeps the rest, so that they can be dragged together.
    const units = field.survey.selectedIds.has(unit.id) ? field.survey.aiming : [unit];
    return { press: () => selectUnits(idsOf(units)), ...moving(field, units, point) };
  },

  order(field, { point, adding }) {
    const { battle, survey, scale } = field;
    const unit = field.unitAt(point);
    const hero = field.heroAt(point);
    if (hero && survey.aiming.length > 0) return { press: () => aim(battle, survey.aiming, hero) };
    if (unit && survey.isTarget(unit)) return { press: () => aim(battle, survey.aiming, unit.id) };
    if (unit && survey.commands(unit)) return { press: () => (adding ? toggleUnits : selectUnits)([unit.id]) };
    const units = commanded(field);
    return { press: () => march(battle, units, scale.toField(point)) };
  },

  deploy(field, { point }) {
    const { battle, scale } = field;
    const units = idsOf(commanded(field));
    return {
      sketch: (to) => ({ line: [point, to] }),
      async drop(to) {
        await battle.send({ deploy: { units, from: scale.toField(point), to: scale.toField(to) } });
        await chooseTool("units");
      },
    };
  },

  turn(field, { point }) {
    const units = commanded(field);
    const degrees = bearing(field.scale.toScene(middleOf(units)), point);
    return { press: () => field.battle.send({ face: { units: idsOf(units), degrees } }) };
  },

  terrain({ battle, scale }, { point }) {
    const press = terrainEditorAt(battle, scale, point);
    if (press) return { press };
    return {
      sketch: (to) => ({ boxes: [boxBetween(point, to)] }),
      drop: (to) => addTerrain(battle, boxBetween(scale.toField(point), scale.toField(to))),
    };
  },
};

/** The selected units that this user may order. @param {Battlefield} field */
function commanded({ survey }) {
  if (survey.aiming.length === 0)
    throw refusal(survey.selected.length > 0 && !game.user.isGM ? "notYourUnits" : "noUnits");
  return survey.aiming;
}

/** @param {Battlefield} field @param {Point} from @param {boolean} adding @returns {Gesture} */
function boxing(field, from, adding) {
  const kept = adding ? selectedUnits() : [];
  return {
    press: () => selectUnits(kept),
    sketch: (to) => ({ boxes: [boxBetween(from, to)] }),
    drop: (to) => selectUnits([...kept, ...idsOf(field.unitsIn(boxBetween(from, to)))]),
  };
}

/**
 * Dropped on an enemy, units make for it. Anywhere else the GM puts them there, and a commander sends them.
 * @param {Battlefield} field
 * @param {UnitView[]} units
 * @param {Point} from
 * @returns {Gesture}
 */
function moving(field, units, from) {
  const { battle, scale } = field;
  const start = scale.toField(from);
  /** @param {Point} place @param {Point} to */
  const moved = ({ x, y }, to) => {
    const end = scale.toField(to);
    return { x: x + end.x - start.x, y: y + end.y - start.y };
  };
  return {
    sketch(to) {
      if (enemyAt(field, units, to)) return { line: [from, to], attack: true };
      const boxes = units.map((unit) =>
        squareAround(scale.toScene(moved(unit, to)), unit.footprint * scale.pixelsPerFoot),
      );
      return { line: [from, to], boxes };
    },
    drop(to) {
      const enemy = enemyAt(field, units, to);
      if (enemy) return aim(battle, units, enemy.id);
      if (!game.user.isGM) return march(battle, units, moved(middleOf(units), to));
      return battle.send({ shift: { units: idsOf(units), by: moved({ x: 0, y: 0 }, to) } });
    },
  };
}

/** @param {Battlefield} field @param {UnitView[]} units @param {Point} point */
function enemyAt(field, units, point) {
  const other = field.unitAt(point);
  if (!other || !hasRanksStanding(other)) return undefined;
  return units.every((unit) => field.survey.sideOf(unit) !== field.survey.sideOf(other)) ? other : undefined;
}

/**
 * Deploys a wing where it is dropped, laying the battle on the scene first if need be.
 * @param {Drop} drop
 */
export async function dropUnits({ battle: battleId, units: ids, ...point }) {
  const battle = currentBattle();
  if (!battle || battle.id !== battleId) throw refusal("noBattle");
  await refresh();
  const wasShown = Boolean(shownField());
  if (!wasShown && game.user.isGM && canvas.scene) await layOnScene(battle, canvas.scene).then(refresh);
  const field = shownField();
  if (!field) throw refusal("noArmiesHere");

  selectUnits(ids);
  const units = commanded(field);
  const enemy = wasShown && enemyAt(field, units, point);
  const place = field.scale.toField(point);
  if (enemy) await aim(battle, units, enemy.id);
  else if (game.user.isGM) await battle.send({ deploy: { units: idsOf(units), from: place } });
  else await march(battle, units, place);
}
