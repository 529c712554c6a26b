/**
 * The editor's questions about a game system that has no adapter. The answers are the world's, so they are asked once.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Rules } from "../../engine/types.js"
 * @import { Fault } from "./form.js"
 */

import { RULE_SETS } from "../../engine/terms.js";
import { actorPath, HP_SETTINGS, hpFields, rulesLabel } from "../../systems/generic/settings.js";
import { numberOrNothing, valueAt } from "../../systems/shared/data.js";
import { t } from "../../text.js";

const PARTS = /** @type {const} */ (["value", "max"]);

export class GameSystemForm {
  /** @param {Battle} battle */
  constructor(battle) {
    /** @type {{rules: Rules, value: string, max: string}} */
    this.answers = { rules: battle.view.rules, ...hpFields() };
  }

  get context() {
    const rules = RULE_SETS.map((value) => ({ value, label: rulesLabel(value), chosen: value === this.answers.rules }));
    return { title: game.system.title, rules, value: this.answers.value, max: this.answers.max };
  }

  /**
   * A blank field is let through, because only detaching needs it.
   * @param {Actor | undefined} actor
   * @returns {Fault | undefined}
   */
  fault(actor) {
    for (const part of PARTS) {
      const field = actorPath(this.answers[part]);
      if (!actor || !field || numberOrNothing(valueAt(actor, field)) !== undefined) continue;
      return { input: `system.${part}`, text: t("Editor.System.noNumber", { name: actor.name, field }) };
    }
    return undefined;
  }

  /** @param {Battle} battle */
  async save(battle) {
    const { rules } = this.answers;
    if (rules !== game.settings.get("centuria", "systemRules"))
      await game.settings.set("centuria", "systemRules", rules);
    for (const part of PARTS) {
      const field = actorPath(this.answers[part]);
      if (field !== hpFields()[part]) await game.settings.set("centuria", HP_SETTINGS[part], field);
    }
    if (rules !== battle.view.rules) await battle.send({ configure: { rules } });
  }
}
