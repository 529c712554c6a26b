/**
 * A detachment is asked for by its targets. The ground is surveyed only when its turn comes, so that it takes in the
 * soldiers who arrived just before.
 *
 * @import { BattleView, Command, Detach } from "../engine/types.js"
 * @import { Store } from "./store.js"
 *
 * @typedef {Omit<Detach, "against"> & {targets: {scene: string, token: string, count?: number}[]}} DetachPlan
 */
import { refusal } from "../errors.js";
import { groundsAround } from "../scene/ground.js";
import { demandHitPoints, soldierSpaces } from "../scene/soldier-actors.js";
import { heroSheet, heroToken } from "./heroes.js";

/**
 * @param {Store} store
 * @param {DetachPlan} plan
 * @returns {Promise<Command>}
 */
export async function detachCommand(store, { targets, ...detach }) {
  const unit = store.handle.unit(detach.unit);
  const profile = store.read("profiles").find(({ id }) => id === unit.profile);
  await demandHitPoints(profile);
  const spaces = await soldierSpaces(profile, unit.size);
  const tokens = targets.map(({ scene, token }) => {
    const found = game.scenes.get(scene)?.tokens.get(token);
    if (!found) throw refusal("targetGone");
    return found;
  });
  const grounds = groundsAround(tokens, spaces);
  const against = tokens.map((token, index) => ({
    hero: heroSheet(token),
    ground: grounds[index],
    count: targets[index].count,
  }));
  return { detach: { ...detach, against } };
}

/**
 * A detachment against each hero whom a unit has reached in melee since `before`.
 * @param {Store} store
 * @param {BattleView} before
 * @returns {DetachPlan[]}
 */
export function plansAgainstThreats(store, before) {
  const { outcome, threats } = store.read("view");
  if (outcome) return [];
  return threats.flatMap(({ hero, unit, round, toDetach: count }) => {
    const isOld = before.threats.some((old) => old.hero === hero && old.unit === unit && old.round === round);
    const token = count > 0 && !isOld ? heroToken(hero) : null;
    return token?.id && token.parent?.id ? { unit, targets: [{ scene: token.parent.id, token: token.id, count }] } : [];
  });
}
