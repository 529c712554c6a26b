import { i18n } from "../core/i18n.js";
import { probe } from "../core/probe.js";
import { strict } from "../core/strict.js";
import { cleanHTML } from "../core/utils.js";
import { _ } from "../libraries.js";
import { find } from "./view.js";

const LIFETIME_MS = 5000;

/**
 * As in Foundry, a message is HTML, and only the values formatted into it are escaped.
 * @param {string} type
 */
const notifier =
  (type) =>
  /** @param {string | Error} text @param {{localize?: boolean, format?: Record<string, unknown>, permanent?: boolean}} options */
  (text, { localize, format, permanent } = {}) => {
    let html = text instanceof Error ? text.message : String(text);
    if (format)
      html = i18n.format(
        html,
        _.mapValues(format, (value) => _.escape(String(value))),
      );
    else if (localize) html = i18n.localize(html);
    const notice = Object.assign(document.createElement("li"), {
      className: `notification ${type}`,
      innerHTML: cleanHTML(html),
    });
    const remove = () => notice.remove();
    notice.addEventListener("click", remove);
    if (!permanent) setTimeout(remove, LIFETIME_MS);
    find(document, "#notifications").prepend(notice);
    probe.notifications.push({ type, message: notice.textContent });
    return { remove };
  };

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  warn: notifier("warning"),
  error: notifier("error"),
});
