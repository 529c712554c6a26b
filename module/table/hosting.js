/** Loads the built module, under the least friendly conditions that a real host may give it. */
import { game } from "./core/game.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { expandObject } from "./core/utils.js";

/** @param {string} url */
const readJson = async (url) => (await fetch(url)).json();

const { assets } = await readJson("host.json");
const root = `${assets}/modules/centuria/`;

export const manifest = await readJson(`${root}module.json`);

/** Players often join over plain HTTP, where these do not exist. */
function hideSecureApis() {
  for (const name of ["subtle", "randomUUID"]) Reflect.deleteProperty(Crypto.prototype, name);
  for (const name of ["clipboard", "locks", "storage"]) Reflect.deleteProperty(Navigator.prototype, name);
}

/** Hooks are never awaited, so the WASM arrives only after `ready`. */
function delayWasm() {
  const { fetch } = globalThis;
  const ready = new Promise((resolve) => Hooks.once("ready", resolve));
  globalThis.fetch = async (resource, settings) => {
    if (String(resource).endsWith(".wasm") && !game.ready) await ready;
    return fetch(resource, settings);
  };
}

export async function loadModule() {
  hideSecureApis();
  delayWasm();
  const imports = manifest.styles.map((/** @type {string} */ path) => `@import "${root}${path}" layer(modules);`);
  const style = Object.assign(document.createElement("style"), { textContent: imports.join("\n") });
  const styled = new Promise((resolve) => Object.assign(style, { onload: resolve, onerror: resolve }));
  document.head.append(style);
  await Promise.all([styled, ...manifest.esmodules.map((/** @type {string} */ path) => import(root + path))]);
}

/** Translations come only after `init`. */
export async function loadTranslations() {
  i18n.translations = expandObject(await readJson(root + manifest.languages[0].path));
}
