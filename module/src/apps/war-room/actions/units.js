/**
 * The GM's word on units: their numbers, morale, advantages and details.
 *
 * @import { UnitView } from "../../../engine/types.js"
 * @import { Field } from "../../form-dialog.js"
 * @import { Actions } from "../scope.js"
 */

import { idsOf, isOnField, shared } from "../../../battle/units.js";
import { UNIT_DEFAULTS } from "../../../engine/constants.js";
import { CHARACTERS, COVERS, EDGES, FIRE_AT_HEROES, MORALES, TOWARD_HEROES } from "../../../engine/terms.js";
import { choicesOf, t } from "../../../text.js";
import { openForm } from "../../form-dialog.js";
import { openApplyDialog, showWorking } from "../../personal/index.js";

const USUAL_DC = 15;
const LOSSES_OFFERED = 60;

/** @type {Actions} */
export const unitActions = {
  harm: ({ battle, ids }) =>
    openApplyDialog(battle, ids.length > 1 ? { covered: ids.map((unit) => ({ unit })) } : { unitId: ids[0] }),
  hide: (scope) => scope.send({ editUnits: { units: scope.ids, hidden: true } }),
  reveal: (scope) => scope.send({ editUnits: { units: scope.ids, hidden: false } }),
  merge: (scope) => scope.send({ merge: { units: scope.ids } }),
  dismiss: (scope) => scope.send({ dismiss: { units: scope.ids } }),
  removeModifier: (scope) => scope.send({ removeModifier: { id: scope.id } }),

  /** For a group or an army it opens at the unit that lost most, and offers the next. */
  showWorking({ battle, survey, units, data, armyId }) {
    const losses = (data.group ? units : (survey.byArmy.get(armyId) ?? []))
      .flatMap(({ id, name, lost }) => (lost ? { unit: id, name, lost } : []))
      .sort((one, other) => other.lost - one.lost);
    return showWorking(battle, losses[0].unit, undefined, losses.slice(0, LOSSES_OFFERED));
  },

  rally(scope) {
    const wavering = scope.units.filter((unit) => unit.morale !== "steady" && isOnField(unit));
    if (wavering.length === 0) return ui.notifications.info("CENTURIA.WarRoom.AllSteady", { localize: true });
    return scope.send({ rally: { units: idsOf(wavering) } });
  },

  testMorale: ({ battle, ids: units, subject }) =>
    openForm({
      key: "WarRoom.TestMorale",
      subject,
      fields: [
        { name: "dc", type: "number", value: USUAL_DC, required: true },
        { name: "bonus", type: "number", placeholder: "0" },
      ],
      buttons: ["check", "rally", "sure"],
      submit: ({ values: { dc, bonus }, button }) =>
        battle.send(
          button === "check" ? { checkMorale: { units, dc } } : { rally: { units, bonus, sure: button === "sure" } },
        ),
    }),

  heal: ({ battle, ids, subject }) =>
    openForm({
      key: "WarRoom.Heal",
      subject,
      fields: [
        { name: "amount", type: "text", placeholder: "1d8+5", required: true },
        { name: "soldiers", type: "number", min: 1, placeholder: t("WarRoom.Heal.All") },
      ],
      submit: ({ values: { amount, soldiers } }) =>
        battle.send({ heal: { targets: ids.map((unit) => ({ unit, soldiers })), amount } }),
    }),

  split: ({ battle, ids: units, subject }) =>
    openForm({
      key: "WarRoom.Split",
      subject,
      fields: [{ name: "soldiers", type: "number", min: 1, placeholder: t("WarRoom.Split.Half") }],
      submit: ({ values }) => battle.send({ split: { units, ...values } }),
    }),

  reinforce: ({ battle, ids: [unit], subject }) =>
    openForm({
      key: "WarRoom.Reinforce",
      subject,
      fields: [{ name: "soldiers", type: "number", min: 1, required: true }],
      submit: ({ values: { soldiers } }) => battle.send({ reinforce: { unit, soldiers } }),
    }),

  overrule: ({ battle, units: [unit], subject }) =>
    openForm({
      key: "WarRoom.Overrule",
      subject,
      fields: [
        count("inRanks", unit.inRanks),
        count("dead", unit.dead),
        count("fled", unit.fled),
        count("outOfAction", unit.outOfAction ?? 0),
        ...(unit.ammunition === undefined ? [] : [count("ammunition", unit.ammunition)]),
        { name: "initiative", type: "number", value: unit.initiative, step: "any", required: true },
      ],
      submit: ({ changes }) => isEmpty(changes) || battle.send({ overrule: { unit: unit.id, ...changes } }),
    }),

  addAdvantage: ({ battle, ids: units, subject }) =>
    openForm({
      key: "WarRoom.Advantage",
      subject,
      fields: [
        { name: "name", type: "text", value: t("WarRoom.Advantage.Default"), required: true },
        { name: "rounds", type: "number", value: 1, min: 1, placeholder: t("WarRoom.Advantage.WholeBattle") },
        { name: "toHit", type: "number", placeholder: "0" },
        { name: "extraDamage", type: "text", placeholder: t("WarRoom.Advantage.DiceExample") },
        {
          name: "edge",
          type: "select",
          choices: choicesOf("WarRoom.Choice.edge", EDGES),
        },
        { name: "ac", type: "number", placeholder: "0" },
        { name: "morale", type: "number", placeholder: "0" },
        { name: "extraBlows", type: "number", min: 0, placeholder: "0" },
        { name: "damagePercent", type: "number" },
      ],
      submit: ({ values }) => battle.send({ addModifier: { units, advantage: { ...values, name: values.name } } }),
    }),

  editUnits: ({ battle, units, ids, subject }) =>
    openForm({
      key: "WarRoom.EditUnits",
      subject,
      fields: detailFields(units),
      submit({ values, changes: { leader, leadership, ...rest } }) {
        const edits = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== ""));
        if (rest.width === "") edits.width = 0;
        if (leader !== undefined || leadership !== undefined)
          edits.leader = { name: values.leader ?? "", bonus: values.leadership ?? 0 };
        return isEmpty(edits) || battle.send({ editUnits: { units: ids, ...edits } });
      },
    }),
};

