// npm run link -- FOUNDRY_DATA_DIR
import { parseArgs } from "node:util";
import { buildDist, MODULE_DIR } from "./lib/build-dist.js";
import { linkModule, placeIn } from "./lib/link-module.js";
import { ScriptError } from "./lib/process.js";

const { positionals } = parseArgs({ allowPositionals: true });
if (positionals.length !== 1) throw new ScriptError("Usage: npm run link -- FOUNDRY_DATA_DIR");

const place = placeIn(positionals[0]);
await buildDist();
linkModule(MODULE_DIR, place);
console.log(`Linked ${place} to ${MODULE_DIR}. Restart Foundry, then enable Centuria under Manage Modules.`);
