//! The last of a beaten army give way at once, so that nobody spends rounds in chasing them.

use super::morale::BREAKING_DC;
use super::outcome::SideStrength;
use super::*;

/// A side is beaten when only one in so many of it still fights,
const REMNANT: u32 = 10;
/// and its enemies have so many times its hit points. Heads would make too little of a few giants.
const ODDS: f64 = 5.0;

impl Battle {
    /// The units of a beaten side check again, for as long as half of them fail.
    pub(super) fn collapse(&mut self, side: usize) {
        let SideStrength { fighting, mustered } = self.side_strengths(|_| true)[side];
        if REMNANT * fighting > mustered || !self.is_overwhelmed(side) {
            return;
        }
        let mut wavering = self.units_where(|unit| {
            unit.fighting() > 0 && self.sides[unit.army] == side && unit.mustered < mustered && unit.detached == 0
        });
        // A last stand that the PCs have a part in keeps its rounds.
        let has_hero = |id| self.state.heroes.iter().any(|hero| hero.unit == Some(id) && !hero.down);
        wavering.retain(|&id| self.troop(id).will.is_some() && !has_hero(id));
        while !wavering.is_empty() {
            let mut failed = 0;
            for &id in &wavering {
                let before = self.state.units[id].morale;
                self.check_morale(id, BREAKING_DC, MoraleCause::ArmyCollapsing);
                failed += usize::from(self.state.units[id].morale != before);
            }
            if 2 * failed < wavering.len() {
                break;
            }
            wavering.retain(|&id| self.state.units[id].morale != Morale::Routed);
        }
    }

    fn is_overwhelmed(&self, side: usize) -> bool {
        let (mut own, mut enemies) = (0.0, 0.0);
        for unit in &self.state.units {
            let sum = if self.sides[unit.army] == side { &mut own } else { &mut enemies };
            *sum += f64::from(unit.fighting()) * self.troops[unit.profile].vitality.mean;
        }
        enemies >= ODDS * own
    }
}
