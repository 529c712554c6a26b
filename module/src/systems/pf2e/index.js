import { listOf } from "../shared/data.js";
import { hitPoints, tokenData } from "../shared/hit-points.js";
import { readAreas } from "./areas.js";
import { applyDamage, marksDefeated, readDamage } from "./damage.js";
import { readDefences } from "./defences.js";
import { Sheet } from "./sheet.js";
import { actorData } from "./stand-in.js";
import { readStatistics } from "./statistics.js";
import { readStrikes } from "./strikes.js";

/** @type {import("../adapter.js").Adapter} */
export default {
  id: "pf2e",
  rules: "pf2e",

  read(actor) {
    const sheet = new Sheet(actor);
    readStatistics(sheet);
    readStrikes(sheet);
    readAreas(sheet);
    readDefences(sheet);
    listUnmodelled(sheet);
    return sheet.reading.finish();
  },

  hitPoints,
  canUnlink: (actor) => actor.type === "npc",

  tokenData(actor, hp) {
    if (!listOf(actor.system.traits?.value).includes("troop")) return tokenData(actor, hp);
    // A token that already belongs to a troop is not given three more segments.
    return { ...tokenData(actor, hp), flags: { pf2e: { troop: { id: foundry.utils.randomID(), linked: false } } } };
  },

  // The system overwrites a token's disposition from this, and goes by it for flanking and auras.
  sideData: (friendly) => ({ delta: { system: { details: { alliance: friendly ? "party" : "opposition" } } } }),

  marksDefeated,
  actorData,
  applyDamage,
  readDamage,
};

/** @param {Sheet} sheet */
function listUnmodelled({ items, modelled, reading }) {
  const abilities = items.filter(({ type }) => ["action", "feat", "spellcastingEntry"].includes(type));
  for (const item of abilities) if (!modelled.has(item)) reading.unmodelled(item.name);
}
