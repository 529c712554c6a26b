//! The attacks that units settle on, which are made once all who share the initiative have moved.

use crate::battle::{Activity, Assault, Battle, Means, UnitId};
use crate::matchup::Action;

/// What the units of one initiative will do once all have moved.
pub(crate) struct Plans {
    /// Those who only fight on, each with its foe. They strike first.
    pub melees: Vec<(UnitId, UnitId)>,
    pub intents: Vec<Intent>,
}

#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub unit: UnitId,
    pub target: UnitId,
    pub(super) deed: Deed,
}

impl Intent {
    pub fn falls_back(self) -> bool {
        matches!(self.deed, Deed::Skirmish(_))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    Strike(Action),
    /// Strikes, and falls back once all blows have fallen.
    Skirmish(Action),
    Shoot(Action),
    Area(u32),
    /// It has had its move, and fell short.
    Nothing,
}

impl Battle {
    /// The blows of those who `fight_on`.
    #[inline(never)]
    pub(crate) fn strike_again(&mut self, melees: &[(UnitId, UnitId)]) {
        for &(attacker, defender) in melees {
            let assault = Assault { attacker, defender, means: Means::Melee, action: Action::Standing };
            if self.tied && !self.in_contact(attacker, defender) || self.strike_plainly(assault).is_none() {
                self.carry_through(Intent { unit: attacker, target: defender, deed: Deed::Strike(Action::Standing) });
            }
        }
    }

    #[inline(never)]
    pub(crate) fn carry_through(&mut self, Intent { unit: attacker, mut target, deed }: Intent) {
        // Friends with the same initiative may have finished the target, or it may have moved off.
        let gone = !self.state.units[target].on_field();
        let strikes = matches!(deed, Deed::Strike(_) | Deed::Skirmish(_));
        if gone || self.tied && strikes && !self.state.units[attacker].direct && !self.in_contact(attacker, target) {
            let next = match deed {
                Deed::Area(index) => self.next_under_area(attacker, index, &[]),
                _ => self.next_victim(attacker, if strikes { Means::Melee } else { Means::Missiles }),
            };
            match next {
                Some(next) => target = next,
                None if gone => return,
                None => {}
            }
        }
        match deed {
            Deed::Strike(action) | Deed::Skirmish(action) => self.strike_unit(attacker, target, Means::Melee, action),
            Deed::Shoot(action) => self.assault(attacker, target, Means::Missiles, action),
            Deed::Nothing => {}
            Deed::Area(index) => {
                self.state.units[attacker].activity = Activity::Shooting;
                self.area_attack(attacker, index, target);
            }
        }
    }
}
