/** @import { BattleFile, Profile } from "./types.js" */

/** @type {Map<string, string>} */
const fetched = new Map();

/**
 * Each caller gets a copy of its own.
 * @param {string} name
 */
async function pack(name) {
  if (!fetched.has(name)) {
    const response = await fetch(new URL(`../../packs/${name}.json`, import.meta.url));
    if (!response.ok) throw new Error(`packs/${name}.json: ${response.status} ${response.statusText}`);
    fetched.set(name, await response.text());
  }
  return JSON.parse(/** @type {string} */ (fetched.get(name)));
}

/** @returns {Promise<Record<string, Profile>>} The ready-made troops, by roster name. */
export const roster = () => pack("roster");

/** @returns {Promise<Record<string, BattleFile>>} */
export const sampleBattles = () => pack("battles");
