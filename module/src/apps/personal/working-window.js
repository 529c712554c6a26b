/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { AttackWorking, Means, Working } from "../../engine/types.js"
 */
import { flagsOf } from "../../chat/cards.js";
import { wordAdvantage } from "../../chat/wording.js";
import { guarded, refusal } from "../../errors.js";
import { number, percent, signed, t } from "../../text.js";
import { SoleWindow } from "../windows.js";
import { templateOf } from "./battle-form.js";

/** What a working's `soldiers` are, where they are not attackers. @type {Partial<Record<Means, string>>} */
const COUNTED_AS = { area: "Catches", terrain: "Covered", personal: "Blows" };

/** @param {Working} working */
function influences({ action, circumstances, attackerAdvantages, defenderAdvantages }) {
  return [
    ...(action === "standing" ? [] : [t(`Personal.Working.Action.${action}`)]),
    ...circumstances.map(({ circumstance, toHit, edge }) => {
      const name = t(`Personal.Working.Circumstance.${circumstance}`);
      const effect = toHit === 0 && edge === "none" ? "" : wordAdvantage({ name, toHit, edge });
      return effect ? `${name}: ${effect}` : name;
    }),
    ...attackerAdvantages.map((advantage) => `${advantage.name}: ${wordAdvantage(advantage)}`),
    ...defenderAdvantages.map((advantage) =>
      t("Personal.Working.Defender", { name: advantage.name, effect: wordAdvantage(advantage) }),
    ),
  ];
}

/** @param {AttackWorking} attack */
function attackRow({ name, bonus, ac, hitChance, criticalChance, damage, meanDamage, meanCriticalDamage, perRound }) {
  return {
    name: perRound === 1 ? name : `${name} ×${number(perRound)}`,
    roll: t("Personal.Working.Roll", { bonus: signed(bonus), ac: number(ac) }),
    hit: percent(hitChance),
    critical: percent(criticalChance),
    damage,
    mean: number(meanDamage),
    meanCritical: number(meanCriticalDamage),
  };
}

/** From soldiers to fallen, a step at a time. @param {Working} working */
function steps({ means, attacks, soldiers, percent: share, hits, criticals, damage, meanHitPoints, expectedFallen }) {
  /** @type {[key: string, value: string, note?: string | false][]} */
  const all = [
    [
      COUNTED_AS[means] ?? "Attackers",
      number(soldiers),
      means === "area"
        ? t("Personal.Working.Overlapping")
        : share !== 100 && t("Personal.Working.Share", { share: number(share, 1) }),
    ],
    ["Hits", number(hits, 1), criticals > 0 && t("Personal.Working.Criticals", { count: number(criticals, 1) })],
    ["Damage", number(damage, 1), t("Personal.Working.EachHas", { hp: number(meanHitPoints, 1) })],
    ["Expected", number(expectedFallen)],
  ];
  return all
    .filter(([key]) => key !== "Hits" || attacks.length > 0)
    .map(([key, value, note]) => ({ label: t(`Personal.Working.${key}`), value, note }));
}

/** @param {Working} working @param {boolean} suffered */
function exchange(working, suffered) {
  const { attacker, defender, means, name, attacks, fallen } = working;
  return {
    other: suffered ? attacker?.name : defender.name,
    means: name || t(`Means.${means}`),
    fallen: number(fallen),
    influences: influences(working),
    attacks: attacks.map(attackRow),
    steps: steps(working),
  };
}

/** How a unit's losses and kills in one round came about. */
export class WorkingWindow extends SoleWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-working",
    classes: ["centuria", "centuria-dialog"],
    position: { width: 560 },
    window: { title: "CENTURIA.Personal.Working.Title", icon: "fa-solid fa-calculator", resizable: true },
  };

  /** @override */
  static PARTS = { working: { template: templateOf("working") } };

  #unit;
  #reportId;
  #choices;

  /**
   * @param {Battle} battle
   * @param {number} unit
   * @param {string | undefined} reportId
   * @param {{unit: number, name: string, lost: number}[]} choices
   */
  constructor(battle, unit, reportId, choices) {
    super();
    if (!game.user.isGM) throw refusal("gmOnly");
    this.battle = battle;
    this.#unit = unit;
    this.#reportId = reportId ?? battle.view.reportId ?? undefined;
    this.#choices = choices;
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { battle } = this;
    const unit = this.#unit;
    if (!this.#reportId) throw refusal("noReport");
    const workings = battle.explain(unit, this.#reportId);
    if (!workings) throw refusal("workingGone");
    const sections = [true, false].map((suffered) => {
      const own = workings.filter(({ defender }) => (defender.unit === unit) === suffered);
      const count = number(own.reduce((sum, { fallen }) => sum + fallen, 0));
      return {
        title: t(suffered ? "Personal.Working.Lost" : "Personal.Working.Felled", { count }),
        exchanges: own.map((working) => exchange(working, suffered)),
      };
    });
    const mentions = workings.flatMap(({ attacker, defender }) => [attacker, defender]);
    const { casualties, dice } = battle.view.options;
    const card = game.messages.get(this.#reportId);
    const record = card && flagsOf(card)?.data;
    const round =
      record && t(record.firstRound < record.round ? "Personal.Working.LastOfRun" : "Chat.Round.Title", record);
    return {
      name: mentions.find((mention) => mention?.unit === unit)?.name ?? battle.unit(unit).name,
      round,
      unit,
      choices:
        this.#choices.length > 1 &&
        this.#choices.map(({ unit, name, lost }) => {
          return { value: unit, label: t("Personal.Working.Choice", { name, lost: number(lost) }) };
        }),
      sections: sections.filter(({ exchanges }) => exchanges.length > 0),
      method: `${t(`Personal.Working.Casualties.${casualties}`)} ${t(`Personal.Working.Dice.${dice}`)}`,
    };
  }

  /** @override */
  async _onFirstRender() {
    const onChange = guarded((/** @type {Event} */ event) => {
      this.#unit = Number(/** @type {HTMLSelectElement} */ (event.target).value);
      return this.render();
    });
    this.element.addEventListener("change", onChange);
  }
}
