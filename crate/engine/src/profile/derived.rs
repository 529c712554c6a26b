//! What a profile leaves to be worked out.

use super::{Profile, Size};
use crate::format::limits;

impl Profile {
    /// The side of the square that one soldier takes in a formation, in feet.
    pub fn space(&self) -> u32 {
        if self.mounted { self.size.max(Size::Large).space() } else { self.size.space() }
    }

    /// The stated reach, or else the usual one for the size, doubled by a first attack with the `reach` trait.
    pub fn melee_reach(&self) -> u32 {
        self.reach.unwrap_or_else(|| {
            let traits = self.melee.first().map_or(&[][..], |attack| &attack.traits);
            let has_long_weapon = traits.iter().any(|word| word.to_lowercase().split('-').next() == Some("reach"));
            self.size.space() * if has_long_weapon { 2 } else { 1 }
        })
    }

    /// The stated Quality, or else half the level or the number of hit dice.
    pub fn suggested_quality(&self) -> f64 {
        self.quality.unwrap_or_else(|| {
            let hit_dice = self.hit_dice.as_ref().map_or(0, |dice| dice.dice_count());
            let level = self.level.map_or(f64::from(hit_dice), f64::from);
            (level / 2.0).clamp(*limits::QUALITY.start(), *limits::QUALITY.end())
        })
    }
}
