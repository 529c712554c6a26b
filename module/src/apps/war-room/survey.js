/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { ArmyView, UnitView, WingView } from "../../engine/types.js"
 */
import { sight } from "../../battle/sight.js";
import { hasRanksStanding, idsOf, isOnField, shared } from "../../battle/units.js";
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
    return this.aimingSide !== undefined && this.sideOf(unit) !== this.aimingSide && hasRanksStanding(unit);
  }

  /** @returns {Map<string, Group>} Wings first. */
  #group() {
    const { inWings = [], loose = [] } = Object.groupBy(this.units, (unit) =>
      unit.wing && this.knowsPlans(unit) ? "inWings" : "loose",
    );
    const [byWing, byKind] = [Map.groupBy(inWings, ({ wing }) => wing), Map.groupBy(loose, ({ kind }) => kind)];
    /** @type {Group[]} */
    const groups = [
      ...this.view.wings.map((wing) => {
        return { key: `wing-${wing.id}`, name: wing.name, army: wing.army, wing, units: byWing.get(wing.id) ?? [] };
      }),
      ...this.view.kinds
        .toSorted((one, other) => one.id - other.id)
        .map(({ id, name, army }) => ({ key: `kind-${id}`, name, army, units: byKind.get(id) ?? [] })),
    ];
    const shown = groups.filter(({ units, wing }) => units.length > 0 || (wing && this.may.seeAll));
    return new Map(shown.map((group) => [group.key, group]));
  }
}
