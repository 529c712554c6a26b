/**
 * Opens the dialogs of personal combat, each of which is loaded when it is first wanted.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { ApplyOptions } from "./draft.js"
 */

/** @param {Battle} battle @param {number} [unitId] @param {TokenDocument[]} [tokens] */
export async function openDetachDialog(battle, unitId, tokens) {
  const { DetachDialog } = await import("./detach-dialog.js");
  await new DetachDialog(battle, unitId, tokens).open();
}

/** @param {Battle} battle @param {string} heroKey */
export async function openHeroDialog(battle, heroKey) {
  const { HeroDialog } = await import("./hero-dialog.js");
  await new HeroDialog(battle, heroKey).open();
}

/** Blows, an area, healing or a spell that puts soldiers out of action. @param {Battle} battle @param {ApplyOptions} [options] */
export async function openApplyDialog(battle, options = {}) {
  const [{ ApplyDialog }, { firstDraft }] = await Promise.all([import("./apply-dialog.js"), import("./draft.js")]);
  await new ApplyDialog(battle, await firstDraft(battle, options), options.request).open();
}

/** @param {Battle} battle */
export async function openObjectiveDialog(battle) {
  const { ObjectiveDialog } = await import("./objective-dialog.js");
  await new ObjectiveDialog(battle).open();
}

/**
 * @param {Battle} battle
 * @param {number} unitId
 * @param {string} [reportId] Defaults to the last round's.
 * @param {{unit: number, name: string, lost: number}[]} [choices] Other units to offer.
 */
export async function showWorking(battle, unitId, reportId, choices = []) {
  const { WorkingWindow } = await import("./working-window.js");
  await new WorkingWindow(battle, unitId, reportId, choices).open();
}
