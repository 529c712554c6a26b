import { Setting } from "../documents/records.js";
import { worldCollections } from "../documents/registry.js";
import { options } from "../options.js";
import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";
import { viaJson } from "./utils.js";

/** @import { Data } from "./utils.js" */

/** @type {Map<string, Data>} */
const registered = new Map();

/** @type {Map<string, Data>} */
const menus = new Map();

/** @param {string} id */
function definition(id) {
  const setting = registered.get(id);
  if (!setting) throw new Error(`"${id}" is not a registered game setting`);
  return setting;
}

/** @param {string} id */
const stored = (id) => worldCollections.Setting.find((setting) => setting.key === id);

/** Tabs stand for different browsers, so each user has a storage of their own. @param {string} id */
const clientKey = (id) => `${options.user}:${id}`;

export const settings = strict("game.settings", {
  settings: registered,
  menus,

  /** @param {string} namespace @param {string} key @param {Data} data */
  register(namespace, key, data) {
    registered.set(`${namespace}.${key}`, { scope: "client", ...data, namespace, key });
  },

  /** @param {string} namespace @param {string} key @param {Data} data */
  registerMenu(namespace, key, data) {
    if (!data.type?.prototype?.render) throw new Error("A settings menu's type must be an ApplicationV2 subclass");
    menus.set(`${namespace}.${key}`, data);
  },

  /** @param {string} namespace @param {string} key */
  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const setting = definition(id);
    const json = setting.scope === "world" ? stored(id)?.value : localStorage.getItem(clientKey(id));
    return json ? JSON.parse(json) : viaJson(setting.default);
  },

  /** @param {string} namespace @param {string} key @param {unknown} value */
  async set(namespace, key, value) {
    const id = `${namespace}.${key}`;
    const setting = definition(id);
    const json = JSON.stringify(value);
    if (setting.scope === "world") {
      await (stored(id)?.update({ value: json }) ?? Setting.create({ key: id, value: json }));
    } else {
      localStorage.setItem(clientKey(id), json);
      setting.onChange?.(value);
    }
    return value;
  },
});

for (const hook of ["createSetting", "updateSetting"]) {
  Hooks.on(hook, (/** @type {Data} */ { key, value }) => registered.get(key)?.onChange?.(JSON.parse(value)));
}
