/**
 * The contract between Centuria and a game system. Other modules fulfil it through `api.registerAdapter`.
 *
 * @import { Attack, Profile, Rules, Save } from "../engine/types.js"
 */

/**
 * Something that the GM should know about a reading. It is worded as `CENTURIA.Warning.<code>`.
 * @typedef {object} Warning
 * @property {"missing" | "guess"} kind `missing` stops the muster until the GM fills the field in.
 * @property {string} field The profile field, such as `melee` or `hitDice`.
 * @property {string} code
 * @property {Record<string, string | number>} [values]
 */

/**
 * @typedef {object} Routine
 * @property {string} name Tells it apart from the sheet's other routines, and stays the same on a second reading.
 * @property {Attack[]} attacks Best attack first.
 */

/**
 * @typedef {object} Reading
 * @property {Partial<Profile>} profile Whole unless a warning is `missing`. It holds the first routine of each kind.
 * @property {{melee: Routine[], ranged: Routine[]}} routines Best first.
 * @property {Record<string, string>} sources For each profile field, the sheet's path or item that gave it.
 * @property {Warning[]} warnings
 */

/**
 * A profile in which the engine has spelt out the hit points, the touch AC, the ranges and every save.
 * @typedef {ReturnType<typeof import("../engine/types.js").completeProfile>} CompleteProfile
 */

/**
 * One typed part of a hit.
 * @typedef {{amount: number, type: string}} DamagePart
 */

/**
 * @typedef {object} ChatDamage
 * @property {string} name The weapon or spell.
 * @property {DamagePart[][]} hits One entry for each blow in the message.
 * @property {string[]} traits Such as `magic`.
 * @property {boolean} healing
 * @property {Save} [save]
 * @property {{shape: "burst" | "cone" | "line" | "cube", size: number}} [area] In feet.
 */

/**
 * @typedef {object} Adapter
 * @property {string} id The game system's id.
 * @property {Rules} rules
 * @property {(actor: any) => Reading} read Takes a live actor or stored actor JSON, and changes nothing.
 * @property {(actor: any) => {value: number, max: number}} hitPoints Of a live actor.
 * @property {(actor: any, hp: {value: number, max: number}) => object} tokenData
 *   What to merge into a new unlinked token of this world actor so that it has exactly these hit points.
 * @property {(friendly: boolean) => object} [sideData]
 *   What to merge into a new token to put it on the party's side or against it, where its disposition is not enough.
 * @property {(actor: any) => boolean} [canUnlink]
 *   False where the system would link a new token to this actor all the same. Its soldiers then use a stand-in.
 * @property {object} [createOptions] Passed along when such tokens are created.
 * @property {(token: any, hp: {value: number, max: number}) => Promise<void>} [settleToken]
 *   Puts the hit points right where the system rerolls them after creation.
 * @property {(actor: any, options: any) => boolean} [marksDefeated]
 *   Whether the system will follow this update of an actor by marking its combatant and token defeated.
 * @property {(profile: CompleteProfile) => object} actorData
 *   Creation data for an actor that stands for a profile with no sheet.
 * @property {(token: any, hits: DamagePart[][], traits: string[]) => Promise<void>} applyDamage
 *   Applies each hit to a TokenDocument's actor in the system's own way.
 * @property {(message: any) => ChatDamage | null} readDamage
 */

export {};
