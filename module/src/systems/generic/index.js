/**
 * Any system without an adapter of its own. The GM types the profile, and names the hit point fields.
 *
 * @import { Adapter } from "../adapter.js"
 */
import { listOf, numberOrNothing, valueAt } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
import { htmlToText } from "../shared/text.js";
import { chosenRules, hpFields } from "./settings.js";

/** @type {Adapter["hitPoints"]} */
function hitPoints(actor) {
  const [value, max] = Object.values(hpFields()).map((field) => {
    const number = field ? numberOrNothing(valueAt(actor, field)) : undefined;
    if (number !== undefined) return number;
    const key = field ? "CENTURIA.System.wrongHpField" : "CENTURIA.System.noHpField";
    throw new Error(game.i18n.format(key, { name: actor.name, field }));
  });
  return { value, max };
}

/** @param {{value: number, max: number}} hp */
function hpData({ value, max }) {
  const fields = hpFields();
  if (!fields.value || !fields.max) throw new Error(game.i18n.localize("CENTURIA.System.noHpField"));
  return foundry.utils.expandObject({ [fields.value]: value, [fields.max]: max });
}

/** @type {Adapter} */
export default {
  id: "generic",
  get rules() {
    return chosenRules();
  },

  read(actor) {
    const reading = new ReadingBuilder(actor.name);
    const { max } = hpFields();
    if (max) reading.set("hp", numberOrNothing(valueAt(actor, max)), max);
    reading.missing("ac", "typeArmourClass");
    if (!reading.profile.hp) reading.missing("hitDice", "typeHitPoints");
    reading.missing("melee", "typeAttack");
    return reading.finish();
  },

  hitPoints,

  tokenData(actor, hp) {
    // Foundry drops unknown fields silently, which would leave every soldier with the sheet's hit points.
    hitPoints(actor);
    return { delta: hpData(hp) };
  },

  actorData(profile) {
    const types = Actor.TYPES.filter((type) => type !== "base");
    const type = types.find((name) => /npc|monster|creature|adversary|enemy/i.test(name)) ?? types[0];
    return { name: profile.name, type, ...hpData({ value: profile.hp, max: profile.hp }) };
  },

  async applyDamage({ actor }, hits) {
    const total = hits.flat().reduce((sum, { amount }) => sum + amount, 0);
    await actor.update({ [hpFields().value]: hitPoints(actor).value - total });
  },

  readDamage(message) {
    const rolls = listOf(message.rolls).filter(
      ({ formula, total }) => !/d(?:20|100)(?!\d)/i.test(formula) && total > 0,
    );
    if (rolls.length === 0) return null;
    const hits = rolls.map(({ total }) => [{ amount: Math.floor(total), type: "" }]);
    return { name: htmlToText(message.flavor).split("\n")[0] || rolls[0].formula, hits, traits: [], healing: false };
  },
};
