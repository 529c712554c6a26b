/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { Profile } from "../../engine/types.js"
 * @import { Draft } from "./draft.js"
 * @import { Fault } from "./form.js"
 *
 * @typedef {object} Task
 * @property {Battle} battle
 * @property {Draft} draft
 * @property {Actor} [actor] Whose sheet it was read from, if that still exists.
 * @property {number} [soldiers] Given when the troops are yet to be mustered.
 * @property {(profile: Profile, source: string, soldiers: any) => Promise<unknown>} save
 */
import { explainError, guarded } from "../../errors.js";
import { currentAdapter } from "../../systems/index.js";
import { t } from "../../text.js";
import { FormWindow } from "../windows.js";
import { indexCard, notes, sections } from "./context.js";
import { COUNT, FIELDS } from "./fields.js";
import { inputName, ProfileForm } from "./form.js";
import { GameSystemForm } from "./game-system.js";
import { goTo, markFields } from "./marks.js";

const TEMPLATES = "modules/centuria/templates/editor";
const USUAL_AC = 15;

/** @param {Element} element */
const keyOf = (element) => element.closest("[data-field]")?.getAttribute("data-field") ?? "";

/** @param {Element} element */
const rowOf = (element) => Number(element.closest("[data-row]")?.getAttribute("data-row") ?? 0);

