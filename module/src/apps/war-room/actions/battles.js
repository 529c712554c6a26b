/**
 * Making, choosing and exporting battles.
 *
 * @import { Preset } from "../../../engine/types.js"
 * @import { Actions } from "../scope.js"
 */
import { allBattles, createBattle, deleteBattle, selectBattle } from "../../../battle/battles.js";
import { sampleBattles } from "../../../engine/packs.js";
import { RULE_SETS } from "../../../engine/terms.js";
import { rulesLabel } from "../../../systems/generic/settings.js";
import { currentAdapter } from "../../../systems/index.js";
import { choicesOf, t } from "../../../text.js";
import { downloadBattleFile } from "../../files.js";
import { confirmed, openForm } from "../../form-dialog.js";
import { unusedName } from "../names.js";

const [FRIEND_BLUE, FOE_RED] = ["#3b82c4", "#d1495b"];

const OPTION_CHOICES = {
  frontage: ["all", "ranks"],
  strikes: ["initiative", "simultaneous"],
  dice: ["average", "rolled"],
  casualties: ["blows", "pool"],
  opportunity: ["system", "article"],
};

const ruleChoices = () => RULE_SETS.map((value) => ({ value, label: game.i18n.localize(rulesLabel(value)) }));

/** @type {Actions} */
export const battleActions = {
  switchBattle: ({ value }) => selectBattle(value),

  newBattle() {
    const name = unusedName("WarRoom.NewBattle.Default", allBattles());
    return openForm({
      key: "WarRoom.NewBattle",
      fields: [
        { name: "name", type: "text", value: name, required: true },
        { name: "ours", type: "text", value: t("WarRoom.NewBattle.Allies"), required: true },
        { name: "theirs", type: "text", value: t("WarRoom.NewBattle.Enemies"), required: true },
        { name: "rules", type: "select", value: currentAdapter().rules, choices: ruleChoices() },
      ],
      buttons: ["byTheArticle", "longBattle"],
      submit: ({ values: { name, rules, ours, theirs }, button }) =>
        createBattle({
          name,
          rules,
          preset: /** @type {Preset} */ (button),
          armies: [
            { name: ours, colour: FRIEND_BLUE, friendly: true },
            { name: theirs, colour: FOE_RED },
          ],
        }),
    });
  },

  loadSample: ({ data }) => createSample(data.sample ?? ""),

  async openSample() {
    const choices = Object.entries(await sampleBattles()).map(([value, { name }]) => ({ value, label: name ?? value }));
    await openForm({
      key: "WarRoom.OpenSample",
      fields: [{ name: "sample", type: "select", choices }],
      submit: ({ values }) => createSample(values.sample),
    });
  },

  battleOptions({ battle }) {
    const { name, rules, distance, options } = battle.view;
    return openForm({
      key: "WarRoom.Options",
      fields: [
        { name: "name", type: "text", value: name, required: true },
        { name: "rules", type: "select", value: rules, choices: ruleChoices() },
        { name: "distance", type: "number", value: distance, min: 0, required: true },
        ...Object.entries(OPTION_CHOICES).map(([name, values]) => ({
          name,
          type: /** @type {const} */ ("select"),
          value: Reflect.get(options, name),
          choices: choicesOf(`WarRoom.Choice.${name}`, values),
        })),
        { name: "morale", type: "checkbox", value: options.morale },
      ],
      submit: ({ changes: { name, rules, distance, ...chosen } }) =>
        battle.send({ configure: { name, rules, distance, options: { ...battle.view.options, ...chosen } } }),
    });
  },

  async deleteBattle({ battle }) {
    if (await confirmed("WarRoom.DeleteBattle", battle.view.name)) await deleteBattle(battle.id);
  },

  exportBattle: ({ battle }) => downloadBattleFile(battle.export()),
  exportArmy: ({ battle, armyId }) => downloadBattleFile(battle.export(armyId)),
};

/** @param {string} id */
async function createSample(id) {
  await createBattle((await sampleBattles())[id]);
}
