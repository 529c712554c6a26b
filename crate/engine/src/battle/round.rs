//! The round: units act from the highest initiative to the lowest, and it can pause between them.

use super::troop::hundredths;
use super::*;
use crate::field::intent::Plans;
use crate::format::input::check_range;

/// Left to itself, a side commits its reserves when half of the rest is gone.
const RESERVE_SHARE: f64 = 0.5;
const MOST_HISTORY: usize = 400;

impl state::Kind {
    #[inline(always)]
    pub(super) fn quality(&self, troop: &Troop) -> i32 {
        self.quality.unwrap_or(troop.quality)
    }
}

impl Battle {
    pub(crate) fn has_begun(&self) -> bool {
        self.state.round > 0 || self.state.paused
    }

    /// In hundredths.
    pub(crate) fn quality(&self, kind: KindId) -> i32 {
        let kind = &self.state.kinds[kind];
        kind.quality(&self.troops[kind.profile])
    }

    pub(crate) fn initiative(&self, kind: KindId) -> f64 {
        f64::from(self.state.kinds[kind].initiative) / 100.0
    }

    pub(crate) fn roll_initiative(&mut self, id: KindId) {
        let modifier = self.state.profiles[self.state.kinds[id].profile].profile.initiative;
        self.state.kinds[id].initiative = 100 * (self.rng.d20() + modifier) + self.quality(id);
        self.state.kinds[id].acted = false;
    }

    pub(crate) fn roll_all_initiative(&mut self) {
        (0..self.state.kinds.len()).for_each(|index| self.roll_initiative(KindId::from_index(index)));
    }

    pub(crate) fn advance(&mut self, to: Option<f64>) -> Result<()> {
        self.check_can_fight()?;
        self.act_above(to.map_or(i32::MIN, hundredths));
        self.resolving = false;
        Ok(())
    }

    pub(crate) fn run(&mut self, until: Until, rounds: Option<u32>) -> Result<()> {
        check_range("rounds", rounds.unwrap_or(1).into(), 1..=1_000_000)?;
        self.check_can_fight()?;
        let first_round = self.state.round + 1;
        let unattended = until == Until::End && rounds != Some(1);
        self.state.units.iter_mut().for_each(|unit| unit.reported_lost = 0);
        loop {
            self.act_above(i32::MIN);
            let modifiers = self.state.modifiers.clone();
            self.end_round(unattended)?;
            let enough = rounds.is_some_and(|rounds| self.state.round + 1 - first_round >= rounds);
            if enough
                || self.state.outcome.is_some()
                || self.is_stalled()
                || until == Until::Contact && self.has_contact()
            {
                self.close_report(first_round, modifiers);
                return Ok(());
            }
            let log = &mut self.state.log;
            log.records.clear();
            log.threats.clear();
            log.opportunities.clear();
        }
    }

    /// The rest of the battle, with nobody watching.
    pub(crate) fn fight_out(&mut self) -> Result<()> {
        while self.state.outcome.is_none() {
            self.act_above(i32::MIN);
            self.end_round(true)?;
        }
        Ok(())
    }

    fn has_contact(&self) -> bool {
        let log = &self.state.log;
        !log.threats.is_empty()
            || log.records.iter().any(|record| matches!(record.means, Means::Melee | Means::Free | Means::Automatic))
    }

    fn act_above(&mut self, initiative: i32) {
        self.resolving = true;
        if !self.state.paused {
            if self.state.history.is_empty() {
                self.record_strength();
            }
            self.square_up();
            self.state.paused = true;
            self.commit_reserves(0.0);
        }
        let kinds = &self.state.kinds;
        let mut waiting: Vec<KindId> = (0..kinds.len())
            .map(KindId::from_index)
            .filter(|&kind| !kinds[kind].acted && kinds[kind].initiative > initiative)
            .collect();
        // Shuffled first, so that among equals nobody moves first by being listed first.
        self.rng.shuffle(&mut waiting);
        crate::sort_by_number(&mut waiting, |&kind| (-kinds[kind].initiative).into());
        let mut plans = Plans { melees: Vec::with_capacity(self.state.units.len()), intents: Vec::new() };
        let mut rest = waiting.as_slice();
        while let Some(&first) = rest.first() {
            let value = self.state.kinds[first].initiative;
            let (equals, later) =
                rest.split_at(rest.partition_point(|&kind| self.state.kinds[kind].initiative == value));
            self.act_together(equals, &mut plans);
            rest = later;
        }
    }

    /// All move, then all strike with the soldiers that they had before any of these blows fell.
    #[inline(never)]
    fn act_together(&mut self, kinds: &[KindId], plans: &mut Plans) {
        self.tied = kinds.len() > 1;
        plans.melees.clear();
        plans.intents.clear();
        for &kind in kinds {
            self.state.kinds[kind].acted = true;
            self.plan_turns(kind, plans);
        }
        self.strike_again(&plans.melees);
        for &intent in &plans.intents {
            self.carry_through(intent);
        }
        self.tied = false;
        if self.state.options.strikes == Strikes::Initiative {
            self.bury_the_dying();
        }
        for intent in plans.intents.iter().filter(|intent| intent.falls_back()) {
            self.fall_back(intent.unit, intent.target);
        }
    }

    fn bury_the_dying(&mut self) {
        for id in self.bleeding.drain(..) {
            self.state.units[id].dying = 0;
        }
    }

    fn end_round(&mut self, unattended: bool) -> Result<()> {
        self.bury_the_dying();
        self.terrain_damage();
        for kind in 0..self.state.kinds.len() {
            if self.troops[self.state.kinds[kind].profile].heals {
                self.members[kind].clone().into_iter().for_each(|id| self.regenerate(id));
            }
        }
        self.end_of_round_morale();
        self.regenerate_fallen_units();
        self.spread_fear();
        self.close_books();
        self.clear_old_bodies();
        self.age_modifiers();
        self.state.round += 1;
        self.state.paused = false;
        if unattended {
            self.commit_reserves(RESERVE_SHARE);
        }
        self.check_objectives()?;
        self.mark_stall();
        self.judge();
        self.roll_all_initiative();
        if self.recording {
            self.note_clashes();
            self.record_strength();
        }
        self.resolving = false;
        Ok(())
    }

    /// Clears what lasts a round, and strikes those who are gone off the rolls.
    #[inline(never)]
    fn close_books(&mut self) {
        let mut on_field = 0;
        for unit in &mut self.state.units {
            unit.reported_lost = unit.reported_lost.saturating_add(std::mem::take(&mut unit.lost));
            (unit.reacted, unit.scorched, unit.front_used) = (false, 0, 0);
            unit.come_round();
            on_field += usize::from(unit.on_field());
        }
        if on_field == self.members.iter().map(Vec::len).sum::<usize>() {
            return;
        }
        for members in &mut self.members {
            members.retain(|&id| {
                let unit = &self.state.units[id];
                if let Some(target) = unit.target.filter(|_| !unit.on_field()) {
                    self.claims[target] = self.claims[target].saturating_sub(1);
                }
                unit.on_field()
            });
        }
    }

    fn record_strength(&mut self) {
        if !self.recording {
            return;
        }
        let fighting = self.fighting_by_army();
        let history = &mut self.state.history;
        if history.len() >= MOST_HISTORY {
            *history = history.iter().step_by(2).cloned().collect();
        }
        history.push(Strength { round: self.state.round, fighting });
    }
}
