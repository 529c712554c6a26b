/**
 * PCs and named NPCs, and the soldiers who are detached against them.
 *
 * @import { Actions, Scope } from "../scope.js"
 */
import { heroKey } from "../../../battle/heroes.js";
import { refusal } from "../../../errors.js";
import { openForm } from "../../form-dialog.js";
import {
  detachAttackers,
  intendedTargets,
  quickDetach,
  requireHeroToken,
  rollAttacksOn,
  rollShotsAt,
  volleyAt,
} from "../../personal/duels.js";
import { openDetachDialog, openHeroDialog, openObjectiveDialog } from "../../personal/index.js";

/** @type {Actions} */
export const heroActions = {
  // Not "detach", with which Foundry 14 pops a window out of the page.
  quickDetach(scope) {
    const unit = likeliestUnit(scope);
    const asks = /** @type {MouseEvent} */ (scope.event).altKey || intendedTargets(scope.battle, unit).length === 0;
    return (asks ? openDetachDialog : quickDetach)(scope.battle, unit);
  },

  detachDialog: ({ battle, ids }) => openDetachDialog(battle, ids[0]),
  detachAgainst: ({ battle, ids, hero }) => detachAttackers(battle, ids[0], hero),
  rollAttacks: ({ battle, hero }) => rollAttacksOn(battle, hero),
  editHero: ({ battle, hero }) => openHeroDialog(battle, hero),
  addObjective: ({ battle }) => openObjectiveDialog(battle),
  rejoin: (scope) => scope.send({ rejoin: { hero: scope.hero } }),
  removeHero: (scope) => scope.send({ removeHero: { hero: scope.hero } }),
  meetObjective: (scope) => scope.send({ meetObjective: { id: scope.id } }),
  removeObjective: (scope) => scope.send({ removeObjective: { id: scope.id } }),
  volley: ({ battle, ids, hero }) => volleyAt(battle, ids[0], hero),
  rollShots: ({ battle, hero }) => rollShotsAt(battle, battle.view.threats, hero),

  /** Has a unit shoot at any PC, whether or not its soldiers are on them. */
  volleyDialog({ battle, survey, ids: [unit], subject }) {
    const heroes = survey.heroes.filter(({ down }) => !down);
    if (heroes.length === 0) throw refusal("noHeroes");
    const choices = heroes.map(({ sheet }) => ({ value: sheet.key, label: sheet.name }));
    return openForm({
      key: "WarRoom.Volley",
      subject,
      fields: [{ name: "hero", type: "select", choices, value: intendedTargets(battle).map(heroKey)[0] }],
      submit: ({ values }) => volleyAt(battle, unit, values.hero),
    });
  },

  async bringHere({ battle, hero }) {
    const { bringEngagementHere } = await import("../../../scene/map/index.js");
    await bringEngagementHere(battle, requireHeroToken(battle, hero));
  },
};

/**
 * Of a group, the unit that is at the chosen PC already, or else the strongest that still fights.
 * @param {Scope} scope
 */
function likeliestUnit({ battle, units }) {
  const { threats, soldiers } = battle.view;
  const chosen = new Set(intendedTargets(battle).map(heroKey));
  const near = new Set([...threats, ...soldiers].filter(({ hero }) => chosen.has(hero)).map(({ unit }) => unit));
  const able = units.filter((unit) => unit.canDetach);
  const [strongest] = able.toSorted((one, other) => other.inRanks - one.inRanks);
  return (able.find((unit) => near.has(unit.id)) ?? strongest ?? units[0]).id;
}
