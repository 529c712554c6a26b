import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/**
 * @import { IncomingMessage, ServerResponse } from "node:http"
 * @typedef {(request: IncomingMessage, response: ServerResponse) => unknown} Handler
 */

const PREFIX = "/table/";
const LIBRARIES = [
  "pixi.js",
  "@pixi/graphics-smooth",
  "handlebars",
  "dompurify",
  "lodash",
  "@fortawesome/fontawesome-free",
];

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * Serves the practice table as awkwardly as a real host may: under a route prefix, with the module's scripts on a
 * second origin, and with the wrong type for WASM.
 * @param {{moduleDir: string, port?: number}} settings `moduleDir` holds the built module.
 * @returns {Promise<{url: string, close: () => Promise<void>}>}
 */
export async function serveTable({ moduleDir, port = 0 }) {
  const moduleFiles = sirv(moduleDir, {
    dev: true,
    setHeaders(response, path) {
      response.setHeader("Access-Control-Allow-Origin", "*");
      if (path.endsWith(".wasm")) response.setHeader("Content-Type", "application/octet-stream");
    },
  });
  const assets = await listen(0, { "/modules/centuria/": moduleFiles });
  const table = await listen(port, {
    [`${PREFIX}modules/centuria/`]: moduleFiles,
    [`${PREFIX}portraits/`]: drawPortrait,
    [`${PREFIX}host.json`]: (_request, response) => response.end(JSON.stringify({ assets: assets.origin })),
    ...Object.fromEntries(
      LIBRARIES.map((name) => [`${PREFIX}libraries/${name}/`, sirv(here(`../../node_modules/${name}`), { dev: true })]),
    ),
    [PREFIX]: sirv(here("."), { dev: true }),
    "/": (request, response) => response.writeHead(...redirectHome(request)).end(),
  }).catch(async (error) => {
    await assets.close();
    throw error;
  });
  return {
    url: table.origin + PREFIX,
    close: async () => void (await Promise.all([table.close(), assets.close()])),
  };
}

/**
 * Only the bare address leads to the table, so that a path which forgets the prefix fails.
 * @param {IncomingMessage} request
 * @returns {[number, Record<string, string>]}
 */
function redirectHome({ url = "/" }) {
  return /^\/(\?|$)/.test(url) ? [302, { Location: PREFIX + url.slice(1) }] : [404, {}];
}

/** @param {number} port @param {Record<string, Handler>} routes By the start of the path; the first match wins. */
async function listen(port, routes) {
  const server = createServer((request, response) => {
    const url = request.url ?? "/";
    const start = Object.keys(routes).find((route) => url.startsWith(route));
    if (!start) return void response.writeHead(404).end();
    request.url = `/${url.slice(start.length)}`;
    routes[start](request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    origin: `http://127.0.0.1:${address.port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** @param {IncomingMessage} request @param {ServerResponse} response */
async function drawPortrait(request, response) {
  const [, colour, icon] = request.url?.match(/^\/([\da-f]{3,6})\/([a-z\d-]+)\.svg$/i) ?? [];
  const path = here(`../../node_modules/@fortawesome/fontawesome-free/svgs/solid/${icon}.svg`);
  const glyph = await readFile(path, "utf8").catch(() => null);
  if (!glyph) return void response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": "image/svg+xml" }).end(
    `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" viewBox="0 0 100 100">
      <circle cx="50" cy="50" r="45" fill="#${colour}" stroke="#efe6d8" stroke-width="4"/>
      ${glyph.replace("<svg ", '<svg x="26" y="26" width="48" height="48" fill="#fff" ')}
    </svg>`,
  );
}
