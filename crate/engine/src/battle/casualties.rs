//! Entering the fallen in a unit's books.

use super::log::Record;
use super::*;
use crate::matchup::{DiceMode, Harm};

impl Battle {
    /// Books the soldiers whom an attack has just taken out of the defender's ranks.
    pub(crate) fn book(&mut self, record: Record, harm: Harm, stops_regeneration: bool) {
        if self.recording {
            self.record(record, harm);
        }
        self.book_fallen(record.defender, record.means, record.soldiers, harm.fallen, stops_regeneration);
    }

    #[inline(always)]
    pub(super) fn book_fallen(
        &mut self,
        id: UnitId,
        means: Means,
        reached: u32,
        fallen: u32,
        stops_regeneration: bool,
    ) {
        let unit = &mut self.state.units[id];
        let regenerates = self.troops[unit.profile].regenerates;
        if regenerates && stops_regeneration {
            unit.scorched = unit.scorched.saturating_add(reached);
        }
        self.book_felled(id, means, fallen, regenerates && !stops_regeneration);
    }

    #[inline(always)]
    pub(super) fn book_felled(&mut self, id: UnitId, means: Means, fallen: u32, may_get_up: bool) {
        if fallen == 0 {
            return;
        }
        let unit = &mut self.state.units[id];
        unit.lost += fallen;
        let before = unit.ranks.count() + fallen;
        let mut disabled = 0;
        if unit.disabled > 0 {
            disabled = (u64::from(unit.disabled) * u64::from(fallen) / u64::from(before)) as u32;
            unit.disabled -= disabled;
            unit.cap_disabled();
        }
        let simultaneous = self.tied || self.state.options.strikes == Strikes::Simultaneous;
        if simultaneous && matches!(means, Means::Melee | Means::Missiles | Means::Area | Means::Automatic) {
            if unit.dying == 0 {
                self.bleeding.push(id);
            }
            unit.dying += fallen - disabled;
        }
        if may_get_up {
            unit.downed += fallen;
        } else {
            unit.dead += fallen;
            self.state.stall.progress = true;
            if matches!(means, Means::Area | Means::Terrain) {
                unit.dead_by_area += fallen;
            }
        }
        if unit.leader.is_some() || fallen == before {
            self.mourn(id, means, fallen, before);
        }
    }

    /// A leader is better guarded than his soldiers, but goes down with the last of them.
    #[inline(never)]
    fn mourn(&mut self, id: UnitId, means: Means, fallen: u32, before: u32) {
        if self.state.units[id].leader.is_some()
            && (fallen == before || self.rng.chance(0.25 * f64::from(fallen) / f64::from(before)))
        {
            self.lose_leader(id);
        }
        if fallen == before {
            self.update_presence(id, true);
            let unit = &mut self.state.units[id];
            if unit.detached == 0 {
                // An army has torches for a unit that it has cut down, or trolls could never be beaten. PCs must use theirs.
                if means != Means::Personal {
                    unit.burn_downed(u32::MAX);
                }
                self.note_last_fall(id);
            }
        }
    }

    pub(crate) fn note_last_fall(&mut self, unit: UnitId) {
        self.note(match self.state.units[unit].downed {
            0 => Event::Destroyed { unit },
            soldiers => Event::Disabled { unit, soldiers },
        });
    }

    fn lose_leader(&mut self, id: UnitId) {
        let unit = &mut self.state.units[id];
        let Some(leader) = unit.leader.take() else { return };
        (unit.leadership, unit.alarm) = (0, Some(MoraleCause::LeaderFell));
        self.note(Event::LeaderFell { unit: id, name: self.state.names[leader].clone() });
    }

    /// Follows a unit's last soldier off the field, or its first one back on.
    pub(crate) fn update_presence(&mut self, id: UnitId, was_on_field: bool) {
        let side = self.side(id);
        let unit = &mut self.state.units[id];
        match (was_on_field, unit.on_field()) {
            (true, false) => {
                self.state.stall.progress = true;
                self.field.remove(side, id, unit.square());
                if unit.detached == 0 {
                    self.strand_heroes(id);
                }
            }
            (false, true) => self.field.insert(side, id, unit.square()),
            _ => {}
        }
    }

    /// How many of `soldiers` something happens to, by the battle's dice.
    pub(crate) fn how_many(&mut self, soldiers: u32, chance: f64) -> u32 {
        match self.state.options.dice {
            DiceMode::Rolled => self.rng.binomial(soldiers, chance.clamp(0.0, 1.0)),
            DiceMode::Average => self.rng.round(f64::from(soldiers) * chance).min(soldiers),
        }
    }

    /// Puts each of up to `reached` soldiers out of action, with this chance.
    pub(crate) fn disable(&mut self, id: UnitId, reached: u32, chance: f64, rounds: u32) {
        let unit = &self.state.units[id];
        let soldiers = self.how_many(reached.min(unit.ranks.count() - unit.disabled), chance);
        if soldiers == 0 {
            return;
        }
        // The end of this round counts one off, which those who have already acted must not gain by.
        let rounds = rounds.clamp(1, 100_000) + u32::from(self.state.kinds[self.state.units[id].kind].acted);
        let unit = &mut self.state.units[id];
        let waiting =
            u64::from(unit.disabled) * u64::from(unit.disabled_rounds) + 100 * u64::from(soldiers) * u64::from(rounds);
        unit.disabled += soldiers;
        unit.disabled_rounds = (waiting / u64::from(unit.disabled)) as u32;
        self.note(Event::Disabled { unit: id, soldiers });
    }
}
