// Generated from the engine by `CENTURIA_BLESS=1 cargo test --workspace`. Do not edit.

/** The usual size of a unit. */
export const CENTURY = 100;

/** The most soldiers in a battle, and attacks in a routine. */
export const LIMITS = /** @type {const} */ ({
  soldiers: 1000000,
  attacks: 32,
});

/** The side of a creature's square, in grid spaces. */
export const SPACES = /** @type {const} */ ({
  fine: 1,
  diminutive: 1,
  tiny: 1,
  small: 1,
  medium: 1,
  large: 2,
  huge: 3,
  gargantuan: 4,
  colossal: 6,
});

/** What a unit has where its view leaves a field out. */
export const UNIT_DEFAULTS = /** @type {const} */ ({
  morale: "steady",
  fire: "volley",
  cover: "none",
  character: "disciplined",
  towardHeroes: "engage",
  fireAtHeroes: "always",
});

/** What a profile or an attack has where it does not say. */
export const PROFILE_DEFAULTS = /** @type {const} */ ({
  speed: 30,
  threat: 20,
  multiplier: 2,
});
