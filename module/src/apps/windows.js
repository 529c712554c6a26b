/** What Centuria's small windows and forms have in common. */
import { serially } from "../battle/queue.js";
import { restartIfTrap } from "../engine/index.js";
import { explainError, showError } from "../errors.js";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** A window is listed only once it is drawn, so the next must wait for that to find it. */
const inTurn = serially();

/** A window of which one is open at a time. */
export class SoleWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /** Opens it in place of the last one. */
  open() {
    return inTurn(async () => {
      await foundry.applications.instances.get(this.id)?.close({ animate: false });
      await this.render({ force: true });
    });
  }
}

/** A form that takes one answer at a time, and stays open to say in its `[role=alert]` why one is refused. */
export class FormWindow extends SoleWindow {
  /** @override @type {Record<string, any>} */
  static DEFAULT_OPTIONS = { tag: "form", form: { handler: FormWindow.prototype.onSubmit } };

  /** By field name. Blank and disabled fields are left out. @returns {Record<string, any>} */
  get values() {
    const { object } = new foundry.applications.ux.FormDataExtended(/** @type {HTMLFormElement} */ (this.element));
    return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== "" && value !== null));
  }

  /**
   * Acts on the form. If it throws, the form stays open.
   * @param {Record<string, any>} _values
   * @param {string} [_button] The value of the one that was pressed.
   * @returns {Promise<unknown>} False keeps the form open.
   */
  async act(_values, _button) {
    return true;
  }

  /** @param {string} selector @param {string} text */
  write(selector, text) {
    this.element?.querySelector(selector)?.replaceChildren(text);
  }

  /** @param {unknown} error */
  complain(error) {
    this.write("[role=alert]", explainError(error));
  }

  /** Puts the cursor there, ready to type over what it holds. @param {Element | null} field */
  startAt(field) {
    if (field instanceof HTMLElement) field.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  /** @param {SubmitEvent} event */
  async onSubmit({ submitter }) {
    const { element } = this;
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      if ((await this.act(this.values, submitter?.getAttribute("value") ?? undefined)) !== false) await this.close();
    } catch (error) {
      restartIfTrap(error);
      if (this.rendered) this.complain(error);
      else showError(error);
    } finally {
      element.ariaBusy = null;
    }
  }
}
