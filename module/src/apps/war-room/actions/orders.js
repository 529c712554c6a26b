/**
 * @import { Battle } from "../../../battle/battle.js"
 * @import { Order, UnitView } from "../../../engine/types.js"
 * @import { Actions, Scope } from "../scope.js"
 */

import { byDistance, hasRanksStanding, idsOf, middleOf, shared } from "../../../battle/units.js";
import { UNIT_DEFAULTS } from "../../../engine/constants.js";
import { ORDERS } from "../../../engine/terms.js";
import { distance } from "../../../geometry.js";
import { choicesOf, number, t } from "../../../text.js";
import { openForm } from "../../form-dialog.js";

/** These drop the target that a unit was given. @type {Order[]} */
const AIMLESS = ["auto", "hold", "withdraw"];
const TARGETS_OFFERED = 60;

/** @type {Actions} */
export const orderActions = {
  setOrder(scope) {
    const units = commanded(scope);
    const order = /** @type {Order} */ (scope.value);
    return scope.send({
      order: { units: idsOf(units), order, ...(!AIMLESS.includes(order) && sharedAim(scope, units)) },
    });
  },

  target({ battle, survey, units }) {
    const [nearest] = byDistance(
      units.filter((unit) => survey.isTarget(unit)),
      middleOf(survey.aiming),
    );
    return nearest && aim(battle, survey.aiming, nearest.id);
  },

  giveOrders(scope) {
    const units = commanded(scope);
    const { target, hero, direct } = sharedAim(scope, units);
    return openForm({
      key: "WarRoom.Orders",
      subject: scope.subject,
      fields: [
        {
          name: "order",
          type: "select",
          value: shared(units, (unit) => unit.order),
          choices: choicesOf("Order", ORDERS),
        },
        { name: "target", type: "select", value: target ?? hero, choices: targetChoices(scope, units, target) },
        ...(game.user.isGM ? [{ name: "direct", type: /** @type {const} */ ("checkbox"), value: direct }] : []),
        {
          name: "fire",
          type: "select",
          value: shared(units, (unit) => unit.fire ?? UNIT_DEFAULTS.fire),
          choices: choicesOf("WarRoom.Choice.fire", ["volley", "staggered"]),
        },
      ],
      submit({ values: { order, target, direct }, changes: { fire } }) {
        const aimed = typeof target === "string" ? { hero: target } : { target };
        return scope.send({ order: { units: idsOf(units), order, ...aimed, direct, fire } });
      },
    });
  },
};

/**
 * Sends units against an enemy unit or a hero, under the order that they have if it can take a target.
 * @param {Battle} battle
 * @param {UnitView[]} units
 * @param {number | string} enemy A unit's id or a hero's key.
 */
export function aim(battle, units, enemy) {
  const current = shared(units, (unit) => unit.order) ?? "auto";
  const order = AIMLESS.includes(current) ? "auto" : current;
  return battle.send({
    order: { units: idsOf(units), order, ...(typeof enemy === "string" ? { hero: enemy } : { target: enemy }) },
  });
}

/**
 * @param {Battle} battle
 * @param {UnitView[]} units
 * @param {{x: number, y: number}} destination
 */
export function march(battle, units, destination) {
  const order = shared(units, (unit) => unit.order) === "run" ? "run" : "advance";
  return battle.send({ order: { units: idsOf(units), order, destination } });
}

/** @param {Scope} scope */
const commanded = ({ units, survey }) => units.filter((unit) => survey.commands(unit));

/** Their common target, as far as this user could have given it. @param {Scope} scope @param {UnitView[]} units */
function sharedAim({ survey }, units) {
  const target = survey.byId.get(shared(units, (unit) => unit.orderedTarget) ?? 0)?.id;
  const hero = shared(units, (unit) => unit.heroTarget);
  return { target, hero, direct: Boolean(game.user.isGM && target && shared(units, (unit) => unit.direct)) };
}

/**
 * The nearest enemies, and the heroes who stand alone.
 * @param {Scope} scope
 * @param {UnitView[]} units
 * @param {number | undefined} current
 */
function targetChoices({ survey }, units, current) {
  const sides = new Set(units.map((unit) => survey.sideOf(unit)));
  const middle = middleOf(units);
  const enemies = byDistance(
    survey.units.filter((unit) => !sides.has(survey.sideOf(unit)) && hasRanksStanding(unit)),
    middle,
  );
  const heroes = survey.heroes.filter(
    ({ unit, down, enemies }) => !unit && !down && units.every(({ armyId }) => enemies.includes(armyId)),
  );
  return [
    { value: "", label: t("WarRoom.Orders.OwnChoice") },
    ...heroes.map(({ sheet }) => ({ value: sheet.key, label: sheet.name })),
    ...enemies
      .filter(({ id }, place) => place < TARGETS_OFFERED || id === current)
      .map(({ id, name, army, x, y }) => ({
        value: id,
        label: t("WarRoom.Orders.Enemy", {
          name,
          army,
          feet: number(Math.round(distance({ x, y }, middle))),
        }),
      })),
  ];
}
