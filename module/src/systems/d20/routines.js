/**
 * @import { Attack } from "../../engine/types.js"
 * @import { ReadingBuilder, RoutineOptions } from "../shared/reading.js"
 */

/** The most that a profile can hold in one routine. */
export const MOST_ATTACKS = 32;

/**
 * @param {ReadingBuilder} reading
 * @param {"melee" | "ranged"} kind
 * @param {Attack[]} attacks
 * @param {RoutineOptions} [options]
 */
export function offerRoutine(reading, kind, attacks, options) {
  const count = attacks.length;
  if (count > MOST_ATTACKS) reading.guess(kind, "tooManyAttacks", { count, most: MOST_ATTACKS });
  reading.routine(kind, attacks.slice(0, MOST_ATTACKS), options);
}
