/**
 * The war in step with the combat tracker.
 *
 * @import { Battle } from "./battle.js"
 * @import { Store } from "./store.js"
 */
import { guarded, reasonOf, refusal } from "../errors.js";
import { combatOn, keepingTheTurn, newCombat } from "../scene/tracker.js";
import { setting } from "../settings.js";
import { catchUp } from "./books.js";
import { heroToken } from "./heroes.js";
import { roundsPerWarRound, settledRound, storeOfCombat } from "./pace.js";
import { once } from "./queue.js";
import { asWriter, repeatKey, run } from "./writer.js";

/** A war that has no enemy yet waits in silence while the combat goes on. @param {unknown} error */
function unlessNoEnemy(error) {
  if (reasonOf(error)?.code !== "noEnemy") throw error;
}

/**
 * @param {Store} store
 * @param {Combat} combat
 * @param {{from: number, round: number, initiative?: number | null}} turn As it was when it changed.
 */
async function keepStep(store, combat, { from, round, initiative }) {
  await catchUp(store);
  if (store.read("view").outcome) return;
  const pace = { combat: combat.id, settled: settledRound(store, combat, from) };
  if (round > pace.settled + roundsPerWarRound()) {
    pace.settled = round - 1;
    const command = { round: {} };
    await run(store, command, { pace, key: repeatKey({ command }) });
  }

  // Where the PCs have several rounds to the war's one, the units act in the last.
  const view = store.read("view");
  if (round !== pace.settled + roundsPerWarRound() || typeof initiative !== "number" || view.outcome) return;
  const waiting = view.kinds.some((kind) => !kind.acted && kind.initiative > initiative && kind.count.inRanks > 0);
  if (waiting) await run(store, { advance: { to: initiative } }, { pace });
}

export function followCombats() {
  Hooks.on(
    "combatTurnChange",
    guarded(async (/** @type {Combat} */ combat, /** @type {{round: number | null}} */ prior) => {
      if (!game.user.isActiveGM || !combat.started || !setting("followTracker")) return;
      const store = storeOfCombat(combat);
      const turn = { from: prior.round ?? 0, round: combat.round, initiative: combat.combatant?.initiative };
      if (store) await asWriter(store, () => keepStep(store, combat, turn).catch(unlessNoEnemy));
    }),
  );
}

/**
 * Starts a combat that the war keeps step with. It lists the battle's heroes and the PCs on their scene, and no units.
 * @param {Battle} battle
 * @returns {Promise<Combat>}
 */
export function startWarCombat(battle) {
  return once(`${battle.id} combat`, async () => {
    if (!game.user.isGM) throw refusal("gmOnly");
    if (battle.view.outcome) throw refusal("battleOver");
    const heroes = battle.view.heroes.flatMap(({ sheet }) => heroToken(sheet.key) ?? []);
    const scene = heroes[0]?.parent ?? game.scenes.viewed ?? game.scenes.active;
    if (!scene) throw refusal("noScene");
    const party = scene.tokens.filter(({ actor, actorLink }) => actorLink && Boolean(actor?.hasPlayerOwner));

    const combat = combatOn(scene) ?? (await newCombat(scene));
    const absent = [...new Set([...heroes, ...party])].filter(
      (token) => token.parent === scene && combat.getCombatantsByToken(token).length === 0,
    );
    const entries = absent.map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId: scene.id, actorId, hidden }));
    await combat.setFlag("centuria", "battleId", battle.id);
    await keepingTheTurn(combat, async () => {
      if (entries.length > 0) await combat.createEmbeddedDocuments("Combatant", entries);
      if (combat.combatants.some(({ initiative }) => initiative === null)) await combat.rollAll();
    });
    if (!combat.started) await combat.startCombat();
    return combat;
  });
}
