/**
 * @import { Goal, Reward } from "../../engine/types.js"
 * @import { Values } from "./battle-form.js"
 */
import { enemyArmies, enrolledHero, heroSheet } from "../../battle/heroes.js";
import { refusal } from "../../errors.js";
import { choicesById, choicesOf, t } from "../../text.js";
import { BattleForm, templateOf } from "./battle-form.js";
import { tokensInView, unitGroups, visibleUnits } from "./choices.js";
import { soldierOf } from "./duels.js";

/** Sets a goal for the PCs, and what it does to the war. */
export class ObjectiveDialog extends BattleForm {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-objective",
    window: { title: "CENTURIA.Personal.Objective.Title", icon: "fa-solid fa-star" },
  };

  /** @override */
  static PARTS = { form: { template: templateOf("objective"), templates: [templateOf("unit-options")] } };

  /** The battle's named NPCs, and those on the scene in view who could become one. */
  get #quarries() {
    const { battle } = this;
    const enrolled = battle.view.heroes.map(({ sheet }) => sheet).filter(({ player }) => !player);
    const tokens = tokensInView().filter(
      (token) => Boolean(token.actor) && !token.hasPlayerOwner && !soldierOf(battle, token),
    );
    return [...new Map([...enrolled, ...tokens.map(heroSheet)].map((sheet) => [sheet.key, sheet])).values()];
  }

  /** Whole armies, wings and single units, with the first army of the wanted side chosen. @param {boolean} friendly */
  #bodies(friendly) {
    const { armies, wings } = this.battle.view;
    const enemies = enemyArmies(this.battle);
    const units = visibleUnits(this.battle);
    const first = armies.find(({ id }) => enemies.has(id) !== friendly);
    return armies.map(({ id, name }) => ({
      label: name,
      options: [
        { value: `armyId-${id}`, label: t("Personal.Objective.WholeArmy", { name }), chosen: id === first?.id },
        ...wings
          .filter(({ army }) => army === id)
          .map((wing) => ({ value: `wing-${wing.id}`, label: t("Personal.Objective.Wing", { name: wing.name }) })),
        ...units.filter(({ armyId }) => armyId === id).map((unit) => ({ value: `id-${unit.id}`, label: unit.name })),
      ],
    }));
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const { battle } = this;
    const enemies = enemyArmies(battle);
    const units = visibleUnits(battle);
    return {
      goals: choicesOf("Personal.Objective.Goal", ["deed", "fell", "break", "hold", "kills"]),
      rewards: choicesOf("Personal.Objective.Reward", ["moraleCheck", "advantage", "victory"]),
      quarries: this.#quarries.map(({ key, name }) => ({ value: key, label: name })),
      toBreak: unitGroups(battle, units, units.find(({ armyId }) => enemies.has(armyId))?.id),
      toHold: unitGroups(battle, units),
      checking: this.#bodies(false),
      gaining: this.#bodies(true),
      armies: choicesById(battle.view.armies),
      victor: battle.view.armies.find(({ friendly }) => friendly)?.id,
    };
  }

  /** @param {string} body A field of a unit and its value, such as `wing-2`. */
  #unitsOf(body) {
    const [field, id] = body.split("-");
    return this.battle.units.filter((unit) => Reflect.get(unit, field) === Number(id)).map((unit) => unit.id);
  }

  /** @param {Values} values @returns {Goal} */
  #goal({ goal, quarry, toBreak, toHold, rounds, kills }) {
    if (goal === "fell") return { fell: { hero: quarry } };
    if (goal === "break") return { break: { unit: Number(toBreak) } };
    if (goal === "hold") return { hold: { unit: toHold && Number(toHold), rounds } };
    return goal === "kills" ? { kills: { count: kills } } : { deed: {} };
  }

  /** @param {Values} values @returns {Reward} */
  #reward({ name, reward, checking, dc, gaining, damagePercent, toHit, morale, lasts, victor }) {
    if (reward === "moraleCheck") return { moraleCheck: { units: this.#unitsOf(checking), dc } };
    if (reward === "victory") return { victory: { army: Number(victor) } };
    return {
      advantage: { units: this.#unitsOf(gaining), advantage: { name, damagePercent, toHit, morale, rounds: lasts } },
    };
  }

  /** @override @param {Values} values */
  async act(values) {
    if (values.goal === "fell") await this.#enrol(values.quarry);
    const objective = { name: values.name, goal: this.#goal(values), reward: this.#reward(values) };
    await this.battle.send({ addObjective: objective });
  }

  /** @param {string} key */
  async #enrol(key) {
    if (enrolledHero(this.battle.view, key)) return;
    const hero = this.#quarries.find((sheet) => sheet.key === key);
    if (!hero) throw refusal("noQuarry");
    const [army] = enemyArmies(this.battle);
    await this.battle.send({ setHero: { hero, army } });
  }
}
