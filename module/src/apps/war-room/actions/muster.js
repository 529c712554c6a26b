/**
 * Bringing troops and heroes into the battle.
 *
 * @import { Battle } from "../../../battle/battle.js"
 * @import { Actions, Scope } from "../scope.js"
 */

import { heroSheet } from "../../../battle/heroes.js";
import { byDistance, isOnField, middleOf } from "../../../battle/units.js";
import { CENTURY } from "../../../engine/constants.js";
import { roster } from "../../../engine/packs.js";
import { guarded, refusal } from "../../../errors.js";
import { choicesById } from "../../../text.js";
import { musterActor, newProfile, openProfileEditor } from "../../editor/index.js";
import { openForm } from "../../form-dialog.js";
import { openHeroDialog } from "../../personal/index.js";
import { vitals } from "../context/troops.js";

/** @type {Actions} */
export const musterActions = {
  editProfile: ({ battle, data }) => openProfileEditor(battle, Number(data.profile)),
  musterTyped: ({ battle, armyId }) => newProfile(battle, armyId),

  async musterRoster({ battle, survey, armyId }) {
    const profiles = await roster();
    const choices = Object.entries(profiles).map(([value, profile]) => ({
      value,
      label: `${profile.name} (${vitals(profile)})`,
    }));
    await openForm({
      key: "WarRoom.Roster",
      subject: survey.army(armyId)?.name,
      fields: [
        { name: "troops", type: "select", choices: choices.sort((one, other) => one.label.localeCompare(other.label)) },
        { name: "soldiers", type: "number", value: CENTURY, min: 1, required: true },
        { name: "unitSize", type: "number", value: CENTURY, min: 1 },
      ],
      submit: ({ values: { troops, soldiers, unitSize } }) =>
        battle.muster({ army: armyId, profile: troops, soldiers, unitSize }),
    });
  },
};

/**
 * A PC always comes as a hero, and a named NPC (one with a linked token) does on a unit or wing. Others are troops.
 * @param {Scope} scope Where it was dropped.
 * @param {any} actor
 */
export async function dropActor(scope, actor) {
  if (!actor) return ui.notifications.warn("CENTURIA.WarRoom.ActorGone", { localize: true });
  const { battle, data, armyId } = scope;
  const wing = scope.group?.wing;
  const isNamed = actor.prototypeToken.actorLink && !actor.pack;
  const isHero = !data.army || actor.hasPlayerOwner || (isNamed && (data.unit || wing));
  if (!isHero) return musterActor(battle, armyId, actor, { wing: wing?.id });

  if (actor.pack) throw refusal("heroInCompendium", { name: actor.name });
  const hero = heroSheet(actor);
  const living = scope.units.filter(isOnField);
  if (!data.army) {
    await battle.send({ setHero: { hero } });
    return openHeroDialog(battle, hero.key);
  }
  if (data.unit) return battle.send({ setHero: { hero, unit: scope.ids[0] } });
  const [central] = data.group ? byDistance(living, middleOf(living)) : [];
  if (!central) return battle.send({ setHero: { hero, army: armyId } });
  if (!wing) return battle.send({ setHero: { hero, unit: central.id } });
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  await battle.send({ setHero: { hero, unit: central.id, stance: "leader", commanders: owners.map(({ id }) => id) } });
}

/**
 * From an actor's context menu, in the sidebar or a compendium.
 * @param {Battle | null} battle
 * @param {any} directory
 * @param {string} id
 */
export async function musterFromDirectory(battle, directory, id) {
  if (!battle?.view.armies.length) return ui.notifications.warn("CENTURIA.WarRoom.NoBattle", { localize: true });
  const actor = game.actors.get(id) ?? (await directory.collection.getDocument(id));
  await chooseArmy(battle, actor.name, (army) => musterActor(battle, army, actor));
}

/**
 * @param {Battle} battle
 * @param {string | undefined} subject The name of the troops.
 * @param {(army: number) => unknown} muster
 */
export function chooseArmy(battle, subject, muster) {
  return openForm({
    key: "WarRoom.ChooseArmy",
    subject,
    fields: [{ name: "army", type: "select", choices: choicesById(battle.view.armies) }],
    submit({ values }) {
      // Not awaited: this form closes while the next one asks for the headcount.
      guarded(muster)(values.army);
    },
  });
}
