/**
 * From a sheet, or from nothing, to troops in an army.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Profile, ProfileView } from "../../engine/types.js"
 * @import { Task } from "./editor.js"
 *
 * @typedef {{battle: Battle, army: number, wing?: number, actor?: Actor}} Levy Where troops are to go.
 */
import { allBattles } from "../../battle/battles.js";
import { readSource } from "../../battle/source.js";
import { CENTURY } from "../../engine/constants.js";
import { refusal } from "../../errors.js";
import { currentAdapter } from "../../systems/index.js";
import { t } from "../../text.js";
import { Draft, openWarnings, ROUTINE_KINDS } from "./draft.js";
import { ProfileForm } from "./form.js";

/**
 * The guesses in a profile that the GM has not yet dealt with.
 * @param {ProfileView} profile
 */
export function profileWarnings(profile) {
  return openWarnings(readSource(profile));
}

/**
 * Reads the sheet and asks for the headcount, or opens the editor where something is missing.
 * @param {Battle} battle
 * @param {number} army
 * @param {Actor} actor
 * @param {{wing?: number}} [options]
 */
export async function musterActor(battle, army, actor, { wing } = {}) {
  const reading = currentAdapter().read(actor);
  // What the GM has corrected for this actor holds in this battle. What had to be typed in holds in any.
  const incomplete = reading.warnings.some(({ kind }) => kind === "missing");
  const known = [battle, ...(incomplete ? allBattles() : [])]
    .flatMap(({ profiles }) => profiles.toReversed())
    .find((profile) => readSource(profile).actorUuid === actor.uuid);
  const draft = new Draft(known?.profile, readSource(known));
  draft.read(actor, reading);
  await muster({ battle, army, wing, actor }, draft);
}

/**
 * Asks for the headcount.
 * @param {Battle} battle
 * @param {number} army
 * @param {Profile} profile
 */
export function musterProfile(battle, army, profile) {
  return muster({ battle, army }, new Draft(profile));
}

/**
 * @param {Battle} battle
 * @param {number} army
 */
export function newProfile(battle, army) {
  return openEditor(musterTask({ battle, army }, new Draft(), CENTURY));
}

/**
 * @param {Battle} battle
 * @param {number} id
 */
export async function openProfileEditor(battle, id) {
  const stored = battle.profiles.find((profile) => profile.id === id);
  if (!stored) throw refusal("notFound", { what: "profile", id });
  const source = readSource(stored);
  const found = typeof source.actorUuid === "string" ? await fromUuid(source.actorUuid) : null;
  const actor = found instanceof foundry.documents.Actor ? found : undefined;
  const draft = new Draft(stored.profile, source);
  if (actor) draft.consult(currentAdapter().read(actor));
  await openEditor({
    battle,
    draft,
    actor,
    save: (profile, text) => battle.send({ setProfile: { id, profile, source: text } }),
  });
}

/** @param {Task} task */
async function openEditor(task) {
  const { ProfileEditor } = await import("./editor.js");
  await new ProfileEditor(task).open();
}

/**
 * @param {Levy} levy
 * @param {Draft} draft
 * @param {number} soldiers
 * @returns {Task}
 */
function musterTask({ battle, army, wing, actor }, draft, soldiers) {
  return {
    battle,
    draft,
    actor,
    soldiers,
    save: (profile, source, count) => battle.send({ muster: { army, wing, profile, source, soldiers: count } }),
  };
}

/**
 * @param {Levy} levy
 * @param {Draft} draft
 */
async function muster(levy, draft) {
  const task = musterTask(levy, draft, CENTURY);
  if (draft.warnings.some(({ kind }) => kind === "missing") || new ProfileForm(draft).check().fault) {
    return openEditor(task);
  }
  const { name, body = "soldier" } = draft.profile;
  const { openForm } = await import("../form-dialog.js");
  const guesses = draft.warnings.length > 0 && t("Editor.Muster.guesses", { count: draft.warnings.length });
  const many = body !== "soldier" && t(`Editor.BodyHint.${body}`);
  const choices = ROUTINE_KINDS.filter(
    (kind) => Number(draft.reading?.routines[kind].length) > 1 && !draft.isOverridden(kind),
  );
  await openForm({
    key: "Editor.Muster",
    subject: [name, many, guesses].filter(Boolean).join(" · "),
    fields: [
      { name: "soldiers", type: "number", label: t(`Editor.Heads.${body}`), value: CENTURY, min: 1, required: true },
      ...choices.map((kind) => ({
        name: kind,
        type: /** @type {const} */ ("select"),
        label: t(`Editor.Field.${kind}`),
        value: draft.routineName(kind),
        choices: draft.reading?.routines[kind].map((routine) => ({ value: routine.name, label: routine.name })),
      })),
    ],
    buttons: ["Submit", "Review"],
    submit({ values, changes, button }) {
      for (const kind of choices) if (changes[kind]) draft.chooseRoutine(kind, changes[kind]);
      if (button === "Review") return openEditor({ ...task, soldiers: values.soldiers });
      return task.save(/** @type {Profile} */ (draft.profile), JSON.stringify(draft.source), values.soldiers);
    },
  });
}
