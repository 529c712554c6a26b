import { optional, plain, t } from "../text.js";
import { FormWindow } from "./windows.js";

/**
 * @typedef {object} Field
 * @property {string} name Its label is the form's `<name>` key, and its hint, if there is one, `<name>Hint`.
 * @property {"text" | "number" | "checkbox" | "color" | "select"} type
 * @property {string | number | boolean | null} [value]
 * @property {string} [label] In place of the key's, and of its hint.
 * @property {string} [placeholder]
 * @property {{value: string | number, label: string}[]} [choices]
 * @property {number} [min]
 * @property {number | "any"} [step]
 * @property {boolean} [required]
 */

/**
 * @typedef {object} Answer
 * @property {Record<string, any>} values By field name. Blank fields are left out.
 * @property {Record<string, any>} changes The fields that the user changed, blank or not.
 * @property {string} button
 */

/**
 * @typedef {object} Form
 * @property {string} key The prefix of its strings, under which `Title` and each button have a key.
 * @property {string} [subject] What it is about, such as a unit's name.
 * @property {Field[]} fields
 * @property {string[]} [buttons] Enter presses the first. A button with a hint is drawn as a card.
 * @property {(answer: Answer) => unknown} submit If it throws, the form stays open and says why.
 */

/** A small form that keeps what was typed when the answer is refused. */
class FormDialog extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-form",
    classes: ["centuria", "centuria-form"],
    position: { width: 460 },
  };

  /** @override */
  static PARTS = { form: { template: "modules/centuria/templates/war-room/form-dialog.hbs" } };

  #form;

  /** @param {Form} form */
  constructor(form) {
    super();
    this.#form = form;
  }

  /** @override */
  get title() {
    return t(`${this.#form.key}.Title`);
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { key, subject, fields, buttons = ["Submit"] } = this.#form;
    /** @param {string} name */
    const words = (name) => ({
      label: t(`${key}.${name}`),
      hint: optional(`${key}.${name}Hint`),
    });
    return {
      subject,
      fields: fields.map((field) => ({
        ...field,
        ...(field.label === undefined && words(field.name)),
        choices: field.choices?.map((choice) => ({ ...choice, chosen: choice.value === field.value })),
      })),
      buttons: buttons.map((value) => ({ value, ...words(value) })),
    };
  }

  /** @override */
  async _onRender() {
    this.startAt(this.element.querySelector(".form-fields > *"));
  }

  /** @override @param {Record<string, unknown>} typed @param {string} [button] */
  async act(typed, button) {
    const { fields, buttons = ["Submit"], submit } = this.#form;
    const entries = fields.map((field) => /** @type {const} */ ([field, read(field, typed[field.name])]));
    /** @param {typeof entries} kept */
    const byName = (kept) => Object.fromEntries(kept.map(([field, value]) => [field.name, value]));
    await submit({
      values: byName(entries.filter(([, value]) => value !== "")),
      changes: byName(entries.filter(([field, value]) => value !== (field.value ?? ""))),
      button: button ?? buttons[0],
    });
  }
}

/**
 * @param {Field} field
 * @param {unknown} given
 * @returns {unknown} An empty text for a blank field. A choice keeps the type of its value.
 */
function read({ choices }, given) {
  return choices?.find((choice) => String(choice.value) === given)?.value ?? given ?? "";
}

/**
 * Opens a form, in place of the last one.
 * @param {Form} form
 */
export function openForm(form) {
  return new FormDialog(form).open();
}

/**
 * Asks before something that undo cannot bring back.
 * @param {string} key The prefix of `Title` and `Question`.
 * @param {string} name Fills `{name}`.
 */
export function confirmed(key, name) {
  return foundry.applications.api.DialogV2.confirm({
    window: { title: `CENTURIA.${key}.Title` },
    content: `<p>${t(`${key}.Question`, { name: plain(name) })}</p>`,
  });
}
