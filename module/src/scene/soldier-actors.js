/**
 * The world actor behind a unit's tokens.
 *
 * @import { Profile, ProfileView, Size } from "../engine/types.js"
 */
import { fingerprint } from "../battle/fingerprint.js";
import { readSource } from "../battle/source.js";
import { SPACES } from "../engine/constants.js";
import { engine, restartingOnTrap } from "../engine/index.js";
import { refusal } from "../errors.js";
import { currentAdapter } from "../systems/index.js";
import { t } from "../text.js";

export const FOLDER_ID = "centuriaSoldiers";
const PLAIN_SOLDIER = "modules/centuria/assets/soldier.svg";

/**
 * @param {ProfileView | undefined} profile
 * @returns {Promise<Actor | null>} In the world, or in a compendium if it has not been imported.
 */
async function sourceActor(profile) {
  const { actorUuid } = readSource(profile);
  if (typeof actorUuid !== "string") return null;
  const imported = game.actors.get(fingerprint(actorUuid));
  const found = imported ?? (await fromUuid(actorUuid));
  if (!(found instanceof foundry.documents.Actor)) return null;
  return found.token?.baseActor ?? found;
}

/**
 * The side of a soldier's token, in whole grid spaces.
 * @param {ProfileView | undefined} profile
 * @param {Size} size
 */
export async function soldierSpaces(profile, size) {
  const { width = 1, height = 1 } = (await sourceActor(profile))?.prototypeToken ?? {};
  return Math.ceil(Math.max(width ?? 1, height ?? 1, SPACES[size]));
}

/**
 * Throws the adapter's own error if it cannot give such a soldier hit points, before anything has changed.
 * @param {ProfileView | undefined} profile
 */
export async function demandHitPoints(profile) {
  const actor = await sourceActor(profile);
  if (actor) currentAdapter().tokenData(actor, { value: 1, max: 1 });
}

/** Creation data for an actor that stands for troops with no sheet. @param {Profile} profile */
export function standInData(profile) {
  return currentAdapter().actorData(restartingOnTrap(() => engine().completeProfile(profile)));
}

/** @param {Record<string, unknown>} data */
async function createInFolder(data) {
  if (!game.folders.has(FOLDER_ID)) {
    await Folder.implementation.create({ _id: FOLDER_ID, name: t("Soldier.folder"), type: "Actor" }, { keepId: true });
  }
  const filed = /** @type {any} */ ({ ...data, folder: FOLDER_ID, ownership: { default: 0 } });
  const actor = await Actor.implementation.create(filed, { keepId: true });
  if (!actor) throw refusal("vetoed");
  return actor;
}

/**
 * Imports or makes the actor if need be. Its id follows from what it is made of, so that happens once.
 * @param {ProfileView} profile
 * @param {Size} size
 * @param {boolean} friendly
 * @returns {Promise<Actor>}
 */
export async function soldierActor(profile, size, friendly) {
  const adapter = currentAdapter();
  const source = await sourceActor(profile);
  // Players would see and steer the enemy if its tokens were of an actor of theirs.
  const usable = source && (adapter.canUnlink?.(source) ?? true) && (source.pack || friendly || !source.hasPlayerOwner);
  if (usable && !source.pack) return source;
  if (usable) return createInFolder({ ...game.actors.fromCompendium(source), _id: fingerprint(source.uuid) });

  const { img } = readSource(profile);
  const _id = fingerprint([profile.profile, img]);
  const spaces = SPACES[size];
  const { HOVER, OWNER } = CONST.TOKEN_DISPLAY_MODES;
  const prototypeToken = { width: spaces, height: spaces, displayName: HOVER, displayBars: OWNER };
  const looks = { _id, img: img || PLAIN_SOLDIER, prototypeToken };
  return game.actors.get(_id) ?? createInFolder(foundry.utils.mergeObject(standInData(profile.profile), looks));
}
