/**
 * @import { BattleView, Command, Profile } from "../engine/types.js"
 * @import { Source } from "./source.js"
 *
 * @typedef {object} MusterOptions
 * @property {number | string} army Its id or its name.
 * @property {Actor | string} [actor] An actor or its uuid.
 * @property {Profile | string} [profile] A profile or a roster name, where there is no actor.
 * @property {number} soldiers
 * @property {number} [unitSize]
 * @property {string} [name]
 * @property {number} [wing]
 */
import { roster } from "../engine/packs.js";
import { demand, isRecord, refusal } from "../errors.js";
import { currentAdapter } from "../systems/index.js";
import { t } from "../text.js";

/**
 * @param {unknown} given An actor or its uuid.
 * @returns {Promise<Actor>}
 */
export async function actorFrom(given) {
  const actor = typeof given === "string" ? await fromUuid(given) : given;
  demand(actor instanceof foundry.documents.Actor, "actor", "actor", given);
  return actor;
}

/**
 * @param {unknown} given A profile or a roster name.
 * @param {string} [name] The argument's name.
 * @returns {Promise<Profile>}
 */
export async function profileFrom(given, name = "profile") {
  const troops = typeof given === "string" ? new Map(Object.entries(await roster())) : null;
  const profile = troops ? troops.get(String(given).toLowerCase()) : given;
  demand(isRecord(profile), name, "profile", given);
  return /** @type {Profile} */ (profile);
}

/**
 * @param {Pick<MusterOptions, "actor" | "profile">} options
 * @returns {Promise<{profile: Profile, source: Source}>}
 */
async function troopsFrom({ actor: given, profile: named }) {
  if (given === undefined) {
    return { profile: await profileFrom(named), source: typeof named === "string" ? { roster: named } : {} };
  }
  const actor = await actorFrom(given);
  const reading = currentAdapter().read(actor);
  const missing = reading.warnings.find(({ kind }) => kind === "missing");
  if (missing) throw refusal("sheetLacks", { name: actor.name, problem: t(`Warning.${missing.code}`, missing.values) });
  const { Draft } = await import("../apps/editor/draft.js");
  const draft = new Draft();
  draft.read(actor, reading);
  return { profile: /** @type {Profile} */ (draft.profile), source: draft.source };
}

/**
 * @param {BattleView} view
 * @param {MusterOptions} options
 * @returns {Promise<Command>}
 */
export async function musterCommand(view, options) {
  demand(isRecord(options), "options", "object", options);
  const { army: wanted, actor, profile: named, ...rest } = options;
  const army = view.armies.find(({ id, name }) => id === wanted || name === wanted);
  demand(army, "army", "army", wanted);
  const { profile, source } = await troopsFrom({ actor, profile: named });
  return { muster: { ...rest, army: army.id, profile, source: JSON.stringify(source) } };
}
