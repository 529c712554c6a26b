/**
 * The pointer and the keyboard on the map. As on Foundry's canvas, the right button pans.
 *
 * @import { Point, UnitView } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 * @import { WarRoom } from "../war-room.js"
 */

import { idsOf, isOnField, middleOf, standing } from "../../../battle/units.js";
import { guarded } from "../../../errors.js";
import { boundsOf } from "../../../geometry.js";
import { number, t } from "../../../text.js";
import { selectedUnits, selectUnits, toggleUnits } from "../../selection.js";
import { addTerrain } from "../actions/field.js";
import { aim, march } from "../actions/orders.js";
import { doing } from "../context/units.js";
import { Scope } from "../scope.js";
import { line, polygon, square } from "./shapes.js";

/** In pixels: how far the pointer moves before a click is a drag, and how near a miss still hits a unit. */
const SLACK = 4;
const RIGHT_BUTTON = 2;
const WHEEL_ZOOM = 1.2;
const STEP_FEET = 5;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/**
 * @typedef {object} Gesture
 * @property {() => unknown} click
 * @property {(to: Point) => unknown} [drop] Without it, dragging pans.
 * @property {(to: Point) => string} [sketch] The path to show while dragging.
 */

export class Gestures {
  /** The path of the drag in hand. */
  sketch = "";
  /** Where the pointer was last seen. @type {Point | undefined} */
  #pointer;
  #room;
  /** @type {{gesture: Gesture, from: Point, start: PointerEvent, dragging: boolean} | null} */
  #held = null;

  /** @param {WarRoom} room */
  constructor(room) {
    this.#room = room;
  }

