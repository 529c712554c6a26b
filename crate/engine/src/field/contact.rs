//! Who is in melee with whom, and how many of them can fight.

use super::geometry::CONTACT;
use crate::battle::attack::Conditions;
use crate::battle::view::Circumstance;
use crate::battle::{Assault, Battle, Frontage, Means, Morale, Order, Point, UnitId};

impl Battle {
    #[inline(always)]
    pub(crate) fn in_contact(&self, id: UnitId, other: UnitId) -> bool {
        let (unit, enemy) = (&self.state.units[id], &self.state.units[other]);
        enemy.on_field()
            && unit.square().gap(enemy.square()) <= CONTACT
            && (!enemy.aloft && self.map.is_clear(unit.at(), enemy.at()) || self.troop(id).flies)
    }

    pub(crate) fn enemies_near(&self, id: UnitId, feet: i32) -> impl Iterator<Item = UnitId> {
        let (around, side) = (self.state.units[id].square().grown(feet).bounds(), self.side(id));
        self.field
            .sides()
            .filter(move |&other| other != side)
            .flat_map(move |other| self.field.of_side(other, around))
            .map(|enemy| enemy.id)
    }

    /// The enemy in contact to fight: the one ordered, the one already fought, or the one with the fewest on it.
    #[inline(always)]
    pub(super) fn foe(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self.state.units[id];
        match (unit.ordered_target, unit.target) {
            (Some(ordered), _) if self.in_contact(id, ordered) => Some(ordered),
            (_, Some(target)) if self.in_contact(id, target) => Some(target),
            _ => self.new_foe(id),
        }
    }

    fn new_foe(&self, id: UnitId) -> Option<UnitId> {
        let (square, side) = (self.state.units[id].square(), self.side(id));
        let mut best = None;
        for other_side in self.field.sides().filter(|&other| other != side) {
            for other in self
                .field
                .of_side(other_side, square.grown(CONTACT).bounds())
                .filter(|other| self.in_contact(id, other.id))
            {
                let routed = self.state.units[other.id].morale == Morale::Routed;
                let rank = (routed, self.claims[other.id], (other.square.at - square.at).length() as i32, other.id);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        best.map(|(.., other)| other)
    }

    /// Whom a unit fights with no regard to the map.
    #[inline(always)]
    pub(crate) fn direct_target(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self.state.units[id];
        unit.target.filter(|&target| {
            let enemy = &self.state.units[target];
            let called_off = || unit.answering && !(enemy.direct && !enemy.answering && enemy.target == Some(id));
            unit.direct && enemy.on_field() && enemy.morale != Morale::Routed && !called_off()
        })
    }

    /// Whether a unit that was sent straight at another shoots at it rather than closes.
    pub(super) fn shoots_directly(&self, id: UnitId) -> bool {
        let (unit, troop) = (&self.state.units[id], self.troop(id));
        let stands_off = troop.artillery || troop.missile && self.has_shots(id);
        !unit.answering && (unit.order == Order::Shoot || matches!(unit.order, Order::Auto | Order::Hold) && stands_off)
    }

    pub(crate) fn is_engaged(&self, id: UnitId) -> bool {
        let unit = &self.state.units[id];
        match self.direct_target(id) {
            Some(_) => !self.shoots_directly(id),
            None => !unit.aloft && unit.target.is_some_and(|target| self.in_contact(id, target)),
        }
    }

    #[inline(always)]
    pub(super) fn aim(&mut self, id: UnitId, target: UnitId) {
        let at = self.state.units[target].at();
        let unit = &mut self.state.units[id];
        if !unit.direct {
            unit.face(at);
        }
        if unit.target != Some(target) {
            if let Some(old) = unit.target.replace(target) {
                self.claims[old] = self.claims[old].saturating_sub(1);
            }
            self.claims[target] += 1;
        }
    }

    /// A unit that is not yet fighting turns on whoever falls on it.
    pub(crate) fn meet_attack(&mut self, id: UnitId, attacker: UnitId) {
        let direct = self.state.units[attacker].direct && !self.state.units[attacker].answering;
        let unit = &self.state.units[id];
        if (unit.target != Some(attacker) || direct && !unit.direct)
            && unit.morale != Morale::Routed
            && !self.is_engaged(id)
        {
            (self.state.units[id].direct, self.state.units[id].answering) = (direct, direct);
            self.aim(id, attacker);
        }
    }

    /// Those whom the GM has set upon are in that fight from the start of the round.
    pub(crate) fn answer_direct_attacks(&mut self) {
        for id in (0..self.state.units.len()).map(UnitId::from_index) {
            let unit = &self.state.units[id];
            let attacks = unit.direct && unit.on_field() && !unit.answering;
            if let Some(target) = self.direct_target(id).filter(|_| attacks && !self.shoots_directly(id)) {
                self.meet_attack(target, id);
            }
        }
    }

    /// On the side or rear of a unit that is held in front by another.
    pub(crate) fn is_flanking(&self, attacker: UnitId, defender: UnitId) -> bool {
        let (unit, enemy) = (&self.state.units[attacker], &self.state.units[defender]);
        let in_front = [false, true].into_iter().any(|swap| {
            let (facing, offset) = (
                Point { x: enemy.face_x, y: enemy.face_y }.transposed(swap),
                (unit.at() - enemy.at()).transposed(swap),
            );
            facing.x.abs() + CONTACT >= facing.y.abs() && offset.x * facing.x.signum() + CONTACT >= offset.y.abs()
        });
        !in_front && !unit.direct && !enemy.direct && self.is_engaged(defender)
    }

    /// How many of the attacker's soldiers have room to strike.
    #[inline(always)]
    pub(crate) fn fighters(
        &mut self,
        Assault { attacker, defender, means, .. }: Assault,
        conditions: &mut Conditions,
    ) -> u32 {
        let (unit, enemy) = (&self.state.units[attacker], &self.state.units[defender]);
        let (able, frontage) = (unit.able(), self.state.options.frontage);
        if frontage == Frontage::All && unit.width == 0 && enemy.width == 0 && !self.map.has_blocks {
            return able;
        }
        let troop = &self.troops[unit.profile];
        let own_width = 2 * unit.half as u32;
        let gap =
            if unit.direct || troop.flies { None } else { self.map.narrowest(unit.at(), enemy.at(), 2 * unit.half) };
        let narrow = [unit.width, enemy.width].into_iter().filter(|&width| width > 0).chain(gap).min();
        let mut width = own_width;
        if let Some(narrow) = narrow {
            let used = if means == Means::Melee { enemy.front_used } else { 0 };
            width = narrow.max(troop.space).saturating_sub(used).min(own_width);
        }
        let around = 4 * (2 * enemy.half as u32 / troop.space + 1);
        let room = (width / troop.space).min(around) * troop.fighting_ranks();
        if narrow.is_some() && means == Means::Melee {
            self.state.units[defender].front_used += width;
        }
        if room >= able || frontage == Frontage::All && width == own_width {
            return able;
        }
        conditions.mark(Circumstance::NarrowFront);
        room
    }
}
