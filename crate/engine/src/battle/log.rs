//! The round's record, from which its report and every number's working are drawn.

use serde::{Deserialize, Serialize};

use super::columns::stored_in_columns;
use super::*;
use crate::matchup::{Action, Harm};
use crate::personal::terms::Threat;
use crate::ruleset::Edge;

const HIGHLIGHTS: usize = 12;

stored_in_columns! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Record {
        pub attacker: Option<UnitId>,
        pub defender: UnitId,
        pub means: Means,
        pub action: Action,
        /// Which of the attacker's area attacks.
        pub area: u32,
        pub soldiers: u32,
        /// Thousandths of their attacks that did not count; negative when advantages added more.
        pub shortfall: i32,
        pub to_hit: i32,
        pub edge: Edge,
        /// A bit for each `Circumstance`.
        pub circumstances: u32,
        pub feet: u32,
        /// Tenths of a hit point, up to what fits.
        pub damage: u32,
        pub fallen: u32,
    }
}

impl Record {
    pub(super) fn of(attacker: UnitId, defender: UnitId, means: Means, soldiers: u32) -> Record {
        Record { attacker: Some(attacker), defender, means, soldiers, ..Default::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Log {
    /// Stored in columns.
    #[serde(skip)]
    pub records: Vec<Record>,
    pub events: Vec<Event>,
    pub threats: Vec<Threat>,
    pub opportunities: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Report {
    pub id: String,
    pub first_round: u32,
    pub round: u32,
    pub outcome: Option<Outcome>,
    /// Its events are the highlights of all the rounds; the rest is of the last.
    pub log: Log,
    pub modifiers: Vec<Modifier>,
}

impl Battle {
    /// Tells the caller.
    pub(crate) fn announce(&mut self, event: Event) {
        if self.recording {
            self.events.push(event);
        }
    }

    /// Keeps an event for the report, and tells the caller unless it is one of a round's thousands.
    #[inline(always)]
    pub(crate) fn note(&mut self, event: Event) {
        if self.recording {
            self.keep(event);
        }
    }

    fn keep(&mut self, event: Event) {
        if !self.resolving {
            self.events.push(event.clone());
        }
        self.state.log.events.push(event);
        if self.state.log.events.len() > 20 * HIGHLIGHTS {
            self.keep_highlights();
        }
    }

    pub(super) fn record(&mut self, record: Record, Harm { fallen, damage }: Harm) {
        if self.state.log.records.len() < columns::MOST_ROWS as usize {
            self.state.log.records.push(Record { damage: libm::round(damage * 10.0) as u32, fallen, ..record });
        }
    }

    /// Notes the round's bloodiest attacks, since a run of rounds keeps only its last round's records.
    pub(crate) fn note_clashes(&mut self) {
        let mut bloody: Vec<Record> =
            self.state.log.records.iter().filter(|record| record.fallen > 0).copied().collect();
        crate::sort_by_number(&mut bloody, |record| -i64::from(record.fallen));
        bloody.truncate(HIGHLIGHTS);
        for Record { attacker, defender, means, fallen, .. } in bloody {
            if let Some(attacker) = attacker {
                self.note(Event::Clash { attacker, defender, means, fallen });
            }
        }
    }

    /// Each further event of a sort counts for less, so that three highlights tell of three things.
    fn keep_highlights(&mut self) {
        let mut weighed: Vec<(u64, Event)> =
            std::mem::take(&mut self.state.log.events).into_iter().map(|event| (self.weight(&event), event)).collect();
        while self.state.log.events.len() < HIGHLIGHTS {
            let Some(top) = (0..weighed.len()).rev().max_by_key(|&index| weighed[index].0) else { break };
            let (weight, event) = weighed.remove(top);
            if weight == 0 {
                break;
            }
            for (weight, other) in &mut weighed {
                if other.repeats(&event) {
                    *weight = 0;
                } else if std::mem::discriminant(other) == std::mem::discriminant(&event) {
                    *weight = weight.div_ceil(16);
                }
            }
            self.state.log.events.push(event);
        }
    }

    /// Roughly the hit points' worth of soldiers that an event bears on.
    fn weight(&self, event: &Event) -> u64 {
        let worth = |unit: UnitId, soldiers: u32| (self.troop(unit).vitality.mean * f64::from(soldiers)) as u64;
        let whole = |unit: UnitId| worth(unit, self.state.units[unit].mustered);
        match *event {
            Event::ObjectiveMet { .. } | Event::ReserveCommitted { .. } => u64::MAX,
            Event::Destroyed { unit } => 2 * whole(unit),
            Event::MoraleChecked { before, after, .. } if before == after => 0,
            Event::MoraleChecked { unit, after: Morale::Routed, .. } => 2 * whole(unit),
            Event::LeaderFell { unit, .. } | Event::Revealed { unit } => whole(unit),
            Event::MoraleChecked { unit, .. } | Event::OutOfAmmunition { unit } => whole(unit) / 4,
            // The PCs' deeds are what the table remembers.
            Event::Harmed { unit, fallen, .. } => 10 * worth(unit, fallen),
            Event::Clash { defender, fallen, .. } => worth(defender, fallen),
            Event::LeftField { unit, soldiers }
            | Event::Disabled { unit, soldiers }
            | Event::Regenerated { unit, soldiers } => worth(unit, soldiers),
            _ => 0,
        }
    }

    pub(crate) fn close_report(&mut self, first_round: u32, modifiers: Vec<Modifier>) {
        self.keep_highlights();
        let (round, outcome) = (self.state.round, self.state.outcome);
        let id = self.document_id();
        let log = std::mem::take(&mut self.state.log);
        self.state.report = Some(Report { id, first_round, round, outcome, log, modifiers }.into());
        self.announce(Event::RoundEnded { round });
    }

    /// An id for a document that the module is to make.
    pub(crate) fn document_id(&mut self) -> String {
        const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
        (0..16).map(|_| char::from(LETTERS[self.rng.below(LETTERS.len() as u32) as usize])).collect()
    }
}