/** Shows and changes one profile. Nothing is stored until it is submitted, and the actor never is. */
export class ProfileEditor extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-editor",
    classes: ["centuria", "centuria-editor"],
    window: { title: "CENTURIA.Editor.title", icon: "fa-solid fa-address-card", resizable: true },
    position: { width: 960, height: 700 },
  };

  /** @override */
  static PARTS = {
    header: { template: `${TEMPLATES}/header.hbs` },
    against: { template: `${TEMPLATES}/against.hbs` },
    notes: { template: `${TEMPLATES}/notes.hbs`, scrollable: [""] },
    fields: {
      template: `${TEMPLATES}/fields.hbs`,
      templates: [`${TEMPLATES}/field.hbs`, `${TEMPLATES}/input.hbs`],
      scrollable: [""],
    },
    footer: { template: `${TEMPLATES}/footer.hbs` },
  };

  #task;
  #form;
  #gameSystem;
  #ac = USUAL_AC;

  /** @param {Task} task */
  constructor(task) {
    super();
    this.#task = task;
    this.#form = new ProfileForm(task.draft);
    this.#gameSystem = currentAdapter().id === "generic" ? new GameSystemForm(task.battle) : undefined;
  }

  /** Opens it at the first thing that stands in the way of a muster. @override */
  async open() {
    const { warnings, profile } = this.#task.draft;
    const missing = warnings.filter(({ kind }) => kind === "missing").map(({ field }) => field);
    const typed = Object.keys(profile).length === 0;
    for (const key of typed ? ["melee"] : new Set(missing)) {
      if (FIELDS.get(key)?.list && this.#form.rows(key).length === 0) this.#form.addRow(key);
    }
    await super.open();
    const place = typed || missing.length > 0 ? { key: missing[0] ?? "name" } : this.#check().fault;
    if (place) goTo(this.element, place);
  }

  /** @returns {{profile?: Profile, fault?: Fault}} */
  #check() {
    const checked = this.#form.check();
    return { ...checked, fault: this.#gameSystem?.fault(this.#task.actor) ?? checked.fault };
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { battle, draft, actor, soldiers } = this.#task;
    const { profile, fault } = this.#check();
    const { name, body = "soldier" } = draft.profile;
    const { img, roster, actorUuid } = draft.source;
    const origin = actor ? "actor" : actorUuid ? "actorGone" : roster ? "roster" : "typed";
    const rules = this.#gameSystem?.answers.rules ?? battle.view.rules;
    const lists = notes(draft);
    return {
      ...lists,
      name: name || t("Editor.unnamed"),
      img,
      origin: t(`Editor.Origin.${origin}`, { name: actor?.name }),
      body: body !== "soldier" && { label: t(`Editor.Body.${body}`), hint: t(`Editor.BodyHint.${body}`) },
      canRead: Boolean(actor),
      sheetHasChanged: draft.sheetHasChanged,
      heads: t(`Editor.Heads.${body}`),
      ac: this.#ac,
      card: profile && indexCard(rules, profile, this.#ac),
      // A blank that is already listed as missing needs no second mention.
      fault: !lists.missing.some(({ field }) => field === fault?.key && !fault?.input) && fault,
      gameSystem: this.#gameSystem?.context,
      sections: sections(this.#form, rules),
      mustering: soldiers !== undefined,
      soldiers,
    };
  }

  /** @override */
  async _onFirstRender() {
    const onInput = guarded((/** @type {Event} */ event) =>
      this.#onInput(/** @type {HTMLInputElement} */ (event.target)),
    );
    this.element.addEventListener("input", onInput);
  }

  /** @override */
  async _onRender() {
    const { draft, actor } = this.#task;
    markFields(this.element, draft, this.#check(), Boolean(actor && !this.#gameSystem));
  }

  /** @param {HTMLInputElement} input */
  #onInput(input) {
    const { name, value, checked, type, dataset } = input;
    const key = keyOf(input);
    if (name === "soldiers") return undefined;
    if (name === "against") this.#ac = Number(value);
    else if (dataset.answer) Object.assign(this.#gameSystem?.answers ?? {}, { [dataset.answer]: value });
    else if (dataset.path !== undefined)
      this.#form.type(key, rowOf(input), dataset.path, type === "checkbox" ? checked : value);
    else if (key === "melee" || key === "ranged") {
      this.#task.draft.chooseRoutine(key, value);
      return this.#redraw([key]);
    }
    return dataset.answer === "rules" ? this.#redraw([]) : this.render({ parts: ["header", "notes"] });
  }

  /** @param {string[]} [keys] The fields whose values have changed in the draft. All unless given. */
  #redraw(keys) {
    this.#form.load(keys);
    return this.render({ parts: ["header", "notes", "fields"] });
  }

  /** @type {Record<string, (target: HTMLElement) => unknown>} */
  #actions = {
    accept: ({ dataset }) => {
      const { draft } = this.#task;
      draft.accept(draft.warnings[Number(dataset.index)]);
      return this.render({ parts: ["notes"] });
    },
    addRow: async (target) => {
      const key = keyOf(target);
      const row = this.#form.addRow(key);
      await this.#redraw([]);
      const first = FIELDS.get(key)?.columns.find(({ path }) => path !== COUNT);
      goTo(this.element, { input: inputName(key, row, first?.path ?? "") });
    },
    removeRow: (target) => {
      this.#form.removeRow(keyOf(target), rowOf(target));
      return this.#redraw([]);
    },
    revert: (target) => {
      this.#task.draft.revert(keyOf(target));
      return this.#redraw([keyOf(target)]);
    },
    goTo: ({ dataset }) => goTo(this.element, { key: dataset.key, input: dataset.input }),
    readAgain: () => this.#readAgain(),
  };

  /**
   * @override
   * @param {PointerEvent} event
   * @param {HTMLElement} target
   */
  _onClickAction(event, target) {
    // Foundry passes on the other mouse buttons too.
    if (event.button !== 0) return;
    guarded((/** @type {Event} */ _click) => this.#actions[String(target.dataset.action)]?.(target))(event);
  }

  async #readAgain() {
    const { draft } = this.#task;
    // A compendium's actor is a copy, which an edit there replaces.
    const actor = /** @type {Actor | null} */ (await fromUuid(String(draft.source.actorUuid)));
    this.#task.actor = actor ?? undefined;
    if (actor) draft.read(actor, currentAdapter().read(actor));
    await this.#redraw();
    this.#say(t(actor ? "Editor.readAgainDone" : "Editor.Origin.actorGone"), !actor);
  }

  /** @override @param {unknown} error */
  complain(error) {
    this.#say(explainError(error), true);
  }

  /** @override @param {{soldiers?: number}} values */
  async act({ soldiers }) {
    const { battle, draft, save } = this.#task;
    const { profile, fault } = this.#check();
    if (fault || !profile) {
      this.#say(fault?.text ?? "", true);
      goTo(this.element, fault ?? {});
      return false;
    }
    await this.#gameSystem?.save(battle);
    return save(profile, JSON.stringify(draft.source), soldiers);
  }

  /**
   * @param {string} text
   * @param {boolean} bad
   */
  #say(text, bad) {
    const status = this.element?.querySelector("[role=alert]");
    status?.replaceChildren(text);
    status?.classList.toggle("bad", bad);
  }
}
