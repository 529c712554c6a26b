/**
 * @import { Battle } from "../../battle/battle.js"
 * @import { Command, Ground, HeroSheet, Suggestion } from "../../engine/types.js"
 * @import { Values } from "./battle-form.js"
 */
import { enrolledHero, heroKey, heroSheet, heroToken } from "../../battle/heroes.js";
import { loadSnapshot } from "../../battle/store.js";
import { UNIT_DEFAULTS } from "../../engine/constants.js";
import { CHARACTERS, FIRE_AT_HEROES, REPUTATIONS, TOWARD_HEROES } from "../../engine/terms.js";
import { refusal } from "../../errors.js";
import { groundsAround } from "../../scene/ground.js";
import { soldierSpaces } from "../../scene/soldier-actors.js";
import { choicesOf, counted, number, signed, t } from "../../text.js";
import { BattleForm, templateOf } from "./battle-form.js";
import { tokensInView, unitGroups } from "./choices.js";
import { intendedTargets } from "./duels.js";
import { likelyAttacker, possibleAttackers } from "./opponents.js";

const NINE_FACTORS = [
  "sizes",
  "reach",
  "enemies",
  "recognition",
  "reputation",
  "character",
  "missiles",
  "orders",
  "alive",
];
/** These are shown only when they bear on the number. */
const OTHER_FACTORS = ["hidden", "already", "room"];
const MOST_UNITS_OFFERED = 40;
const MOST_OWN_ROLLS = 24;
const ROLLS = ["dice", "first", "second", "potion"];

