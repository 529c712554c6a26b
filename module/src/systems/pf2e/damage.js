/** Damage rolls, on their way in from the chat log and out to a character. */

import { MAIN_SAVES } from "../../engine/terms.js";
import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { damageType, knownDamageType } from "../shared/vocabulary.js";
import { proseOf, SHAPES, saveIn, templateIn } from "./markup.js";
import { traitsOf } from "./sheet.js";

/** @import { ChatDamage, DamagePart } from "../adapter.js" */

const OWN_DAMAGE_TYPES = new Map([
  ["necrotic", "void"],
  ["negative", "void"],
  ["radiant", "vitality"],
  ["positive", "vitality"],
  ["psychic", "mental"],
  ["precision", "untyped"],
]);

/** @param {string} type As profiles spell it. */
export function ownDamageType(type) {
  return OWN_DAMAGE_TYPES.get(type) ?? knownDamageType(type) ?? "untyped";
}

/**
 * A bare number would skip immunities, weaknesses and resistances, so each hit goes in as a roll.
 * @param {any} token
 * @param {DamagePart[][]} hits
 * @param {string[]} traits
 */
export async function applyDamage(token, hits, traits) {
  const DamageRoll = /** @type {any} */ (CONFIG.Dice.rolls.find(({ name }) => name === "DamageRoll"));
  const options = traits.flatMap((trait) =>
    /^magic(al)?$/.test(trait) ? ["item:magical"] : [`item:trait:${trait}`, `damage:material:${trait}`],
  );
  for (const hit of hits.filter((parts) => parts.length)) {
    const instances = hit.map(({ amount, type }) => `${amount}[${ownDamageType(type)}]`);
    const damage = await new DamageRoll(`{${instances.join(",")}}`).evaluate();
    await token.actor.applyDamage({ damage, token, rollOptions: new Set(options) });
  }
}

/**
 * The system takes no account of regeneration in this. One who is disintegrated is dead all the same.
 * @param {any} actor
 * @param {{damageTaken?: number, finePowder?: boolean}} options Of the update that its `applyDamage` makes.
 */
export function marksDefeated(actor, { damageTaken = 0, finePowder }) {
  const felled = damageTaken > 0 && !finePowder && actor.system.attributes.hp.value === 0;
  return felled && /** @type {any} */ (game).settings.get("pf2e", "automation.actorsDeadAtZero") !== "neither";
}

/**
 * @param {any} message
 * @returns {ChatDamage | null}
 */
export function readDamage(message) {
  const roll = listOf(message.rolls).find(({ instances }) => instances);
  const parts = listOf(roll?.instances)
    .filter(({ persistent }) => !persistent)
    .map(({ total, type }) => ({ amount: Math.max(0, total), type: damageType(type).replace("untyped", "") }));
  if (!parts.length) return null;
  const { item } = message;
  const materials = listOf(roll.instances).flatMap(({ materials }) => listOf(materials));
  const isMagical = item?.type === "spell" || item?.isMagical;
  return {
    name: item?.name ?? "",
    hits: [parts],
    traits: [...new Set([...(item ? traitsOf(item) : []), ...materials, ...(isMagical ? ["magical"] : [])])],
    // Heal is both kinds, and is mostly cast to heal.
    healing: listOf(roll.kinds).includes("healing"),
    ...(item && compact(item.type === "spell" ? spellArea(item) : abilityArea(item))),
  };
}

/**
 * @param {any} spell
 * @returns {Pick<ChatDamage, "save" | "area">}
 */
function spellArea({ system, spellcasting }) {
  const kind = MAIN_SAVES.find((save) => save === system.defense?.save?.statistic);
  const dc = numberOrNothing(spellcasting?.statistic?.dc?.value);
  const [shape, size] = [SHAPES.get(system.area?.type), numberOrNothing(system.area?.value)];
  return {
    save: kind && dc ? { kind, dc, success: "half" } : undefined,
    area: shape && size ? { shape, size } : undefined,
  };
}

/**
 * @param {any} item
 * @returns {Pick<ChatDamage, "save" | "area">}
 */
function abilityArea(item) {
  const text = item.type === "weapon" || item.type === "melee" ? "" : proseOf(item);
  const [check, template] = [saveIn(text), templateIn(text)];
  return {
    save: check && { kind: check.kind, dc: check.dc, success: "half" },
    area: template && { shape: template.shape, size: template.size },
  };
}
