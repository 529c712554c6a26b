/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { Advantage } from "../../engine/types.js"
 * @import { Values } from "./battle-form.js"
 */

import { enrolledHero } from "../../battle/heroes.js";
import { REPUTATIONS } from "../../engine/terms.js";
import { refusal } from "../../errors.js";
import { choicesById, choicesOf, counted, t } from "../../text.js";
import { BattleForm, templateOf } from "./battle-form.js";
import { unitGroups, visibleUnits } from "./choices.js";

const STANCES = { hidden: "fa-user-secret", standsOut: "fa-user-shield", leader: "fa-crown" };

/** Where a hero stands in the battle, and what they bring to it. */
export class HeroDialog extends BattleForm {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-hero",
    window: { title: "CENTURIA.Personal.Hero.Title", icon: "fa-solid fa-user-shield" },
    actions: { addAdvantage: HeroDialog.prototype.addAdvantage, removeAdvantage: HeroDialog.prototype.removeAdvantage },
  };

  /** @override */
  static PARTS = {
    form: { template: templateOf("hero"), templates: [templateOf("unit-options")] },
    advantages: { template: templateOf("hero-advantages") },
  };

  #key;
  /** @type {Advantage[]} */
  #advantages;

  /** @param {Battle} battle @param {string} key */
  constructor(battle, key) {
    super(battle);
    this.#key = key;
    this.#advantages = this.#hero.advantages;
  }

  get #hero() {
    const hero = enrolledHero(this.battle.view, this.#key);
    if (!hero) throw refusal("notAHero");
    return hero;
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const hero = this.#hero;
    const seen = visibleUnits(this.battle);
    const own = hero.unit && !seen.some(({ id }) => id === hero.unit) ? [this.battle.unit(hero.unit)] : [];
    return {
      hero,
      kills: counted("Kills", hero.kills),
      units: unitGroups(this.battle, [...own, ...seen], hero.unit),
      alone: t(hero.at ? "Personal.Hero.Alone" : "Personal.Hero.OffField"),
      armies: choicesById(this.battle.view.armies),
      stances: Object.entries(STANCES).map(([id, icon]) => ({
        id,
        icon,
        label: t(`Personal.Stance.${id}`),
        hint: t(`Personal.StanceHint.${id}`),
        chosen: id === hero.stance,
      })),
      reputations: choicesOf("Personal.Reputation", REPUTATIONS),
      advantages: this.#advantages,
    };
  }

  /** As typed so far. @returns {Advantage[]} */
  #typedAdvantages() {
    const { values } = this;
    return this.#advantages.map((advantage, index) => ({
      ...advantage,
      name: values[`name-${index}`] ?? "",
      extraBlows: values[`extraBlows-${index}`],
      damagePercent: values[`damagePercent-${index}`],
    }));
  }

  /** @param {Event} _event @param {HTMLElement} button */
  async addAdvantage(_event, { dataset }) {
    const cleave = { name: t("Personal.Hero.Cleave"), extraBlows: 1 };
    this.#advantages = [...this.#typedAdvantages(), "cleave" in dataset ? cleave : { name: "" }];
    await this.render({ parts: ["advantages"] });
    this.field(`name-${this.#advantages.length - 1}`).focus();
  }

  /** @param {Event} _event @param {HTMLElement} button */
  async removeAdvantage(_event, { dataset }) {
    this.#advantages = this.#typedAdvantages().toSpliced(Number(dataset.index), 1);
    await this.render({ parts: ["advantages"] });
  }

  /** @override @param {Values} values */
  act({ unit, army, stance, leadership, recognised, reputation, down }) {
    const hero = this.#hero;
    const place = unit
      ? { unit: Number(unit) === hero.unit ? undefined : Number(unit) }
      : { army: army && Number(army), aloneAt: hero.unit ? hero.at : undefined };
    const advantages = this.#typedAdvantages();
    return this.battle.send({
      setHero: { hero: hero.sheet, ...place, stance, leadership, recognised, reputation, down, advantages },
    });
  }
}
