import { isTrap, restartIfTrap } from "./engine/index.js";
import { number, plain, t } from "./text.js";

/**
 * Why something was not done, from the engine or the module. It is worded as `CENTURIA.Refusal.<code>`.
 * @typedef {{code: string} & Record<string, unknown>} Reason
 */

/** @param {Reason} reason */
function word({ code, ...values }) {
  const shown = Object.entries(values).map(([key, value]) => [key, typeof value === "number" ? number(value) : value]);
  return t(`Refusal.${code}${code === "badInput" && !values.field ? "NoField" : ""}`, Object.fromEntries(shown));
}

/**
 * An error shaped like the engine's own refusals.
 * @param {string} code
 * @param {Record<string, unknown>} [values]
 */
export function refusal(code, values) {
  const reason = { ...values, code };
  return Object.assign(new Error(word(reason)), { refusal: reason });
}

/**
 * @param {unknown} error
 * @returns {Reason | undefined}
 */
export function reasonOf(error) {
  return /** @type {{refusal?: Reason} | undefined} */ (error)?.refusal;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A sentence for the user, as unescaped text.
 * @param {unknown} error
 */
export function explainError(error) {
  const reason = reasonOf(error);
  if (reason) return word(reason);
  return isTrap(error) ? t("Refusal.trap") : t("Notice.unexpected", { problem: messageOf(error) });
}

/**
 * Shows an error on screen.
 * @param {unknown} error
 */
export function showError(error) {
  restartIfTrap(error);
  if (reasonOf(error)) return void ui.notifications?.warn(plain(explainError(error)));
  console.warn("Centuria |", error);
  ui.notifications?.error(plain(explainError(error)));
}

/**
 * `instanceof` would miss the events of a window that Foundry 14 has detached.
 * @param {unknown} given
 */
function repeatsAClick(given) {
  if (!isRecord(given) || !("detail" in given)) return false;
  return given.type === "click" && given.detail > 1 && given.target.closest("button:not([data-repeats])");
}

/**
 * Wraps a handler so that its errors reach the screen. When its first argument is the second click of a double click
 * on a button it does nothing, unless the button has `data-repeats`.
 * @template This, Result
 * @template {any[]} Args
 * @param {(this: This, ...args: Args) => Result} handler
 * @returns {(this: This, ...args: Args) => Promise<Awaited<Result> | undefined>}
 */
export function guarded(handler) {
  /** @returns {Promise<Awaited<Result> | undefined>} */
  return async function (...args) {
    if (repeatsAClick(args[0])) return undefined;
    try {
      return await handler.apply(this, args);
    } catch (error) {
      showError(error);
      return undefined;
    }
  };
}

/**
 * Checks an argument of the macro API.
 * @param {unknown} holds
 * @param {string} name
 * @param {string} wanted A key under `CENTURIA.Wanted`.
 * @param {unknown} given
 * @returns {asserts holds}
 */
export function demand(holds, name, wanted, given) {
  if (holds) return;
  const shown = typeof given === "string" ? JSON.stringify(given) : String(given);
  throw refusal("badArgument", { name, wanted: t(`Wanted.${wanted}`), given: shown.slice(0, 40) });
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
