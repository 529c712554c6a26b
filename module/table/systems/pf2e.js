import { actors, compendium, party } from "./pf2e/actors.js";

/** @import { GameSystem } from "./system.js" */

/** What the elite adjustment adds at the levels of this table's actors. */
const ELITE_HIT_POINTS = 15;
const DEAD_AT_ZERO = "automation.actorsDeadAtZero";
const SEGMENT_OFFSETS = [
  [1, 0],
  [0, 1],
  [1, 1],
];

/** Takes whole numbers only, as in `{12[slashing],3[fire]}`. */
class DamageRoll {
  /** @param {string} formula */
  constructor(formula) {
    this.instances = [...formula.matchAll(/(\d+)\[(\w+)\]/g)].map(([, total, type]) => ({
      total: Number(total),
      type,
    }));
  }

  async evaluate() {
    return this;
  }
}

/** @type {Record<string, object>} */
const ITEMS = {
  Longsword: { name: "Longsword", type: "weapon", system: { traits: { value: ["versatile-p"] } } },
  Fireball: {
    name: "Fireball",
    type: "spell",
    system: { area: { type: "burst", value: 20 }, defense: { save: { statistic: "reflex", basic: true } } },
    spellcasting: { statistic: { dc: { value: 21 } } },
  },
  Heal: { name: "Heal", type: "spell", system: {} },
};

/**
 * @param {string} label
 * @param {{formula: string, total: number, type: string, kind?: string}} dice
 */
function damageRoll(label, { formula, total, type, kind = "damage" }) {
  const roll = { formula, total, options: {}, kinds: [kind], instances: [{ total, type, persistent: false }] };
  const flags = { pf2e: { context: { type: "damage-roll" }, origin: { uuid: label } } };
  return { label, message: () => ({ flavor: label, content: String(total), flags, rolls: [roll] }) };
}

/** @type {GameSystem} */
export default {
  id: "pf2e",
  title: "Pathfinder Second Edition",
  version: "7.11.0",
  primaryTokenAttribute: "attributes.hp",
  party,
  actors,
  compendium,

  init() {
    Object.assign(CONFIG, { Dice: { rolls: [Roll, DamageRoll] } });
    game.settings.register("pf2e", DEAD_AT_ZERO, { scope: "world", config: false, type: String, default: "both" });
    Hooks.on("createToken", addSegments);
  },

  members: {
    Actor: {
      /**
       * @this {any}
       * @param {{damage: number | DamageRoll, token: any}} hit A bare number skips resistances.
       */
      async applyDamage({ damage, token }) {
        if (!token) throw new Error("applyDamage needs a token.");
        const { hp, resistances = [] } = this.system.attributes;
        /** @param {{total: number, type: string}} instance */
        const taken = ({ total, type }) =>
          Math.max(0, total - (resistances.find((/** @type {any} */ entry) => entry.type === type)?.value ?? 0));
        const amount =
          typeof damage === "number" ? damage : damage.instances.reduce((sum, part) => sum + taken(part), 0);
        const value = Math.max(0, hp.value - amount);
        const updated = await this.update({ "system.attributes.hp.value": value }, { damageTaken: amount });
        const dies = this.type === "npc" && value === 0 && game.settings.get("pf2e", DEAD_AT_ZERO) !== "neither";
        if (updated && dies && token.combatant?.isDefeated === false) {
          await token.combatant.update({ defeated: true });
          await this.toggleStatusEffect("dead", { overlay: true });
        }
        await ChatMessage.create({ content: `${this.name} takes ${amount} damage.` });
      },
    },
    Combat: {
      /**
       * Version 7 leaves out, without a word, any token that is not on the scene in view.
       * @this {any}
       * @param {string} _type @param {{tokenId: string}[]} data @param {object} options
       */
      createEmbeddedDocuments(_type, data, options) {
        const inView = data.filter(({ tokenId }) => game.scenes.viewed?.tokens.has(tokenId));
        return CONFIG.Combatant.documentClass.createDocuments(inView, { ...options, parent: this });
      },
    },
    ChatMessage: {
      get item() {
        return ITEMS[/** @type {any} */ (this).flags.pf2e?.origin?.uuid] ?? null;
      },
    },
  },

  prepareActor(actor) {
    const { hp, adjustment } = actor.system.attributes;
    if (adjustment === "elite") hp.max += ELITE_HIT_POINTS;
    hp.value = Math.min(hp.value, hp.max);
  },

  damageRolls: [
    damageRoll("Longsword", { formula: "1d8 + 4", total: 9, type: "slashing" }),
    damageRoll("Fireball", { formula: "6d6", total: 28, type: "fire" }),
    damageRoll("Heal", { formula: "1d8 + 8", total: 13, type: "vitality", kind: "healing" }),
  ],
};

/**
 * One token of a troop becomes four, unless it is marked as part of a troop already.
 * @param {any} token
 * @param {object} _options
 * @param {string} userId
 */
function addSegments(token, _options, userId) {
  if (userId !== game.user.id || token.flags.pf2e?.troop || !token.actor?.system.traits.value.includes("troop")) return;
  const side = token.width * token.parent.grid.size;
  const { _id, ...source } = token.toObject();
  const flags = { pf2e: { troop: { id: _id, linked: false } } };
  const segments = SEGMENT_OFFSETS.map(([right, down]) => ({
    ...source,
    x: token.x + right * side,
    y: token.y + down * side,
    flags,
  }));
  token.parent.createEmbeddedDocuments("Token", segments);
}
