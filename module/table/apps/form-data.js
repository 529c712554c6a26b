/** A form's values by name, with numbers and checkboxes cast as Foundry casts them. */
export class FormDataExtended {
  /** @type {Record<string, any>} */
  object = {};

  /** @param {HTMLFormElement} form */
  constructor(form) {
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(":is(input, select, textarea)[name]")]);
    for (const [name, group = []] of Map.groupBy(
      fields.filter((field) => !field.matches(":disabled")),
      (field) => field.name,
    )) {
      const values = group.filter((field) => field.type !== "radio" || field.checked).map(read);
      this.object[name] = values.length > 1 ? values : (values[0] ?? null);
    }
  }
}

/** @param {HTMLInputElement} field */
function read(field) {
  const { type, value, checked, dataset } = field;
  if (type === "checkbox") return field.hasAttribute("value") ? (checked ? value : null) : checked;
  if (["number", "range"].includes(type) || dataset.dtype === "Number") return value === "" ? null : Number(value);
  return dataset.dtype === "Boolean" ? value === "true" : value.trim();
}
