import { hitPoints, tokenData } from "../shared/hit-points.js";
import { readAreas } from "./areas.js";
import { readDamage } from "./chat.js";
import { readDefences } from "./defences.js";
import { identifierOf } from "./items.js";
import { readRoutines } from "./routines.js";
import { Sheet } from "./sheet.js";
import { actorData } from "./stand-in.js";
import { readStatistics } from "./statistics.js";
import { materialProperties, ownDamageType } from "./vocabulary.js";

/** @type {import("../adapter.js").Adapter} */
export default {
  id: "dnd5e",
  rules: "5e",

  read(actor) {
    const sheet = new Sheet(actor);
    readStatistics(sheet);
    readRoutines(sheet);
    readAreas(sheet);
    readDefences(sheet);
    listUnmodelled(sheet);
    return sheet.reading.finish();
  },

  hitPoints,
  tokenData,
  // The system takes `false` as a request to roll.
  createOptions: { dnd5e: { autoRollNPCHP: "no" } },
  actorData,

  async applyDamage(token, hits, traits) {
    const properties = new Set(materialProperties(traits));
    for (const hit of hits) {
      await token.actor.applyDamage(
        hit.map(({ amount, type }) => ({ value: amount, type: ownDamageType(type), properties })),
      );
    }
  },

  readDamage,
};

/** @param {Sheet} sheet */
function listUnmodelled({ items, modelled, reading }) {
  const rest = items.filter((item) => !modelled.has(item));
  for (const item of rest) if (item.type === "feat" || item.type === "weapon") reading.unmodelled(item.name);
  const listsSpells = rest.some((item) => item.type === "feat" && /spellcasting|pact-magic/.test(identifierOf(item)));
  if (!listsSpells) for (const item of rest) if (item.type === "spell") reading.unmodelled(item.name);
}
