/**
 * Events as sentences of HTML.
 *
 * @import { Advantage, DamagePart, Event, Outcome } from "../engine/types.js"
 */
import { counted, number, plain, signed, t } from "../text.js";

/**
 * Each gives a name as HTML.
 * @typedef {object} Names
 * @property {(id: number) => string} unit
 * @property {(id: number) => string} army
 * @property {(id: number) => string} wing
 * @property {(key: string) => string} hero
 */

/**
 * @typedef {object} WordingOptions
 * @property {boolean | ((unit: number) => boolean)} [numbers] Whether the reader knows a unit's numbers.
 * @property {(unit: number, count: number) => string} [figure] Writes a unit's losses, for instance as a button.
 */

/** Its number never starts a line. @param {string} name As HTML. */
export const boldName = (name) => `<b>${name.replace(/ \d+$/, '<span class="tied">$&</span>')}</b>`;

/** As text: "9 slashing + 3 fire". @param {DamagePart[]} parts */
export const wordDamage = (parts) =>
  parts.map(({ amount, type }) => `${number(amount)} ${type ?? ""}`.trim()).join(" + ");

/** As text: "DC 15 Reflex". @param {{kind: string, dc: number}} save */
export const wordSave = ({ kind, dc }) => t("Story.Save", { dc: number(dc), kind: t(`SaveKind.${kind}`) });

/** As text: "+2 to hit, +2d6 damage". @param {Advantage} advantage */
export function wordAdvantage({ damagePercent, toHit, ac, morale, extraDamage, edge, extraBlows }) {
  const effects = [
    toHit && t("Story.Advantage.toHit", { value: signed(toHit) }),
    ac && t("Story.Advantage.ac", { value: signed(ac) }),
    morale && t("Story.Advantage.morale", { value: signed(morale) }),
    extraDamage && t("Story.Advantage.extraDamage", { value: extraDamage }),
    damagePercent && t("Story.Advantage.damagePercent", { value: signed(damagePercent) }),
    edge && edge !== "none" && t(`Story.Edge.${edge}`),
    extraBlows && counted("Story.Advantage.extraBlows", extraBlows),
  ];
  return effects.filter(Boolean).join(", ") || t("Story.Advantage.nothing");
}

/** @param {Outcome} outcome @param {Names} names */
export function wordOutcome(outcome, names) {
  return t(`Story.Outcome.${outcome.type}`, outcome.type === "victory" ? { army: names.army(outcome.army) } : {});
}

/** @param {Extract<Event, {type: "moraleChecked"}>} check @param {string} unit @param {boolean} known */
function wordMorale({ cause, total, dc, before, after }, unit, known) {
  const unchanged = cause === "rally" ? "unmoved" : "held";
  const changed = cause === "rally" ? "rallied" : after;
  const sentence = t(`Story.Morale.${before === after ? unchanged : changed}`, {
    unit,
    cause: t(`Story.Cause.${cause}`),
  });
  if (!known || dc <= 0) return sentence;
  return `${sentence} <small>${t("Story.Morale.Roll", { total: number(total, 1), dc: number(dc) })}</small>`;
}

/** @param {Extract<Event, {type: "harmed"}>} harm @param {Names} names @param {boolean} known */
function wordHarm({ unit, by, fallen, damage }, names, known) {
  const several = known ? "counted" : "many";
  const result = fallen > 1 ? several : fallen === 1 ? "one" : damage > 0 ? "wounded" : "unhurt";
  const values = { unit: names.unit(unit), count: number(fallen), hero: by ? names.hero(by) : "" };
  return t(`Story.${by ? "HarmedBy" : "Harmed"}.${result}`, values);
}

/**
 * @param {Event} event
 * @param {Names} names
 * @param {WordingOptions} [options]
 * @returns {string | null} Null for an event that is only bookkeeping.
 */
export function wordEvent(event, names, { numbers = true, figure = (_unit, count) => number(count) } = {}) {
  /** @param {number} unit */
  const knows = (unit) => (typeof numbers === "function" ? numbers(unit) : numbers);
  /** @param {string} key @param {number} unit @param {number} count */
  const tally = (key, unit, count) =>
    t(`Story.${key}.${knows(unit) ? "counted" : "told"}`, { unit: names.unit(unit), count: number(Math.round(count)) });

  switch (event.type) {
    case "clash": {
      const { attacker, defender, means, fallen } = event;
      return t(`Story.Clash.${means}.${knows(defender) && fallen > 0 ? "counted" : "told"}`, {
        attacker: names.unit(attacker),
        defender: names.unit(defender),
        count: figure(defender, fallen),
      });
    }
    case "destroyed":
    case "revealed":
    case "outOfAmmunition":
      return t(`Story.${event.type}`, { unit: names.unit(event.unit) });
    case "leftField":
    case "disabled":
    case "regenerated":
    case "rejoined":
      return tally(event.type, event.unit, event.soldiers);
    case "healed":
      return event.hitPoints > 0
        ? tally("healed", event.unit, event.hitPoints)
        : t("Story.healed.needless", { unit: names.unit(event.unit) });
    case "harmed":
      return wordHarm(event, names, knows(event.unit));
    case "moraleChecked":
      return wordMorale(event, names.unit(event.unit), knows(event.unit));
    case "leaderFell":
      return t("Story.leaderFell", { unit: names.unit(event.unit), name: `<b>${plain(event.name)}</b>` });
    case "reserveCommitted":
      return t("Story.reserveCommitted", { wing: names.wing(event.wing) });
    case "objectiveMet":
      return t("Story.objectiveMet", { name: `<b>${plain(event.name)}</b>` });
    case "opportunity":
      return t("Story.opportunity", { unit: names.unit(event.unit), hero: names.hero(event.hero) });
    case "battleEnded":
      return wordOutcome(event.outcome, names);
    default:
      return null;
  }
}
