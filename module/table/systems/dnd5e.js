import { actors, compendium, party } from "./dnd5e/actors.js";

/** @import { GameSystem } from "./system.js" */

const fireball = {
  item: { name: "Fireball" },
  save: { ability: new Set(["dex"]), dc: { value: 15 } },
  target: { template: { type: "sphere", size: 20, units: "ft" } },
};
/** @type {Record<string, object>} */
const ACTIVITIES = { fireball, longsword: { item: { name: "Longsword" } }, cure: { item: { name: "Cure Wounds" } } };

/**
 * @param {string} label
 * @param {string} activity
 * @param {object} roll What the system notes in the message's flags.
 * @param {{formula: string, total: number, options: object}} dice
 */
function damageRoll(label, activity, roll, dice) {
  const flags = { dnd5e: { roll, activity: { id: activity } } };
  return { label, message: () => ({ flavor: label, content: String(dice.total), flags, rolls: [dice] }) };
}

/** @type {GameSystem} */
export default {
  id: "dnd5e",
  title: "Dungeons & Dragons Fifth Edition",
  version: "5.3.3",
  primaryTokenAttribute: "attributes.hp",
  party,
  actors,
  compendium,

  init() {
    // The system's default is "no". The table has the setting that can spoil a detached soldier's hit points.
    game.settings.register("dnd5e", "autoRollNPCHP", { scope: "world", config: false, type: String, default: "yes" });
  },

  members: {
    Actor: {
      /**
       * @this {any}
       * @param {number | {value: number, type: string}[]} damages A bare number skips resistances.
       */
      async applyDamage(damages) {
        const { attributes, traits } = this.system;
        /** @param {{value: number, type: string}} part */
        const taken = ({ value, type }) => {
          if (traits.di?.value.includes(type)) return 0;
          return traits.dr?.value.includes(type) ? Math.floor(value / 2) : value;
        };
        const amount = Array.isArray(damages) ? damages.reduce((sum, part) => sum + taken(part), 0) : damages;
        const absorbed = Math.min(attributes.hp.temp ?? 0, Math.max(amount, 0));
        const hp = {
          temp: (attributes.hp.temp ?? 0) - absorbed,
          value: Math.max(0, attributes.hp.value - amount + absorbed),
        };
        return this.update({ "system.attributes.hp": hp });
      },
    },
    ChatMessage: {
      /** @this {any} */
      getAssociatedActivity() {
        return ACTIVITIES[this.flags.dnd5e?.activity?.id];
      },
    },
  },

  prepareActor(actor) {
    const { hp } = actor.system.attributes;
    hp.value = Math.min(hp.value, hp.max);
  },

  async preCreateToken(token, options) {
    const formula = token.actor?.system.attributes.hp.formula;
    if (token.actor?.type !== "npc" || token.actorLink || !formula) return;
    const autoRoll = options.dnd5e?.autoRollNPCHP ?? game.settings.get("dnd5e", "autoRollNPCHP");
    if (autoRoll === "no") return;
    const { total } = await new Roll(formula).evaluate();
    token.updateSource({ delta: { system: { attributes: { hp: { value: total, max: total } } } } });
    if (autoRoll === "yes") await ChatMessage.create({ flavor: "Roll Hit Points", content: String(total) });
  },

  damageRolls: [
    damageRoll(
      "Longsword",
      "longsword",
      { type: "damage" },
      { formula: "1d8 + 4", total: 9, options: { type: "slashing" } },
    ),
    damageRoll(
      "Fireball",
      "fireball",
      { type: "damage", damageOnSave: "half" },
      { formula: "8d6", total: 28, options: { type: "fire", properties: ["mgc"] } },
    ),
    damageRoll(
      "Cure Wounds",
      "cure",
      { type: "healing" },
      { formula: "2d8 + 4", total: 13, options: { type: "healing" } },
    ),
  ],
};
