//! What one kind of soldier does to another: hits, damage and casualties.

mod assault;
mod blast;
mod chain;
mod defences;
mod dice_table;
mod kills;
mod luck;
mod ranks;
mod strike;
mod vitality;

use serde::{Deserialize, Serialize};

pub use crate::ruleset::Action;
pub use blast::Blast;
pub use defences::effect_chance;
pub use ranks::{Harm, Ranks};
pub use strike::{AttackWorking, RolledAttack};
pub use vitality::Vitality;

pub(crate) use blast::faces_by_halves;
pub(crate) use strike::Strike;

use crate::dice::{Formula, Rng};
use crate::profile::{Attack, Profile};
use crate::ruleset::{Edge, Rules};
use assault::Assault;
use strike::{AimedStrike, rough_worth};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Weapon {
    #[default]
    Melee,
    Ranged,
}

impl Weapon {
    pub fn attacks(self, profile: &Profile) -> &[Attack] {
        match self {
            Weapon::Melee => &profile.melee,
            Weapon::Ranged => &profile.ranged,
        }
    }
}

/// The circumstances of an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Situation {
    pub weapon: Weapon,
    pub action: Action,
    /// The net of all modifiers to attack and to AC.
    pub to_hit: i32,
    pub edge: Edge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DiceMode {
    /// Every attack does what is expected of it.
    #[default]
    Average,
    /// The odds that rolling every attack would give.
    Rolled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum CasualtyMode {
    /// Blows land on one defender until he falls, and the rest of that blow is lost.
    #[default]
    Blows,
    /// Damage divided by mean hit points.
    Pool,
}

/// How attacks become casualties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Method {
    pub dice: DiceMode,
    pub casualties: CasualtyMode,
}

impl Method {
    pub(crate) const ROLLED_BLOWS: Method = Method { dice: DiceMode::Rolled, casualties: CasualtyMode::Blows };
}

/// One soldier's attacks on one kind of defender. The figures are expectations for one soldier and one round.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub attacks: f64,
    /// Criticals included.
    pub hits: f64,
    pub criticals: f64,
    /// After the defender's defences.
    pub damage: f64,
    /// Fresh defenders felled under `blows`.
    pub kills: f64,
    /// Fresh defenders felled under `pool`.
    pub pool_kills: f64,
    /// Defenders who succumb to the effects of the hits.
    pub disabling: f64,
    /// How long they are out of action.
    pub disabling_rounds: f64,
    pub stops_regeneration: bool,
    /// It neither disables nor stops regeneration.
    only_damages: bool,
    /// The defender's mean hit points, as `Ranks` counts them.
    worth: u32,
    strikes: Vec<AimedStrike>,
    routines_per_round: f64,
    assault: Assault,
}

impl Matchup {
    /// `extra_damage` is added to every hit and is not multiplied on a critical.
    pub fn new(
        rules: Rules,
        attacker: &Profile,
        defender: &Profile,
        situation: Situation,
        extra_damage: Option<&Formula>,
    ) -> Matchup {
        Matchup::with_vitality(rules, attacker, defender, &Vitality::new(defender), situation, extra_damage)
    }

    /// For a caller that has already worked out the defender's hit points.
    pub(crate) fn with_vitality(
        rules: Rules,
        attacker: &Profile,
        defender: &Profile,
        vitality: &Vitality,
        situation: Situation,
        extra_damage: Option<&Formula>,
    ) -> Matchup {
        let routine = (rules.set().routine)(attacker, situation.weapon.attacks(attacker), situation.action);
        let routines_per_round = 1.0 / f64::from(routine.rounds);
        let (strikes, damage): (Vec<_>, Vec<_>) = routine
            .swings
            .iter()
            .map(|swing| AimedStrike::new(rules, swing, defender, situation, extra_damage))
            .unzip();
        let assault = Assault::new(damage, vitality);

        let per_round = |figure: &dyn Fn(&AimedStrike) -> f64| {
            strikes.iter().fold(0.0, |sum, strike| sum + figure(strike)) * routines_per_round
        };
        let attacks = per_round(&|_| 1.0);
        let disabling = per_round(&|strike| strike.disabling);
        let rounds_disabled = per_round(&|strike| strike.disabling * strike.disabling_rounds);
        let stops_regeneration = strikes.iter().any(|strike| strike.stops_regeneration);
        Matchup {
            attacks,
            hits: per_round(&|strike| strike.odds.hit),
            criticals: per_round(&|strike| strike.odds.critical),
            damage: attacks * assault.damage_per_attack,
            kills: attacks / assault.kills.attacks_per_kill,
            pool_kills: attacks * assault.damage_per_attack / vitality.mean,
            disabling,
            disabling_rounds: if disabling > 0.0 { rounds_disabled / disabling } else { 0.0 },
            stops_regeneration,
            only_damages: disabling == 0.0 && !stops_regeneration,
            worth: vitality.mean_grains,
            strikes,
            routines_per_round,
            assault,
        }
    }

    pub fn kills_under(&self, mode: CasualtyMode) -> f64 {
        match mode {
            CasualtyMode::Blows => self.kills,
            CasualtyMode::Pool => self.pool_kills,
        }
    }

    /// About the memory that grows with the dice.
    pub(crate) fn table_bytes(&self) -> usize {
        self.assault.cycle.iter().map(|attack| size_of_val(&attack.0[..])).sum::<usize>() + self.assault.kills.bytes()
    }

    /// The figures of each attack, for a GM who asks why.
    pub fn working(&self) -> Vec<AttackWorking> {
        self.strikes.iter().map(|strike| strike.working(self.routines_per_round)).collect()
    }

    /// Rolls one attack die by die. `index` counts round the routine.
    pub fn roll_attack(&self, index: usize, rng: &mut Rng) -> RolledAttack {
        let strike = index.checked_rem(self.strikes.len()).map(|index| &self.strikes[index]);
        strike.map(|strike| strike.roll(rng)).unwrap_or_default()
    }
}

/// About the damage of a full attack, with its effects counted in, and 0 only if it can do nothing.
pub(crate) fn rough_damage(rules: Rules, attacker: &Profile, defender: &Profile, weapon: Weapon) -> f64 {
    let routine = (rules.set().routine)(attacker, weapon.attacks(attacker), Action::Standing);
    routine.swings.iter().map(|swing| rough_worth(rules, swing, defender)).sum::<f64>() / f64::from(routine.rounds)
}
