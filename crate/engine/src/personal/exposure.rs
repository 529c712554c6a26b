//! How a round's attacks reach heroes, and the chances that it gives them.

use super::terms::*;
use crate::battle::state::State;
use crate::battle::{Assault, Battle, Event, Means, Order, UnitId};
use crate::field::geometry::{CONTACT, Square};
use crate::matchup::DiceMode;
use crate::profile::AreaAttack;

const MILLION: f64 = 1e6;

impl Battle {
    fn heroes_in(&self, id: UnitId) -> Vec<usize> {
        (0..self.state.heroes.len())
            .filter(|&index| self.state.heroes[index].unit == Some(id) && !self.state.heroes[index].down)
            .collect()
    }

    /// Whole attackers from a share that is often under one: the rest is carried to the next time, or rolled.
    fn whole_attackers(&mut self, hero: usize, share: f64) -> u32 {
        if self.state.options.dice == DiceMode::Rolled {
            return self.rng.round(share);
        }
        let total = u64::from(self.state.heroes[hero].carry) + libm::round(share * MILLION) as u64;
        self.state.heroes[hero].carry = (total % MILLION as u64) as u32;
        (total / MILLION as u64) as u32
    }

    pub(super) fn threaten(&mut self, hero: usize, unit: UnitId, danger: Danger) {
        if self.recording {
            self.state.log.threats.push(Threat { hero: self.state.heroes[hero].sheet.key.clone(), unit, danger });
        }
    }

    /// From each unit that still fights, its latest in this round or the last, with the number of that round.
    pub(crate) fn current_threats(&self) -> impl Iterator<Item = (&Threat, u32)> {
        let State { log, report, units, kinds, round, .. } = &self.state;
        let reported = report.as_ref().map_or(&[][..], |report| &report.log.threats);
        let earlier = reported.iter().filter(|threat| !kinds[units[threat.unit].kind].acted);
        let all =
            log.threats.iter().map(move |threat| (threat, round + 1)).chain(earlier.map(|threat| (threat, *round)));
        all.filter(|(threat, _)| units[threat.unit].fighting() > 0 && self.hero_index(&threat.hero).is_ok())
    }

    /// Gives each of k heroes among S soldiers 1/(S+k) of the attackers, and answers the S/(S+k) that is left for the unit.
    pub(crate) fn expose_heroes(
        &mut self,
        Assault { attacker, defender, means, .. }: Assault,
        attackers: f64,
        feet: u32,
    ) -> f64 {
        let heroes = self.heroes_in(defender);
        let soldiers = f64::from(self.state.units[defender].ranks.count());
        let targets = soldiers + heroes.len() as f64;
        let share = attackers / targets;
        for hero in heroes {
            match means {
                Means::Missiles => match self.whole_attackers(hero, share) {
                    0 => {}
                    shooters => self.threaten(hero, attacker, Danger::Missiles { shooters, feet }),
                },
                Means::Melee => self.confront(hero, attacker, share),
                _ => {}
            }
        }
        soldiers / targets
    }

    pub(super) fn confront(&mut self, index: usize, unit: UnitId, share: f64) {
        let hero = &self.state.heroes[index];
        // Several units in contact share the room around one hero.
        let earlier = self.state.log.threats.iter().filter(|threat| threat.hero == hero.sheet.key);
        let taken = earlier.filter_map(|threat| threat.danger.attackers()).sum();
        let room = self.room_for_attackers(unit, hero, false).iter().sum::<u32>().saturating_sub(taken);
        let drawn = if hero.is_hidden() {
            self.whole_attackers(index, share)
        } else {
            self.attackers_drawn(unit, hero, false).last().map_or(0, |step| step.total)
        };
        let attackers = drawn.min(room);
        if attackers > 0 {
            self.threaten(index, unit, Danger::Melee { attackers, share });
        }
    }

    /// An area attack catches each hero in the ranks as often as it does a soldier.
    pub(crate) fn catch_heroes(&mut self, attacker: UnitId, defender: UnitId, area: &AreaAttack, chance: f64) {
        if self.bonuses[defender].heroes == 0 || !self.recording {
            return;
        }
        for hero in self.heroes_in(defender) {
            for _ in 0..self.rng.round(chance) {
                self.threaten_with_area(hero, attacker, area);
            }
        }
    }

    pub(super) fn threaten_with_area(&mut self, hero: usize, attacker: UnitId, area: &AreaAttack) {
        let damage = area.damage.as_ref().map(|dice| dice.roll_parts(&mut self.rng)).unwrap_or_default();
        self.threaten(
            hero,
            attacker,
            Danger::Area { name: area.name.clone(), damage, save: area.save, effect: area.effect.clone() },
        );
    }

    /// Tells the heroes whom a unit has just moved past or away from.
    pub(crate) fn offer_opportunities(&mut self, id: UnitId, start: Square) {
        let unit = &self.state.units[id];
        if self.state.heroes.is_empty() || unit.order == Order::Withdraw {
            return;
        }
        let (way, length) = ((unit.at() - start.at).vector().direction(), (unit.at() - start.at).length());
        let passed = |hero: &&Hero| {
            let reach = self.hero_square(hero).map(|square| square.grown(CONTACT + 1));
            reach.and_then(|reach| start.meets(way, reach)).is_some_and(|span| span.to < length)
        };
        let heroes = self.state.heroes.iter().filter(|hero| !hero.down && self.is_hostile(id, hero)).filter(passed);
        let offers: Vec<Event> =
            heroes.map(|hero| Event::Opportunity { hero: hero.sheet.key.clone(), unit: id }).collect();
        self.state.log.opportunities.extend(offers);
    }
}
