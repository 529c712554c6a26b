import type { Battle } from "../src/battle/battle.js";
import type { Command, Event } from "../src/engine/types.js";

declare global {
  interface SettingConfig {
    "centuria.autoDetach": boolean;
    "centuria.followTracker": boolean;
    "centuria.playerActions": boolean;
    "centuria.roundsPerWarRound": number;
  }

  interface RequiredModules {
    centuria: true;
  }

  interface FlagConfig {
    ChatMessage: { centuria: { battleId?: string; reportId?: string; undone?: boolean; [key: string]: unknown } };
    Combat: { centuria: { battleId?: string } };
    Combatant: { centuria: { battleId?: string } };
    Token: { centuria: { battleId?: string; unitId?: number; soldier?: string; fellAt?: number | null } };
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }

  namespace Hooks {
    interface HookConfig {
      getActorContextOptions: (app: unknown, entries: object[]) => void;
      "centuria.battleChanged": (battle: Battle | null) => void;
      "centuria.events": (battle: Battle, events: Event[], command: Command) => void;
      "centuria.preCommand": (battle: Battle, command: Command) => unknown;
      "centuria.sightChanged": () => void;
      "centuria.selectionChanged": (units: number[]) => void;
    }
  }
}
