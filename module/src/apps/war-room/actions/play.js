/** @import { Actions, Scope } from "../scope.js" */

/** @type {Actions} */
export const playActions = {
  start: (scope) => whileBusy(scope, () => scope.battle.start().finally(() => scope.room.redraw())),
  round: (scope) => whileBusy(scope, () => scope.battle.round()),
  runOn: (scope) => whileBusy(scope, () => scope.send({ run: { until: "contact" } })),
  runToEnd: (scope) => whileBusy(scope, () => scope.send({ run: { until: "end" } })),
  undo: ({ battle }) => battle.undo(),
  redo: ({ battle }) => battle.redo(),

  async end({ battle }) {
    const { endBattle } = await import("../../aftermath/index.js");
    await endBattle(battle);
  },
};

/**
 * Holds the buttons until the work is stored, so that an impatient click resolves no second round.
 * @param {Scope} scope
 * @param {() => Promise<unknown>} work
 */
async function whileBusy({ room }, work) {
  if (room.busy) return;
  room.busy = true;
  try {
    await work();
  } finally {
    room.busy = false;
  }
}
