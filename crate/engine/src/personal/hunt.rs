//! Units that go for a hero.

use super::terms::*;
use crate::battle::{Activity, Battle, Order, TowardHeroes, UnitId};
use crate::field::geometry::CONTACT;
use crate::field::turn::Turn;

impl Battle {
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
    pub(crate) fn hunt(&mut self, turn: Turn, rival: Option<UnitId>, shooting: bool) -> bool {
        let Turn { id, order, loading } = turn;
        let Some(index) = self.quarry(id, rival) else { return false };
        let square = self.hero_square(&self.state.heroes[index]);
        let distance = |battle: &Battle| square.map_or(0, |square| battle.state.units[id].square().distance_to(square));
        let (troop, feet) = (self.troop(id), distance(self));
        let (speed, melee) = (self.pace(turn), troop.melee);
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
            let shooters = self.rng.round(f64::from(self.state.units[id].able()) * share);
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
}
