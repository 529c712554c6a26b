//! What a profile leaves to be worked out.

use super::{Profile, SaveKind, Saves, Size};
use crate::format::limits;
use crate::ruleset::USUAL_RANGE;

impl Profile {
    /// Mount and rider are Large at least.
    pub fn size_on_field(&self) -> Size {
        if self.mounted { self.size.max(Size::Large) } else { self.size }
    }

    /// The side of the square that one soldier takes in a formation, in feet.
    pub fn space(&self) -> u32 {
        self.size_on_field().space()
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

    /// With all that a sheet must state spelt out as the rules take it: hit points, touch AC, ranges and every save.
    pub fn completed(mut self) -> Profile {
        let bonus = |kind| Some(self.saves.bonus(kind));
        self.saves = Saves {
            fortitude: bonus(SaveKind::Fortitude),
            reflex: bonus(SaveKind::Reflex),
            will: bonus(SaveKind::Will),
            strength: bonus(SaveKind::Strength),
            dexterity: bonus(SaveKind::Dexterity),
            constitution: bonus(SaveKind::Constitution),
            intelligence: bonus(SaveKind::Intelligence),
            wisdom: bonus(SaveKind::Wisdom),
            charisma: bonus(SaveKind::Charisma),
        };
        self.hp = self.hit_dice.as_ref().map(|dice| (dice.mean() as u32).max(1)).or(self.hp);
        self.touch_ac.get_or_insert(self.ac);
        for attack in &mut self.ranged {
            attack.range.get_or_insert(USUAL_RANGE);
        }
        self
    }
}
