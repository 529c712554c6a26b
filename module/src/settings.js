export const MODULE_ID = "centuria";

/**
 * Registers a world setting, unless `config` says otherwise, worded as `CENTURIA.Setting.<key>.name` and `.hint`.
 * @param {string} key
 * @param {Record<string, unknown>} config
 */
export function registerSetting(key, config) {
  const words = { name: `CENTURIA.Setting.${key}.name`, hint: `CENTURIA.Setting.${key}.hint` };
  const whole = { ...(config.config === false ? {} : words), scope: "world", config: true, ...config };
  game.settings.register(MODULE_ID, /** @type {never} */ (key), /** @type {never} */ (whole));
}

/**
 * @param {string} key
 * @returns {any}
 */
export function setting(key) {
  return game.settings.get(MODULE_ID, /** @type {never} */ (key));
}

export function registerSettings() {
  registerSetting("followTracker", { type: Boolean, default: true });
  registerSetting("roundsPerWarRound", { type: Number, default: 1, range: { min: 1, max: 10, step: 1 } });
  registerSetting("autoDetach", { type: Boolean, default: false });
  registerSetting("playerActions", { type: Boolean, default: false });
}
