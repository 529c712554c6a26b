import meanBy from "lodash/meanBy.js";
import { inProject, outputOf, ScriptError } from "../../lib/process.js";
import { agree, fastest } from "../measure.js";
import { commandLine, freshEngine, fromRoster } from "../product.js";
import { faster } from "../row.js";

/**
 * @import { TableRow } from "../../../module/src/engine/types.js"
 * @typedef {{baseHp: number, hp: number}} Soldier
 */

const PYTHON = process.platform === "win32" ? "python" : "python3";
const DICE_ROLLER = "@dice-roller/rpg-dice-roller";
const SOLDIERS = 10_000;
const SURVIVING = 60;

export async function* acTable() {
  const [engine, swordsman] = [await freshEngine(), fromRoster("swordsman")];
  const { ms, result } = await fastest(2000, () => engine.acTable("3.5", swordsman));
  yield faster("AC table 1 to 50 for two attacks, WASM", ms, icepool(result), 100);
}

/** @param {TableRow[]} ours */
function icepool(ours) {
  if (outputOf(PYTHON, ["-c", "import icepool"]) === undefined) {
    return { skipped: `To compare with icepool: \`${PYTHON} -m pip install icepool\`` };
  }
  const printed = outputOf(PYTHON, [inProject("scripts/bench/baselines/ac_table.py")], { stdio: [0, "pipe", 2] });
  if (!printed) throw new ScriptError("The icepool baseline failed.");
  const { ms, rows } = JSON.parse(printed);
  for (const { ac, standing, moving } of ours) {
    const theirs = [...rows[ac - 1].standing, ...rows[ac - 1].moving];
    const figures = [standing, moving].flatMap(({ hits, criticals, damage }) => [hits, criticals, damage]);
    for (const [index, figure] of figures.entries()) agree(`AC ${ac}`, figure, theirs[index], 1e-6);
  }
  return { name: "icepool", value: ms };
}

export async function* hitPoints() {
  const [engine, centuria, swordsman] = [await freshEngine(), commandLine(), fromRoster("swordsman")];
  const wasm = await fastest(50, () => engine.rollHitPoints(swordsman, SURVIVING, false, SOLDIERS));
  const native = await fastest(20, () =>
    centuria(["detach", "swordsman", `--surviving=${SURVIVING}`, `--count=${SOLDIERS}`]),
  );
  const pairs = Array.from({ length: SOLDIERS }, (_, at) => wasm.result.subarray(2 * at));
  const baseline = await diceRoller([pairs.map(([baseHp, hp]) => ({ baseHp, hp })), JSON.parse(native.result)]);
  yield faster("Hit points of 10,000 soldiers of 7d10+28, WASM", wasm.ms, baseline, 20);
  yield faster("The same, command line", native.ms, baseline, 20);
}

/** @param {Soldier[][]} answers */
async function diceRoller(answers) {
  const library = await import(DICE_ROLLER).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  });
  if (!library) return { skipped: `To compare with rpg-dice-roller: \`npm install --no-save ${DICE_ROLLER}\`` };
  // Each formula is parsed only once, which is the library's quickest way.
  const [base, luck] = [new library.DiceRoll("7d10+28"), new library.DiceRoll("1d20-1d20")];
  const soldier = () => {
    base.roll();
    luck.roll();
    const [baseHp, percent] = [base.total, (100 + SURVIVING) / 2 + luck.total];
    return { baseHp, hp: Math.min(baseHp, Math.floor((baseHp * percent) / 100)) };
  };
  const { ms, result } = await fastest(2, () => Array.from({ length: SOLDIERS }, soldier));
  for (const ours of answers) {
    // About six standard errors.
    for (const field of ["baseHp", "hp"]) agree(`the mean ${field}`, meanBy(ours, field), meanBy(result, field), 0.7);
  }
  return { name: "rpg-dice-roller", value: ms };
}
