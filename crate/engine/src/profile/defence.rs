use serde::{Deserialize, Serialize};

/// A missing save falls back on its counterpart (Fortitude and Constitution, Reflex and Dexterity, Will and Wisdom), then on 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Saves {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fortitude: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reflex: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub will: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dexterity: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub constitution: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intelligence: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wisdom: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charisma: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum SaveKind {
    Fortitude,
    Reflex,
    Will,
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,
    Charisma,
}

impl Saves {
    pub fn bonus(&self, kind: SaveKind) -> i32 {
        match kind {
            SaveKind::Fortitude => self.fortitude.or(self.constitution),
            SaveKind::Reflex => self.reflex.or(self.dexterity),
            SaveKind::Will => self.will.or(self.wisdom),
            SaveKind::Strength => self.strength.or(self.fortitude),
            SaveKind::Dexterity => self.dexterity.or(self.reflex),
            SaveKind::Constitution => self.constitution.or(self.fortitude),
            SaveKind::Intelligence => self.intelligence.or(self.will),
            SaveKind::Wisdom => self.wisdom.or(self.will),
            SaveKind::Charisma => self.charisma.or(self.will),
        }
        .unwrap_or(0)
    }
}

/// Taken off the physical damage of each hit. The highest that applies counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DamageReduction {
    pub amount: u32,
    /// Any one of these damage types or attack traits gets through; `silver and good` needs both. Empty is DR/–.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub bypass: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resistance {
    /// A damage type, `physical` or `all`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Taken off each hit. Without it, the damage is halved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// Damage types or attack traits that get through.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub bypass: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Weakness {
    /// A damage type, an attack trait, `physical` or `area`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Added to each hit. Without it, the damage is half as much again, or doubled in `5e`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
}

/// Heals each round, and gets felled soldiers back on their feet, unless the unit takes damage that stops it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Regeneration {
    pub amount: u32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub stopped_by: Vec<String>,
}
