import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { damageType, feet } from "../shared/vocabulary.js";
import { materialTraits, SHAPES, saveKind } from "./vocabulary.js";

/**
 * @param {any} message
 * @returns {import("../adapter.js").ChatDamage | null}
 */
export function readDamage(message) {
  // Version 5 describes the roll in flags, and version 6 in the message's own type and data.
  const noted = message.flags?.dnd5e?.roll;
  const type = noted?.type ?? message.type;
  if (type !== "damage" && type !== "healing") return null;
  const rolls = listOf(message.rolls).filter((roll) => roll.options?.type !== "temphp");
  if (!rolls.length) return null;
  const activity = message.getAssociatedActivity();
  const onSave = noted ? noted.damageOnSave : message.system?.onSave;
  const [kind, dc] = [saveKind(activity), numberOrNothing(activity?.save?.dc?.value)];
  /** @type {import("../../engine/types.js").SaveSuccess} */
  const success = onSave === "none" ? "none" : "half";
  const template = activity?.target?.template;
  const [shape, size] = [SHAPES.get(template?.type), numberOrNothing(template?.size)];
  return {
    name: activity?.item?.name ?? message.flavor ?? "",
    hits: [rolls.map((roll) => ({ amount: Math.max(0, roll.total), type: damageType(roll.options?.type) }))],
    traits: [...new Set(rolls.flatMap((roll) => materialTraits(roll.options?.properties)))],
    healing: type === "healing" || rolls.every((roll) => roll.options?.type === "healing"),
    ...compact({
      save: kind && dc && onSave !== "full" ? { kind, dc, success } : undefined,
      area: shape && size ? { shape, size: feet(size, template.units) } : undefined,
    }),
  };
}
