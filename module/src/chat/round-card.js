/**
 * The one card of a round. Its stored content is what players may see; a GM's client draws the rest from its flags.
 * "Unit by unit" would be most of its HTML, so every client draws that only when it is unfolded.
 *
 * @import { Battle } from "../battle/battle.js"
 * @import { CardKind, Click } from "./cards.js"
 * @import { RoundRecord } from "./round-record.js"
 */
import { detachAttackers, requireHeroToken, rollShotsAt } from "../apps/personal/duels.js";
import { openApplyDialog, openDetachDialog, showWorking } from "../apps/personal/index.js";
import { heroActor } from "../battle/heroes.js";
import { FULL_SIGHT, sightKnowing } from "../battle/sight.js";
import { pressingThreats } from "../battle/threats.js";
import { refusal } from "../errors.js";
import { cardData, valueAround } from "./cards.js";
import { duelActions, refreshDuels } from "./duel.js";
import { land } from "./landing.js";
import { sendOnce, spend } from "./once.js";
import { loadCardTemplates, renderCard } from "./render.js";
import { detailContext, roundContext } from "./round-context.js";
import { recordRound } from "./round-record.js";

/** Leaves room under 30 kB for the fields that Foundry adds. */
const MOST_BYTES = 28_000;
const LONGEST_LIST = 64;

/** @param {Battle} battle */
export async function roundCardData(battle) {
  await loadCardTemplates();
  const { report, view } = battle;
  if (!report) throw refusal("noReport");
  for (let most = LONGEST_LIST; ; most /= 2) {
    const data = recordRound(report, view, most);
    const content = renderCard("round", roundContext(data, sightKnowing(data.known)));
    const message = cardData(battle, { card: "round", content, data });
    if (most === 1 || new TextEncoder().encode(JSON.stringify(message)).length <= MOST_BYTES) return message;
  }
}

/** @param {Click} click */
function threatOf({ flags, value }) {
  const index = Number(value("threat"));
  return { .../** @type {RoundRecord} */ (flags.data).threats[index], key: `threat-${index}` };
}

/** @param {Click} click */
function rollShots(click) {
  const { hero, key } = threatOf(click);
  requireHeroToken(click.battle, hero);
  return sendOnce(click.message, key, () => rollShotsAt(click.battle, click.flags.data.threats, hero));
}

/** The player rolls the save on their own sheet, and the GM says which portion of the damage lands. @param {Click} click */
async function applyAreaDamage(click) {
  const { hero, portions = [], key } = threatOf(click);
  const token = requireHeroToken(click.battle, hero);
  const { damage } = portions[Number(click.value("portion"))];
  await spend(click.message, key);
  await land(token, [{ traits: [], hits: [damage] }]);
}

/** Opens on the army's worst hit unit, with the others a choice away. @param {Click} click */
function showArmyWorking({ battle, flags, value }) {
  const { rows, cast } = /** @type {RoundRecord} */ (flags.data);
  const own = new Map(
    cast.units.filter(([, , army]) => army === Number(value("army"))).map(([id, name]) => [id, name]),
  );
  const hurt = rows.filter(([unit, lost]) => lost > 0 && own.has(unit)).toSorted((one, other) => other[1] - one[1]);
  if (hurt.length === 0) throw refusal("noUnitListed");
  const choices = hurt.map(([unit, lost]) => ({ unit, lost, name: own.get(unit) ?? "" }));
  return showWorking(battle, choices[0].unit, flags.reportId, choices);
}

/**
 * Hides the buttons of an action that would be of no use.
 * @param {HTMLElement} card
 * @param {string} action
 * @param {(hero: string, unit: number) => boolean} isUseful
 */
function offerWhere(card, action, isUseful) {
  for (const button of card.querySelectorAll(`[data-centuria-action=${action}]`)) {
    button.toggleAttribute("hidden", !isUseful(valueAround(button, "hero"), Number(valueAround(button, "unit"))));
  }
}

/** @type {CardKind} */
export const roundCard = {
  drawForGM: ({ data }) => renderCard("round", roundContext(data, FULL_SIGHT)),
  drawDetail: ({ data }) =>
    renderCard("round-detail", detailContext(data, game.user.isGM ? FULL_SIGHT : sightKnowing(data.known))),
  isCurrent: (battle, { reportId }) => battle.view.reportId === reportId,

  refresh(card, battle) {
    refreshDuels(card, battle);
    if (!battle || card.classList.contains("stale")) return;
    const pressing = pressingThreats(battle);
    offerWhere(card, "detach", (key, id) => pressing.some(({ hero, unit }) => hero === key && unit === id));
    offerWhere(card, "opportunity", (key) => heroActor(key)?.isOwner ?? false);
  },

  actions: {
    ...duelActions,
    undo: ({ battle, flags }) => battle.undo({ reportId: flags.reportId }),
    nextRound: ({ battle, flags }) => battle.round({ after: flags.reportId }),
    working: ({ battle, flags, value }) => showWorking(battle, Number(value("unit")), flags.reportId),
    armyWorking: showArmyWorking,
    detach: ({ battle, value }) => detachAttackers(battle, Number(value("unit")), value("hero")),
    detachDialog: ({ battle, value }) =>
      openDetachDialog(battle, Number(value("unit")), [requireHeroToken(battle, value("hero"))]),
    volley: rollShots,
    areaDamage: applyAreaDamage,
    opportunity: ({ battle, value }) => openApplyDialog(battle, { unitId: Number(value("unit")), hero: value("hero") }),
  },
};
