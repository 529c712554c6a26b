/** @import { ProfileView } from "../engine/types.js" */
import { isRecord } from "../errors.js";

/**
 * Where a profile came from.
 * @typedef {object} Source
 * @property {string} [actorUuid]
 * @property {string} [img]
 * @property {string} [roster]
 * @property {Record<string, any>} [overrides]
 * @property {string} [melee] The name of the chosen routine.
 * @property {string} [ranged]
 */

/**
 * The text can come from a macro or a file, so what is not a JSON object counts as no source.
 * @param {Pick<ProfileView, "source"> | undefined} profile
 * @returns {Source}
 */
export function readSource(profile) {
  try {
    const source = JSON.parse(profile?.source ?? "{}");
    return isRecord(source) ? source : {};
  } catch {
    return {};
  }
}
