/**
 * @import { Command, UnitView } from "../../engine/types.js"
 * @import { WarRoom } from "./war-room.js"
 */
import { currentBattle } from "../../battle/battles.js";
import { idsOf } from "../../battle/units.js";
import { refusal } from "../../errors.js";
import { counted } from "../../text.js";
import { Survey } from "./survey.js";

/** @typedef {Record<string, (scope: Scope) => unknown>} Actions By the name in `data-action`, or a field's `data-change`. */

/** What a control acts on, read from the `data-` attributes around it: a unit, else a group, else the selection. */
export class Scope {
  /** @type {Survey | undefined} */
  #survey;
  #battle = currentBattle();

  /**
   * @param {WarRoom} room
   * @param {HTMLElement} control
   * @param {Event} event
   */
  constructor(room, control, event) {
    this.room = room;
    this.control = control;
    this.event = event;
    /** @type {Record<string, string | undefined>} */
    this.data = {};
    for (let node = control; node.parentElement && node !== room.element; node = node.parentElement) {
      this.data = { ...node.dataset, ...this.data };
    }
  }

  get battle() {
    if (!this.#battle) throw refusal("noBattle");
    return this.#battle;
  }

  get survey() {
    this.#survey ??= new Survey(this.battle);
    return this.#survey;
  }

  /** The value of the field that changed. */
  get value() {
    return /** @type {HTMLInputElement} */ (this.control).value;
  }

  /** Of the modifier, terrain or objective. */
  get id() {
    return Number(this.data.id);
  }

  get armyId() {
    return Number(this.data.army);
  }

  get hero() {
    return this.data.hero ?? "";
  }

  get group() {
    return this.survey.groups.get(this.data.group ?? "");
  }

  /** @returns {UnitView[]} */
  get units() {
    if (this.data.unit) return [this.survey.byId.get(Number(this.data.unit)) ?? []].flat();
    return this.data.group ? (this.group?.units ?? []) : this.survey.selected;
  }

  get ids() {
    return idsOf(this.units);
  }

  /** Names the units, for the head of a form. */
  get subject() {
    const { units } = this;
    if (units.length === 1) return units[0].name;
    return [this.group?.name, counted("WarRoom.Units", units.length)].filter(Boolean).join(" · ");
  }

  /** @param {Command} command */
  send(command) {
    return this.battle.send(command);
  }
}
