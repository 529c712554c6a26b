/**
 * The types of troop in an army.
 *
 * @import { KindView, Profile, ProfileView } from "../../../engine/types.js"
 * @import { Survey } from "../survey.js"
 */
import { readSource } from "../../../battle/source.js";
import { counted, number, signed, t } from "../../../text.js";
import { profileWarnings } from "../../editor/index.js";

/** "AC 14, HP 2d8+2". @param {Profile} profile */
export function vitals({ ac, hitDice, hp }) {
  return t("WarRoom.Vitals", { ac, hp: hitDice ?? hp ?? 0 });
}

/** "Longsword +9, 1d8+2", for each attack. @param {Profile} profile */
function attacks({ melee = [], ranged = [] }) {
  return [...melee, ...ranged].map(({ name, bonus, damage }) => `${name ?? ""} ${signed(bonus)}, ${damage}`.trim());
}

/**
 * @param {Survey} survey
 * @param {number} army
 */
export function troopTypes({ battle, view }, army) {
  const kinds = view.kinds.filter((kind) => kind.army === army && kind.count.mustered > 0);
  const profiles = new Map(battle.profiles.map((profile) => [profile.id, profile]));
  return kinds
    .sort((one, other) => one.id - other.id)
    .flatMap((kind) => troopType(kind, profiles.get(kind.profile), view.round > 0));
}

/**
 * @param {KindView} kind
 * @param {ProfileView | undefined} stored
 * @param {boolean} brief Once the fighting has begun, the wings need the room more.
 */
function troopType({ id, name, count, initiative }, stored, brief) {
  if (!stored) return [];
  const { profile } = stored;
  const guesses = profileWarnings(stored).length;
  const heads = counted(`WarRoom.Body.${profile.body ?? "soldier"}`, count.mustered);
  return {
    id,
    name,
    profile: stored.id,
    img: readSource(stored).img,
    // A headcount of swarms is not one of soldiers, and must not read as one.
    note: [profile.body && profile.body !== "soldier" && heads, !brief && vitals(profile)].filter(Boolean).join(", "),
    detail: [heads, vitals(profile), ...attacks(profile), t("WarRoom.Initiative", { value: number(initiative) })].join(
      " · ",
    ),
    guesses: guesses > 0 && counted("WarRoom.Guesses", guesses),
  };
}
