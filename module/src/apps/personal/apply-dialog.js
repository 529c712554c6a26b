/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { Covered } from "../../engine/types.js"
 * @import { Values } from "./battle-form.js"
 * @import { Draft } from "./draft.js"
 */
import { heroActor } from "../../battle/heroes.js";
import { sight } from "../../battle/sight.js";
import { sendOnce } from "../../chat/once.js";
import { postRequest } from "../../chat/request-card.js";
import { wordDamage } from "../../chat/wording.js";
import { SAVE_SUCCESSES, SHAPES, savesUnder } from "../../engine/terms.js";
import { setting } from "../../settings.js";
import { choicesOf, t } from "../../text.js";
import { forgetArea } from "./areas.js";
import { BattleForm, templateOf } from "./battle-form.js";
import { unitGroups, visibleUnits } from "./choices.js";
import { commandOf } from "./draft.js";

const MODES = { blows: "fa-hand-fist", area: "fa-burst", heal: "fa-heart", disable: "fa-bed" };
const USUAL_AREA = { shape: "burst", size: 20 };

/** Applies blows, an area, healing or a disabling spell to units. */
export class ApplyDialog extends BattleForm {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-apply",
    window: { title: "CENTURIA.Personal.Apply.Title", icon: "fa-solid fa-people-group" },
  };

  /** @override */
  static PARTS = { form: { template: templateOf("apply"), templates: [templateOf("unit-options")] } };

  #draft;
  #request;
  /** A number that the user has typed is never worked out again. */
  #typedCount;

  /** @param {Battle} battle @param {Draft} draft @param {ChatMessage} [request] The player's card that it answers. */
  constructor(battle, draft, request) {
    super(battle);
    this.#draft = draft;
    this.#request = request;
    this.#typedCount = draft.values?.soldiers !== undefined;
  }

  /** @override */
  get firstValues() {
    return this.#draft.values ? { type: "", saveKind: "", ...this.#draft.values } : {};
  }

  get #asks() {
    return !game.user.isGM && !setting("playerActions");
  }

  /** A roll of one part can be edited. One of several parts is applied as it was rolled. */
  get #fixedHits() {
    const hits = this.#draft.roll?.hits ?? [];
    return hits.flat().length > 1 ? hits : null;
  }

  /** Whom this user may credit. */
  get #heroes() {
    const party = game.actors.filter((actor) => actor.hasPlayerOwner).map(({ uuid }) => uuid);
    const keys = new Set([this.#draft.hero ?? [], this.battle.view.heroes.map(({ sheet }) => sheet.key), party].flat());
    return [...keys].flatMap((value) => {
      const actor = heroActor(value);
      return actor?.isOwner ? [{ value, label: actor.name }] : [];
    });
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { battle } = this;
    const { mode, roll, targets, counted, hero } = this.#draft;
    const may = sight(battle.view);
    const saves = [...new Set([...savesUnder(battle.view.rules), ...(roll?.save ? [roll.save.kind] : [])])];
    return {
      name: roll?.name,
      fixed: this.#fixedHits?.map(wordDamage),
      part: roll?.hits[0]?.[0],
      modes: Object.entries(MODES).map(([id, icon]) => ({
        id,
        icon,
        label: t(`Personal.Apply.Mode.${id}`),
        chosen: id === mode,
      })),
      units: unitGroups(battle, visibleUnits(battle), targets[0].unit),
      oneUnitWhen: counted ? "blows" : Object.keys(MODES).join(),
      covered:
        counted &&
        targets.flatMap(({ unit: id, soldiers }, index) => {
          const unit = battle.unit(id);
          return may.seeUnit(unit)
            ? { index, name: unit.name, army: unit.army, soldiers, known: may.seeNumbers(unit.armyId) }
            : [];
        }),
      area: roll?.area ?? USUAL_AREA,
      shapes: choicesOf("Personal.Apply.Shape", SHAPES),
      save: roll?.save,
      saves: choicesOf("SaveKind", saves),
      anySave: saves.join(),
      successes: choicesOf("SaveSuccess", SAVE_SUCCESSES),
      heroes: this.#heroes,
      hero,
      gm: game.user.isGM,
      submit: t(this.#asks ? "Personal.Apply.Ask" : "Personal.Apply.Submit"),
    };
  }

  /** How many of the chosen unit the shape covers. Healing without an area reaches one soldier. @param {Values} values */
  #underShape({ mode, unit, shape, size }) {
    const area = mode === "heal" ? this.#draft.roll?.area : { shape, size };
    if (!area) return 1;
    return Number.isInteger(area.size) && area.size > 0
      ? this.battle.handle.coveredByShape(Number(unit), area.shape, area.size)
      : undefined;
  }

  /** @override @param {string} name */
  follow(name) {
    const { values } = this;
    if (this.#draft.counted || values.mode === "blows") return;
    if (name === "soldiers") this.#typedCount = true;
    if (name === "shape" || name === "size") this.#typedCount = false;
    if (this.#typedCount) return;
    // The number covered would give away how many an enemy unit has left.
    const known = sight(this.battle.view).seeNumbers(this.battle.unit(Number(values.unit)).armyId);
    this.field("soldiers").value = known ? String(this.#underShape(values) ?? "") : "";
    this.field("soldiers").placeholder = t(known ? "Personal.Apply.All" : "Personal.Apply.AsCovered");
  }

  /** @param {Values} values @returns {Covered[]} */
  #targets(values) {
    const { counted, targets } = this.#draft;
    const unit = Number(values.unit);
    if (values.mode === "blows") return [{ unit }];
    if (counted) {
      const typed = targets.map(({ unit, soldiers }, index) => {
        return { unit, soldiers: this.field(`soldiers-${index}`) ? values[`soldiers-${index}`] : soldiers };
      });
      return typed.filter(({ soldiers }) => soldiers !== 0);
    }
    const known = sight(this.battle.view).seeNumbers(this.battle.unit(unit).armyId);
    return [{ unit, soldiers: values.soldiers ?? (known ? undefined : this.#underShape(values)) }];
  }

  /** @param {Values} values */
  #describe({ mode, effect, amount, type = "" }) {
    if (mode === "disable") return effect;
    const damage =
      this.#fixedHits?.map(wordDamage).join(", ") ??
      `${amount} ${mode === "heal" ? t("Personal.Apply.OfHealing") : type}`.trim();
    return this.#draft.roll?.name ? `${this.#draft.roll.name} (${damage})` : damage;
  }

  /** @override @param {Values} values */
  async act(values) {
    const roll = { hits: this.#fixedHits, traits: this.#draft.roll?.traits ?? [] };
    const command = commandOf(values, this.#targets(values), roll);
    if (this.#asks) {
      const draft = {
        ...this.#draft,
        values,
        targets: this.#draft.counted ? this.#draft.targets : [{ unit: Number(values.unit) }],
      };
      await postRequest(this.battle, draft, this.#describe(values));
    } else if (this.#request) await sendOnce(this.#request, "request", () => this.battle.send(command));
    else await this.battle.send(command);
    if (values.mode !== "blows") forgetArea();
  }
}
