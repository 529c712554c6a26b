//! How a round's attacks reach heroes: in a unit's ranks, or alone.

use super::terms::*;
use crate::battle::state::State;
use crate::battle::{Activity, Assault, Battle, Event, FireAtHeroes, Means, Order, TowardHeroes, UnitId};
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
            return self.whole(share);
        }
        let total = u64::from(self.state.heroes[hero].carry) + libm::round(share * MILLION) as u64;
        self.state.heroes[hero].carry = (total % MILLION as u64) as u32;
        (total / MILLION as u64) as u32
    }

    fn threaten(&mut self, hero: usize, unit: UnitId, danger: Danger) {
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

    fn confront(&mut self, index: usize, unit: UnitId, share: f64) {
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
            for _ in 0..self.whole(chance) {
                self.threaten_with_area(hero, attacker, area);
            }
        }
    }

    fn threaten_with_area(&mut self, hero: usize, attacker: UnitId, area: &AreaAttack) {
        let damage = area.damage.as_ref().map(|dice| dice.roll_parts(&mut self.rng)).unwrap_or_default();
        self.threaten(
            hero,
            attacker,
            Danger::Area { name: area.name.clone(), damage, save: area.save, effect: area.effect.clone() },
        );
    }

    fn ordered_quarry(&self, id: UnitId) -> Option<usize> {
        let key = &self.state.names[self.state.units[id].hero_target?];
        self.hero_index(key).ok().filter(|&index| !self.state.heroes[index].down)
    }

    /// The unit that shelters the hero whom this one was sent after.
    pub(crate) fn quarry_unit(&self, id: UnitId) -> Option<UnitId> {
        let home = self.state.heroes[self.ordered_quarry(id)?].unit;
        home.filter(|&home| self.state.units[home].on_field() && self.side(home) != self.side(id))
    }

    /// A lone hero whom a unit turns on: by order, for want of a unit to fight, or because a famous one is nearer.
    fn quarry(&self, id: UnitId, rival: Option<UnitId>) -> Option<usize> {
        let unit = &self.state.units[id];
        if unit.hero_target.is_some()
            || unit.toward_heroes == TowardHeroes::Avoid
            || unit.ordered_target.is_some() && rival.is_some()
        {
            return self.ordered_quarry(id);
        }
        let to_rival = rival.map(|rival| unit.square().distance_to(self.state.units[rival].square()));
        let lone = self
            .state
            .heroes
            .iter()
            .enumerate()
            .filter(|(_, hero)| hero.unit.is_none() && !hero.down && self.is_hostile(id, hero));
        let worth_it = lone.filter_map(|(index, hero)| {
            let distance = self.hero_square(hero).map(|square| unit.square().distance_to(square));
            let marked = unit.toward_heroes == TowardHeroes::Overwhelm
                || hero.recognised && hero.reputation == Reputation::Renowned;
            match (distance, to_rival) {
                (Some(distance), Some(to_rival)) => (marked && distance < to_rival).then_some((distance, index)),
                (Some(distance), None) => Some((distance, index)),
                // Off the field, a hero is wherever the soldiers detached against them are.
                (None, None) => (self.detached_against(id, &hero.sheet.key) > 0).then_some((0, index)),
                (None, Some(_)) => None,
            }
        });
        worth_it.min().map(|(_, index)| index)
    }

    /// Takes the unit's turn if it goes for a lone hero.
    pub(crate) fn hunt(
        &mut self,
        id: UnitId,
        rival: Option<UnitId>,
        order: Order,
        shooting: bool,
        loading: bool,
    ) -> bool {
        let Some(index) = self.quarry(id, rival) else { return false };
        let square = self.hero_square(&self.state.heroes[index]);
        let distance = |battle: &Battle| square.map_or(0, |square| battle.state.units[id].square().distance_to(square));
        let (troop, feet) = (self.troop(id), distance(self));
        let (speed, melee) = (if order == Order::Hold { 0 } else { troop.speed }, troop.melee);
        let may_shoot = shooting && self.has_shots(id) && self.may_shoot_at(id, &self.state.heroes[index]);
        let stands = matches!(order, Order::Hold | Order::Shoot);
        let in_range = troop.bow.is_some_and(|bow| feet <= if stands { bow.max_range } else { bow.ideal_range });
        let shoots = may_shoot && in_range && (feet > CONTACT || !melee || order == Order::Shoot);
        if let Some(area) = self.area_for_hero(id, feet) {
            self.threaten_with_area(index, id, &area);
        } else if shoots && loading {
            self.state.units[id].activity = Activity::Reloading;
        } else if shoots {
            let share = self.loose(id, &mut Default::default(), true);
            let shooters = self.whole(f64::from(self.state.units[id].able()) * share);
            self.state.units[id].activity = Activity::Shooting;
            self.threaten(index, id, Danger::Missiles { shooters, feet: feet as u32 });
        } else {
            if let Some(square) = square.filter(|_| feet > CONTACT && speed > 0) {
                self.move_toward(id, square.at, feet.min(2 * speed), true);
            }
            if distance(self) <= CONTACT && melee {
                self.state.units[id].activity = Activity::Fighting;
                self.confront(index, id, 0.0);
            }
        }
        true
    }

    pub(super) fn may_shoot_at(&self, id: UnitId, hero: &Hero) -> bool {
        match self.state.units[id].fire_at_heroes {
            FireAtHeroes::Always => true,
            FireAtHeroes::NotIntoMelee => self.soldiers_around(&hero.sheet.key).next().is_none(),
            FireAtHeroes::Never => false,
        }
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
