import { api } from "./api.js";
import { registerPersonal } from "./apps/personal/register.js";
import { registerWarRoom } from "./apps/war-room/index.js";
import { registerBattles } from "./battle/index.js";
import { rehearseBattles } from "./battle/rehearsal.js";
import { registerChat } from "./chat/index.js";
import { registerMap } from "./scene/map/index.js";
import { registerSelfTest } from "./selftest/index.js";
import { MODULE_ID, registerSettings } from "./settings.js";
import { registerSystemSettings } from "./systems/index.js";

Hooks.once("init", () => {
  Object.assign(game.modules.get(MODULE_ID), { api });
  registerSettings();
  registerSystemSettings();
  registerBattles();
  rehearseBattles();
  registerWarRoom();
  registerChat();
  registerPersonal();
  registerMap();
  registerSelfTest();
});
