// npm run bench [-- GROUP…]
import { parseArgs } from "node:util";
import { buildWasm } from "../lib/build-wasm.js";
import { ScriptError } from "../lib/process.js";
import { GROUPS, printTable } from "./table.js";

const { positionals } = parseArgs({ allowPositionals: true });
const known = Object.keys(GROUPS);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new ScriptError(`There are no rows called "${unknown}". Choose from: ${known.join(", ")}.`);

buildWasm();
await printTable(positionals.length > 0 ? positionals : known);
