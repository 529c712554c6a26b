import { isV14 } from "./version.js";

/**
 * An entry for a context menu.
 * @param {object} entry
 * @param {string} entry.label An i18n key.
 * @param {string} entry.icon Font Awesome classes.
 * @param {(item: HTMLElement) => boolean} entry.visible
 * @param {(item: HTMLElement) => unknown} entry.onClick
 * @returns {any}
 */
export function menuEntry({ label, icon: classes, visible, onClick }) {
  const icon = `<i class="${classes}"></i>`;
  if (!isV14()) return { name: label, icon, condition: visible, callback: onClick };
  return { label, icon, visible, onClick: (/** @type {Event} */ _, /** @type {HTMLElement} */ item) => onClick(item) };
}
