/**
 * @import { ChatDamage, DamagePart } from "../adapter.js"
 */
import { engine, restartingOnTrap } from "../../engine/index.js";
import { mergedParts } from "../d20/blows.js";
import { saveKindIn, shapeName } from "../d20/prose.js";
import { furtherTypes } from "../d20/weapons.js";
import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { ReadingBuilder } from "../shared/reading.js";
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
  // A profile must have an AC, though blows that have hit make no use of it.
  const defender = { ...reading.profile, ac: 10 };
  const taken = restartingOnTrap(() => hits.map((hit) => engine().damageAfterDefences("pf1", defender, hit, traits)));
  const total = taken.reduce((sum, amount) => sum + amount, 0);
  if (total > 0) await actor.applyDamage(total);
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
