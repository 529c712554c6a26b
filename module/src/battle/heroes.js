/** @import { HeroSheet, Size } from "../engine/types.js" */
import { currentAdapter } from "../systems/index.js";

/** By the side of a token, in grid spaces. @type {Size[]} */
const SIZE_OF_SPACES = ["medium", "medium", "large", "huge", "gargantuan", "gargantuan", "colossal"];

/**
 * What the rules need to know of a PC or named NPC.
 * @param {Actor | TokenDocument} given
 * @returns {HeroSheet}
 */
export function heroSheet(given) {
  const token = given instanceof foundry.documents.TokenDocument ? given : null;
  const actor = /** @type {Actor | null} */ (token ? token.actor : given);
  const { ac, touchAc, size } = actor ? currentAdapter().read(actor).profile : {};
  const spaces = Math.min(Math.ceil((token ?? actor?.prototypeToken)?.width ?? 1), SIZE_OF_SPACES.length - 1);
  return {
    key: heroKey(given),
    name: given.name,
    size: size && size !== "medium" ? size : SIZE_OF_SPACES[spaces],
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
