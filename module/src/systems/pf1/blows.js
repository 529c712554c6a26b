/**
 * @import { Profile } from "../../engine/types.js"
 * @import { ChatDamage, DamagePart } from "../adapter.js"
 */
import { mergedParts } from "../d20/blows.js";
import { saveKindIn, shapeName } from "../d20/prose.js";
import { furtherTypes } from "../d20/weapons.js";
import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
import { PHYSICAL_TYPES } from "../shared/vocabulary.js";
import { saveSuccess, typeNames } from "./actions.js";
import { bypassTraits } from "./attacks.js";
import { readDefences } from "./defences.js";

/**
 * The system's `applyDamage` takes a final number, and leaves DR and resistance to its caller.
 * @param {any} token
 * @param {DamagePart[][]} hits
 * @param {string[]} traits
 */
export async function applyDamage({ actor }, hits, traits) {
  const reading = new ReadingBuilder(actor.name);
  readDefences(reading, actor.system.traits);
  const total = hits.reduce((sum, hit) => sum + afterDefences(hit, traits, reading.profile), 0);
  if (total > 0) await actor.applyDamage(total);
}

/**
 * @param {DamagePart[]} hit
 * @param {string[]} traits
 * @param {Partial<Profile>} defences
 */
function afterDefences(hit, traits, { damageReduction = [], resistances = [], immunities = [], weaknesses = [] }) {
  const has = new Set([...traits, ...hit.map(({ type }) => type)]);
  const inForce = damageReduction.filter(
    ({ bypass = [] }) => !bypass.some((way) => way.split(" and ").every((word) => has.has(word))),
  );
  let physical = 0;
  let energy = 0;
  for (const { amount, type } of hit.filter((part) => !immunities.includes(part.type))) {
    const taken = weaknesses.some((weakness) => weakness.type === type) ? Math.floor(amount * 1.5) : amount;
    const resisted = Math.max(0, ...resistances.filter((one) => one.type === type).map((one) => one.amount ?? 0));
    if (!type || type === "precision" || PHYSICAL_TYPES.includes(type)) physical += taken;
    else energy += Math.max(0, taken - resisted);
  }
  return Math.max(0, physical - Math.max(0, ...inForce.map(({ amount }) => amount))) + energy;
}

/**
 * Whether a threat was confirmed depends on the target's AC, so each blow is read at its ordinary damage.
 * @param {any} message
 * @returns {ChatDamage | null}
 */
export function readDamage(message) {
  const card = message.system?.rolls ? message.system : message.flags?.pf1?.metadata;
  const blows = listOf(card?.rolls?.attacks)
    .map(({ damage }) =>
      listOf(damage).map(({ total, options }) => ({ amount: Number(total), types: typeNames(options?.damageType) })),
    )
    .filter((parts) => parts.length > 0);
  if (blows.length === 0) return null;
  const item = message.speakerActor?.items.get(card.item?.id ?? card.item);
  const action = item?.actions.get(card.action?.id ?? card.action);
  const kind = saveKindIn(card.save?.type);
  const dc = numberOrNothing(card.save?.dc);
  const shape = shapeName(action?.measureTemplate?.type);
  const size = numberOrNothing(action?.measureTemplate?.size);
  return {
    name: String(item?.name ?? card.item?.name ?? message.flavor ?? ""),
    hits: blows.map(mergedParts),
    traits: [...(action ? bypassTraits(item, action) : []), ...furtherTypes(blows[0][0].types)],
    healing: action?.actionType === "heal",
    ...compact({
      save: kind && dc ? { kind, dc, success: saveSuccess(action) } : undefined,
      area: shape && size ? { shape, size } : undefined,
    }),
  };
}
