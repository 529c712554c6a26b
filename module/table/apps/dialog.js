import { cleanHTML } from "../core/utils.js";
import { _ } from "../libraries.js";
import { draw, find } from "../ui/view.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./form-data.js";

/** @import { Data } from "../core/utils.js" */

const BODY = `
  <div class="dialog-content standard-form">{{{content}}}</div>
  <footer class="form-footer">
    {{#each buttons}}
      <button type="submit" data-action="{{action}}" class="{{class}}" {{disabled disabled}}
        {{#if default}}autofocus{{/if}}>
        {{#if icon}}<i class="{{icon}}" inert></i>{{/if}}<span>{{localize label}}</span>
      </button>
    {{/each}}
  </footer>`;

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog", form: { closeOnSubmit: true } };

  /** Resolves to what the button gives, or to `null` if the dialog is dismissed. @param {Data} options */
  static wait({ render, close, ...options }) {
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...options, submit: resolve });
      dialog.addEventListener("close", (event) => resolve(close?.(event, dialog) ?? null));
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.render({ force: true }).catch(reject);
    });
  }

  /** @param {Data} options */
  static confirm({ yes, no, ...options }) {
    const buttons = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", callback: () => false, default: !yes?.default, ...no },
    ];
    return DialogV2.wait({ position: { width: 400 }, ...options, buttons });
  }

  /** @param {Data} options */
  static input({ ok, ...options }) {
    /** @param {Event} _event @param {{form: HTMLFormElement}} button */
    const callback = (_event, { form }) => new FormDataExtended(form).object;
    return DialogV2.wait({ ...options, buttons: [{ action: "ok", label: "Confirm", default: true, callback, ...ok }] });
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const form = Object.assign(document.createElement("form"), { className: "dialog-form standard-form" });
    draw(form, BODY, { content: _.isString(content) ? cleanHTML(content) : content.innerHTML, buttons });
    form.addEventListener("submit", (event) => this.#choose(event, event.submitter));
    return form;
  }

  /** @param {HTMLElement} form @param {HTMLElement} content */
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onFirstRender() {
    /** @type {HTMLDialogElement} */ (this.element).show();
    this.setPosition({ left: undefined, top: undefined, ...this.options.position });
    find(this.element, "[autofocus]")?.focus();
  }

  /** @param {Event} event @param {HTMLElement | null} target */
  async #choose(event, target) {
    event.preventDefault();
    const button = _.find(this.options.buttons, { action: target?.dataset.action });
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }
}
