import { i18n } from "../core/i18n.js";
import { cleanHTML } from "../core/utils.js";
import { _ } from "../libraries.js";
import { find } from "./view.js";

const DELAY_MS = 500;
const tooltip = find(document, "#tooltip");

/** `data-tooltip` is a key or HTML; only `data-tooltip-text` is safe for what users type. */
const show = _.debounce((/** @type {HTMLElement} */ target) => {
  const { tooltip: key, tooltipText, tooltipHtml } = target.dataset;
  const html = tooltipHtml ?? (key ? i18n.localize(key) : _.escape(tooltipText ?? target.ariaLabel ?? ""));
  if (!html || !target.isConnected) return;
  tooltip.innerHTML = cleanHTML(html);
  tooltip.showPopover();
  const { left, width, top, bottom } = target.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = tooltip;
  tooltip.style.left = `${_.clamp(left + (width - offsetWidth) / 2, 0, innerWidth - offsetWidth)}px`;
  tooltip.style.top = `${top > offsetHeight + 6 ? top - offsetHeight - 6 : bottom + 6}px`;
}, DELAY_MS);

export function listenForTooltips() {
  addEventListener("pointerover", (event) => {
    tooltip.hidePopover();
    const target = /** @type {Element} */ (event.target).closest(
      "[data-tooltip], [data-tooltip-text], [data-tooltip-html]",
    );
    if (target instanceof HTMLElement) show(target);
    else show.cancel();
  });
}
