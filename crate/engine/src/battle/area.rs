//! Breath, spells, siege engines and the automatic damage of swarms.

use super::log::Record;
use super::modifiers::damage_factor;
use super::state::AreaUse;
use super::*;
use crate::matchup::{Harm, effect_chance};
use crate::profile::{AreaAttack, Body, Shape};

/// How many times over one attack can cover a unit, which bounds its cost.
const MOST_PASSES: u32 = 32;
const MOST_TARGETS: usize = 64;

/// How far from the attacker the defender can stand and still be well covered.
pub(crate) fn striking_distance(area: &AreaAttack) -> i32 {
    (area.range + if area.range == 0 { area.size / 4 } else { 0 }).max(5) as i32
}

impl Battle {
    /// How many soldiers of a unit stand in an area that is well placed on it.
    pub(crate) fn soldiers_under(&self, id: UnitId, shape: Shape, size: u32) -> u32 {
        let (unit, space) = (&self.state.units[id], self.troop(id).space);
        let places = match shape {
            Shape::Line => f64::from(size.min(2 * unit.half as u32) / space),
            _ => self.state.rules.area_square_feet(shape, size) / f64::from(space * space),
        };
        // A unit keeps its ground as it thins.
        let density = f64::from(unit.exposed()) / f64::from(unit.mustered.max(1));
        (libm::round(places * density) as u32).max(1).min(unit.exposed())
    }

    fn area_use(&self, unit: UnitId, attack: u32) -> std::result::Result<usize, usize> {
        self.state.area_uses.binary_search_by_key(&(unit, attack), |used| (used.unit, used.attack))
    }

    /// The area attacks with uses left, and whether each is ready.
    pub(crate) fn areas_left(&self, id: UnitId) -> impl Iterator<Item = (u32, &AreaAttack, bool)> {
        (0..).zip(&self.profile_of(id).area_attacks).filter_map(move |(index, area)| {
            let (times, ready_after) = self
                .area_use(id, index)
                .map_or((0, 0), |at| (self.state.area_uses[at].times, self.state.area_uses[at].ready_after));
            area.uses.is_none_or(|uses| times < uses).then_some((index, area, self.state.round >= ready_after))
        })
    }

    /// The ready area attack that does most to a target within `slack` feet of its reach, if any does more than `rival`.
    pub(crate) fn best_area(&mut self, id: UnitId, target: UnitId, slack: i32, rival: f64) -> Option<(u32, i32)> {
        let (unit, enemy) = (self.state.units[id], self.state.units[target]);
        let distance = if unit.direct { 0 } else { unit.square().distance_to(enemy.square()) };
        let ready =
            self.areas_left(id).filter(|&(_, area, ready)| ready && distance <= striking_distance(area) + slack);
        let choices: Vec<_> = ready
            .map(|(index, area, _)| {
                (index, striking_distance(area), self.soldiers_under(target, area.shape, area.size))
            })
            .collect();
        let hit_points = self.troop(target).vitality.mean;
        let mut best = (rival.min(hit_points * f64::from(enemy.ranks.count())) * 0.99, None);
        for (index, reach, covered) in choices {
            let worth = f64::from(covered) * self.matchups.area_worth(unit.profile, index, enemy.profile, hit_points);
            if worth > best.0 {
                best = (worth, Some((index, reach)));
            }
        }
        best.1
    }

    /// As many as it takes aim at the target, and the rest at the next enemies in reach.
    pub(crate) fn area_attack(&mut self, attacker: UnitId, index: u32, mut target: UnitId) {
        let (profiles, from) = (self.state.profiles.clone(), self.state.units[attacker].profile);
        let area = &profiles[from].profile.area_attacks[index as usize];
        self.spend_area(attacker, index, area);
        self.reveal(attacker);
        let (mut casters, mut struck) = (self.state.units[attacker].able(), Vec::new());
        while casters > 0 {
            struck.push(target);
            let (hit_points, enemy) = (self.troop(target).vitality.mean, &self.state.units[target]);
            let each = f64::from(self.soldiers_under(target, area.shape, area.size));
            let worth = each * self.matchups.area_worth(from, index, enemy.profile, hit_points);
            let enough = (libm::ceil(hit_points * f64::from(enemy.ranks.count()) / worth) as u32).max(1);
            let next = (enough < casters && struck.len() < MOST_TARGETS)
                .then(|| self.next_under_area(attacker, index, &struck))
                .flatten();
            let aiming = if next.is_some() { enough } else { casters };
            self.cover_with_area(attacker, index, target, aiming);
            (casters, target) = (casters - aiming, next.unwrap_or(target));
        }
    }

