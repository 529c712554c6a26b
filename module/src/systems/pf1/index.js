/** @import { Adapter } from "../adapter.js" */
import { baseFor } from "../d20/hit-points.js";
import { hitPoints } from "../shared/hit-points.js";
import { applyDamage, readDamage } from "./blows.js";
import { read } from "./read.js";
import { actorData } from "./stand-in.js";

/**
 * The system derives both numbers at every preparation. Without `offset`, the world actor's wounds would be inherited.
 * @type {Adapter["tokenData"]}
 */
function tokenData(actor, { value, max }) {
  const hp = { base: baseFor(actor, max), offset: value - max, temp: 0, nonlethal: 0 };
  return { delta: { system: { attributes: { hp } } } };
}

/** @type {Adapter} */
export default { id: "pf1", rules: "pf1", read, hitPoints, tokenData, actorData, applyDamage, readDamage };
