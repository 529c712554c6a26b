/**
 * What the editor's templates show.
 *
 * @import { Profile, Rules } from "../../engine/types.js"
 * @import { Row } from "./cells.js"
 * @import { Draft } from "./draft.js"
 * @import { Column, Field } from "./fields.js"
 * @import { ProfileForm } from "./form.js"
 */
import { engine, restartingOnTrap } from "../../engine/index.js";
import { savesUnder } from "../../engine/terms.js";
import { isBlank } from "../../systems/shared/data.js";
import { choicesOf, number, optional, t } from "../../text.js";
import { rowsOf } from "./cells.js";
import { ROUTINE_KINDS } from "./draft.js";
import { SECTIONS } from "./fields.js";
import { columnLabel, fieldLabel, inputName } from "./form.js";

/**
 * @param {ProfileForm} form
 * @param {Rules} rules
 */
export function sections(form, rules) {
  return Object.entries(SECTIONS).map(([id, fields]) => ({
    id,
    label: t(`Editor.Section.${id}`),
    fields: fields.filter(({ key }) => isShown(form.draft, key, rules)).map((field) => fieldContext(form, field)),
  }));
}

/**
 * Another rule set's save is shown only where the profile has one.
 * @param {Draft} draft
 * @param {string} key
 * @param {Rules} rules
 */
function isShown(draft, key, rules) {
  const [field, save] = key.split(".");
  if (field !== "saves" || savesUnder(rules).some((kind) => kind === save)) return true;
  return draft.isOverridden(key) || !isBlank(draft.original(key));
}

/**
 * @param {ProfileForm} form
 * @param {Field} field
 */
function fieldContext(form, field) {
  const { key, list, wide, columns } = field;
  const { draft } = form;
  const kind = ROUTINE_KINDS.find((one) => one === key);
  const routines = (kind && draft.reading?.routines[kind]) || [];
  const rows = form.rows(key).map((row, index) => rowContext(field, row, index));
  return {
    key,
    list,
    wide,
    label: fieldLabel(key),
    hint: optional(`Editor.Hint.${key}`),
    single: columns[0].path ? undefined : rows[0].cells[0],
    rows,
    origin: key === "name" ? "" : draft.origin(key)?.replaceAll("system.", ""),
    original: originalText(draft, field),
    routines:
      kind && routines.length > 1 && routines.map(({ name }) => ({ name, chosen: name === draft.routineName(kind) })),
  };
}

/**
 * @param {Field} field
 * @param {Row} row
 * @param {number} index
 */
function rowContext({ key, columns }, row, index) {
  const cells = columns.map((column) =>
    cellContext(column, row[column.path] ?? "", inputName(key, index, column.path)),
  );
  return { index, cells: cells.filter(({ more }) => !more), more: cells.filter(({ more }) => more) };
}

/**
 * @param {Column} column
 * @param {string | boolean} value
 * @param {string} name
 */
function cellContext({ path, type, choices, example, more, width = 1 }, value, name) {
  const options =
    choices && choicesOf(choices.prefix, choices.values).map((one) => ({ ...one, chosen: one.value === value }));
  const shown = options?.find(({ chosen }) => chosen)?.label ?? value;
  const blank = options && example ? t(example) : "";
  return { name, path, type, value, shown, options, example, blank, more, width, label: path && columnLabel(path) };
}

/**
 * What reverting brings back, where that is one short value.
 * @param {Draft} draft
 * @param {Field} field
 */
function originalText(draft, field) {
  const original = draft.original(field.key);
  if (field.wide || typeof original === "boolean" || isBlank(original)) return t("Editor.revert");
  const { shown } = cellContext(field.columns[0], rowsOf(field, original)[0][""], "");
  return t("Editor.revertTo", { value: shown });
}

/**
 * One block for each way of fighting, per 100 soldiers.
 * @param {Rules} rules
 * @param {Profile} profile
 * @param {number} ac
 */
export function indexCard(rules, profile, ac) {
  const { melee = [], ranged = [], automaticDamage } = profile;
  const ways = [
    { label: "melee", profile: (melee.length > 0 || automaticDamage) && profile },
    { label: "ranged", profile: ranged.length > 0 && { ...profile, melee: [], automaticDamage: undefined } },
  ];
  return ways.flatMap(({ label, profile: fighter }) => {
    const row = fighter && restartingOnTrap(() => engine().acTable(rules, fighter)).find((one) => one.ac === ac);
    if (!row) return [];
    const stances = [row.standing, row.moving];
    const rolled = !fighter.automaticDamage;
    const lines = {
      hits: stances.map(({ hits }) => hits),
      criticals: stances.map(({ criticals }) => criticals),
      ...(rolled && { perHit: stances.map(({ hits, damage }) => (hits > 0 ? damage / hits : 0)) }),
      damage: stances.map(({ damage }) => damage),
    };
    const figures = Object.entries(lines).map(([id, values]) => ({
      id,
      label: t(`Editor.Card.${id}`),
      values: values.map((value) => number(value, 1)),
    }));
    return [{ id: label, label: fieldLabel(label), figures }];
  });
}

/** @param {Draft} draft */
export function notes(draft) {
  const warnings = draft.warnings.map(({ kind, field, code, values }, index) => ({
    index,
    field,
    missing: kind === "missing",
    text: t(`Warning.${code}`, values ?? {}),
  }));
  return {
    missing: warnings.filter(({ missing }) => missing),
    guesses: warnings.filter(({ missing }) => !missing),
    unmodelled: draft.profile.unmodelled,
  };
}
