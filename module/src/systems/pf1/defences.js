/** @import { ReadingBuilder } from "../shared/reading.js" */
import { readListedDefences } from "../d20/creature.js";
import { banesIn } from "../d20/prose.js";
import { listOf } from "../shared/data.js";
import { damageType } from "../shared/vocabulary.js";
import { materialName } from "./attacks.js";

/**
 * @param {ReadingBuilder} reading
 * @param {any} traits
 */
export function readDefences(reading, traits = {}) {
  for (const { amount, names, either } of entriesOf(reading, traits.dr)) {
    const bypass = either || names.length < 2 ? names : [names.join(" and ")];
    reading.add("damageReduction", { amount, bypass }, "system.traits.dr");
  }
  for (const { amount, names } of entriesOf(reading, traits.eres)) {
    for (const type of names) reading.add("resistances", { type, amount }, "system.traits.eres");
  }
  readListedDefences(reading, traits);
  reading.set("fastHealing", amountIn(traits.fastHealing), "system.traits.fastHealing");
  const amount = amountIn(traits.regen);
  if (!amount) return;
  const stoppedBy = banesIn(String(traits.regen));
  if (stoppedBy.length === 0) reading.guess("regeneration", "endlessRegeneration");
  reading.set("regeneration", { amount, ...(stoppedBy.length > 0 && { stoppedBy }) }, "system.traits.regen");
}

/** @param {unknown} text Such as `regeneration 5 (acid or fire)`. */
function amountIn(text) {
  return Number(/\d+/.exec(String(text ?? ""))?.[0]) || undefined;
}

/**
 * The rows of DR or energy resistance, picked or typed.
 * @param {ReadingBuilder} reading
 * @param {any} trait
 * @returns {{amount: number, names: string[], either: boolean}[]}
 */
function entriesOf(reading, trait) {
  const picked = listOf(trait?.value).map(({ amount, types, operator }) => ({
    amount: Number(amount),
    names: listOf(types)
      .filter(Boolean)
      .map((id) => materialName(id) ?? damageType(id)),
    either: operator !== false,
  }));
  const typed = String(trait?.custom ?? "")
    .split(/[;,]/)
    .filter((text) => text.trim())
    .flatMap((text) => {
      const names = banesIn(text);
      const amount = amountIn(text);
      if (amount && (names.length > 0 || /\/\s*[-–—]/.test(text)))
        return [{ amount, names, either: !/\band\b/i.test(text) }];
      reading.unmodelled(text.trim());
      return [];
    });
  return [...picked, ...typed].filter(({ amount }) => amount > 0);
}
