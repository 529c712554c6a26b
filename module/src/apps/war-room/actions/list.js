/**
 * Finding and selecting units. Nothing here changes the battle.
 *
 * @import { Actions, Scope } from "../scope.js"
 */

import { idsOf, isOnField } from "../../../battle/units.js";
import { selectedUnits, selectUnits, toggleUnits } from "../../selection.js";
import { matching } from "../context/armies.js";

/** @type {Actions} */
export const listActions = {
  async showTab({ room, battle, data }) {
    await room.showTab(data.tab ?? "armies");
    if (data.tab === "forecast") await room.forecast.runIfDue(battle);
  },

  search({ room, value }) {
    room.list.search = value;
    return room.showTab("armies");
  },

  toggleGroup({ room, data, control }) {
    room.list.choose(data.group ?? "", control.ariaExpanded !== "true");
    return room.redraw();
  },

  turnPage({ room, data }) {
    room.list.turnTo(data.list ?? "", Number(data.page));
    return room.redraw();
  },

  selectUnit(scope) {
    if (/** @type {MouseEvent} */ (scope.event).shiftKey) selectUnits([...selectedUnits(), ...rangeTo(scope)]);
    else toggleUnits(scope.ids);
  },

  /** A click on its name selects it alone, as on the canvas. */
  pickUnit(scope) {
    const { shiftKey, ctrlKey, metaKey } = /** @type {MouseEvent} */ (scope.event);
    return shiftKey || ctrlKey || metaKey ? listActions.selectUnit(scope) : selectUnits(scope.ids);
  },

  selectGroup: ({ survey, group, room }) => toggleUnits(idsOf(group ? matching(survey, group, room.list.search) : [])),

  selectArmy: ({ survey, armyId }) => selectUnits(idsOf(survey.byArmy.get(armyId) ?? [])),

  selectMatches: ({ survey, room }) =>
    selectUnits(idsOf([...survey.groups.values()].flatMap((group) => matching(survey, group, room.list.search)))),

  selectWavering: ({ units, data }) =>
    selectUnits(idsOf(units.filter((unit) => unit.morale === data.morale && isOnField(unit)))),

  clearSelection: () => selectUnits([]),
};

/** The units from the one selected last to this one, as the list has them. @param {Scope} scope */
function rangeTo({ survey, room, ids: [clicked] }) {
  const listed = idsOf([...survey.groups.values()].flatMap((group) => matching(survey, group, room.list.search)));
  const [start, end] = [listed.indexOf(selectedUnits().at(-1) ?? clicked), listed.indexOf(clicked)];
  const range = start < 0 ? [clicked] : listed.slice(Math.min(start, end), Math.max(start, end) + 1);
  return range.filter((id) => survey.byId.get(id)?.armyId === survey.byId.get(clicked)?.armyId);
}
