/**
 * What a game system is on the practice table: fixtures, and that system's traps around hit points.
 * Each file beside this one is named by the system's id and has a `GameSystem` as its default export.
 * Its functions run in the page, where `game`, `Hooks`, `CONFIG`, `foundry`, `Roll` and `ChatMessage` exist.
 */

/**
 * An actor as Foundry stores it. The table fills in missing ids, ownership and prototype token fields.
 * @typedef {object} ActorData
 * @property {string} name
 * @property {string} type
 * @property {string} [img] `portrait("user-shield", "#a33")` from `../portrait.js` draws one from a Font Awesome icon.
 * @property {Record<string, any>} system
 * @property {{_id?: string, name: string, type: string, system: Record<string, any>, flags?: object}[]} [items]
 * @property {Record<string, any>} [prototypeToken]
 * @property {object} [flags]
 */

/**
 * @typedef {object} GameSystem
 * @property {string} id
 * @property {string} title
 * @property {string} version
 * @property {string} primaryTokenAttribute Under `actor.system`; the token HUD edits its `value`.
 * @property {ActorData[]} party Four PCs. The table gives each an owner and a linked token.
 * @property {ActorData[]} actors The world's other actors.
 * @property {ActorData[]} compendium The actors of the pack `<id>.bestiary`.
 * @property {() => void} [init] Runs before the `init` hook, to register settings and hooks or to add to `game`.
 * @property {Partial<Record<"Actor" | "Item" | "ChatMessage" | "Combat", object>>} [members]
 *   Methods and getters added to those classes, such as `applyDamage`. Reading a member that a document lacks throws,
 *   so list as `undefined` any that is rightly absent at times.
 * @property {(actor: any) => void} [prepareActor]
 *   Derives live values after each change, by altering `actor.system` and each `item.system`, which are fresh copies.
 * @property {(actor: any, changes: Record<string, any>, options: object) => void} [preUpdateActor]
 *   May alter the expanded changes before they are written.
 * @property {(token: any, options: Record<string, any>) => void | Promise<void>} [preCreateToken]
 *   May call `token.updateSource(changes)` on the unsaved token, whose `actor` already has the delta.
 * @property {{label: string, message: () => object}[]} damageRolls
 *   Buttons under the chat log. Each posts the data of a damage message shaped as the system's own.
 *   An entry of its `rolls` is plain data (`{formula, total, options}`) and comes back as such in `message.rolls`.
 */

export {};
