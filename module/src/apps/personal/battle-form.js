/** @import { Battle } from "../../battle/battle.js" */
import { guarded, reasonOf, refusal } from "../../errors.js";
import { FormWindow } from "../windows.js";

/** @typedef {Record<string, any>} Values By field name. Blank and hidden fields are left out. */

/** @param {string} name */
export const templateOf = (name) => `modules/centuria/templates/personal/${name}.hbs`;

/**
 * A form that follows what is typed without being redrawn, and stays open to say why an answer is refused.
 * An element with `data-when="field:value,value"` is shown only while that field has one of those values.
 */
export class BattleForm extends FormWindow {
  /** @override @type {Record<string, any>} */
  static DEFAULT_OPTIONS = {
    classes: ["centuria", "centuria-dialog"],
    position: { width: 460 },
    window: { contentClasses: ["standard-form"] },
  };

  /** @param {Battle} battle */
  constructor(battle) {
    super();
    this.battle = battle;
  }

  /** Filled in over the template's own, as the form opens. @returns {Values} */
  get firstValues() {
    return {};
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.element.querySelector(`[name="${name}"]`));
  }

  /**
   * Follows a change.
   * @param {string} _name The field that changed, or nothing after a render.
   * @returns {unknown}
   */
  follow(_name) {
    return undefined;
  }

  /** @override */
  async _onFirstRender() {
    const onInput = guarded((/** @type {Event} */ event) =>
      this.#update(/** @type {HTMLInputElement} */ (event.target).name),
    );
    this.element.addEventListener("input", onInput);
  }

  /** @override @param {unknown} _context @param {{isFirstRender?: boolean}} options */
  async _onRender(_context, { isFirstRender }) {
    const { elements } = /** @type {HTMLFormElement} */ (this.element);
    for (const [name, value] of Object.entries(isFirstRender ? this.firstValues : {})) {
      Object.assign(elements.namedItem(name) ?? {}, { value });
    }
    await this.#update("");
    const first = this.element.querySelector("[autofocus]:enabled") ?? this.element.querySelector("[type=submit]");
    if (isFirstRender) this.startAt(first);
  }

  /** @param {string} name */
  async #update(name) {
    this.write("[role=alert]", "");
    // In the order of the page, so that one condition can rest on a field that another has just hidden.
    for (const element of this.element.querySelectorAll("[data-when]")) {
      const [field, wanted] = String(element.getAttribute("data-when")).split(":");
      element.toggleAttribute("hidden", !wanted.split(",").includes(String(this.values[field] ?? "")));
      this.disableHidden();
    }
    try {
      await this.follow(name);
    } catch (error) {
      this.complain(error);
    }
  }

  /**
   * The engine names a bad value by its path in a command, where the user knows only the form.
   * @override
   * @param {unknown} error
   */
  complain(error) {
    const reason = reasonOf(error);
    if (reason?.code !== "badInput" || !this.rendered) return super.complain(error);
    const name = String(reason.field).split(/\W+/).findLast(Boolean) ?? "";
    const field = this.field(name === "damage" ? "amount" : name);
    const caption = field?.labels?.[0];
    const label = (caption?.querySelector("span:not([hidden])") ?? caption?.firstChild)?.textContent?.trim();
    field?.focus();
    super.complain(refusal("badInput", { field: label, problem: reason.problem }));
  }

  /** A hidden field must neither be read nor hold up the form. */
  disableHidden() {
    for (const field of this.element.querySelectorAll("[name]")) {
      field.toggleAttribute("disabled", field.closest("[hidden]") !== null);
    }
  }
}
