/**
 * The world's battles. One that is damaged, or from a newer version, is left out and left alone.
 *
 * @import { BattleFile } from "../engine/types.js"
 * @import { Battle } from "./battle.js"
 * @import { Store } from "./store.js"
 */
import { engine, engineIsLoaded, loadEngine, restartingOnTrap } from "../engine/index.js";
import { roster } from "../engine/packs.js";
import { demand, isRecord, refusal } from "../errors.js";
import { t } from "../text.js";
import { battleOf } from "./battle.js";
import { fingerprint } from "./fingerprint.js";
import { enqueue, once } from "./queue.js";
import { newRing } from "./ring.js";
import { allStores, storeById, storeOf } from "./store.js";

/** @param {Store | null | undefined} store */
const opened = (store) => (store && engineIsLoaded() && !store.problem ? battleOf(store) : null);

/** Null until the engine has loaded. */
export const currentBattle = () => opened(allStores()[0]);

export function requireBattle() {
  const battle = currentBattle();
  if (!battle) throw refusal("noCurrentBattle");
  return battle;
}

/** The current one first, then by when they were last chosen. */
export const allBattles = () => allStores().flatMap((store) => opened(store) ?? []);

/** @param {string | null | undefined} id */
export const battleById = (id) => opened(storeById(id));

function demandGM() {
  if (!game.user.isGM) throw refusal("gmOnly");
}

const nextChoice = () => (allStores()[0]?.ring.chosen || 0) + 1;

/**
 * Checks a battle file, and fills in the profiles that it names from the roster.
 * @param {Partial<BattleFile> | string} file An object, or a file's text.
 */
export async function readBattleFile(file) {
  demand(typeof file === "string" || isRecord(file), "file", "battleFile", file);
  const text = typeof file === "string" ? file : JSON.stringify(file);
  const [troops] = await Promise.all([roster(), loadEngine()]);
  return restartingOnTrap(() => engine().readBattleFile(text, troops));
}

/**
 * Stores a new battle, which becomes the current one.
 * @param {Partial<BattleFile> | string} file
 * @returns {Promise<Battle>}
 */
export async function createBattle(file) {
  demandGM();
  const whole = await readBattleFile(file);
  return once(fingerprint(whole), async () => {
    const handle = restartingOnTrap(() => engine().BattleHandle.create(whole));
    const data = {
      name: handle.view().name.trim() || t("Store.untitled"),
      pages: [{ name: t("Store.page"), type: "text", text: { content: `<p>${t("Store.note")}</p>` } }],
      flags: { centuria: newRing(handle.save(), nextChoice()) },
    };
    handle.free();
    const entry = await JournalEntry.implementation.create(/** @type {any} */ (data));
    if (!entry) throw refusal("vetoed");
    return battleOf(storeOf(entry));
  });
}

/** @param {string} id */
function storeFor(id) {
  demandGM();
  const store = typeof id === "string" ? storeById(id) : null;
  demand(store, "id", "battleId", id);
  return store;
}

/**
 * Makes a battle the current one, for everybody.
 * @param {string} id
 */
export async function selectBattle(id) {
  const store = storeFor(id);
  await loadEngine();
  if (store.problem) throw store.problem;
  const changes = { flags: { centuria: { chosen: nextChoice() } } };
  if (store !== allStores()[0]) await store.entry.update(/** @type {object} */ (changes));
  return battleOf(store);
}

/**
 * Deletes a battle for good, with its soldiers' tokens. Its cards stay.
 * @param {string} id
 */
export async function deleteBattle(id) {
  const store = storeFor(id);
  await once(id, async () => {
    if (!(await enqueue(() => store.entry.delete()))) throw refusal("vetoed");
    // The deletion has queued the clearing of its tokens.
    await enqueue(async () => {});
  });
}
