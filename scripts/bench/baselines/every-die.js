/**
 * The roster's halberdiers against its swordsmen, with every die rolled and no map or morale. It is written for speed:
 * whole numbers, typed arrays, a xorshift generator and no allocation.
 */

/**
 * @typedef {object} Army
 * @property {Int32Array} hitPoints
 * @property {number} dead The soldier at this index takes the next blow.
 * @property {number} hitDice All are d10.
 * @property {number} extraHitPoints
 * @property {Int32Array} needs The lowest d20 that hits, for each attack.
 * @property {number} threat
 * @property {number} multiplier
 * @property {number} faces
 * @property {number} plus
 * @property {number} initiative
 */

const HALBERDIER = { hitDice: 4, extraHitPoints: 12, threat: 20, multiplier: 3, faces: 10, plus: 4, initiative: 2 };
const SWORDSMAN = { hitDice: 7, extraHitPoints: 28, threat: 19, multiplier: 2, faces: 8, plus: 2, initiative: 3 };
const AC = 13;

/** The generator's state is passed along in a local, so that it stays in a register. @param {number} state */
const next = (state) => {
  const first = state ^ (state << 13);
  const second = first ^ (first >>> 17);
  return second ^ (second << 5);
};

/** @param {number} state @param {number} faces */
const die = (state, faces) => (Math.imul(state >>> 8, faces) >>> 24) + 1;

/** @param {Army} army @param {number} state */
function muster(army, state) {
  const { hitPoints, hitDice, extraHitPoints } = army;
  for (let soldier = 0; soldier < hitPoints.length; soldier++) {
    let total = extraHitPoints;
    for (let rolled = 0; rolled < hitDice; rolled++) {
      state = next(state);
      total += die(state, 10);
    }
    hitPoints[soldier] = total;
  }
  army.dead = 0;
  return state;
}

/** @param {Army} attacker @param {Army} defender @param {number} state */
function strike(attacker, defender, state) {
  const { needs, threat, multiplier, faces, plus } = attacker;
  const { hitPoints } = defender;
  const living = attacker.hitPoints.length - attacker.dead;
  let { dead } = defender;
  for (let attack = 0; attack < needs.length; attack++) {
    const need = needs[attack];
    for (let soldier = 0; soldier < living && dead < hitPoints.length; soldier++) {
      state = next(state);
      const roll = die(state, 20);
      if (roll < need) continue;
      state = next(state);
      let damage = die(state, faces) + plus;
      if (roll >= threat) {
        state = next(state);
        for (let more = die(state, 20) >= need ? multiplier - 1 : 0; more > 0; more--) {
          state = next(state);
          damage += die(state, faces) + plus;
        }
      }
      hitPoints[dead] -= damage;
      if (hitPoints[dead] <= 0) dead++;
    }
  }
  defender.dead = dead;
  return state;
}

/**
 * @param {number} soldiers On each side.
 * @param {number} runs
 * @returns {number[]} The mean survivors of the halberdiers and of the swordsmen.
 */
export function rollEveryDie(soldiers, runs) {
  /** @type {(kind: typeof SWORDSMAN, bonuses: number[]) => Army} */
  const army = (kind, bonuses) => ({
    hitPoints: new Int32Array(soldiers),
    dead: 0,
    needs: Int32Array.from(bonuses, (bonus) => AC - bonus),
    ...kind,
  });
  const [halberdiers, swordsmen] = [army(HALBERDIER, [8]), army(SWORDSMAN, [9, 4])];
  const survivors = [0, 0];
  let state = 0x1234567;
  for (let run = 0; run < runs; run++) {
    state = muster(swordsmen, muster(halberdiers, state));
    while (halberdiers.dead < soldiers && swordsmen.dead < soldiers) {
      const other = next(state);
      state = next(other);
      const halberdsFirst = die(other, 20) + halberdiers.initiative > die(state, 20) + swordsmen.initiative;
      const first = halberdsFirst ? halberdiers : swordsmen;
      const second = halberdsFirst ? swordsmen : halberdiers;
      state = strike(second, first, strike(first, second, state));
    }
    survivors[0] += (soldiers - halberdiers.dead) / runs;
    survivors[1] += (soldiers - swordsmen.dead) / runs;
  }
  return survivors;
}
