/** @import { DamagePart } from "../adapter.js" */

/**
 * One part for each type. A card has Strength and enhancement as parts of their own, which may be negative.
 * @param {{amount: number, types: string[]}[]} parts
 * @returns {DamagePart[]}
 */
export function mergedParts(parts) {
  /** @type {Map<string, number>} */
  const amounts = new Map();
  for (const { amount, types } of parts) {
    const type = types[0] ?? "";
    amounts.set(type, (amounts.get(type) ?? 0) + amount);
  }
  return [...amounts].map(([type, amount]) => ({ amount: Math.max(amount, 1), type }));
}
