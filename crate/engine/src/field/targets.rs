//! Whom a unit makes for when it is not in contact.

use super::index::Nearest;
use crate::battle::area::striking_distance;
use crate::battle::unit::Unit;
use crate::battle::{Battle, Means, Morale, UnitId};

/// These are in feet: how much further a unit will go to avoid, or to keep to, a target.
const KEEP: i32 = 30;
const EACH_ATTACKER: i32 = 40;
const EACH_SHOOTER: i32 = 15;
const MOST_RIVALS: u32 = 6;
const ROUTED: i32 = 400;
/// Hidden units are searched out only when there is nobody else.
const HIDDEN: i32 = 100_000;
const IN_MELEE: i32 = 150;
/// Turns for which a unit keeps to its choice, which also spares a forecast most of its searches.
const PATIENCE: u32 = 2;

impl Battle {
    #[inline(always)]
    pub(crate) fn has_shots(&self, id: UnitId) -> bool {
        self.troop(id).bow.is_some_and(|bow| bow.ammunition.is_none_or(|all| self.state.units[id].shots_spent < all))
    }

    /// Last turn's target, unless it is time to look again.
    pub(super) fn kept_target(&mut self, id: UnitId) -> Option<UnitId> {
        let units = &self.state.units;
        let worth_keeping = |&target: &UnitId| {
            units[target].on_field() && units[target].morale != Morale::Routed && !units[target].aloft
        };
        let kept = units[id].target.filter(|_| units[id].patience > 0).filter(worth_keeping);
        self.state.units[id].patience = if kept.is_some() { units[id].patience - 1 } else { PATIENCE };
        kept
    }

    pub(super) fn has_just_chosen(&self, id: UnitId) -> bool {
        self.state.units[id].patience == PATIENCE
    }

    /// Whom else a unit can strike or shoot from where it stands.
    pub(crate) fn next_victim(&mut self, id: UnitId, means: Means) -> Option<UnitId> {
        if means == Means::Melee {
            return self.foe(id);
        }
        let range = self.troop(id).bow?.max_range;
        self.choose_target(id, true, None)
            .filter(|&other| !self.state.units[other].hidden && self.distance(id, other) <= range)
    }

    /// The nearest enemy within reach of an area attack, of those that it has not fallen on yet.
    pub(crate) fn next_under_area(&self, id: UnitId, area: u32, struck: &[UnitId]) -> Option<UnitId> {
        let reach = striking_distance(&self.profile_of(id).area_attacks[area as usize]);
        let open = |other: &UnitId| !struck.contains(other) && !self.state.units[*other].hidden;
        let distances =
            self.enemies_near(id, reach).into_iter().filter(open).map(|other| (self.distance(id, other), other));
        distances.filter(|&(distance, _)| distance <= reach).min().map(|(_, other)| other)
    }

    /// The target that was ordered, or else a near one that the unit can hurt and that few others have chosen.
    pub(super) fn choose_target(&mut self, id: UnitId, shooting: bool, except: Option<UnitId>) -> Option<UnitId> {
        let units = &self.state.units;
        let unit = &units[id];
        if let Some(ordered) = unit.ordered_target.filter(|&ordered| units[ordered].on_field()) {
            return Some(ordered).filter(|_| except.is_none());
        }
        let (troop, side) = (self.troop(id), self.side(id));
        let (flies, shoots, blasts) =
            (troop.flies, self.has_shots(id), troop.has_areas && self.areas_left(id).next().is_some());
        let (matchups, claims) = (&mut self.matchups, &self.claims);
        let penalty = |enemy: &Unit, rivals: u32| {
            let crowded = rivals.min(MOST_RIVALS) as i32 * if shooting { EACH_SHOOTER } else { EACH_ATTACKER };
            crowded
                + if enemy.morale == Morale::Routed { ROUTED } else { 0 }
                + if enemy.hidden { HIDDEN } else { 0 }
                + if shooting && enemy.activity.is_melee() { IN_MELEE } else { 0 }
        };
        let mut will_do = |other: UnitId, enemy: &Unit| {
            let rating = matchups.rating(unit.profile, enemy.profile);
            let can_hurt =
                rating.melee > 0.0 && (flies || !enemy.aloft) || shoots && rating.ranged > 0.0 || blasts && rating.area;
            can_hurt && except != Some(other)
        };
        let mut nearest = Nearest::to(unit.at());
        if let Some((current, enemy)) = unit.target.map(|current| (current, &units[current]))
            && enemy.on_field()
            && self.sides[enemy.army] != side
            && will_do(current, enemy)
        {
            nearest.weigh(current, enemy.square(), penalty(enemy, claims[current].saturating_sub(1)) - KEEP);
        }
        self.field.search_enemies(
            side,
            &mut nearest,
            #[inline(always)]
            |nearest, other| {
                let enemy = &units[other.id];
                let routed = enemy.morale == Morale::Routed;
                if !nearest.could_be(other.square, if routed { ROUTED } else { 0 }) {
                    return false;
                }
                let penalty = penalty(enemy, claims[other.id]);
                nearest.could_be(other.square, penalty)
                    && will_do(other.id, enemy)
                    && nearest.weigh(other.id, other.square, penalty)
            },
        );
        nearest.id
    }
}