/** How many soldiers a unit sends against a hero and why, and how their hit points are rolled. */
export class DetachDialog extends BattleForm {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-detach",
    position: { width: 500 },
    window: { title: "CENTURIA.Personal.Detach.Title", icon: "fa-solid fa-people-arrows" },
  };

  /** @override */
  static PARTS = { form: { template: templateOf("detach"), templates: [templateOf("unit-options")] } };

  #token;
  /** The other chosen heroes, whose turns come next. */
  #waiting;
  #givenUnit;
  #unitId;
  /** @type {Ground | undefined} */
  #ground;
  /** @type {Values} */
  #remembered = {};
  /** The fields that the GM has taken over from the suggestion. @type {Set<string>} */
  #typed = new Set();

  /** @param {Battle} battle @param {number} [unitId] @param {TokenDocument[]} [tokens] */
  constructor(battle, unitId, tokens = intendedTargets(battle, unitId)) {
    super(battle);
    const [token = this.#party[0], ...waiting] = tokens;
    if (!token) throw refusal("noTokenChosen");
    this.#token = token;
    this.#waiting = waiting;
    this.#givenUnit = unitId;
    this.#unitId = unitId ?? likelyAttacker(battle, heroKey(token)).id;
  }

  /** The battle's heroes, and the players' tokens on the scene in view. */
  get #party() {
    const heroes = this.battle.view.heroes.flatMap(({ sheet }) => heroToken(sheet.key) ?? []);
    return [...new Set([...heroes, ...tokensInView().filter((token) => token.hasPlayerOwner)])];
  }

  /**
   * Asks a copy of the battle, so that closing the dialog leaves nothing changed.
   * @template T
   * @param {Command[]} commands
   * @param {(copy: Battle["handle"]) => T} question
   */
  #supposing(commands, question) {
    const copy = loadSnapshot(this.battle.handle.save());
    try {
      for (const command of commands) copy.apply(command);
      return question(copy);
    } finally {
      copy.free();
    }
  }

  /** What the battle remembers, or would assume of a hero whom it has not met. @param {HeroSheet} sheet */
  #recall(sheet) {
    const { character, towardHeroes, fireAtHeroes } = { ...UNIT_DEFAULTS, ...this.battle.unit(this.#unitId) };
    const view = this.#supposing([{ setHero: { hero: sheet } }], (copy) => copy.view());
    const { recognised, reputation } = enrolledHero(view, sheet.key) ?? {};
    return { character, towardHeroes, fireAtHeroes, recognised, reputation };
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { battle } = this;
    const unit = battle.unit(this.#unitId);
    const kind = battle.profiles.find(({ id }) => id === unit.profile);
    const hero = heroSheet(this.#token);
    this.#ground = groundsAround([this.#token], await soldierSpaces(kind, unit.size))[0];
    this.#remembered = this.#recall(hero);
    const others = possibleAttackers(battle, hero.key).filter(({ id }) => id !== unit.id);
    /** @type {Record<string, string>} */
    const facts = {
      sizes: t("Personal.Detach.Sizes", { soldier: t(`Size.${unit.size}`), hero: t(`Size.${hero.size}`) }),
      alive: counted("Personal.Detach.InRanks", unit.inRanks),
    };
    return {
      ...this.#remembered,
      units: unitGroups(battle, [unit, ...others.slice(0, MOST_UNITS_OFFERED)], unit.id),
      targets: [...new Set([this.#token, ...this.#party])].map(({ uuid, name }) => ({ value: uuid, label: name })),
      target: this.#token.uuid,
      factors: [...NINE_FACTORS, ...OTHER_FACTORS].map((id) => ({
        id,
        label: t(`Personal.Factor.${id}`),
        hint: t(`Personal.FactorHint.${id}`),
        fact: facts[id],
      })),
      reputations: choicesOf("Personal.Reputation", REPUTATIONS),
      characters: choicesOf("WarRoom.Choice.character", CHARACTERS),
      orders: choicesOf("Personal.TowardHeroes", TOWARD_HEROES),
      shooting: choicesOf("Personal.FireAtHeroes", FIRE_AT_HEROES),
      formulas: choicesOf("Personal.Detach.Formula", ["ordinary", "uniform"]),
      hitDice: kind?.profile.hitDice ?? kind?.profile.hp,
      potion: kind?.profile.potion ?? t("Personal.Detach.NoPotion"),
      soldiers: Array.from({ length: MOST_OWN_ROLLS }, (_, index) => ({ index, ordinal: index + 1 })),
      rolls: choicesOf("Personal.Detach.Roll", ROLLS),
    };
  }

  /** The commands that make the battle remember what the GM has changed. @param {Values} values @returns {Command[]} */
  #memories({ character, towardHeroes, fireAtHeroes, recognised, reputation }) {
    const before = Object.entries(this.#remembered);
    /** @param {Values} fields */
    const differ = (fields) => before.some(([name, value]) => name in fields && fields[name] !== value);
    const [ofUnit, ofHero] = [
      { character, towardHeroes, fireAtHeroes },
      { recognised, reputation },
    ];
    return [
      ...(differ(ofUnit) ? [{ editUnits: { units: [this.#unitId], ...ofUnit } }] : []),
      ...(differ(ofHero) ? [{ setHero: { hero: heroSheet(this.#token), ...ofHero } }] : []),
    ];
  }

  #suggest() {
    const duel = { hero: heroSheet(this.#token), ground: /** @type {Ground} */ (this.#ground) };
    return this.#supposing(this.#memories(this.values), (copy) => copy.suggest(this.#unitId, duel));
  }

  /** @override @param {string} name */
  follow(name) {
    if (name === "unit" || name === "target") return this.#changeOpponents();
    this.#typed.add(name);
    if (name === "" || name in this.#remembered) this.#show(this.#suggest());
    const { count = 0, formula } = this.values;
    this.write(
      "[type=submit] span",
      count > 0 ? t("Personal.Detach.Submit", { count: number(count) }) : t("Personal.Detach.Remember"),
    );
    this.write(".formula", t(`Personal.Detach.FormulaHint.${formula}`));
    this.element.querySelector(".keep-first")?.toggleAttribute("hidden", formula !== "uniform");
    for (const [index, row] of this.element.querySelectorAll(".own-rolls tbody tr").entries()) {
      row.toggleAttribute("hidden", index >= count);
    }
    return this.disableHidden();
  }

  #changeOpponents() {
    const { unit, target } = this.values;
    this.#unitId = Number(unit);
    this.#token = this.#party.find(({ uuid }) => uuid === target) ?? this.#token;
    this.#typed.clear();
    return this.render();
  }

  /** @param {Suggestion} suggestion */
  #show({ count, most, steps, uniform, surviving }) {
    for (const id of [...NINE_FACTORS, ...OTHER_FACTORS]) {
      const step = steps.find(({ factor }) => factor === id);
      const row = this.element.querySelector(`[data-factor=${id}]`);
      row?.toggleAttribute("hidden", OTHER_FACTORS.includes(id) && !step?.change);
      row?.classList.toggle("idle", !step?.change);
      this.write(`[data-factor=${id}] .change`, step?.change ? signed(step.change) : "–");
      this.write(`[data-factor=${id}] .total`, step ? number(step.total) : "");
    }
    this.write(".suggested", t("Personal.Detach.Suggested", { count: number(count), most: number(most) }));
    this.field("count").max = String(most);
    this.field("surviving").placeholder = number(surviving, 1);
    if (!this.#typed.has("count")) this.field("count").value = String(count);
    if (!this.#typed.has("formula")) this.field("formula").value = uniform ? "uniform" : "ordinary";
  }

  /** @override @param {Values} values */
  async act(values) {
    const { count, formula, keepFirstD20, surviving, hitDice, potion } = values;
    const rolls = Array.from({ length: Math.min(count, MOST_OWN_ROLLS) }, (_, index) =>
      Object.fromEntries(ROLLS.map((roll) => [roll, values[`${roll}-${index}`]])),
    );
    for (const command of this.#memories(values)) await this.battle.send(command);
    const rule = {
      uniform: this.#typed.has("formula") ? formula === "uniform" : undefined,
      keepFirstD20,
      surviving,
      hitDice,
      potion,
    };
    if (count > 0) await this.battle.detach({ unit: this.#unitId, target: this.#token, count, rolls, ...rule });
    if (this.#waiting.length === 0) return true;
    await new DetachDialog(this.battle, this.#givenUnit, this.#waiting).open();
    return false;
  }
}
