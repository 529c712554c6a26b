/**
 * The browser compiles code as it is first used, and optimises it only after much use, which would make the first rounds
 * after a page load several times as slow as the rest. So a worker fights a copy of the battle beforehand, and throws it
 * away. The page shares the engine's compiled code with it.
 *
 * @import { Battle } from "./battle.js"
 */
import { roundCard, roundCardData } from "../chat/round-card.js";
import { inWorker } from "../engine/workers.js";
import { storeById } from "./store.js";

/** Leaves the world's own loading to finish first. */
const AFTER_MS = 1000;

/** @type {WeakSet<Battle>} */
const rehearsed = new WeakSet();

export function rehearseBattles() {
  Hooks.on("centuria.battleChanged", (battle) => {
    if (!game.user.isGM || !battle?.view.opposed || battle.view.outcome || rehearsed.has(battle)) return;
    rehearsed.add(battle);
    const snapshot = /** @type {string} */ (storeById(battle.id)?.snapshot);
    // Nobody asked for it, so its failure is not put on screen.
    setTimeout(() => rehearse(snapshot).catch((error) => console.warn("Centuria |", error)), AFTER_MS);
  });
}

/** @param {string} snapshot */
async function rehearse(snapshot) {
  const fought = await inWorker("rehearse", [snapshot]);
  const { flags } = await roundCardData(/** @type {Battle} */ ({ id: "", name: "", ...fought }));
  roundCard.drawForGM?.(flags.centuria);
}
