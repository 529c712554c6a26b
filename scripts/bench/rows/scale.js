import { unitsOf } from "../../../module/src/engine/units.js";
import { fastest } from "../measure.js";
import { articleBattle, freshEngine } from "../product.js";
import { grows, size } from "../row.js";

const ROUNDS = 3;

/**
 * Musters a battle and plays its first rounds, each of them saved and read back as the module does.
 * @param {number} units
 * @param {number} tries
 */
async function play(units, tries) {
  const { BattleHandle, memory } = await freshEngine();
  const empty = memory.buffer.byteLength;
  const file = articleBattle(50 * units);
  const { ms } = await fastest(tries, () => {
    const battle = BattleHandle.create(file, 1);
    for (let round = 0; round < ROUNDS; round++) {
      battle.apply({ round: {} }, round);
      battle.save();
      battle.view();
      battle.report();
      unitsOf(battle);
    }
    battle.free();
  });
  return { ms, bytes: memory.buffer.byteLength - empty };
}

export async function* scale() {
  const [few, many] = [await play(1000, 10), await play(10_000, 5)];
  const name = "1,000 units";
  yield grows("Muster and three rounds of 10,000 units, WASM", many.ms, { name, value: few.ms }, 12);
  yield grows("The memory that they take", many.bytes, { name, value: few.bytes }, 12, size);
}
