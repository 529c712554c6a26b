// npm start [-- --port N --no-open]
import { spawn } from "node:child_process";
import { parseArgs } from "node:util";
import { serveTable } from "../module/table/server.js";
import { buildDist, MODULE_DIR } from "./lib/build-dist.js";
import { ScriptError } from "./lib/process.js";

// The browser keeps the table's world by address, so the port is the same each time. Foundry's own is 30000.
const { values } = parseArgs({
  options: { port: { type: "string", default: "30100" }, "no-open": { type: "boolean" } },
});
const port = Number(values.port);
if (!/^\d+$/.test(values.port) || port > 65535) {
  throw new ScriptError(`--port is "${values.port}", but must be a number up to 65535.`);
}

await buildDist();
const { url } = await serveTable({ moduleDir: MODULE_DIR, port }).catch((error) => {
  if (error.syscall !== "listen") throw error;
  throw new ScriptError(`Port ${port} is not free (${error.code}). Choose another with: npm start -- --port N`);
});
console.log(`The practice table is at ${url} (Ctrl+C stops it).`);
if (!values["no-open"]) openBrowser(url);

/** @param {string} address */
function openBrowser(address) {
  const opener = { darwin: "open", win32: "explorer" }[String(process.platform)] ?? "xdg-open";
  spawn(opener, [address], { stdio: "ignore", detached: true })
    .on("error", () => console.log("Open that address in your browser."))
    .unref();
}
