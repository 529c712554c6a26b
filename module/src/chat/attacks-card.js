/**
 * Soldiers' blows or shots at a hero. The GMs see them first, and nothing lands until one of them applies it.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { Moment } from "../battle/ring.js"
 * @import { Command, DamagePart, Event, SoldierAttack } from "../engine/types.js"
 * @import { CardKind } from "./cards.js"
 * @import { Hits, Strays } from "./landing.js"
 */
import { heroName, requireHeroToken } from "../apps/personal/duels.js";
import { askActiveGM } from "../battle/requests.js";
import { counted, number, t } from "../text.js";
import { postCard } from "./cards.js";
import { land } from "./landing.js";
import { spend } from "./once.js";
import { renderCard } from "./render.js";
import { wordDamage } from "./wording.js";

/** @typedef {{hero: string, hits: Hits[], strays: Strays[]}} Offer */

const MOST_ROWS = 60;

/** @type {CardKind} */
export const attacksCard = {
  undoneKey: ({ spent }) => (spent?.includes("hits") ? "Chat.Attacks.UndoneButApplied" : undefined),

  actions: {
    async applyHits({ battle, message, flags }) {
      const { hero, hits } = /** @type {Offer} */ (flags.data);
      const token = requireHeroToken(battle, hero);
      await spend(message, "hits");
      await land(token, hits);
    },

    applyStrays: ({ battle, message, flags }) =>
      askActiveGM("landStrays", { battleId: battle.id, messageId: message.id, strays: flags.data.strays }),
  },
};

/** @param {SoldierAttack[]} attacks @returns {Hits[]} */
function groupHits(attacks) {
  const hits = attacks.map(({ attack }) => attack).filter(({ hit }) => hit);
  const groups = Map.groupBy(hits, ({ traits }) => traits.join()).values();
  return Array.from(groups, (group) => ({
    traits: group[0].traits,
    hits: group.map(({ damage }) => damage),
  }));
}

/** @param {SoldierAttack[]} attacks */
function totalDamage(attacks) {
  const parts = attacks.flatMap(({ attack }) => (attack.hit ? attack.damage : []));
  /** @param {DamagePart[]} some */
  const sum = (some) => some.reduce((total, { amount }) => total + amount, 0);
  const byType = Array.from(
    Map.groupBy(parts, ({ type }) => type),
    ([type, some]) => ({ type, amount: sum(some) }),
  );
  return { total: number(sum(parts)), byType: byType.length > 1 ? wordDamage(byType) : byType[0].type };
}

/** @param {Battle} battle @param {string | null} id */
const soldierOf = (battle, id) => battle.view.soldiers.find((soldier) => soldier.id === id);

/** @param {Battle} battle @param {SoldierAttack[]} attacks */
function rows(battle, attacks) {
  const mixed = new Set(attacks.map(({ attack }) => attack.name)).size > 1;
  return attacks.slice(0, MOST_ROWS).map(({ soldier: id, attack }) => {
    const soldier = soldierOf(battle, id);
    const token = soldier && game.scenes.get(soldier.scene)?.tokens.get(soldier.id);
    return { ...attack, soldier: token?.name, mixed, damage: wordDamage(attack.damage) };
  });
}

/**
 * @param {Battle} battle
 * @param {Extract<Event, {type: "heroAttacked"}>[]} events One for each unit that attacks the hero.
 * @param {Command} command
 * @param {Moment} moment
 */
export async function postAttacks(battle, events, command, moment) {
  const [{ hero }] = events;
  const rolled = events.reduce((sum, event) => sum + event.rolled, 0);
  const [attacks, strays] = [events.flatMap((event) => event.attacks), events.flatMap((event) => event.strays)];
  const shooting = "volley" in command && command.volley;
  const { ac } = "attackHero" in command ? command.attackHero.hero : shooting ? shooting.hero : {};
  const hits = attacks.filter(({ attack }) => attack.hit);
  const criticals = hits.filter(({ attack }) => attack.critical).length;
  const name = heroName(battle, hero);
  const content = renderCard("attacks", {
    title: t(shooting ? "Chat.Attacks.Volley" : "Chat.Attacks.Title", { hero: name }),
    from: shooting && (events.length > 1 ? counted("WarRoom.Units", events.length) : battle.unit(shooting.unit).name),
    rolled: counted(shooting ? "Chat.Attacks.Shots" : "Chat.Attacks.Rolled", rolled),
    hits: number(hits.length),
    criticals: criticals > 0 && counted("Chat.Attacks.Criticals", criticals),
    damage: hits.length > 0 && totalDamage(hits),
    apply: t("Chat.Attacks.Apply", { hero: name }),
    rollsTitle: ac == null ? t("Chat.Attacks.Rolls") : t("Chat.Attacks.RollsAgainst", { ac: number(ac) }),
    rows: rows(battle, attacks),
    moreRows: attacks.length > MOST_ROWS && t("Chat.Attacks.More", { count: number(attacks.length - MOST_ROWS) }),
    strays: strays.length > 0 && {
      summary: counted("Chat.Attacks.Strays", strays.length, { damage: totalDamage(strays).total }),
      rows: rows(battle, strays),
    },
  });
  const struck = Array.from(Map.groupBy(strays, ({ soldier }) => soldierOf(battle, soldier)));
  /** @type {Offer} */
  const data = {
    hero,
    hits: groupHits(hits),
    strays: struck.flatMap(([soldier, own]) =>
      soldier ? [{ scene: soldier.scene, token: soldier.id, hits: groupHits(own) }] : [],
    ),
  };
  await postCard(battle, { card: "attacks", content, data, secret: true, moment });
}
