/** For systems that keep hit points in `system.attributes.hp`. */

/** @param {any} actor */
export function hitPoints(actor) {
  const { value, max } = actor.system.attributes.hp;
  return { value: Number(value), max: Number(max) };
}

/**
 * Token data that ends at exactly these hit points. The system adds its own terms (class levels, the elite adjustment)
 * to the stored maximum, so they are taken off first.
 * @param {any} actor
 * @param {{value: number, max: number}} hp
 */
export function tokenData(actor, { value, max }) {
  const liveMax = hitPoints(actor).max;
  const added = liveMax - (actor._source.system.attributes.hp.max ?? liveMax);
  return { delta: { system: { attributes: { hp: { value, max: max - added, temp: 0 } } } } };
}
