/**
 * Turns a soldier's token into a body, and back. The flag is written last, so that work cut short is taken up again.
 * After an undo or redo the battle also says what the token's hit points are; otherwise the token does.
 *
 * @import { Soldier } from "../engine/types.js"
 */
import { refusal } from "../errors.js";
import { writeAll } from "../foundry/batch.js";
import { onLevel } from "../foundry/levels.js";
import { currentAdapter } from "../systems/index.js";
import { hitPointsOf, isDown, looksDead, placeOf } from "./sightings.js";
import { hitPointsFor, isBody, soldierToken } from "./soldier-tokens.js";

/** @typedef {{soldier: Soldier, token: TokenDocument}} Pair */

/**
 * @param {string} battleId
 * @param {Soldier[]} soldiers
 * @returns {Pair[]}
 */
function withTokens(battleId, soldiers) {
  return soldiers.flatMap((soldier) => {
    const token = soldierToken(battleId, soldier);
    return token ? { soldier, token } : [];
  });
}

/**
 * @param {Pair[]} pairs
 * @param {(pair: Pair) => object} changesFor
 */
async function updateTokens(pairs, changesFor) {
  for (const [scene, onScene] of Map.groupBy(pairs, ({ token }) => token.parent)) {
    const changes = onScene.map((pair) => ({ ...changesFor(pair), _id: pair.soldier.id }));
    await writeAll(changes, async () => scene?.updateEmbeddedDocuments("Token", changes));
  }
}

/** @param {Pair[]} pairs */
function restoreHitPoints(pairs) {
  const amiss = pairs.filter(({ soldier, token }) => token.actor && hitPointsOf(token.actor) !== soldier.hp);
  return updateTokens(amiss, ({ soldier, token }) =>
    currentAdapter().tokenData(token.baseActor, hitPointsFor(soldier)),
  );
}

/**
 * @param {Pair[]} pairs
 * @param {boolean} active
 */
async function showAsDead(pairs, active) {
  const amiss = () => pairs.flatMap(({ token }) => (token.actor && looksDead(token) !== active ? token.actor : []));
  const status = CONFIG.specialStatusEffects.DEFEATED;
  await Promise.all(amiss().map((actor) => actor.toggleStatusEffect(status, { active, overlay: true })));
  if (amiss().length > 0) throw refusal("vetoed");
}

/** @param {Pair} pair */
async function restorePlace({ soldier: { place }, token }) {
  const now = placeOf(token);
  if (now.x === place.x && now.y === place.y && now.elevation === place.elevation) return;
  const { level, ...point } = place;
  await token.move({ ...point, ...onLevel(/** @type {Scene} */ (token.parent), level), action: "displace" });
}

/**
 * @param {string} battleId
 * @param {Soldier[]} fallen
 * @param {boolean} rewound
 */
export async function markBodies(battleId, fallen, rewound) {
  const unmarked = withTokens(battleId, fallen).filter(({ token }) => !isBody(token) && (rewound || isDown(token)));
  if (unmarked.length === 0) return;
  if (rewound) await restoreHitPoints(unmarked);
  await showAsDead(unmarked, true);
  await updateTokens(unmarked, ({ soldier }) => ({ flags: { centuria: { fellAt: soldier.hp } } }));
}

/**
 * @param {string} battleId
 * @param {Soldier[]} living
 * @param {boolean} rewound
 */
export async function raiseBodies(battleId, living, rewound) {
  const bodies = withTokens(battleId, living).filter(({ token }) => isBody(token));
  if (bodies.length === 0) return;
  if (rewound) await Promise.all([restoreHitPoints(bodies), ...bodies.map(restorePlace)]);
  await showAsDead(bodies, false);
  await updateTokens(bodies, () => ({ flags: { centuria: { fellAt: null } } }));
}
