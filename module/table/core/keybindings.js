import { game } from "./game.js";
import { i18n } from "./i18n.js";
import { strict } from "./strict.js";

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {{key: string, modifiers?: string[]}[]} [editable]
 * @property {boolean} [restricted]
 * @property {(context: {event: KeyboardEvent, key: string, isShift: boolean}) => unknown} [onDown]
 */

/** @type {Map<string, Action>} */
const actions = new Map();
let listening = false;

export const keybindings = strict("game.keybindings", {
  actions,

  /** @param {string} namespace @param {string} name @param {Action} action */
  register(namespace, name, action) {
    if (listening) throw new Error("You cannot register a Keybinding after the init hook");
    actions.set(`${namespace}.${name}`, action);
  },
});

export function listenForKeys() {
  listening = true;
  for (const action of actions.values()) i18n.localize(action.name);
  addEventListener("keydown", (event) => {
    if (document.activeElement?.matches("input, select, textarea, form button")) return;
    const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey });
    for (const { editable = [], restricted, onDown } of actions.values()) {
      const pressed = editable.some(
        ({ key, modifiers = [] }) =>
          key === event.code && held.every(([name, down]) => down === modifiers.includes(name)),
      );
      if (!pressed || (restricted && !game.user.isGM)) continue;
      if (onDown?.({ event, key: event.code, isShift: event.shiftKey })) return event.preventDefault();
    }
  });
}
