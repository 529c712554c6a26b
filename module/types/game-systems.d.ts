export {};

declare global {
  interface SettingConfig {
    "D35E.autoScaleAttacksBab": boolean;
    "D35E.randomizeHp": boolean;
    "centuria.systemRules": string;
    "centuria.hpValueField": string;
    "centuria.hpMaxField": string;
  }
}
