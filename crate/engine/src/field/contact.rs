//! Who is in melee with whom, and how many of them can fight.

use super::geometry::CONTACT;
use super::map::TerrainMap;
use crate::battle::unit::Unit;
use crate::battle::{Assault, Battle, Frontage, Means, Morale, Order, Point, UnitId};

pub(crate) type Nearby = smallvec::SmallVec<[UnitId; 16]>;

impl Unit {
    #[inline(always)]
    pub(super) fn is_in_contact(&self, enemy: &Unit, map: &TerrainMap, flies: impl Fn() -> bool) -> bool {
        enemy.on_field() && self.square().is_within(CONTACT, enemy.square()) && self.can_get_at(enemy, map, flies)
    }

    #[inline(always)]
    pub(super) fn can_get_at(&self, enemy: &Unit, map: &TerrainMap, flies: impl Fn() -> bool) -> bool {
        !enemy.aloft && map.is_clear(self.at(), enemy.at()) || flies()
    }
}

impl Battle {
    #[inline(always)]
    pub(crate) fn in_contact(&self, id: UnitId, other: UnitId) -> bool {
        let unit = &self.state.units[id];
        unit.is_in_contact(&self.state.units[other], &self.map, || self.troops[unit.profile].flies)
    }

    #[inline(always)]
    pub(crate) fn for_enemies_near(&self, id: UnitId, feet: i32, mut visit: impl FnMut(UnitId)) {
        let (around, side) = (self.state.units[id].square().grown(feet).bounds(), self.side(id));
        self.field.for_touching(
            around,
            |other| other != side,
            #[inline(always)]
            |_, enemy| visit(enemy.id),
        );
    }

    pub(crate) fn enemies_near(&self, id: UnitId, feet: i32) -> Nearby {
        let mut enemies = Nearby::new();
        self.for_enemies_near(id, feet, |enemy| enemies.push(enemy));
        enemies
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

    #[inline(never)]
    fn new_foe(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self.state.units[id];
        let (mut least, mut best) = (u64::MAX, None);
        self.for_enemies_near(id, CONTACT, |other| {
            let enemy = &self.state.units[other];
            let (routed, squared) = (enemy.morale == Morale::Routed, (enemy.at() - unit.at()).squared_length());
            let rank = u64::from(routed) << 62 | u64::from(self.claims[other]) << 40 | squared as u64;
            if (rank < least || rank == least && Some(other) < best)
                && unit.can_get_at(enemy, &self.map, || self.troop(id).flies)
            {
                (least, best) = (rank, Some(other));
            }
        });
        best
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
    #[inline(always)]
    pub(super) fn meet_attack(&mut self, id: UnitId, attacker: UnitId) {
        let (unit, enemy) = (&self.state.units[id], &self.state.units[attacker]);
        let direct = enemy.direct && !enemy.answering;
        if (unit.target != Some(attacker) || direct && !unit.direct)
            && unit.morale != Morale::Routed
            && !self.is_engaged(id)
        {
            let unit = &mut self.state.units[id];
            (unit.direct, unit.answering) = (direct, direct);
            self.aim(id, attacker);
        }
    }

    /// The defender turns to meet any blows but free ones, if it can. Gives whether they take it in the flank.
    #[inline(never)]
    pub(crate) fn falls_on_flank(&mut self, attacker: UnitId, defender: UnitId, means: Means) -> bool {
        if means == Means::Melee {
            self.meet_attack(defender, attacker);
        }
        self.state.units[defender].target != Some(attacker) && self.is_flanking(attacker, defender)
    }

    /// Those whom the GM has set upon are in that fight from the start of the round, as are those who begin the
    /// battle in contact.
    pub(crate) fn square_up(&mut self) {
        if self.state.units.iter().any(|unit| unit.direct) {
            self.answer_direct_attacks();
        }
        if !self.has_begun() {
            let idle = |unit: &Unit| unit.target.is_none() && unit.on_field() && unit.morale != Morale::Routed;
            for id in self.units_where(|unit| idle(unit) && !unit.hidden && !unit.aloft) {
                if let Some(foe) = self.foe(id).filter(|&foe| !self.state.units[foe].hidden) {
                    self.aim(id, foe);
                }
            }
        }
    }

    fn answer_direct_attacks(&mut self) {
        for id in self.units_where(|unit| unit.direct && unit.on_field() && !unit.answering) {
            let attacks = !self.state.units[id].answering && !self.shoots_directly(id);
            if let Some(target) = self.direct_target(id).filter(|_| attacks) {
                self.meet_attack(target, id);
            }
        }
    }

    /// On the side or rear of a unit that is held in front by another.
    #[inline(always)]
    fn is_flanking(&self, attacker: UnitId, defender: UnitId) -> bool {
        let (unit, enemy) = (&self.state.units[attacker], &self.state.units[defender]);
        let (facing, offset) = (Point { x: enemy.face_x, y: enemy.face_y }, unit.at() - enemy.at());
        let ahead_on_x = |facing: Point, offset: Point| {
            facing.x.abs() + CONTACT >= facing.y.abs() && offset.x * facing.x.signum() + CONTACT >= offset.y.abs()
        };
        let in_front = ahead_on_x(facing, offset) || ahead_on_x(facing.transposed(true), offset.transposed(true));
        !in_front && !unit.direct && !enemy.direct && self.is_engaged(defender)
    }

    /// Whether anything could keep some soldiers from striking where this unit fights.
    #[inline(always)]
    pub(crate) fn may_lack_room(&self, unit: &Unit) -> bool {
        unit.width > 0 || self.state.options.frontage != Frontage::All || self.map.has_blocks
    }

    /// How many of the attacker's soldiers have room to strike, unless all have.
    pub(crate) fn room_to_strike(&mut self, Assault { attacker, defender, means, .. }: Assault) -> Option<u32> {
        let (unit, enemy) = (&self.state.units[attacker], &self.state.units[defender]);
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
        (self.state.options.frontage != Frontage::All || width < own_width).then_some(room)
    }
}