/** @param {object} record */
const isEmpty = (record) => Object.keys(record).length === 0;

/** @param {string} name @param {number} value @returns {Field} */
const count = (name, value) => ({ name, type: "number", value, min: 0, required: true });

/**
 * Where the units differ a field starts blank, and stays as it is unless it is filled in.
 * @param {UnitView[]} units
 * @returns {Field[]}
 */
function detailFields(units) {
  const various = t("WarRoom.Various");
  /**
   * @param {"morale" | "cover" | "character" | "towardHeroes" | "fireAtHeroes"} name
   * @param {string[]} values
   * @returns {Field}
   */
  const choice = (name, values) => {
    const value = shared(units, (unit) => unit[name] ?? UNIT_DEFAULTS[name]);
    const choices = choicesOf(name === "morale" ? "Morale" : `WarRoom.Choice.${name}`, values);
    return { name, type: "select", value, choices: value ? choices : [{ value: "", label: various }, ...choices] };
  };
  return [
    { name: "name", type: "text", value: shared(units, (unit) => unit.name), placeholder: various },
    choice("morale", MORALES),
    {
      name: "quality",
      type: "number",
      value: shared(units, (unit) => unit.quality),
      min: 0,
      step: "any",
      placeholder: various,
    },
    { name: "leader", type: "text", value: shared(units, (unit) => unit.leader?.name) },
    { name: "leadership", type: "number", value: shared(units, (unit) => unit.leader?.bonus), placeholder: "0" },
    choice("cover", COVERS),
    {
      name: "width",
      type: "number",
      value: shared(units, (unit) => unit.width),
      min: 0,
      placeholder: t("WarRoom.EditUnits.NoCap"),
    },
    choice("character", CHARACTERS),
    choice("towardHeroes", TOWARD_HEROES),
    choice("fireAtHeroes", FIRE_AT_HEROES),
  ];
}
