/**
 * Puts damage that the engine has rolled onto tokens, in the game system's own way.
 *
 * @import { DamagePart } from "../engine/types.js"
 *
 * @typedef {{traits: string[], hits: DamagePart[][]}} Hits Hits that get through the same defences.
 * @typedef {{scene: string, token: string, hits: Hits[]}} Strays Those that hit one soldier.
 */
import { catchUp, track } from "../battle/books.js";
import { storeById } from "../battle/store.js";
import { asWriter } from "../battle/writer.js";
import { refusal } from "../errors.js";
import { currentAdapter } from "../systems/index.js";
import { setSpent } from "./once.js";

/** @param {TokenDocument} token @param {Hits[]} groups */
export async function land(token, groups) {
  for (const { traits, hits } of groups) {
    const typed = hits.map((parts) => parts.map((part) => ({ type: "", ...part })));
    await currentAdapter().applyDamage(token, typed, traits);
  }
}

/**
 * A task of the client that writes. It holds the battle's queue, so that whoever falls meanwhile fell to the strays.
 * @param {{battleId: string, messageId: string, strays: Strays[]}} offer
 */
export async function landStrays({ battleId, messageId, strays }) {
  const store = storeById(battleId);
  if (!store || store.problem) throw store?.problem ?? refusal("noBattle");
  await asWriter(store, async () => {
    await catchUp(store);
    if (!(await setSpent({ messageId, key: "strays", spent: true }))) throw refusal("alreadyDone");
    for (const { scene, token, hits } of strays) {
      const soldier = game.scenes.get(scene)?.tokens.get(token);
      if (soldier) await land(soldier, hits);
    }
    await track(store, new Set(strays.map(({ token }) => token)));
  });
}
