//! Going the other way: skirmishers, missile troops, the withdrawn and the routed.

use super::index::Nearest;
use super::march::March;
use crate::battle::{Activity, Battle, Morale, Order, Point, UnitId};

const SKIRMISH_STEP: i32 = 15;
/// A withdrawing unit halts this far from the enemy, and leaves the field if it is chased for this many rounds.
const SAFE_DISTANCE: i32 = 300;
const LONGEST_WITHDRAWAL: u32 = 10;
/// No pursuer is a threat from further off.
const WATCH: i32 = 240;

impl Battle {
    #[inline(never)]
    fn nearest_enemy(&self, id: UnitId) -> Option<UnitId> {
        let mut nearest = Nearest::to(self.state.units[id].at());
        self.field.search_enemies(
            self.side(id),
            &mut nearest,
            #[inline(always)]
            |nearest, enemy| nearest.could_be(enemy.square, 0) && nearest.weigh(enemy.id, enemy.square, 0),
        );
        nearest.id
    }

    /// An enemy that is coming for this unit, and could reach it by winning the next initiative as well.
    pub(super) fn pursuer(&self, id: UnitId) -> Option<UnitId> {
        if self.claims[id] == 0 {
            return None;
        }
        let unit = &self.state.units[id];
        let pursuers = self.enemies_near(id, WATCH).into_iter().filter_map(|other| {
            let (enemy, troop) = (&self.state.units[other], self.troop(other));
            let distance = enemy.square().distance_to(unit.square());
            let coming = enemy.target == Some(id)
                && enemy.morale != Morale::Routed
                && matches!(enemy.activity, Activity::Moving);
            let dangerous = troop.melee
                && !(troop.missile && self.has_shots(other))
                && !troop.artillery
                && (troop.flies || !unit.aloft);
            (coming && dangerous && distance <= troop.speed * (2 + self.state.rules.charge_factor() as i32))
                .then_some((distance, other))
        });
        pursuers.min().map(|(_, other)| other)
    }

    pub(super) fn back_away(&mut self, id: UnitId, enemy: UnitId, feet: i32) -> i32 {
        let at = self.state.units[id].at();
        let away = Some(at - self.state.units[enemy].at()).filter(|&away| away != Point::default());
        let Point { x, y } = away.unwrap_or(Point { x: 0, y: -1 });
        // The goal need only be far enough.
        let times = (feet + SAFE_DISTANCE) / x.abs().max(y.abs()) + 1;
        let goal = (at + Point { x: x * times, y: y * times }).on_field();
        let scatters = self.state.units[id].morale == Morale::Routed || self.state.units[id].order == Order::Withdraw;
        self.march(id, March { goal, feet, round: None, through_friends: scatters })
    }

    pub(crate) fn fall_back(&mut self, id: UnitId, foe: UnitId) {
        if self.state.units[id].on_field() && self.in_contact(foe, id) {
            let foes = self.foes(id);
            self.back_away(id, foe, SKIRMISH_STEP.min(self.troop(id).speed));
            self.aim(id, foe);
            self.provoke_by_leaving(id, &foes);
        }
    }

    pub(super) fn flee(&mut self, id: UnitId) {
        let unit = &self.state.units[id];
        if unit.on_field() {
            let foes = self.foes(id);
            let squared = |foe: UnitId| (self.state.units[foe].at() - unit.at()).squared_length();
            let nearest = foes.iter().map(|&foe| (squared(foe), foe)).min().map(|(_, foe)| foe);
            if let Some(enemy) = nearest.or_else(|| self.nearest_enemy(id)) {
                self.back_away(id, enemy, self.troop(id).speed * self.state.rules.run_factor() as i32);
                self.provoke_by_leaving(id, &foes);
            }
        }
        let unit = &mut self.state.units[id];
        (unit.activity, unit.leaving) = (Activity::Fleeing, unit.leaving + u32::from(!unit.is_helpless()));
    }

    /// A careful retreat, which gives no free attacks.
    pub(super) fn withdraw(&mut self, id: UnitId) {
        let (unit, feet) = (self.state.units[id], 2 * self.troop(id).speed);
        let too_near = |&enemy: &UnitId| unit.square().distance_to(self.state.units[enemy].square()) < SAFE_DISTANCE;
        let mut leaving = 0;
        if let Some(destination) = unit.destination {
            self.move_toward(id, destination, feet, true);
        } else if let Some(enemy) = self.nearest_enemy(id).filter(too_near) {
            leaving = unit.leaving + u32::from(self.back_away(id, enemy, feet) > 0);
        }
        let unit = &mut self.state.units[id];
        (unit.leaving, unit.direct) = (leaving, false);
        if unit.activity == Activity::Moving {
            unit.activity = Activity::Withdrawing;
        }
        if leaving > LONGEST_WITHDRAWAL {
            self.leave_field(id);
        }
    }
}
