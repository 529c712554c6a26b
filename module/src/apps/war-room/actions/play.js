/** @import { Actions, Scope } from "../scope.js" */

/** @type {Actions} */
export const playActions = {
  start: (scope) => whileBusy(scope, () => scope.battle.start()),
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
async function whileBusy({ room, control }, work) {
  if (room.busy) return;
  room.busy = true;
  control.ariaDisabled = "true";
  try {
    await work();
  } finally {
    room.busy = false;
    // The change to the battle has had the rest drawn.
    await room.render({ parts: ["footer"] });
  }
}
