/**
 * Dragging units, and dropping them or actors.
 *
 * @import { WarRoom } from "./war-room.js"
 */

import { idsOf } from "../../battle/units.js";
import { guarded } from "../../errors.js";
import { dropActor } from "./actions/muster.js";
import { aim } from "./actions/orders.js";
import { Scope } from "./scope.js";

/** The `type` of the drag data `{type, battle, units}`. The canvas takes it too. */
const UNITS = "CenturiaUnits";
const DROP_TARGETS = "li[data-unit], li[data-group], section[data-army], .hero-drop";

/** @param {WarRoom} room */
export function listenForDrags(room) {
  const { element } = room;
  /** @param {DragEvent} event @returns {HTMLElement | null} */
  const targetOf = (event) => /** @type {Element} */ (event.target).closest(DROP_TARGETS);
  /** @param {Element | null} target */
  const highlight = (target) => {
    for (const lit of element.querySelectorAll(".drop-here")) if (lit !== target) lit.classList.remove("drop-here");
    target?.classList.add("drop-here");
  };

  element.addEventListener("dragstart", (event) => {
    const row = targetOf(event);
    // Selected text can be dragged too.
    if (!row || !(/** @type {HTMLElement} */ (event.target).draggable)) return;
    const { battle, survey, ids } = new Scope(room, row, event);
    const withSelection = row.dataset.unit && survey.selectedIds.has(ids[0]);
    const units = withSelection ? idsOf(survey.selected) : ids;
    event.dataTransfer?.setData("text/plain", JSON.stringify({ type: UNITS, battle: battle.id, units }));
  });
  element.addEventListener("dragover", (event) => {
    const target = game.user.isGM ? targetOf(event) : null;
    if (target) event.preventDefault();
    highlight(target);
  });
  element.addEventListener("dragleave", () => highlight(null));
  element.addEventListener("drop", (event) => {
    highlight(null);
    const target = targetOf(event);
    if (!target || !game.user.isGM) return;
    event.preventDefault();
    const data = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    guarded(drop)(new Scope(room, target, event), data);
  });
}

/** @param {Scope} scope @param {any} data */
async function drop(scope, data) {
  if (data.type === "Actor") return dropActor(scope, await fromUuid(data.uuid));
  if (data.type === UNITS && data.battle === scope.battle.id) return dropUnits(scope, data.units);
  ui.notifications.warn("CENTURIA.WarRoom.NotAnActor", { localize: true });
}

/**
 * On an enemy unit they take it as their target. Anywhere else they join that wing, or leave theirs.
 * @param {Scope} scope
 * @param {number[]} ids
 */
async function dropUnits(scope, ids) {
  const units = ids.flatMap((id) => scope.survey.byId.get(id) ?? []);
  if (units.length === 0 || !scope.data.army) return;
  const [onto] = scope.data.unit ? scope.units : [];
  if (onto && scope.survey.sideOf(onto) !== scope.survey.sideOf(units[0])) return aim(scope.battle, units, onto.id);
  const wing = scope.group?.wing?.id;
  if (!wing && units.some((unit) => unit.armyId !== scope.armyId)) {
    return ui.notifications.warn("CENTURIA.WarRoom.NoDefecting", { localize: true });
  }
  if (units.some((unit) => unit.wing !== wing)) await scope.send({ joinWing: { units: ids, wing } });
}
