/**
 * Ending a battle.
 *
 * @import { Battle } from "../../battle/battle.js"
 */
import { refusal } from "../../errors.js";
import { choicesById, t } from "../../text.js";
import { openForm } from "../form-dialog.js";
import { recordOf } from "./record.js";
import { AftermathWindow } from "./window.js";

/**
 * Asks who won, then ends the battle, writes its journal entry and shows what is left of the armies.
 * For a battle that has ended already, it only shows them.
 * @param {Battle} battle
 */
export async function endBattle(battle) {
  if (!game.user.isGM) throw refusal("gmOnly");
  const { name, armies, outcome, ended } = battle.view;
  if (ended) return new AftermathWindow(battle, recordOf(battle) ?? (await battle.end())).open();

  const winner = outcome?.type === "victory" ? outcome.army : "";
  const nobody = { value: "", label: t(`Aftermath.End.${outcome?.type === "heroesWin" ? "Heroes" : "Nobody"}`) };
  const choices = [...(winner ? [] : [nobody]), ...choicesById(armies)];
  await openForm({
    key: "Aftermath.End",
    subject: name,
    fields: [
      { name: "winner", type: "select", value: winner, choices },
      { name: "shared", type: "checkbox", value: false },
    ],
    async submit({ values }) {
      const record = await battle.end({ winner: values.winner, shared: values.shared });
      await new AftermathWindow(battle, record).open();
    },
  });
}
