/** @import { Actions } from "../scope.js" */
import { analysisActions } from "./analysis.js";
import { armyActions } from "./armies.js";
import { battleActions } from "./battles.js";
import { fieldActions } from "./field.js";
import { heroActions } from "./heroes.js";
import { importActions } from "./imports.js";
import { listActions } from "./list.js";
import { menuActions } from "./menus.js";
import { musterActions } from "./muster.js";
import { orderActions } from "./orders.js";
import { playActions } from "./play.js";
import { unitActions } from "./units.js";

/** @type {Actions} */
export const ACTIONS = {
  ...analysisActions,
  ...armyActions,
  ...battleActions,
  ...fieldActions,
  ...heroActions,
  ...importActions,
  ...listActions,
  ...menuActions,
  ...musterActions,
  ...orderActions,
  ...playActions,
  ...unitActions,
};

/** Each click of a double click counts for these. For any other action the second is a slip. */
export const REPEATABLE = new Set([
  ...Object.keys(listActions),
  "undo",
  "redo",
  "turnLeft",
  "turnRight",
  "zoomIn",
  "zoomOut",
]);
