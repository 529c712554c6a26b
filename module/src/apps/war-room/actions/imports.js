/**
 * Battle files and profile files. Each button takes the other kind too, since a file's name does not say which it is.
 *
 * @import { BattleFile, Profile } from "../../../engine/types.js"
 * @import { Actions, Scope } from "../scope.js"
 */
import { createBattle, currentBattle, readBattleFile } from "../../../battle/battles.js";
import { engine, restartingOnTrap } from "../../../engine/index.js";
import { explainError, reasonOf, refusal } from "../../../errors.js";
import { plain, t } from "../../../text.js";
import { musterProfile } from "../../editor/index.js";
import { chooseFile, readText } from "../../files.js";
import { chooseArmy } from "./muster.js";

/** @type {Record<"battle" | "profile", (text: string) => Promise<{battle?: BattleFile, profile?: Profile}>>} */
const READERS = {
  battle: async (text) => ({ battle: await readBattleFile(text) }),
  profile: async (text) => ({ profile: restartingOnTrap(() => engine().readProfileFile(text)) }),
};

/** @type {Actions} */
export const importActions = {
  importBattle: (scope) => importFile(scope, "battle", createBattle),
  importArmies: (scope) => importFile(scope, "battle", (file) => scope.send({ import: file })),
  musterFile: (scope) => importFile(scope, "profile", (file) => scope.send({ import: file })),
};

/**
 * Read as the wrong kind, a file is refused at its top level. So a fault that lies in a field shows which kind it is.
 * @param {string} text
 * @param {keyof READERS} expected
 */
async function readEitherKind(text, expected) {
  try {
    return await READERS[expected](text);
  } catch (fault) {
    if (reasonOf(fault)?.field) throw fault;
    return READERS[expected === "battle" ? "profile" : "battle"](text).catch((other) => {
      throw reasonOf(other)?.field ? other : fault;
    });
  }
}

/**
 * @param {Scope} scope
 * @param {keyof READERS} expected
 * @param {(file: BattleFile) => Promise<unknown>} useBattle
 */
async function importFile(scope, expected, useBattle) {
  const file = await chooseFile(scope.room.element, ".json,.txt,application/json");
  if (!file) return;
  try {
    const { battle, profile } = await readEitherKind(await readText(file), expected);
    if (battle) await useBattle(battle);
    if (profile)
      await useProfile(scope, { ...profile, name: profile.name || file.name.replace(/(\.json|\.txt)+$/i, "") });
  } catch (error) {
    const message = t("WarRoom.ImportFailed", { file: file.name, reason: explainError(error) });
    ui.notifications.error(plain(message), { permanent: true });
  }
}

/** @param {Scope} scope @param {Profile} profile */
function useProfile({ data, armyId }, profile) {
  const battle = currentBattle();
  if (!battle?.view.armies.length) throw refusal("profileWithoutArmy");
  /** @param {number} army */
  const muster = (army) => musterProfile(battle, army, profile);
  return data.army ? muster(armyId) : chooseArmy(battle, profile.name, muster);
}