    fn cover_with_area(&mut self, attacker: UnitId, index: u32, defender: UnitId, casters: u32) {
        let profiles = self.state.profiles.clone();
        let (from, to) = (self.state.units[attacker].profile, self.state.units[defender].profile);
        let area = &profiles[from].profile.area_attacks[index as usize];
        self.reveal(defender);
        let factor = damage_factor(self.bonuses[attacker].percent);
        let each = self.soldiers_under(defender, area.shape, area.size);
        let standing = self.state.units[defender].ranks.count();
        let covered = self.rng.round(f64::from(each) * f64::from(casters) * factor);
        let covered = covered.min(MOST_PASSES * standing);
        self.catch_heroes(attacker, defender, area, f64::from(covered) / f64::from(standing.max(1)));
        if let Some(blast) = self.matchups.blast(from, Some(index), to) {
            let (ranks, mut harm) = (&mut self.state.units[defender].ranks, Harm::default());
            let mut left = covered;
            while left > 0 && ranks.count() > 0 {
                // The areas are aimed at once, so a later pass also falls on ground that an earlier one cleared.
                let pass = left.min(standing);
                let living = (u64::from(pass) * u64::from(ranks.count())).div_ceil(standing.into()) as u32;
                let more = ranks.suffer_area(
                    blast,
                    &self.troops[to].vitality,
                    living,
                    self.state.options.method(),
                    &mut self.rng,
                );
                harm = Harm { fallen: harm.fallen + more.fallen, damage: harm.damage + more.damage };
                left -= pass;
            }
            let stops_regeneration = blast.stops_regeneration;
            self.state.stall.struck |= blast.mean > 0.0;
            self.book(
                Record { area: index, ..Record::of(attacker, defender, Means::Area, covered) },
                harm,
                stops_regeneration,
            );
        }
        if let Some(effect) = &area.effect {
            let rounds = effect.rounds.roll(&mut self.rng).clamp(1, 100_000) as u32;
            self.disable(defender, covered, effect_chance(self.state.rules, effect, &profiles[to].profile), rounds);
        }
    }

    /// Spends an area attack that is ready and reaches a lone hero.
    pub(crate) fn area_for_hero(&mut self, id: UnitId, feet: i32) -> Option<AreaAttack> {
        let (index, area, _) =
            self.areas_left(id).find(|&(_, area, ready)| ready && feet <= striking_distance(area))?;
        let area = area.clone();
        self.spend_area(id, index, &area);
        Some(area)
    }

    fn spend_area(&mut self, unit: UnitId, attack: u32, area: &AreaAttack) {
        let wait = match (&area.recharge, area.recharge_on) {
            (Some(dice), _) => dice.roll(&mut self.rng).clamp(0, 100_000) as u32,
            (None, Some(lowest)) => (0..100).take_while(|_| self.rng.die(6) < lowest).count() as u32,
            (None, None) => 0,
        };
        let at = self.area_use(unit, attack).unwrap_or_else(|at| {
            self.state.area_uses.insert(at, AreaUse { unit, attack, times: 0, ready_after: 0 });
            at
        });
        let used = &mut self.state.area_uses[at];
        (used.times, used.ready_after) = (used.times + 1, self.state.round + 1 + wait);
    }

    /// A swarm harms all whom it covers, and a troop all along its front.
    pub(crate) fn automatic_damage(&mut self, attacker: UnitId, defender: UnitId, bodies: f64) {
        let across = (self.troop(attacker).space / self.troop(defender).space).max(1);
        let each = if self.profile_of(attacker).body == Body::Swarm { across * across } else { across };
        let standing = self.state.units[defender].ranks.count();
        let blows = self.rng.round(bodies * f64::from(each.min(standing)));
        let (from, to) = (self.state.units[attacker].profile, self.state.units[defender].profile);
        let Some(blast) = self.matchups.blast(from, None, to).filter(|_| blows > 0) else { return };
        let ranks = &mut self.state.units[defender].ranks;
        let harm =
            ranks.suffer_blows(blast, &self.troops[to].vitality, blows, self.state.options.method(), &mut self.rng);
        let stops_regeneration = blast.stops_regeneration;
        self.state.stall.struck |= blast.mean > 0.0;
        self.book(Record::of(attacker, defender, Means::Automatic, blows), harm, stops_regeneration);
    }
}
