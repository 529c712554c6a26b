/** @import { BattleHandle, UnitView } from "./types.js" */

/**
 * Every unit, from the form that `battle/view/packed.rs` gives them. All get the same fields, some undefined, which makes
 * them several times as quick to build and to add up.
 * @param {BattleHandle} handle
 * @returns {UnitView[]}
 */
export function unitsOf(handle) {
  const [patterns, numbers] = handle.packedUnits();
  const units = [];
  for (let at = 0; at < numbers.length; ) {
    const like = patterns[numbers[at++]];
    const number = numbers[at++];
    /** @satisfies {Record<keyof UnitView, unknown>} */
    const unit = {
      id: numbers[at++],
      name: number ? `${like.name} ${number}` : like.name,
      army: like.army,
      armyId: like.armyId,
      wing: like.wing,
      profile: like.profile,
      kind: like.kind,
      mustered: like.mustered,
      inRanks: numbers[at++],
      detached: like.detached,
      dead: numbers[at++],
      fled: numbers[at++],
      wounded: numbers[at++] || undefined,
      outOfAction: like.outOfAction,
      downed: like.downed,
      lost: numbers[at++] || undefined,
      initiative: like.initiative,
      quality: like.quality,
      morale: like.morale,
      order: like.order,
      activity: like.activity,
      target: numbers[at++] || undefined,
      orderedTarget: like.orderedTarget,
      heroTarget: like.heroTarget,
      destination: like.destination,
      engaged: like.engaged,
      direct: like.direct,
      canDetach: like.canDetach,
      canShoot: like.canShoot,
      x: numbers[at++],
      y: numbers[at++],
      footprint: like.footprint,
      facing: numbers[at++],
      size: like.size,
      body: like.body,
      aloft: like.aloft,
      hidden: like.hidden,
      fire: like.fire,
      ammunition: like.ammunition,
      cover: like.cover,
      width: like.width,
      leader: like.leader,
      character: like.character,
      towardHeroes: like.towardHeroes,
      fireAtHeroes: like.fireAtHeroes,
    };
    units.push(unit);
  }
  return units;
}
