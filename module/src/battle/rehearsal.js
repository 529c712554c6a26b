/**
 * The browser compiles the engine and the card's template as they are first used, which would make the first round after
 * a page load several times as slow as the rest. So a small battle is fought beforehand, and thrown away.
 *
 * @import { Battle } from "./battle.js"
 */
import { roundCardData } from "../chat/round-card.js";
import { engine, restartingOnTrap } from "../engine/index.js";
import { sampleBattles } from "../engine/packs.js";
import { guarded } from "../errors.js";
import { readBattleFile } from "./battles.js";

/** Leaves the world's own loading to finish first. */
const AFTER_MS = 1000;
/** It has marching, missiles, melee and routs. */
const SAMPLE = "the-ford";
const ROUNDS = 8;

export function rehearseOnceThereIsABattle() {
  const hook = Hooks.on("centuria.battleChanged", (battle) => {
    if (!battle || !game.user.isGM) return;
    Hooks.off("centuria.battleChanged", hook);
    setTimeout(guarded(rehearse), AFTER_MS);
  });
}

/**
 * Gives the page a turn first, so that the rehearsal never holds it up for long.
 * @template T
 * @param {() => T} work
 */
const soon = (work) => new Promise((resolve) => setTimeout(resolve)).then(() => restartingOnTrap(work));

async function rehearse() {
  const file = await readBattleFile((await sampleBattles())[SAMPLE]);
  const handle = await soon(() => engine().BattleHandle.create(file, 0));
  for (let round = 0; round < ROUNDS && !handle.view().outcome; round++) {
    await soon(() => handle.apply({ round: {} }, round));
    await soon(() => handle.save());
  }
  const battle = { id: "", name: "", view: handle.view(), report: handle.report() };
  handle.free();
  await soon(() => roundCardData(/** @type {Battle} */ (battle)));
}
