//! Every number can explain itself: a record keeps what went into an attack, and the rest is worked out again.

use serde::Serialize;

use super::*;
use crate::battle::log::Record;
use crate::battle::modifiers::extra_damage;
use crate::matchup::{Action, AttackWorking, Matchup, Situation, Weapon};
use crate::ruleset::Edge;

/// How one attack of the last round came to its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Working {
    pub attacker: Option<Mention>,
    pub defender: Mention,
    pub means: Means,
    /// An area attack's name.
    pub name: Option<String>,
    pub action: Action,
    /// Who attacked; for an area, who were covered.
    pub soldiers: u32,
    /// The part of their attacks that counted, after cover, heroes in the ranks and tactical advantages.
    pub percent: f64,
    pub to_hit: i32,
    pub edge: Edge,
    pub circumstances: Vec<CircumstanceValue>,
    pub attacker_advantages: Vec<Advantage>,
    pub defender_advantages: Vec<Advantage>,
    pub attacks: Vec<AttackWorking>,
    /// Expected, for all the soldiers.
    pub hits: f64,
    pub criticals: f64,
    pub expected_fallen: f64,
    /// Of one defender.
    pub mean_hit_points: f64,
    pub damage: f64,
    pub fallen: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CircumstanceValue {
    pub circumstance: Circumstance,
    pub to_hit: i32,
    pub edge: Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Circumstance {
    Flanking,
    Charging,
    DefenderCharged,
    Shaken,
    Helpless,
    Range,
    IntoMelee,
    Cover,
    NarrowFront,
    HeroesInRanks,
    Staggered,
    /// Shooting at the enemy with whom it is in melee.
    Pressed,
}

impl Circumstance {
    const ALL: [Circumstance; 12] = {
        use Circumstance::*;
        [
            Flanking,
            Charging,
            DefenderCharged,
            Shaken,
            Helpless,
            Range,
            IntoMelee,
            Cover,
            NarrowFront,
            HeroesInRanks,
            Staggered,
            Pressed,
        ]
    };
}

impl Battle {
    /// The working of every attack that a unit suffered or made in the last round, in that order.
    pub fn explain(&self, id: UnitId) -> Result<Vec<Working>> {
        self.state.units.get(id.index()).ok_or_else(|| not_found("unit", id))?;
        let Some(report) = &self.state.report else { return Ok(Vec::new()) };
        let records = || report.log.records.iter();
        let involved = records()
            .filter(|record| record.defender == id)
            .chain(records().filter(|record| record.attacker == Some(id)));
        Ok(involved.map(|record| self.working(record, &report.modifiers)).collect())
    }

    fn working(&self, record: &Record, modifiers: &[Modifier]) -> Working {
        let advantages = |unit: Option<UnitId>| {
            let holding =
                modifiers.iter().filter(move |modifier| unit.is_some_and(|unit| modifier.units.contains(&unit)));
            holding.map(|modifier| modifier.advantage.clone())
        };
        let mut working = Working {
            attacker: record.attacker.map(|id| self.mention(id)),
            defender: self.mention(record.defender),
            means: record.means,
            name: None,
            action: record.action,
            soldiers: record.soldiers,
            percent: 100.0 - f64::from(record.shortfall) / 10.0,
            to_hit: record.to_hit,
            edge: record.edge,
            circumstances: Vec::new(),
            attacker_advantages: advantages(record.attacker).collect(),
            defender_advantages: advantages(Some(record.defender)).filter(|advantage| advantage.ac != 0).collect(),
            attacks: Vec::new(),
            hits: 0.0,
            criticals: 0.0,
            expected_fallen: record.fallen.into(),
            mean_hit_points: self.troop(record.defender).vitality.mean,
            damage: f64::from(record.damage) / 10.0,
            fallen: record.fallen,
        };
        let Some(attacker) = record.attacker else { return working };
        let profile = self.profile_of(attacker);
        match record.means {
            Means::Area => working.name = profile.area_attacks.get(record.area as usize).map(|area| area.name.clone()),
            Means::Automatic => {
                working.name = profile.automatic_damage.as_ref().map(|automatic| automatic.name.clone())
            }
            _ => self.work_out_attacks(attacker, record, &mut working),
        }
        working
    }

    fn work_out_attacks(&self, attacker: UnitId, record: &Record, working: &mut Working) {
        let weapon = if record.means == Means::Missiles { Weapon::Ranged } else { Weapon::Melee };
        let situation = Situation { weapon, action: record.action, to_hit: record.to_hit, edge: record.edge };
        let extra = extra_damage(working.attacker_advantages.iter());
        let matchup = Matchup::new(
            self.state.rules,
            self.profile_of(attacker),
            self.profile_of(record.defender),
            situation,
            extra.as_ref(),
        );
        let soldiers = f64::from(record.soldiers) * working.percent / 100.0;
        let kills = matchup.kills_under(self.state.options.casualties);
        (working.hits, working.criticals, working.expected_fallen) =
            (soldiers * matchup.hits, soldiers * matchup.criticals, soldiers * kills);
        working.attacks = matchup.working();
        for circumstance in Circumstance::ALL.into_iter().filter(|&each| record.circumstances & 1 << each as u32 != 0) {
            let adjustment = self.adjustment(circumstance, attacker, record.feet);
            working.circumstances.push(CircumstanceValue {
                circumstance,
                to_hit: adjustment.to_hit,
                edge: adjustment.edge,
            });
        }
    }
}
