/** @import { Sheet } from "./sheet.js" */
import { addImmunity, readListedDefences } from "../d20/creature.js";
import { banesIn } from "../d20/prose.js";
import { listOf, sumOf } from "../shared/data.js";
import { htmlToText } from "../shared/text.js";
import { damageTypes } from "./dice.js";

const INCORPOREAL_MISS_CHANCE = 50;

/** @param {Sheet} sheet */
export function readDefences(sheet) {
  const { reading, system } = sheet;
  const traits = system.traits ?? {};
  const attributes = system.attributes ?? {};
  const reductionKey = system.combinedDR ? "combinedDR" : "damageReduction";
  const reductions = listOf(system[reductionKey]?.types).filter((row) => row.uid);
  const energies = listOf(system.combinedResistances ?? system.energyResistance).filter((row) => row.uid);
  readReduction(sheet, sumOf([system[reductionKey]?.any]), reductions, `system.${reductionKey}`);
  for (const row of energies) readEnergy(sheet, row);
  readListedDefences(reading, traits);
  readRegeneration(sheet, [
    ...reductions.filter((row) => row.lethal).map(bypassName),
    ...energies.filter((row) => row.lethal).flatMap((row) => damageTypes("", row.uid)),
  ]);
  reading.set(
    "fastHealing",
    sumOf([traits.fastHealingTotal || traits.fastHealing]) || undefined,
    "system.traits.fastHealing",
  );
  reading.set("missChance", sumOf([attributes.concealment?.total]) || undefined, "system.attributes.concealment");

  const fortification = sumOf([attributes.fortification?.total]);
  if (fortification >= 100) addImmunity(reading, "critical-hits", "system.attributes.fortification");
  else if (fortification > 0) reading.unmodelled(`Fortification ${fortification}%`);
  if (traits.incorporeal) {
    reading.set("missChance", INCORPOREAL_MISS_CHANCE, "system.traits.incorporeal");
    reading.add("immunities", "physical except magic", "system.traits.incorporeal");
  }
}

/** @param {{uid: string}} row */
function bypassName({ uid }) {
  return uid === "coldiron" ? "cold-iron" : uid;
}

/**
 * Rows marked `or` are one reduction that any of them bypasses. Each other row must be bypassed by itself.
 * @param {Sheet} sheet
 * @param {number} always
 * @param {any[]} rows
 * @param {string} source
 */
function readReduction({ reading }, always, rows, source) {
  if (always > 0) reading.add("damageReduction", { amount: always }, source);
  const inForce = rows.filter((row) => row.value > 0 || row.immunity);
  const groups = [inForce.filter((row) => row.or), ...inForce.filter((row) => !row.or).map((row) => [row])];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const bypass = group.map(bypassName);
    if (group.some((row) => row.immunity)) reading.add("immunities", `physical except ${bypass.join(", ")}`, source);
    else reading.add("damageReduction", { amount: Math.max(...group.map((row) => Number(row.value))), bypass }, source);
  }
}

/**
 * @param {Sheet} sheet
 * @param {any} row
 */
function readEnergy({ reading }, row) {
  const source = "system.combinedResistances";
  const [type] = damageTypes("", row.uid);
  if (!type) return;
  if (row.immunity) return addImmunity(reading, type, source);
  if (row.value > 0) reading.add("resistances", { type, amount: Number(row.value) }, source);
  if (row.vulnerable) reading.add("weaknesses", { type }, source);
  else if (row.half) reading.add("resistances", { type }, source);
}

/**
 * The bestiary marks nothing as lethal to a regenerating creature, and says it in the notes instead.
 * @param {Sheet} sheet
 * @param {string[]} marked
 */
function readRegeneration({ reading, system }, marked) {
  const amount = sumOf([system.traits?.regenTotal || system.traits?.regen]);
  if (amount <= 0) return;
  let stoppedBy = marked;
  if (marked.length === 0) {
    const sentences = htmlToText(system.details?.notes?.value)
      .replace(/^.*?(?=regenerat)/is, "")
      .split(/[.\n]/);
    stoppedBy = banesIn(
      sentences.find((sentence) => /(?:deals?|takes?) (?:normal |lethal )?damage (?:from|to)/i.test(sentence)) ?? "",
    );
    if (stoppedBy.length > 0) reading.guess("regeneration", "regenerationFromNotes", { types: stoppedBy.join(", ") });
    else reading.guess("regeneration", "endlessRegeneration");
  }
  reading.set("regeneration", { amount, ...(stoppedBy.length > 0 && { stoppedBy }) }, "system.traits.regen");
}
