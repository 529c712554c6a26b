/**
 * @import { Attack } from "../../engine/types.js"
 * @import { ReadingBuilder, RoutineOptions } from "../shared/reading.js"
 */
import { MOST_ATTACKS } from "../shared/routines.js";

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
