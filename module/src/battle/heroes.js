/** @import { BattleView, HeroSheet } from "../engine/types.js" */
import { SPACES } from "../engine/constants.js";
import { currentAdapter } from "../systems/index.js";
import { SIZES } from "../systems/shared/vocabulary.js";

/** The largest that fits a token of this many grid spaces a side. @param {number} spaces */
const sizeOfToken = (spaces) => SIZES.findLast((size) => SPACES[size] <= Math.ceil(spaces));

/** @param {BattleView} view @param {string | undefined} key */
export const enrolledHero = (view, key) => view.heroes.find(({ sheet }) => sheet.key === key);

/** A hero whom the battle has not met is one of the party. @param {{view: BattleView}} battle @param {string} [key] */
export function enemyArmies({ view }, key) {
  return new Set(enrolledHero(view, key)?.enemies ?? view.armies.flatMap(({ id, friendly }) => (friendly ? [] : id)));
}

/**
 * What the rules need to know of a PC or named NPC.
 * @param {Actor | TokenDocument} given
 * @returns {HeroSheet}
 */
export function heroSheet(given) {
  const token = given instanceof foundry.documents.TokenDocument ? given : null;
  const actor = /** @type {Actor | null} */ (token ? token.actor : given);
  const { ac, touchAc, size } = actor ? currentAdapter().read(actor).profile : {};
  return {
    key: heroKey(given),
    name: given.name,
    size: size && size !== "medium" ? size : sizeOfToken((token ?? actor?.prototypeToken)?.width || 1),
    ac,
    touchAc,
    player: actor?.hasPlayerOwner ?? false,
  };
}

/** @param {Actor | TokenDocument} given */
export function heroKey(given) {
  return given instanceof foundry.documents.TokenDocument ? (given.actor ?? given).uuid : given.uuid;
}

/**
 * A hero's token. Of several, the one on the scene in view comes first, then the one on the active scene.
 * @param {string} key
 * @returns {TokenDocument | null}
 */
export function heroToken(key) {
  const [type, id, , tokenId] = key.split(".");
  if (type === "Scene") return game.scenes.get(id)?.tokens.get(tokenId) ?? null;
  for (const scene of [game.scenes.viewed, game.scenes.active, ...game.scenes]) {
    const token = scene?.tokens.find(({ actorId, actorLink }) => actorLink && actorId === id);
    if (token) return token;
  }
  return null;
}

/**
 * @param {string} key
 * @returns {Actor | null}
 */
export function heroActor(key) {
  const [type, id] = key.split(".");
  return (type === "Actor" ? game.actors.get(id) : heroToken(key)?.actor) ?? null;
}

/**
 * The selected tokens, or else the targeted ones.
 * @returns {TokenDocument[]}
 */
export function chosenTokens() {
  const selected = canvas?.ready ? (canvas.tokens?.controlled ?? []) : [];
  return (selected.length > 0 ? selected : [...game.user.targets]).map((token) => token.document);
}
