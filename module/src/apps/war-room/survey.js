/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { ArmyView, UnitView, WingView } from "../../engine/types.js"
 */
import { sight } from "../../battle/sight.js";
import { idsOf, isOnField, shared } from "../../battle/units.js";
import { selectedUnits } from "../selection.js";

/**
 * A wing, or the units of one type that are in no wing.
 * @typedef {object} Group
 * @property {string} key
 * @property {string} name
 * @property {number} army
 * @property {WingView} [wing]
 * @property {UnitView[]} units
 */

/** A battle as this user may see it. All that the war room shows comes through here. */
export class Survey {
  /** @param {Battle} battle */
  constructor(battle) {
    const { view } = battle;
    this.battle = battle;
    this.rev = battle.rev;
    this.view = view;
    this.may = sight(view);
    this.units = battle.units.filter(this.may.seeUnit);
    this.byId = new Map(this.units.map((unit) => [unit.id, unit]));
    this.byArmy = Map.groupBy(this.units, (unit) => unit.armyId);
    this.armies = view.armies.filter((army) => this.may.seeAll || this.byArmy.has(army.id));
    this.heroes = view.heroes.filter(({ sheet, unit, army }) => {
      if (this.may.seeAll || sheet.player) return true;
      return this.army(army)?.friendly && (!unit || this.byId.has(unit));
    });
    this.commanded = new Set(view.wings.filter((wing) => wing.commanders.includes(game.user.id)).map(({ id }) => id));
    this.groups = this.#group();
    this.selected = selectedUnits().flatMap((id) => this.byId.get(id) ?? []);
    this.selectedIds = new Set(idsOf(this.selected));
    /** The selected units that can be given a target. */
    this.aiming = this.selected.filter((unit) => this.commands(unit) && isOnField(unit));
    this.aimingSide = shared(this.aiming, (unit) => this.sideOf(unit));
  }

  /** @param {number | null | undefined} id @returns {ArmyView | undefined} */
  army(id) {
    return this.view.armies.find((army) => army.id === id);
  }

  /** @param {UnitView} unit */
  sideOf(unit) {
    return this.army(unit.armyId)?.side;
  }

  /** Whether this user may give it orders. @param {UnitView} unit */
  commands(unit) {
    return !this.view.ended && (this.may.seeAll || this.commanded.has(unit.wing ?? 0));
  }

  /** Whether this user knows its orders, wing and advantages. @param {UnitView} unit */
  knowsPlans(unit) {
    return this.may.seeAll || this.commanded.has(unit.wing ?? 0) || Boolean(this.army(unit.armyId)?.friendly);
  }

  /** Whether the selected units could be sent against it. @param {UnitView} unit */
  isTarget(unit) {
    return this.aimingSide !== undefined && this.sideOf(unit) !== this.aimingSide && isOnField(unit);
  }

  /** @returns {Map<string, Group>} Wings first. */
  #group() {
    /** @type {Map<string, Group>} */
    const groups = new Map();
    for (const wing of this.view.wings) {
      groups.set(`wing-${wing.id}`, { key: `wing-${wing.id}`, name: wing.name, army: wing.army, wing, units: [] });
    }
    for (const { id, name, army } of this.view.kinds.toSorted((one, other) => one.id - other.id)) {
      groups.set(`kind-${id}`, { key: `kind-${id}`, name, army, units: [] });
    }
    for (const unit of this.units) {
      groups.get(unit.wing && this.knowsPlans(unit) ? `wing-${unit.wing}` : `kind-${unit.kind}`)?.units.push(unit);
    }
    return new Map([...groups].filter(([, { units, wing }]) => units.length > 0 || (wing && this.may.seeAll)));
  }
}
