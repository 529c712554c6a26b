//! Soldiers' attacks on a hero, rolled one by one. Nothing lands until the GM applies it.

use super::terms::*;
use crate::battle::conditions::Conditions;
use crate::battle::modifiers::extra_damage;
use crate::battle::{Battle, Event, SoldierAttack, UnitId};
use crate::error::{Refusal, Result};
use crate::matchup::{Action, Matchup, RolledAttack, Weapon};
use crate::profile::Profile;

impl HeroSheet {
    /// A hero as a target: their system takes off their resistances itself.
    pub(super) fn as_target(&self) -> Result<Profile> {
        let ac = self.ac.ok_or_else(|| Refusal::bad("hero.ac", "the sheet gives no armour class to roll against"))?;
        Ok(Profile { ac, touch_ac: self.touch_ac, size: self.size, hp: Some(1), ..Default::default() })
    }
}

impl Battle {
    /// With the number of attacks that one soldier makes.
    pub(super) fn matchup_on(
        &self,
        id: UnitId,
        target: &Profile,
        weapon: Weapon,
        conditions: &Conditions,
    ) -> (Matchup, usize) {
        let advantages = self
            .state
            .modifiers
            .iter()
            .filter(|modifier| modifier.units.contains(&id))
            .map(|modifier| &modifier.advantage);
        let situation = conditions.situation(weapon, Action::Standing);
        let matchup =
            Matchup::new(self.state.rules, self.profile_of(id), target, situation, extra_damage(advantages).as_ref());
        let attacks = matchup.working().len();
        (matchup, attacks)
    }

    pub(crate) fn attack_hero(&mut self, sheet: HeroSheet) -> Result<()> {
        self.enrol(sheet.clone())?;
        let standing = self.soldiers_around(&sheet.key).filter(|soldier| soldier.hp > 0);
        let mut soldiers: Vec<(UnitId, String)> = standing.map(|soldier| (soldier.unit, soldier.id.clone())).collect();
        if soldiers.is_empty() {
            return Err(Refusal::NoAttackers { hero: sheet.name });
        }
        crate::sort_by_number(&mut soldiers, |(unit, _)| unit.index() as i64);
        let mut attacks = Vec::new();
        for file in soldiers.chunk_by(|one, other| one.0 == other.0) {
            let unit = file[0].0;
            let weapon = if self.profile_of(unit).melee.is_empty() { Weapon::Ranged } else { Weapon::Melee };
            let (matchup, each) = self.matchup_on(unit, &sheet.as_target()?, weapon, &self.own_conditions(unit));
            for (_, soldier) in file {
                let rolls = (0..each).map(|index| matchup.roll_attack(index, &mut self.rng));
                attacks.extend(rolls.map(|attack| SoldierAttack { unit, soldier: Some(soldier.clone()), attack }));
                if let Some(automatic) = &self.state.profiles[self.state.units[unit].profile].profile.automatic_damage {
                    let damage = automatic.damage.roll_parts(&mut self.rng);
                    let attack = RolledAttack {
                        name: automatic.name.clone(),
                        natural: 0,
                        total: 0,
                        hit: true,
                        critical: false,
                        damage,
                        traits: Vec::new(),
                    };
                    attacks.push(SoldierAttack { unit, soldier: Some(soldier.clone()), attack });
                }
            }
        }
        self.announce(Event::HeroAttacked {
            hero: sheet.key,
            rolled: attacks.len() as u32,
            attacks,
            strays: Vec::new(),
        });
        Ok(())
    }
}
