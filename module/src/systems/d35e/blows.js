/** @import { ChatDamage, DamagePart } from "../adapter.js" */
import { mergedParts } from "../d20/blows.js";
import { saveKindIn, shapeName } from "../d20/prose.js";
import { ALIGNMENTS, furtherTypes, magicTraits } from "../d20/weapons.js";
import { compact, listOf, sumOf } from "../shared/data.js";
import { PHYSICAL_TYPES } from "../shared/vocabulary.js";
import { MATERIALS } from "./attack.js";
import { damageTypes, damageUid } from "./dice.js";

/** The attack roll that the system takes for a certain hit. Any other opens its defence dialog. */
const AUTOMATIC_HIT = -1337;

/**
 * The system takes DR off once a call, so each hit has its own.
 * @param {any} token
 * @param {DamagePart[][]} hits
 * @param {string[]} traits
 */
export async function applyDamage(token, hits, traits) {
  const { ActorDamageHelper } = /** @type {any} */ (game).D35E;
  const material = { system: Object.fromEntries(MATERIALS.map(([trait, flag]) => [flag, traits.includes(trait)])) };
  const alignment = Object.fromEntries(ALIGNMENTS.map((trait) => [trait, traits.includes(trait)]));
  const enhancement = traits.includes("epic") ? 6 : Number(traits.includes("magic"));
  // A part of no damage is how the system learns that a bite also slashes.
  const alsoCountsAs = traits.filter((trait) => PHYSICAL_TYPES.includes(trait)).map((type) => ({ amount: 0, type }));
  for (const hit of hits) {
    const parts = [...hit, ...alsoCountsAs].map(({ amount, type }) => ({
      roll: { total: amount },
      damageTypeUid: damageUid(type),
    }));
    const rolls = [null, AUTOMATIC_HIT, null, false, false, false, false];
    await ActorDamageHelper.applyDamage(
      ...rolls,
      parts,
      parts,
      material,
      alignment,
      enhancement,
      false,
      false,
      token.actor,
    );
  }
}

/**
 * Whether a threat was confirmed depends on the target's AC, so each blow is read at its ordinary damage.
 * @param {any} message
 * @returns {ChatDamage | null}
 */
export function readDamage(message) {
  const card = message.flags?.D35E?.chatTemplateData;
  const attacks = listOf(card?.attacks).filter((attack) => attack.normalDamage);
  if (attacks.length === 0) return null;
  const blows = attacks.map((attack) =>
    listOf(JSON.parse(attack.normalDamage)).map(({ roll, damageType, damageTypeUid }) => ({
      amount: sumOf([roll?.total]),
      types: damageTypes(damageType, damageTypeUid),
    })),
  );
  const item = message.speakerActor?.items.get(card.item?.id);
  const [button] = listOf(attacks[0].cards);
  const kind = saveKindIn(card.dc?.type);
  const shape = shapeName(item?.system.measureTemplate?.type);
  const size = sumOf([item?.system.measureTemplate?.size]);
  const success = /** @type {"none" | "half"} */ (/negates/.test(card.dc?.type) ? "none" : "half");
  return {
    name: String(card.name ?? card.item?.name ?? ""),
    hits: blows.map(mergedParts),
    traits: [...buttonTraits(button), ...furtherTypes(blows[0][0]?.types ?? [])],
    healing: item?.system.actionType === "heal" || blows[0].some(({ types }) => types.includes("healing")),
    ...compact({
      save: kind && card.dc.dc ? { kind, dc: Number(card.dc.dc), success } : undefined,
      area: shape && size ? { shape, size } : undefined,
    }),
  };
}

/** @param {any} button The data of the card's Apply button. */
function buttonTraits(button) {
  const alignment = JSON.parse(button?.alignment ?? "null");
  const material = JSON.parse(button?.material ?? "null");
  return [
    ...magicTraits(sumOf([button?.enh])),
    ...ALIGNMENTS.filter((trait) => alignment?.[trait]),
    ...MATERIALS.filter(([, flag]) => (material?.system ?? material?.data)?.[flag]).map(([trait]) => trait),
  ];
}