  listen() {
    /** @param {string} type @param {(event: any, scope: Scope) => unknown} handler */
    const on = (type, handler) =>
      this.#room.element.addEventListener(type, (event) => {
        const map = /** @type {HTMLElement} */ (event.target).closest("svg.battle-map");
        if (map) guarded(handler)(event, new Scope(this.#room, /** @type {HTMLElement} */ (map), event));
      });
    on("pointerdown", (event, scope) => this.#press(event, scope));
    on("pointermove", (event) => (this.#held ? this.#drag(event) : this.#hover(event)));
    on("pointerup", (event) => this.#release(event));
    on("pointercancel", () => this.#letGo());
    on("contextmenu", (event) => event.preventDefault());
    on("keydown", (event, scope) => this.#key(event, scope));
    on("wheel", (event) => {
      event.preventDefault();
      return this.#room.map.zoom(event.deltaY < 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM, this.#place(event));
    });
  }

  /** @param {MouseEvent} event @returns {Point} In whole feet. */
  #place({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#room.map.svg?.getScreenCTM()?.inverse());
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** @param {Survey} survey @param {Point} point @returns {UnitView | undefined} */
  #unitAt({ units }, { x, y }) {
    /** @param {UnitView} unit */
    const outside = (unit) => Math.max(Math.abs(unit.x - x), Math.abs(unit.y - y)) - unit.footprint / 2;
    const slack = SLACK * this.#room.map.feetPerPixel;
    const near = units.filter((unit) => isOnField(unit) && outside(unit) <= slack);
    return near.sort((one, other) => outside(one) - outside(other))[0];
  }

  /** @param {PointerEvent} event @param {Scope} scope */
  #press(event, { survey, control }) {
    const from = this.#place(event);
    const unit = this.#unitAt(survey, from);
    const tool = event.button === RIGHT_BUTTON ? "aim" : this.#room.map.tool;
    this.#held = { gesture: GESTURES[tool](survey, from, unit, event), from, start: event, dragging: false };
    control.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (!held) return;
    held.dragging ||= Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY) > SLACK;
    if (!held.dragging) return;
    const to = this.#place(event);
    if (!held.gesture.sketch) return this.#room.map.pan(held.from.x - to.x, held.from.y - to.y);
    this.sketch = held.gesture.sketch(to);
    this.#room.map.svg?.querySelector(".sketch")?.setAttribute("d", this.sketch);
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    const held = this.#held;
    this.#held = null;
    try {
      await (held?.dragging ? held.gesture.drop?.(this.#place(event)) : held?.gesture.click());
      if (held?.start.button !== RIGHT_BUTTON) this.#room.map.tool = "select";
    } finally {
      await this.#letGo();
    }
  }

  #letGo() {
    this.#held = null;
    this.sketch = "";
    return this.#room.redraw();
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { survey, element } = this.#room;
    this.#pointer = this.#place(event);
    if (survey) element.querySelector(".map-readout")?.replaceChildren(this.readout(survey));
  }

  /** Describes the unit under the pointer. @param {Survey} survey */
  readout(survey) {
    const unit = this.#pointer && this.#unitAt(survey, this.#pointer);
    if (!unit) return "";
    const strength = survey.may.seeNumbers(unit.armyId) && `${number(standing(unit))}/${number(unit.mustered)}`;
    return [unit.name, unit.army, strength, t(`Morale.${unit.morale}`), doing(survey, unit)]
      .filter(Boolean)
      .join(" · ");
  }

  /** The arrows move the GM's selected units, or else the map. @param {KeyboardEvent} event @param {Scope} scope */
  #key(event, { battle, ids }) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const moves = game.user.isGM && ids.length > 0;
    const feet = moves ? STEP_FEET * (event.shiftKey ? 10 : 1) : 40 * this.#room.map.feetPerPixel;
    if (!moves) return this.#room.map.pan(arrow.x * feet, arrow.y * feet);
    if (!event.repeat) return battle.send({ shift: { units: ids, by: { x: arrow.x * feet, y: arrow.y * feet } } });
  }
}

/** @param {Point} from @param {Point} to */
const rectangle = (from, to) => polygon([from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }]);

/** @param {UnitView[]} units @param {() => unknown} act */
const withUnits = (units, act) =>
  units.length > 0 ? act() : ui.notifications.warn("CENTURIA.WarRoom.Map.SelectFirst", { localize: true });

/** @type {Record<string, (survey: Survey, from: Point, unit: UnitView | undefined, event: PointerEvent) => Gesture>} */
const GESTURES = {
  select(survey, from, unit, { shiftKey }) {
    const click = () => (shiftKey ? toggleUnits(unit ? [unit.id] : []) : selectUnits(unit ? [unit.id] : []));
    if (unit && survey.commands(unit)) return { click, ...moving(survey, from, unit) };
    return {
      click,
      sketch: (to) => rectangle(from, to),
      drop(to) {
        const inside = survey.units.filter(
          ({ x, y }) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0,
        );
        selectUnits([...(shiftKey ? selectedUnits() : []), ...idsOf(inside.filter(isOnField))]);
      },
    };
  },

  aim({ battle, aiming }, from, unit) {
    return {
      click: () => withUnits(aiming, () => (unit ? aim(battle, aiming, unit.id) : march(battle, aiming, from))),
    };
  },

  deploy({ battle, selected }, from) {
    /** @param {Point} [to] */
    const deploy = (to) => withUnits(selected, () => battle.send({ deploy: { units: idsOf(selected), from, to } }));
    return { click: () => deploy(), drop: deploy, sketch: (to) => line(from, to) };
  },

  terrain: ({ battle }, from) => ({
    click() {},
    sketch: (to) => rectangle(from, to),
    drop: (to) => addTerrain(battle, boundsOf([from, to])),
  }),
};

/**
 * The GM puts units where they are dropped. A commander orders them to march there.
 * @param {Survey} survey
 * @param {Point} from
 * @param {UnitView} grabbed
 * @returns {Omit<Gesture, "click">}
 */
function moving({ battle, selectedIds, aiming, may }, from, grabbed) {
  const units = selectedIds.has(grabbed.id) ? aiming : [grabbed];
  /** @param {Point} point @param {Point} to */
  const moved = ({ x, y }, to) => ({ x: x + to.x - from.x, y: y + to.y - from.y });
  return {
    sketch: (to) => units.map((unit) => square({ ...unit, ...moved(unit, to) })).join(""),
    drop(to) {
      selectUnits(idsOf(units));
      if (!may.seeAll) return march(battle, units, moved(middleOf(units), to));
      return battle.send({ shift: { units: idsOf(units), by: moved({ x: 0, y: 0 }, to) } });
    },
  };
}
