/**
 * @import { Event } from "../engine/types.js"
 * @import { KnownCast } from "./cast.js"
 * @import { WordingOptions } from "./wording.js"
 */
import { wordEvent } from "./wording.js";

/** @type {Record<string, string>} By an event's type or, for a clash, its means. */
const ICONS = {
  melee: "fa-shield-halved",
  free: "fa-bolt",
  missiles: "fa-bullseye",
  area: "fa-burst",
  automatic: "fa-bugs",
  terrain: "fa-mountain",
  harmed: "fa-burst",
  destroyed: "fa-skull",
  leftField: "fa-person-running",
  moraleChecked: "fa-flag",
  leaderFell: "fa-crown",
  reserveCommitted: "fa-people-group",
  revealed: "fa-eye",
  outOfAmmunition: "fa-box-open",
  disabled: "fa-bed",
  regenerated: "fa-heart-pulse",
  healed: "fa-heart",
  objectiveMet: "fa-star",
  battleEnded: "fa-trophy",
};

/** The unit to which an event happened. @param {Event} event */
function subjectOf(event) {
  if (event.type === "clash") return event.defender;
  return "unit" in event ? event.unit : null;
}

/**
 * The events that an audience may hear of, in order.
 * @param {Event[]} events
 * @param {KnownCast} cast
 * @param {WordingOptions["figure"]} [figure]
 * @returns {{icon: string, text: string, event: Event}[]} The text is HTML.
 */
export function tell(events, cast, figure) {
  return events.flatMap((event) => {
    const subject = subjectOf(event);
    if (subject !== null && !cast.isSeen(subject)) return [];
    const text = wordEvent(event, cast, { numbers: cast.isCounted, figure });
    const icon = ICONS[event.type === "clash" ? event.means : event.type] ?? "fa-bolt";
    return text ? [{ icon, text, event }] : [];
  });
}
