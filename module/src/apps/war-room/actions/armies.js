/**
 * Armies and their wings.
 *
 * @import { Actions, Scope } from "../scope.js"
 */

import { shared } from "../../../battle/units.js";
import { choicesById, t } from "../../../text.js";
import { openForm } from "../../form-dialog.js";
import { selectUnits } from "../../selection.js";
import { unusedName } from "../names.js";

/** @type {Actions} */
export const armyActions = {
  addArmy: ({ battle }) =>
    openForm({
      key: "WarRoom.AddArmy",
      fields: [
        {
          name: "name",
          type: "text",
          value: unusedName("WarRoom.AddArmy.Default", battle.view.armies),
          required: true,
        },
      ],
      submit: ({ values: { name } }) => battle.send({ addArmy: { name } }),
    }),

  editArmy({ battle, survey, armyId }) {
    const army = survey.army(armyId);
    return openForm({
      key: "WarRoom.EditArmy",
      fields: [
        { name: "name", type: "text", value: army?.name, required: true },
        { name: "colour", type: "color", value: army?.colour },
        { name: "alliance", type: "text", value: army?.alliance },
        { name: "friendly", type: "checkbox", value: army?.friendly },
      ],
      submit: ({ changes }) => battle.send({ editArmy: { army: armyId, ...changes } }),
    });
  },

  removeArmy: (scope) => scope.send({ removeArmy: { army: scope.armyId } }),

  formWing: (scope) => formWing(scope, "WarRoom.WingName", false),
  formReserve: (scope) => formWing(scope, "WarRoom.ReserveName", true),

  renameWing: (scope) => scope.send({ editWing: { wing: wingId(scope), name: scope.value } }),
  commit: (scope) => scope.send({ editWing: { wing: wingId(scope), reserve: false } }),
  disbandWing: (scope) => scope.send({ disbandWing: { wing: wingId(scope) } }),

  editWing(scope) {
    const wing = scope.group?.wing;
    const players = game.users.filter((user) => !user.isGM);
    return openForm({
      key: "WarRoom.EditWing",
      fields: [
        { name: "name", type: "text", value: wing?.name, required: true },
        { name: "reserve", type: "checkbox", value: wing?.reserve },
        { name: "hidden", type: "checkbox", value: wing?.hidden },
        ...players.map(({ id, name }) => ({
          name: id,
          type: /** @type {const} */ ("checkbox"),
          label: t("WarRoom.EditWing.Commander", { name }),
          value: wing?.commanders.includes(id),
        })),
      ],
      submit({ values, changes: { name, reserve, hidden } }) {
        const commanders = players.map(({ id }) => id).filter((id) => values[id]);
        return scope.send({ editWing: { wing: wingId(scope), name, reserve, hidden, commanders } });
      },
    });
  },

  joinWing(scope) {
    const { units, ids, subject, survey } = scope;
    const wings = survey.view.wings.filter((wing) => wing.army === units[0]?.armyId);
    const choices = [{ value: "", label: t("WarRoom.JoinWing.None") }, ...choicesById(wings)];
    return openForm({
      key: "WarRoom.JoinWing",
      subject,
      fields: [{ name: "wing", type: "select", choices, value: shared(units, (unit) => unit.wing) }],
      submit: ({ values: { wing } }) => scope.send({ joinWing: { units: ids, wing } }),
    });
  },
};

/** @param {Scope} scope */
const wingId = ({ group }) => group?.wing?.id ?? 0;

/**
 * Forms it at once, and puts the cursor in its name.
 * @param {Scope} scope
 * @param {string} nameKey
 * @param {boolean} reserve
 */
async function formWing({ battle, room, ids }, nameKey, reserve) {
  const name = unusedName(nameKey, battle.view.wings);
  const events = await battle.send({ formWing: { name, units: ids, reserve, hidden: reserve } });
  const wing = events.find((event) => event.type === "wingFormed")?.wing;
  selectUnits([]);
  await room.redraw();
  const field = /** @type {HTMLInputElement | null} */ (
    room.element?.querySelector(`[data-group="wing-${wing}"] .wing-name`)
  );
  field?.focus();
  field?.select();
}
