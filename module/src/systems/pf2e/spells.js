/** Spells that damage an area at once, against a basic save. */

import { MAIN_SAVES } from "../../engine/terms.js";
import { compact, listOf, numberOrNothing } from "../shared/data.js";
import { average, flat, formatTerms } from "../shared/terms.js";
import { damageType } from "../shared/vocabulary.js";
import { SHAPES } from "./markup.js";
import { traitsOf } from "./sheet.js";

/**
 * @import { FoundArea } from "./areas.js"
 * @import { Sheet } from "./sheet.js"
 */

/**
 * @param {Sheet} sheet
 * @returns {FoundArea[]}
 */
export function readSpells(sheet) {
  return sheet.itemsOf("spellcastingEntry").flatMap((entry) => {
    const dc =
      entry.statistic?.dc?.value ?? (numberOrNothing(entry.system.spelldc?.dc) || Number.NaN) + sheet.adjustment;
    const spells = sheet
      .itemsOf("spell")
      .filter(({ system }) => dc && system.location?.value === entry._id && isBlast(system));
    return spells.flatMap(
      (spell) => sheet.reading.attempt("areaAttacks", spell.name, () => readSpell(sheet, entry, spell, dc)) ?? [],
    );
  });
}

/** @param {any} system A spell's. */
function isBlast({ area, defense, duration, time, damage, target, requirements }) {
  if (target?.value || requirements) return false;
  const harmsOnly = listOf(damage).every(({ kinds }) => !listOf(kinds).includes("healing"));
  return (
    SHAPES.has(area?.type) &&
    defense?.save?.basic &&
    !duration?.value &&
    !duration?.sustained &&
    /^[123]$/.test(time?.value) &&
    harmsOnly
  );
}

/**
 * @param {Sheet} sheet
 * @param {any} entry
 * @param {any} spell
 * @returns {{rank: number, uses?: number, sharesSlots?: boolean}}
 */
function castingOf(sheet, entry, spell) {
  const { level, location } = spell.system;
  const byLevel = Math.max(1, Math.ceil(sheet.level / 2));
  if (traitsOf(spell).includes("cantrip")) return { rank: byLevel };
  const rank = location.heightenedLevel ?? level?.value ?? 1;
  switch (entry.system.prepared?.value) {
    case "innate":
      return /at will/i.test(spell.name) ? { rank } : { rank, uses: location.uses?.max ?? 1 };
    case "focus":
      return { rank: byLevel, uses: sheet.system.resources?.focus?.max || 1 };
    case "spontaneous":
      return { rank, uses: entry.system.slots?.[`slot${rank}`]?.max ?? 0, sharesSlots: true };
    default: {
      const ranks = Object.entries(entry.system.slots ?? {}).flatMap(([key, slot]) =>
        listOf(slot?.prepared)
          .filter(({ id }) => id === spell._id)
          .map(() => Number(key.replace("slot", ""))),
      );
      const highest = Math.max(0, ...ranks);
      return { rank: highest, uses: ranks.filter((other) => other === highest).length };
    }
  }
}

/**
 * @param {Sheet} sheet
 * @param {any} entry
 * @param {any} spell
 * @param {number} dc
 * @returns {FoundArea | undefined}
 */
function readSpell(sheet, entry, spell, dc) {
  const { area, defense, damage, heightening, level, range } = spell.system;
  const { rank, uses, sharesSlots } = castingOf(sheet, entry, spell);
  const interval = heightening?.type === "interval" ? heightening.interval : undefined;
  const steps = interval > 0 ? Math.max(0, Math.floor((rank - (level?.value ?? rank)) / interval)) : 0;
  const terms = Object.entries(damage ?? {})
    .filter(([, part]) => part && !part.category)
    .flatMap(([id, part]) => {
      const options = { data: sheet.dataFor(spell, rank), type: damageType(part.type) };
      const perStep = steps ? sheet.reading.dice("areaAttacks", heightening.damage?.[id], options) : [];
      const base = sheet.reading.dice("areaAttacks", part.formula, options);
      return [...base, ...perStep.map((term) => ({ ...term, count: term.count * steps }))];
    });
  const [shape, size] = [SHAPES.get(area.type), numberOrNothing(area.value)];
  const kind = MAIN_SAVES.find((save) => save === defense.save.statistic);
  if (!terms.length || uses === 0 || !shape || !size || !kind) return undefined;
  if (sharesSlots)
    sheet.reading.guess("areaAttacks", "spellSlots", { source: spell.name, slots: Number(uses), level: rank });
  terms.push(flat(sheet.adjustment * (uses ? 2 : 1), terms[0].type));
  const attack = compact({
    name: String(spell.name),
    damage: formatTerms(terms),
    save: { kind, dc, success: /** @type {const} */ ("half") },
    shape,
    size,
    range: numberOrNothing(/^(\d+) feet/.exec(String(range?.value).replace(",", ""))?.[1]),
    uses,
  });
  return { item: spell, area: attack, worth: average(terms) };
}
