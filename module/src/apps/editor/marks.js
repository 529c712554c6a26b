/**
 * Changes to the editor's inputs that need no redraw, which would take the caret away in mid-word.
 *
 * @import { Profile } from "../../engine/types.js"
 * @import { Draft } from "./draft.js"
 * @import { Fault } from "./form.js"
 */
import { engine, restartingOnTrap } from "../../engine/index.js";
import { isBlank } from "../../systems/shared/data.js";
import { number, t } from "../../text.js";

/**
 * @param {HTMLElement} root
 * @param {Draft} draft
 * @param {{profile?: Profile, fault?: Fault}} checked
 * @param {boolean} fromSheet Whether filling in a blank departs from a sheet.
 */
export function markFields(root, draft, { profile, fault }, fromSheet) {
  const { warnings } = draft;
  for (const element of root.querySelectorAll(".field")) {
    const key = element.getAttribute("data-field") ?? "";
    const kinds = warnings.filter(({ field }) => field === key.split(".")[0]).map(({ kind }) => kind);
    element.classList.toggle("overridden", draft.isOverridden(key) && (fromSheet || !isBlank(draft.original(key))));
    element.classList.toggle("guessed", kinds.includes("guess"));
    element.classList.toggle("missing", kinds.includes("missing"));
  }
  for (const input of root.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  if (fault) inputOf(root, fault)?.setAttribute("aria-invalid", "true");

  for (const details of root.querySelectorAll("details"))
    details.querySelector(".gist")?.replaceChildren(gistOf(details));

  const { ac, hp, hitDice } = draft.profile;
  root.querySelector("[data-field=hp]")?.classList.toggle("outranked", Boolean(hitDice && hp));
  const quality = profile && restartingOnTrap(() => engine().suggestedQuality({ ...profile, quality: undefined }));
  const defaults = {
    quality: quality === undefined ? "" : number(quality),
    touchAc: ac ?? "",
    reach: t("Editor.bySize"),
  };
  for (const [name, text] of Object.entries(defaults)) {
    root.querySelector(`[name=${name}]`)?.setAttribute("placeholder", String(text));
  }
}

/** @param {HTMLDetailsElement} details What is folded away in it. */
function gistOf(details) {
  const filled = [...details.querySelectorAll("label")].flatMap((label) => {
    const input = label.querySelector("input, select");
    const value =
      input instanceof HTMLSelectElement ? input.selectedOptions[0].text : label.querySelector("input")?.value;
    return value ? [`${label.querySelector("span")?.textContent}: ${value}`] : [];
  });
  return filled.join(" · ") || t("Editor.more");
}

/**
 * @param {HTMLElement} root
 * @param {Pick<Fault, "key" | "input">} place
 * @returns {HTMLElement | null}
 */
function inputOf(root, { key, input }) {
  if (input) return root.querySelector(`[name="${CSS.escape(input)}"]`);
  // A warning about `saves` is about the first of `saves.fortitude` and the rest.
  const field = [...root.querySelectorAll(".field")].find((one) =>
    `${one.getAttribute("data-field")}.`.startsWith(`${key}.`),
  );
  return (
    field?.querySelector("[data-path]:not([data-path=count])") ?? field?.querySelector("[data-action=addRow]") ?? null
  );
}

/**
 * @param {HTMLElement} root
 * @param {Pick<Fault, "key" | "input">} place
 */
export function goTo(root, place) {
  const input = inputOf(root, place);
  input?.closest("details")?.setAttribute("open", "");
  input?.scrollIntoView({ block: "nearest" });
  input?.focus();
}
