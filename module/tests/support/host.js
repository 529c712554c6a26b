import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { assemble } from "../../../scripts/assemble.js";
import { findChromium } from "../../../scripts/chromium.js";
import { serveTable } from "../../table/server.js";
import { Session } from "./session.js";

const VIEWPORT = { width: 1600, height: 900 };

/**
 * The address bar's pop-ups cost half a second for each world. Naming them replaces Playwright's own list, so the
 * features that call on the network or upset a closing page are named again.
 */
const DISABLED_FEATURES = `WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI
  AimEnabled HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying
  OptimizationHints PreconnectToSearch AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  DestroyProfileOnBrowserClose PaintHolding`.split(/\s+/);

const FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic", `--disable-features=${DISABLED_FEATURES}`];

/** Makes the engine's dice the same in every run of the tests, and different at each load of a page. It runs in the page. */
function seedDice(world) {
  if (location.protocol !== "http:") return;
  const load = Number(localStorage.getItem("loads")) + 1;
  localStorage.setItem("loads", load);
  let state = world * 1000 + load;
  crypto.getRandomValues = (bytes) => {
    for (const index of bytes.keys()) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      bytes[index] = state >>> 24;
    }
    return bytes;
  };
}

/**
 * Builds the module, serves it and starts Chromium. Tests use `table.js`; this is for scripts as well.
 * `build` lays out the module's folder.
 */
export async function startHost(build = assemble) {
  const moduleDir = await mkdtemp(path.join(tmpdir(), "centuria-module-"));
  const [browser] = await Promise.all([
    chromium.launch({ executablePath: findChromium(), args: FLAGS }),
    build(moduleDir),
  ]);
  const server = await serveTable({ moduleDir });
  let worlds = 0;
  return {
    /** Opens a new world. The options are those of `module/table/options.js`, with `viewport` and `wasm: false`. */
    async open({ viewport = VIEWPORT, wasm = true, ...options } = {}) {
      const context = await browser.newContext({ viewport });
      context.setDefaultTimeout(30_000);
      await context.addInitScript(seedDice, ++worlds);
      if (!wasm) await context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
      return new Session(context, server.url, { sample: false, ...options });
    },
    async close() {
      await Promise.all([browser.close(), server.close()]);
      await rm(moduleDir, { recursive: true });
    },
  };
}
