/**
 * Options for the dialogs' lists.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { UnitView } from "../../engine/types.js"
 */
import { sight } from "../../battle/sight.js";
import { isOnField } from "../../battle/units.js";
import { number, t } from "../../text.js";

/** The units on the field that this user may see. @param {Battle} battle */
export function visibleUnits(battle) {
  const may = sight(battle.view);
  return battle.units.filter((unit) => isOnField(unit) && may.seeUnit(unit));
}

/**
 * @param {Battle} battle
 * @param {UnitView[]} units
 * @param {number | null} [chosen]
 * @returns {{label: string, options: {value: number, label: string, chosen: boolean}[]}[]} A group for each army.
 */
export function unitGroups(battle, units, chosen) {
  const may = sight(battle.view);
  return Array.from(Map.groupBy(units, ({ armyId }) => armyId).values(), (own) => ({
    label: own[0].army,
    options: own.map(({ id, name, armyId, inRanks }) => ({
      value: id,
      label: may.seeNumbers(armyId) ? t("Personal.UnitChoice", { name, count: number(inRanks) }) : name,
      chosen: id === chosen,
    })),
  }));
}

/** @returns {TokenDocument[]} */
export const tokensInView = () => game.scenes.current?.tokens.contents ?? [];
