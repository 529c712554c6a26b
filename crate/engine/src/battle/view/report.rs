//! The last report, cut to a size that fits a chat card however large the battle.

use std::collections::BTreeSet;

use serde::Serialize;

use super::*;
use crate::personal::terms::Threat;

const MOST_UNITS: usize = 60;
const MOST_THREATS: usize = 40;
const MOST_MODIFIERS: usize = 12;
const UNITS_NAMED: usize = 3;

/// One round, or a run of them. It holds the names of all that it mentions, and its size is bounded.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReportView {
    pub id: String,
    pub first_round: u32,
    pub round: u32,
    pub outcome: Option<Outcome>,
    pub armies: Vec<ArmyReport>,
    /// What mattered, most first: at most 12.
    pub highlights: Vec<Event>,
    /// Those that lost or felled most: at most 60.
    pub units: Vec<UnitReport>,
    /// How many more lost or felled somebody.
    pub more_units: u32,
    /// Melee first.
    pub threats: Vec<ThreatView>,
    /// `opportunity` events.
    pub opportunities: Vec<Event>,
    /// Those in force during the round.
    pub modifiers: Vec<ModifierReport>,
    pub mentioned: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ArmyReport {
    pub army: ArmyView,
    pub lost: u32,
    /// Soldiers still fighting in hidden units, and how many of `lost` were theirs.
    pub hidden: u32,
    pub hidden_lost: u32,
    /// Those who lie regenerating in units that fight on, unless these are hidden.
    pub downed: u32,
    /// Numbers of units.
    pub shaken: u32,
    pub routed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct UnitReport {
    pub unit: UnitId,
    pub lost: u32,
    /// In the last round of the report.
    pub felled: u32,
    pub left: u32,
    pub mustered: u32,
    pub morale: Morale,
    pub activity: Activity,
    pub target: Option<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ModifierReport {
    pub advantage: Advantage,
    /// The first few of its `count` units.
    pub units: Vec<UnitId>,
    pub count: u32,
}

impl Battle {
    pub fn report(&self) -> Option<ReportView> {
        let report = self.state.report.as_deref()?;
        let (units, more_units) = self.unit_reports(&report.log);
        let mut threats: Vec<&Threat> = report.log.threats.iter().collect();
        crate::sort_by_number(&mut threats, |threat| threat.danger.attackers().is_none().into());
        let threats: Vec<ThreatView> =
            threats.into_iter().take(MOST_THREATS).map(|threat| self.threat_view(threat, report.round)).collect();
        let opportunities: Vec<Event> = report.log.opportunities.iter().take(MOST_THREATS).cloned().collect();
        let modifiers =
            report.modifiers.iter().rev().take(MOST_MODIFIERS).map(|Modifier { units, advantage, .. }| {
                ModifierReport {
                    advantage: advantage.clone(),
                    units: units.iter().take(UNITS_NAMED).copied().collect(),
                    count: units.len() as u32,
                }
            });
        let modifiers: Vec<ModifierReport> = modifiers.collect();
        let mut mentioned: BTreeSet<UnitId> =
            report.log.events.iter().chain(&opportunities).flat_map(Event::units).collect();
        mentioned.extend(units.iter().flat_map(|each| each.target.into_iter().chain([each.unit])));
        mentioned.extend(threats.iter().map(|threat| threat.unit));
        mentioned.extend(modifiers.iter().flat_map(|modifier| &modifier.units));
        Some(ReportView {
            id: report.id.clone(),
            first_round: report.first_round,
            round: report.round,
            outcome: report.outcome,
            armies: self.armies().into_iter().map(|army| self.army_report(army)).collect(),
            highlights: report.log.events.clone(),
            units,
            more_units,
            threats,
            opportunities,
            modifiers,
            mentioned: mentioned.into_iter().map(|id| self.mention(id)).collect(),
        })
    }

    fn army_report(&self, army: ArmyView) -> ArmyReport {
        let id = army.id;
        let mut report = ArmyReport { army, lost: 0, hidden: 0, hidden_lost: 0, downed: 0, shaken: 0, routed: 0 };
        for (_, unit) in self.all_units().filter(|(_, unit)| unit.army == id) {
            report.lost = report.lost.saturating_add(unit.reported_lost);
            if unit.hidden {
                report.hidden += unit.fighting();
                report.hidden_lost = report.hidden_lost.saturating_add(unit.reported_lost);
            } else if unit.on_field() {
                report.downed += if unit.fighting() > 0 { unit.downed } else { 0 };
                report.shaken += u32::from(unit.morale == Morale::Shaken);
                report.routed += u32::from(unit.morale == Morale::Routed);
            }
        }
        report
    }

    fn unit_reports(&self, log: &log::Log) -> (Vec<UnitReport>, u32) {
        let mut felled = vec![0u32; self.state.units.len()];
        for (attacker, fallen) in log.records.iter().filter_map(|record| Some((record.attacker?, record.fallen))) {
            felled[attacker] = felled[attacker].saturating_add(fallen);
        }
        let mut fought = vec![false; felled.len()];
        log.records
            .iter()
            .flat_map(|record| record.attacker.into_iter().chain([record.defender]))
            .for_each(|id| fought[id] = true);
        let involved = self.all_units().filter(|&(id, unit)| unit.reported_lost > 0 || fought[id]);
        let mut units: Vec<UnitReport> = involved
            .map(|(id, unit)| UnitReport {
                unit: id,
                lost: unit.reported_lost,
                felled: felled[id],
                left: unit.in_ranks() + unit.detached,
                mustered: unit.mustered,
                morale: unit.morale,
                activity: unit.activity,
                target: unit.target,
            })
            .collect();
        crate::sort_by_number(&mut units, |each| -i64::from(each.lost.max(each.felled)));
        let more = units.len().saturating_sub(MOST_UNITS);
        units.truncate(MOST_UNITS);
        (units, more as u32)
    }
}
