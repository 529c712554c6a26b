//! Words a round's report.

use centuria_engine::battle::view::{ArmyReport, ReportView};
use centuria_engine::battle::{Event, Means, Morale, MoraleCause, UnitId};

use crate::failure::Done;
use crate::output::{Output, counted, number};

/// A report's highlights come most important first.
const HIGHLIGHTS_SHOWN: usize = 5;

pub fn print_report(report: &ReportView, out: &mut Output) -> Done {
    let armies: Vec<_> = report.armies.iter().map(strength).collect();
    out.line(format!("Round {}: {}", report.round, armies.join("; ")))?;
    for sentence in report.highlights.iter().filter_map(|event| describe(event, report)).take(HIGHLIGHTS_SHOWN) {
        out.line(format!("  {sentence}."))?;
    }
    Ok(())
}

fn strength(report: &ArmyReport) -> String {
    let mut notes = Vec::new();
    if report.lost > 0 {
        notes.push(format!("lost {}", number(report.lost)));
    }
    if report.routed > 0 {
        notes.push(format!("{} routed", counted(report.routed, "unit")));
    }
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    format!("{} {}{notes}", report.army.name, number(report.army.count.fighting))
}

/// Events that need PCs or a GM's commands cannot happen here, and have no words.
fn describe(event: &Event, report: &ReportView) -> Option<String> {
    let name = |unit: &UnitId| {
        let mention = report.mentioned.iter().find(|mention| mention.unit == *unit)?;
        let army = report.armies.iter().find(|each| each.army.id == mention.army)?;
        Some(format!("{} ({})", mention.name, army.army.name))
    };
    Some(match event {
        Event::Clash { defender, means: Means::Terrain, fallen, .. } => {
            format!("{} loses {} to the terrain", name(defender)?, number(*fallen))
        }
        Event::Clash { attacker, defender, means, fallen } => {
            format!("{} fells {} of {}{}", name(attacker)?, number(*fallen), name(defender)?, manner(*means))
        }
        Event::Destroyed { unit } => format!("{} is destroyed", name(unit)?),
        Event::LeftField { unit, soldiers } => format!("{} flees the field, {} strong", name(unit)?, number(*soldiers)),
        Event::MoraleChecked { unit, cause, total, dc, before, after } => {
            format!("{} {}{} ({total} against DC {dc})", name(unit)?, change(*before, *after), reason(*cause))
        }
        Event::LeaderFell { unit, name: leader } => format!("{leader} falls at the head of {}", name(unit)?),
        Event::ReserveCommitted { .. } => "A reserve is committed".to_owned(),
        Event::Revealed { unit } => format!("{} comes out of hiding", name(unit)?),
        Event::OutOfAmmunition { unit } => format!("{} runs out of ammunition", name(unit)?),
        Event::Disabled { unit, soldiers } => {
            format!("{} has {} out of action", name(unit)?, counted(*soldiers, "soldier"))
        }
        Event::Regenerated { unit, soldiers } => {
            format!("{} regains {} by regeneration", name(unit)?, counted(*soldiers, "soldier"))
        }
        _ => return None,
    })
}

fn manner(means: Means) -> &'static str {
    match means {
        Means::Free => " with free attacks",
        Means::Missiles => " with missiles",
        Means::Area => " with an area attack",
        Means::Melee | Means::Automatic | Means::Terrain | Means::Personal => "",
    }
}

fn change(before: Morale, after: Morale) -> &'static str {
    match after {
        _ if after < before => "rallies",
        Morale::Routed if before == after => "runs on",
        _ if after == before => "holds",
        Morale::Routed => "routs",
        Morale::Steady | Morale::Shaken => "is shaken",
    }
}

fn reason(cause: MoraleCause) -> &'static str {
    match cause {
        MoraleCause::Losses => " as its losses mount",
        MoraleCause::HeavyRound => " after a bloody round",
        MoraleCause::LeaderFell => " as its leader falls",
        MoraleCause::NeighbourRouted => " as a neighbour breaks",
        MoraleCause::ArmyBreaking => " as its army breaks",
        MoraleCause::ArmyCollapsing => " as the last of its army gives way",
        MoraleCause::Fear => " in the face of terror",
        MoraleCause::Ordered | MoraleCause::Rally => "",
    }
}
