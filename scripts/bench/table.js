/** @import { Row } from "./row.js" */
import { availableParallelism, cpus } from "node:os";
import { closeBrowser } from "./browser.js";
import { acTable, hitPoints } from "./rows/dice.js";
import { forecast, manoeuvre, unit } from "./rows/forecast.js";
import { detach, miniatures, round, sheet, startUp, warRoom } from "./rows/play.js";
import { scale } from "./rows/scale.js";

/** @type {Record<string, () => AsyncIterable<Row>>} */
export const GROUPS = {
  "ac-table": acTable,
  "hit-points": hitPoints,
  unit,
  scale,
  forecast,
  manoeuvre,
  round,
  detach,
  "start-up": startUp,
  "war-room": warRoom,
  miniatures,
  sheet,
};

const COLUMNS = { Work: 62, Centuria: 9, Baseline: 29, Ratio: 15, Target: 13, Holds: 7 };

/** @param {string[]} cells */
function printLine(cells) {
  const padded = Object.values(COLUMNS).map((width, index) => cells[index].padEnd(width));
  console.log(`| ${padded.join(" | ")} |`);
}

/**
 * Measures these groups of rows, and prints each row in Markdown as it comes.
 * @param {string[]} groups
 */
export async function printTable(groups) {
  console.log(`${cpus()[0].model.trim()}, ${availableParallelism()} threads, Node ${process.versions.node}.\n`);
  printLine(Object.keys(COLUMNS));
  printLine(Object.values(COLUMNS).map((width) => "-".repeat(width)));
  /** @type {Set<string>} */
  const notes = new Set();
  try {
    for (const group of groups) {
      for await (const { work, ours, baseline = "", ratio = "", target = "", holds, skipped } of GROUPS[group]()) {
        const verdict = holds === undefined ? "" : holds ? "yes" : "**no**";
        printLine([work, ours, baseline, ratio, target, skipped ? "skipped" : verdict]);
        if (skipped) notes.add(skipped);
      }
    }
  } finally {
    await closeBrowser();
  }
  for (const note of notes) console.log(`\n${note}`);
}
