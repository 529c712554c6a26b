/**
 * The working of detached soldiers' hit points, whispered to the GMs.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Moment } from "../battle/ring.js"
 * @import { Event, HitPoints } from "../engine/types.js"
 * @import { CardKind } from "./cards.js"
 */
import { heroName } from "../apps/personal/duels.js";
import { counted, number, plain, t } from "../text.js";
import { flagsOf, postCard } from "./cards.js";
import { duelActions, refreshDuels } from "./duel.js";
import { renderCard } from "./render.js";
import { boldName } from "./wording.js";

/**
 * @typedef {{number: number, roll: HitPoints}} Rolled
 * @typedef {{unit: number, hero: string, soldiers: Rolled[], replacements: Rolled[]}} Detachment
 */

const MOST_REPLACEMENTS = 30;

/** @type {CardKind} */
export const detachmentCard = { actions: duelActions, refresh: refreshDuels };

/** @param {Rolled} soldier */
function row({ number: ordinal, roll }) {
  const { baseHp, hp, dice, first, second, surviving, uniform, potion, wound } = roll;
  const terms = [
    `${baseHp} × ((${number(surviving, 1)} + ${uniform ? 0 : 100})/2${first ? ` + ${first}` : ""} − ${second})%`,
    wound > 0 && t("Chat.Detachment.Wound", { wound: number(wound) }),
    potion > 0 && t("Chat.Detachment.Potion", { potion: number(potion) }),
  ];
  const hitDice = dice > 0 && t("Chat.Detachment.HitDice", { dice: number(dice), base: number(baseHp) });
  return { ordinal, hp: number(hp), base: number(baseHp), working: terms.filter(Boolean).join(" "), hitDice };
}

/** @param {Battle} battle @param {Detachment} detachment */
function draw(battle, { unit, hero, soldiers, replacements }) {
  const names = { unit: boldName(plain(battle.unit(unit).name)), hero: `<b>${plain(heroName(battle, hero))}</b>` };
  return renderCard("detachment", {
    hero,
    summary: counted("Chat.Detachment.Summary", soldiers.length, names),
    formula: t(soldiers[0]?.roll.uniform ? "Chat.Detachment.Uniform" : "Chat.Detachment.Ordinary"),
    soldiers: soldiers.map(row),
    replacements: replacements.map(row),
  });
}

/** @param {Battle} battle @param {(string | null)[]} ids @returns {Rolled[]} */
function rollsOf(battle, ids) {
  return battle.view.soldiers.filter(({ id }) => ids.includes(id)).map(({ number, roll }) => ({ number, roll }));
}

/** @param {Battle} battle @param {Extract<Event, {type: "detached"}>} event @param {Moment} moment */
export async function postDetachment(battle, { unit, hero, soldiers }, moment) {
  const data = { unit, hero, soldiers: rollsOf(battle, soldiers), replacements: [] };
  await postCard(battle, { card: "detachment", content: draw(battle, data), data, secret: true, moment });
}

/**
 * Adds replacements to the card of their detachment, in place of a message for each.
 * @param {Battle} battle
 * @param {Extract<Event, {type: "soldierFell"}>[]} falls
 */
export async function noteReplacements(battle, falls) {
  const replaced = falls.filter(({ replacement }) => replacement);
  const byCard = Map.groupBy(replaced, ({ unit, hero }) =>
    game.messages.contents.findLast((message) => {
      const { card, battleId, data, undone } = flagsOf(message) ?? {};
      return card === "detachment" && !undone && battleId === battle.id && data.unit === unit && data.hero === hero;
    }),
  );
  for (const [message, own] of byCard) {
    if (!message) continue;
    const before = /** @type {Detachment} */ (flagsOf(message)?.data);
    const fresh = rollsOf(
      battle,
      own.map(({ replacement }) => replacement),
    );
    const data = { ...before, replacements: [...before.replacements, ...fresh].slice(-MOST_REPLACEMENTS) };
    await message.update({ content: draw(battle, data), flags: { centuria: { data } } });
  }
}
