/** @import { Adapter } from "../adapter.js" */
import { applyDamage, readDamage } from "./blows.js";
import { read } from "./read.js";
import { actorData } from "./stand-in.js";
import { hitPoints, settleToken, tokenData } from "./tokens.js";

/** @type {Adapter} */
export default {
  id: "D35E",
  rules: "3.5",
  read,
  hitPoints,
  tokenData,
  settleToken,
  actorData,
  applyDamage,
  readDamage,
};
