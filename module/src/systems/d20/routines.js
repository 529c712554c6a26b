/**
 * @import { Attack } from "../../engine/types.js"
 * @import { ReadingBuilder, RoutineOptions } from "../shared/reading.js"
 */
import { LIMITS } from "../../engine/constants.js";

/**
 * @param {ReadingBuilder} reading
 * @param {"melee" | "ranged"} kind
 * @param {Attack[]} attacks
 * @param {RoutineOptions} [options]
 */
export function offerRoutine(reading, kind, attacks, options) {
  const count = attacks.length;
  if (count > LIMITS.attacks) reading.guess(kind, "tooManyAttacks", { count, most: LIMITS.attacks });
  reading.routine(kind, attacks.slice(0, LIMITS.attacks), options);
}
