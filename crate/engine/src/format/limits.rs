//! Past a limit the answer is a quick refusal that names it. The limits of a formula are in [`crate::dice`].

use std::ops::RangeInclusive;

/// Soldiers in a battle.
pub const SOLDIERS: u32 = 1_000_000;
/// Units in a battle.
pub const UNITS: u32 = 10_000;
/// Profiles in a battle.
pub const PROFILES: u32 = 500;
/// Armies in a battle.
pub const ARMIES: u32 = 16;
/// Attacks in a melee or ranged routine.
pub const ATTACKS: u32 = 32;
/// Area attacks in a profile.
pub const AREA_ATTACKS: u32 = 16;
/// The multiplier of a critical.
pub const MULTIPLIER: u32 = 10;
/// The hit points of one soldier, and any amount that is taken from or added to them.
pub const HIT_POINTS: u32 = 100_000;
/// Tokens in one detachment.
pub const DETACHMENT: u32 = 200;
/// The size of a file.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
/// Entries in any one list or object of a file or a command. Those that matter have lower limits of their own.
pub const ENTRIES: u32 = 20_000;
/// Characters in a name.
pub const NAME_LENGTH: u32 = 200;
/// Entries in any other list of a profile, such as traits or immunities.
pub const LIST_LENGTH: u32 = 100;
/// A speed, reach, range or size of area, in feet.
pub const FEET: u32 = 10_000;
/// An armour class, a DC, or a bonus to a d20.
pub const MODIFIER: RangeInclusive<i64> = -1_000..=1_000;
/// Unit Quality.
pub const QUALITY: RangeInclusive<f64> = 0.0..=10.0;

/// The limit to name when a field is too large even to be read.
pub(super) fn of_field(field: &str) -> Option<u32> {
    match field {
        "soldiers" | "unitSize" => Some(SOLDIERS),
        "hp" | "amount" => Some(HIT_POINTS),
        "multiplier" => Some(MULTIPLIER),
        "profiles" => Some(PROFILES),
        _ => None,
    }
}

/// The most entries that are worth keeping of a list under this key.
pub(super) fn of_list(key: &str) -> u32 {
    match key {
        "armies" => ARMIES,
        "troops" => UNITS,
        "melee" | "ranged" => ATTACKS,
        "areaAttacks" => AREA_ATTACKS,
        "traits" | "bypass" | "stoppedBy" | "immunities" | "unmodelled" => LIST_LENGTH,
        "damageReduction" | "resistances" | "weaknesses" => LIST_LENGTH,
        _ => ENTRIES,
    }
}
