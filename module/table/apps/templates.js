import { i18n } from "../core/i18n.js";
import { _, Handlebars } from "../libraries.js";

/** @import { Data } from "../core/utils.js" */

export const RUNTIME_OPTIONS = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };

/** Fetches a template once, and makes it a partial under its path. */
export const getTemplate = _.memoize(async (/** @type {string} */ path) => {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`There is no template at ${path}`);
  const template = Handlebars.compile(await response.text(), { preventIndent: true });
  Handlebars.registerPartial(path, template);
  return template;
});

/** @param {string[] | Record<string, string>} paths As a record, its keys name the partials. */
export function loadTemplates(paths) {
  if (Array.isArray(paths)) return Promise.all(paths.map((path) => getTemplate(path)));
  return Promise.all(_.map(paths, async (path, name) => Handlebars.registerPartial(name, await getTemplate(path))));
}

/** @param {string} path @param {Data} [data] */
export const renderTemplate = async (path, data) => (await getTemplate(path))(data ?? {}, RUNTIME_OPTIONS);

/** @param {Data | any[]} choices @param {{hash: Data}} options */
function selectOptions(choices, { hash: { selected, blank, localize, valueAttr, labelAttr = "label" } }) {
  const entries = Object.entries(choices).map(([key, choice]) =>
    _.isObject(choice) ? [_.get(choice, valueAttr ?? "value", key), _.get(choice, labelAttr)] : [key, choice],
  );
  const chosen = [selected ?? []].flat().map(String);
  const options = [...(blank === undefined ? [] : [["", blank]]), ...entries].map(
    ([value, label]) => new Option(localize ? i18n.localize(label) : label, value, chosen.includes(String(value))),
  );
  return new Handlebars.SafeString(_.map(options, "outerHTML").join(""));
}

Handlebars.registerHelper({
  localize: (key, { hash }) => (_.isEmpty(hash) ? i18n.localize(String(key)) : i18n.format(String(key), hash)),
  selectOptions,
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  ifThen: (test, yes, no) => (test ? yes : no),
  eq: (a, b) => a === b,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});

// Helpers are shared with the game system and all modules, and one outranks a value of its name. `ordinal` is pf2e's.
for (const name of ["ordinal", "length", "round", "min", "max", "first", "selected"]) {
  Handlebars.registerHelper(name, () => {
    throw new Error(`Another package may have a helper called "${name}". Write {{this.${name}}}.`);
  });
}
