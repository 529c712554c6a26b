/**
 * The tokens of detached soldiers.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Soldier } from "../engine/types.js"
 *
 * @typedef {object} SoldierMark What a soldier's token has in its flags.
 * @property {string} battleId
 * @property {number} unitId
 * @property {string} soldier The token's own id.
 * @property {number | null} [fellAt] On a body, the hit points that it had when it was booked.
 */
import { writeAll } from "../foundry/batch.js";
import { onLevel } from "../foundry/levels.js";
import { currentAdapter } from "../systems/index.js";
import { t } from "../text.js";
import { distrustIfDown } from "./sightings.js";
import { soldierActor } from "./soldier-actors.js";

/**
 * A pasted copy of a soldier has his flags but another id, and is an ordinary token.
 * @param {TokenDocument} token
 * @returns {SoldierMark | undefined}
 */
export function soldierMark(token) {
  const mark = /** @type {SoldierMark | undefined} */ (token.flags.centuria);
  return mark?.soldier === token.id ? mark : undefined;
}

/** @param {TokenDocument} token */
export const isBody = (token) => typeof soldierMark(token)?.fellAt === "number";

/**
 * @param {string} battleId
 * @param {Pick<Soldier, "id" | "scene">} soldier
 * @returns {TokenDocument | undefined}
 */
export function soldierToken(battleId, { id, scene }) {
  const token = game.scenes.get(scene)?.tokens.get(id);
  return token && soldierMark(token)?.battleId === battleId ? token : undefined;
}

/** @param {Soldier} soldier */
export const hitPointsFor = ({ hp, roll }) => ({ value: hp, max: roll.baseHp });

/** @param {number} mode */
function barsForOwnersOnly(mode) {
  const { HOVER, ALWAYS, OWNER_HOVER, OWNER } = CONST.TOKEN_DISPLAY_MODES;
  if (mode === HOVER) return OWNER_HOVER;
  return mode === ALWAYS ? OWNER : mode;
}

/**
 * @param {Battle} battle
 * @param {number} unitId
 */
async function troopOf(battle, unitId) {
  const unit = battle.unit(unitId);
  const profile = /** @type {Battle["profiles"][number]} */ (battle.profiles.find(({ id }) => id === unit.profile));
  const friendly = battle.view.armies.some(({ id, friendly }) => id === unit.armyId && friendly);
  return { name: profile.profile.name, friendly, actor: await soldierActor(profile, unit.size, friendly) };
}

/**
 * @param {string} battleId
 * @param {Scene} scene
 * @param {Soldier} soldier
 * @param {Awaited<ReturnType<typeof troopOf>>} troop
 */
async function tokenData(battleId, scene, soldier, { name, friendly, actor }) {
  const { x, y, elevation, level } = soldier.place;
  const placed = { x, y, elevation, actorLink: false, ...onLevel(scene, level) };
  const data = (await actor.getTokenDocument(placed, { parent: scene })).toObject();
  const adapter = currentAdapter();
  foundry.utils.mergeObject(data, adapter.tokenData(actor, hitPointsFor(soldier)));
  foundry.utils.mergeObject(data, adapter.sideData?.(friendly) ?? {});
  return foundry.utils.mergeObject(data, {
    _id: soldier.id,
    name: t("Soldier.name", { name: name || actor.name, number: soldier.number }),
    disposition: CONST.TOKEN_DISPOSITIONS[friendly ? "FRIENDLY" : "HOSTILE"],
    displayBars: barsForOwnersOnly(data.displayBars),
    flags: { centuria: { battleId, unitId: soldier.unit, soldier: soldier.id } },
  });
}

/**
 * Makes the tokens that these soldiers lack, in one batch for each scene.
 * @param {Battle} battle
 * @param {Soldier[]} soldiers
 */
export async function createSoldierTokens(battle, soldiers) {
  const adapter = currentAdapter();
  const troops = new Map();
  for (const [sceneId, onScene] of Map.groupBy(soldiers, ({ scene }) => scene)) {
    const scene = game.scenes.get(sceneId, { strict: true });
    const lacking = onScene.filter(({ id }) => !scene.tokens.has(id));
    if (lacking.length === 0) continue;
    const batch = [];
    for (const soldier of lacking) {
      if (!troops.has(soldier.unit)) troops.set(soldier.unit, await troopOf(battle, soldier.unit));
      batch.push(await tokenData(battle.id, scene, soldier, troops.get(soldier.unit)));
    }
    await scene.createEmbeddedDocuments("Token", /** @type {any[]} */ (batch), {
      ...adapter.createOptions,
      keepId: true,
    });
    await Promise.all(
      lacking.map(async (soldier) => {
        const token = scene.tokens.get(soldier.id);
        if (!token) return;
        await adapter.settleToken?.(token, hitPointsFor(soldier));
        distrustIfDown(token, soldier);
      }),
    );
  }
}

/**
 * @param {string} battleId
 * @param {Soldier[]} soldiers Those who keep theirs.
 */
export async function deleteTokensExcept(battleId, soldiers) {
  const kept = new Set(soldiers.map(({ id, scene }) => `${scene} ${id}`));
  const isSpare = (/** @type {TokenDocument} */ token) =>
    soldierMark(token)?.battleId === battleId && !kept.has(`${token.parent?.id} ${token.id}`);
  for (const scene of game.scenes) {
    const ids = scene.tokens.filter(isSpare).map(({ id }) => /** @type {string} */ (id));
    await writeAll(ids, () => scene.deleteEmbeddedDocuments("Token", ids));
  }
}
