/** @import { Battle } from "../../battle/battle.js" */
import { explainError, guarded, reasonOf, refusal, showError } from "../../errors.js";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** @typedef {Record<string, any>} Values By field name. Blank and hidden fields are left out. */

/** @param {string} name */
export const templateOf = (name) => `modules/centuria/templates/personal/${name}.hbs`;

/** A window about one battle. Opening it closes any other of its class. */
export class BattleWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override @type {Record<string, any>} */
  static DEFAULT_OPTIONS = { classes: ["centuria", "centuria-dialog"] };

  /** @param {Battle} battle */
  constructor(battle) {
    super();
    this.battle = battle;
  }

  async open() {
    await foundry.applications.instances.get(this.id)?.close({ animate: false });
    await this.render({ force: true });
  }
}

/**
 * A form that follows what is typed without being redrawn, and stays open to say why an answer is refused.
 * An element with `data-when="field:value,value"` is shown only while that field has one of those values.
 */
export class BattleForm extends BattleWindow {
  /** @override @type {Record<string, any>} */
  static DEFAULT_OPTIONS = {
    tag: "form",
    position: { width: 460 },
    window: { contentClasses: ["standard-form"] },
    form: { handler: BattleForm.prototype.onSubmit },
  };

  #submitting = false;

  /** @returns {Values} */
  get values() {
    const { object } = new foundry.applications.ux.FormDataExtended(/** @type {HTMLFormElement} */ (this.element));
    return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== "" && value !== null));
  }

  /** Filled in over the template's own, as the form opens. @returns {Values} */
  get firstValues() {
    return {};
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.element.querySelector(`[name="${name}"]`));
  }

  /** @param {string} selector @param {string} text */
  write(selector, text) {
    this.element.querySelector(selector)?.replaceChildren(text);
  }

  /**
   * Follows a change.
   * @param {string} _name The field that changed, or nothing after a render.
   * @returns {unknown}
   */
  follow(_name) {
    return undefined;
  }

  /**
   * Acts on the form. If it throws, the form stays open.
   * @param {Values} _values
   * @returns {Promise<unknown>} False keeps the form open.
   */
  async act(_values) {
    return true;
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
    if (!isFirstRender || !(first instanceof HTMLElement)) return;
    first.focus();
    if (first instanceof HTMLInputElement) first.select();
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
      this.#complain(error);
    }
  }

  /** The engine names a bad value by its path in a command, where the user knows only the form. @param {unknown} error */
  #complain(error) {
    const reason = reasonOf(error);
    if (!this.rendered) return showError(error);
    if (reason?.code !== "badInput") return this.write("[role=alert]", explainError(error));
    const name = String(reason.field).split(/\W+/).findLast(Boolean) ?? "";
    const field = this.field(name === "damage" ? "amount" : name);
    const caption = field?.labels?.[0];
    const label = (caption?.querySelector("span:not([hidden])") ?? caption?.firstChild)?.textContent?.trim();
    field?.focus();
    this.write("[role=alert]", explainError(refusal("badInput", { field: label, problem: reason.problem })));
  }

  /** A hidden field must neither be read nor hold up the form. */
  disableHidden() {
    for (const field of this.element.querySelectorAll("[name]")) {
      field.toggleAttribute("disabled", field.closest("[hidden]") !== null);
    }
  }

  async onSubmit() {
    if (this.#submitting) return;
    this.#submitting = true;
    const { element } = this;
    element.ariaBusy = "true";
    try {
      if ((await this.act(this.values)) !== false) await this.close();
    } catch (error) {
      this.#complain(error);
    } finally {
      this.#submitting = false;
      element.ariaBusy = null;
    }
  }
}
