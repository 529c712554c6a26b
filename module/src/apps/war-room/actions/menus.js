/** @import { Actions, Scope } from "../scope.js" */

import { shared } from "../../../battle/units.js";
import { openMenu } from "../menu.js";

/** @type {Actions} */
export const menuActions = {
  battleMenu: (scope) =>
    openMenu(scope, [
      ["battleOptions", "addArmy", "importArmies", "exportBattle"],
      ["newBattle", "openSample", "importBattle"],
      ["deleteBattle"],
    ]),
  troopsMenu: (scope) => openMenu(scope, [["musterRoster", "musterFile", "musterTyped"]]),
  armyMenu: (scope) => openMenu(scope, [["editArmy", "selectArmy", "exportArmy"], ["removeArmy"]]),
  groupMenu: openUnitsMenu,
  unitMenu: openUnitsMenu,
  selectionMenu: openUnitsMenu,
};

/** @param {Scope} scope */
function openUnitsMenu(scope) {
  const { units, survey, data } = scope;
  const isWing = !data.unit && scope.group?.wing !== undefined;
  if (!game.user.isGM) return units.some((unit) => survey.commands(unit)) && openMenu(scope, [["giveOrders"]]);
  if (units.length === 0) return openMenu(scope, [[isWing && "editWing", isWing && "disbandWing"]]);

  const one = units.length === 1;
  const oneArmy = shared(units, (unit) => unit.armyId) !== undefined;
  const oneKind = shared(units, (unit) => unit.kind) !== undefined;
  const hidden = units.every((unit) => unit.hidden);
  return openMenu(scope, [
    ["giveOrders", "addAdvantage", one && "detachDialog", one && units[0].canShoot && "volleyDialog", "compareUnits"],
    ["rally", "testMorale", "heal", "harm"],
    [
      "split",
      !one && oneKind && "merge",
      one && "reinforce",
      one && "overrule",
      "editUnits",
      hidden ? "reveal" : "hide",
    ],
    [isWing && "editWing", oneArmy && "joinWing", "deploy", isWing && "disbandWing", "dismiss"],
  ]);
}
