//! A unit's shots at a hero, and those that stray. Nothing lands until the GM applies it.

use super::terms::*;
use crate::battle::conditions::Conditions;
use crate::battle::view::Circumstance;
use crate::battle::{Battle, Event, FireAtHeroes, SoldierAttack, UnitId, Volley};
use crate::error::{Refusal, Result, check_limit};
use crate::matchup::{Matchup, Weapon};

const MOST_SHOOTING: u32 = 100;
const MOST_SHOTS: u32 = 10_000;

impl Battle {
    pub(super) fn may_shoot_at(&self, id: UnitId, hero: &Hero) -> bool {
        match self.state.units[id].fire_at_heroes {
            FireAtHeroes::Always => true,
            FireAtHeroes::NotIntoMelee => self.soldiers_around(&hero.sheet.key).next().is_none(),
            FireAtHeroes::Never => false,
        }
    }

    pub(crate) fn volley(&mut self, Volley { unit, hero, shooters, feet, others }: Volley) -> Result<()> {
        check_limit("units in a volley", others.len() as u64 + 1, MOST_SHOOTING)?;
        self.shoot_at(unit, hero.clone(), shooters, feet)?;
        others
            .iter()
            .try_for_each(|other| self.shoot_at(other.unit, hero.clone(), Some(other.shooters), Some(other.feet)))
    }

    fn shoot_at(&mut self, id: UnitId, sheet: HeroSheet, shooters: Option<u32>, feet: Option<u32>) -> Result<()> {
        let unit = self.unit_name_if_known(id)?;
        let index = self.enrol(sheet.clone())?;
        let hero = self.state.heroes[index].clone();
        let bow = self
            .troop(id)
            .bow
            .filter(|_| shooters.is_some() || self.has_shots(id))
            .ok_or(Refusal::NoMissiles { unit: unit.clone() })?;
        let on_field = self.hero_square(&hero).filter(|_| self.detached_against(id, &sheet.key) == 0);
        let feet =
            feet.or(on_field.map(|square| self.state.units[id].square().distance_to(square) as u32)).unwrap_or(0);
        let mut conditions = Conditions { feet, ..self.own_conditions(id) };
        let shooters = match shooters {
            Some(loosed) => loosed,
            None if !self.may_shoot_at(id, &hero) => return Err(Refusal::FireForbidden { unit }),
            None if self.state.units[id].reloading > 0 || self.state.units[id].spent => {
                return Err(Refusal::NotLoaded { unit });
            }
            None if feet > bow.max_range as u32 => return Err(Refusal::OutOfRange { unit, hero: sheet.name }),
            None => {
                self.check_can_detach(id)?;
                self.state.units[id].spent = true;
                self.reveal(id);
                let share = self.loose(id, &mut conditions, true);
                self.rng.round(f64::from(self.detachable(id)) * share)
            }
        };
        let friends: Vec<Soldier> = self.soldiers_around(&sheet.key).cloned().collect();
        self.adjust(&mut conditions, Circumstance::Range, id);
        if !friends.is_empty() {
            self.adjust(&mut conditions, Circumstance::IntoMelee, id);
        }
        let (at_hero, each) = self.matchup_on(id, &sheet.as_target()?, Weapon::Ranged, &conditions);
        check_limit("shots in a volley", u64::from(shooters) * each as u64, MOST_SHOTS)?;
        let at_friends: Vec<Matchup> = friends
            .iter()
            .map(|friend| self.matchup_on(id, self.profile_of(friend.unit), Weapon::Ranged, &conditions).0)
            .collect();
        let (mut attacks, mut strays) = (Vec::new(), Vec::new());
        let rolled = shooters * each as u32;
        for shot in 0..rolled as usize {
            let attack = at_hero.roll_attack(shot, &mut self.rng);
            if attack.hit {
                attacks.push(SoldierAttack { unit: id, soldier: None, attack });
            } else if !friends.is_empty() {
                let friend = self.rng.below(friends.len() as u32) as usize;
                let attack = at_friends[friend].roll_attack(shot, &mut self.rng);
                strays.extend(attack.hit.then(|| SoldierAttack {
                    unit: id,
                    soldier: Some(friends[friend].id.clone()),
                    attack,
                }));
            }
        }
        self.announce(Event::HeroAttacked { hero: sheet.key, rolled, attacks, strays });
        Ok(())
    }
}
