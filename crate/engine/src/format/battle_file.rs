//! A battle as people write it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::*;
use crate::profile::Profile;
use crate::ruleset::Rules;

/// Ready-made profiles by name.
pub type Roster = BTreeMap<String, Profile>;

/// A battle. Distances are in feet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BattleFile {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub rules: Rules,
    /// Between the armies' front lines. At 0 they start in one line each, in contact.
    #[serde(default = "usual_distance")]
    pub distance: u32,
    #[serde(default)]
    pub options: Options,
    /// Replaces `frontage` and `strikes` in `options`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    #[serde(default)]
    pub profiles: BTreeMap<String, Profile>,
    /// Where the module read each profile from.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub sources: BTreeMap<String, String>,
    /// The first side deploys to the south of 0,0, where `y` is positive, and the second to the north.
    pub armies: Vec<ArmyFile>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub terrain: Vec<Terrain>,
}

fn usual_distance() -> u32 {
    120
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ArmyFile {
    pub name: String,
    /// Armies with the same alliance are one side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alliance: Option<String>,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// On the party's side.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub friendly: bool,
    /// Needed only for a wing that is in reserve or hidden.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub wings: Vec<WingFile>,
    #[serde(default)]
    pub troops: Vec<TroopsFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WingFile {
    pub name: String,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub reserve: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub hidden: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TroopsFile {
    /// A key of `profiles`, or a name from the roster.
    pub profile: String,
    pub soldiers: u32,
    /// Defaults to 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit_size: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wing: Option<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub order: Order,
    /// The name of enemy troops, or of their profile, wing or army.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// They attack the target wherever it is.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub direct: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub destination: Option<Point>,
    /// The middle of their formation. Without it they are deployed with their army.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// Degrees clockwise from north.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality: Option<f64>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub morale: Morale,
    /// Each of their units has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leader: Option<Leader>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fire: Fire,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cover: Cover,
    /// The widest front on which each unit fights or is fought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub character: Character,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub toward_heroes: TowardHeroes,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fire_at_heroes: FireAtHeroes,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub advantages: Vec<Advantage>,
}

/// `War Mage` and `war_mage` are `war-mage`.
pub fn as_key(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

/// Finds a name whatever its letter case, and with spaces or hyphens between its words.
pub fn find_profile<'a>(profiles: &'a Roster, name: &str) -> Option<(&'a String, &'a Profile)> {
    profiles.get_key_value(name).or_else(|| {
        let wanted = as_key(name);
        profiles.iter().find(|(key, _)| as_key(key) == wanted)
    })
}

impl BattleFile {
    /// Copies in the roster's profiles that the troops name and the file does not define.
    pub fn borrow_profiles(&mut self, roster: &Roster) {
        let named: std::collections::BTreeSet<&String> =
            self.armies.iter().flat_map(|army| &army.troops).map(|troops| &troops.profile).collect();
        for name in named.into_iter().take(2 * super::limits::PROFILES as usize) {
            if let (None, Some((key, profile))) = (find_profile(&self.profiles, name), find_profile(roster, name)) {
                self.profiles.insert(key.clone(), profile.clone());
            }
        }
    }
}
