/** @import { BattleView } from "../../engine/types.js" */
import { number, t } from "../../text.js";

/** The plot within the chart's view box. */
const PLOT = { left: 52, right: 508, top: 8, bottom: 108 };
/** So that lines differ by more than their colour. */
const DASHES = ["none", "7 4", "2 3", "10 3 2 3"];

/**
 * Round numbers from 0 to at least `most`.
 * @param {number} most
 * @param {number} steps About this many.
 */
function ticks(most, steps) {
  const rough = Math.max(1, most / steps);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, place) => place * step);
}

/**
 * The soldiers of each army who still fight, round by round.
 * @param {BattleView} view
 */
export function strengthChart({ history, armies }) {
  const last = history.at(-1);
  if (!last || history.length < 2) return null;
  const soldiers = ticks(Math.max(...history.map(({ fighting }) => Math.max(...fighting))), 4);
  const top = soldiers[soldiers.length - 1];
  /** @param {number} round */
  const x = (round) => (PLOT.left + ((PLOT.right - PLOT.left) * round) / Math.max(1, last.round)).toFixed(1);
  /** @param {number} count */
  const y = (count) => (PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / top).toFixed(1);
  return {
    ...PLOT,
    levels: soldiers.map((count) => ({ y: y(count), label: number(count) })),
    rounds: ticks(last.round, 10)
      .filter((round) => round <= last.round)
      .map((round) => ({ x: x(round), label: number(round) })),
    lines: armies.map(({ id, name, colour }, place) => {
      const counts = history.map(({ fighting }) => fighting[id - 1] ?? 0);
      return {
        id,
        name,
        colour,
        dashes: DASHES[place % DASHES.length],
        points: history.map(({ round }, step) => `${x(round)},${y(counts[step])}`).join(" "),
        change: t("Analysis.Strength.Change", { from: number(counts[0]), to: number(counts[counts.length - 1]) }),
      };
    }),
  };
}
