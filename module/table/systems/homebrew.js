import { populate, ROLLS } from "./d20/troops.js";

/**
 * A system that Centuria has never heard of. Its hit points are where no other system keeps them.
 * @type {import("./system.js").GameSystem}
 */
export default {
  id: "homebrew",
  title: "Homebrew",
  version: "1.0.0",
  primaryTokenAttribute: "pools.grit",
  ...populate(({ ac, hp }) => ({ system: { guard: ac, pools: { grit: { value: hp, max: hp } } } })),

  prepareActor({ system: { pools } }) {
    // So a current value that is written without its maximum is cut down.
    if (pools?.grit) pools.grit.value = Math.min(pools.grit.value, pools.grit.max);
  },

  damageRolls: ROLLS.map(({ label, formula, total }) => ({
    label,
    message: () => ({ flavor: label, content: String(total), rolls: [{ formula, total, options: {} }] }),
  })),
};
