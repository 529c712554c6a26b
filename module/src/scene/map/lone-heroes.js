/**
 * A hero who is in no unit is wherever their token stands on a scene that shows the battle.
 *
 * @import { Store } from "../../battle/store.js"
 * @import { BattleView, Point } from "../../engine/types.js"
 */
import { heroKey } from "../../battle/heroes.js";
import { middleOfToken, scaleOn } from "./scale.js";

/** The token that each hero last moved, for one who has several. @type {Map<string, string>} */
const lastMoved = new Map();

/** @param {TokenDocument} token */
export const noteMove = (token) => void lastMoved.set(heroKey(token), token.uuid);

/** @param {TokenDocument} token @param {string} key */
const standsFor = (token, key) => (token.actorLink ? key === `Actor.${token.actorId}` : key.startsWith(token.uuid));

/**
 * @param {BattleView} view
 * @param {string} key
 * @returns {Point | undefined} By the token that they last moved, or else the one on the scene that was laid last.
 */
function placeByToken(view, key) {
  const places = view.scenes.flatMap((link) => {
    const scale = scaleOn(view, game.scenes.get(link.scene));
    if (!scale) return [];
    const tokens = scale.scene.tokens.filter((token) => standsFor(token, key));
    return tokens.map((token) => ({ uuid: token.uuid, at: scale.toField(middleOfToken(token)) }));
  });
  return (places.find(({ uuid }) => uuid === lastMoved.get(key)) ?? places.at(-1))?.at;
}

/**
 * Like a soldier's move, a hero's is no undo step and no write: it is stored with the next command.
 * @param {Store} store
 */
export function placeLoneHeroes(store) {
  const view = store.read("view");
  for (const { sheet, unit, at } of view.ended ? [] : view.heroes) {
    const place = unit ? undefined : placeByToken(view, sheet.key);
    if (!place || (place.x === at?.x && place.y === at.y)) continue;
    store.handle.apply({ setHero: { hero: sheet, aloneAt: place } });
    store.fold();
  }
}
