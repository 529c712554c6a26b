import { options } from "../options.js";
import { strict } from "./strict.js";

/** Foundry's namespaces. They are filled as the page starts, so reading a member too early fails. */
export const game = strict("game", {
  ready: false,
  release: strict("game.release", { generation: options.generation, build: options.generation >= 14 ? 369 : 351 }),
  get version() {
    return `${this.release.generation}.${this.release.build}`;
  },
});

export const ui = strict("ui", {});

export const CONFIG = strict("CONFIG", {
  Canvas: strict("CONFIG.Canvas", { layers: /** @type {Record<string, any>} */ ({}) }),
  Dice: { rolls: /** @type {unknown[]} */ ([]) },
  defaultFontFamily: "Signika",
  specialStatusEffects: { DEFEATED: "dead" },
  statusEffects: ["dead", "unconscious", "sleep", "prone", "paralysis"].map((id) => ({ id, name: id })),
});

export const CONST = strict("CONST", {
  DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
  DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
});
