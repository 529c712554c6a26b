// npm run wasm [-- --quick]
import { parseArgs } from "node:util";
import { buildWasm } from "./lib/build-wasm.js";

buildWasm(parseArgs({ options: { quick: { type: "boolean" } } }).values);
