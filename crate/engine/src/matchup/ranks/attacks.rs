//! Blows, which land on the front soldier until he falls.

use super::{Harm, MAX_WOUND, Ranks, WHOLE, grains, hit_points};
use crate::dice::Rng;
use crate::matchup::assault::Assault;
use crate::matchup::luck::Bulk;
use crate::matchup::{Blast, CasualtyMode, DiceMode, Matchup, Method, Vitality};
use crate::{greater, lesser, nearest_whole};

/// Blows that have already been rolled are followed one by one up to this many.
const FEW_BLOWS: u32 = 64;

/// What it takes to fell a soldier: attacks, or damage in a pool.
#[derive(Clone, Copy)]
enum Price<'a> {
    Attacks(&'a Assault),
    Damage(&'a Vitality),
}

impl Price<'_> {
    #[inline(always)]
    fn of(self, wound: u32) -> f64 {
        match self {
            Price::Attacks(assault) if wound == 0 => assault.kills.attacks_per_kill,
            Price::Damage(vitality) if wound == 0 => vitality.mean,
            Price::Attacks(assault) => assault.kills.attacks_to_fell(hit_points(wound)),
            Price::Damage(vitality) => vitality.mean_left(hit_points(wound)),
        }
    }
}

impl Ranks {
    /// One round of attacks by `soldiers`, who need not be a whole number.
    #[inline(always)]
    pub fn suffer_attacks(
        &mut self,
        matchup: &Matchup,
        vitality: &Vitality,
        soldiers: f64,
        method: Method,
        rng: &mut Rng,
    ) -> Harm {
        self.suffer(&matchup.assault, vitality, soldiers * matchup.attacks, method, rng)
    }

    /// A short cut through `suffer_attacks` for many plain, rolled blows on soldiers with no wounds. Gives how many fell.
    #[inline(always)]
    pub(crate) fn suffer_plainly(&mut self, matchup: &Matchup, soldiers: f64, rng: &mut Rng) -> Option<u32> {
        let (assault, attacks) = (&matchup.assault, soldiers * matchup.attacks);
        let plain = matchup.only_damages && self.has_only_carry();
        let bulk = assault.known_bulk().filter(|bulk| plain && bulk.stands_for(attacks))?;
        self.worth = matchup.worth;
        let harm = self.roll_in_bulk(assault, bulk, attacks, rng);
        self.forget_worth_if_unhurt();
        Some(harm.fallen)
    }

    /// Blows that have already hit. Under `blows`, each fells one soldier at most.
    pub fn suffer_blows(
        &mut self,
        blast: &Blast,
        vitality: &Vitality,
        blows: u32,
        method: Method,
        rng: &mut Rng,
    ) -> Harm {
        match blast.certain() {
            Some(damage) if method.casualties == CasualtyMode::Blows && blows <= FEW_BLOWS => {
                self.learn(vitality);
                let fallen = (0..blows).filter(|_| self.take_blow(damage, vitality, method.dice, rng)).count() as u32;
                self.forget_worth_if_unhurt();
                Harm { fallen, damage: f64::from(damage) * f64::from(blows) }
            }
            _ => self.suffer(blast.assault(vitality), vitality, blows.into(), method, rng),
        }
    }

    #[inline(never)]
    fn suffer(&mut self, assault: &Assault, vitality: &Vitality, attacks: f64, method: Method, rng: &mut Rng) -> Harm {
        if !(attacks > 0.0 && self.count > 0 && assault.kills.attacks_per_kill.is_finite()) {
            return Harm::default();
        }
        let attacks = lesser(attacks, u32::MAX.into());
        let damage = attacks * assault.damage_per_attack;
        self.learn(vitality);
        let harm = match (method.casualties, method.dice) {
            (CasualtyMode::Blows, DiceMode::Rolled) => self.roll_attacks(assault, vitality, attacks, rng),
            (CasualtyMode::Blows, DiceMode::Average) => {
                Harm { fallen: self.wear_down(attacks, Price::Attacks(assault), f64::MAX, method.dice, rng), damage }
            }
            (CasualtyMode::Pool, DiceMode::Average) => self.pool(damage, vitality, method.dice, rng),
            (CasualtyMode::Pool, DiceMode::Rolled) => {
                let damage = assault.luck().blows(attacks, rng).deal(u64::MAX, rng);
                self.pool(damage as f64, vitality, method.dice, rng)
            }
        };
        self.forget_worth_if_unhurt();
        harm
    }

    pub(super) fn pool(&mut self, damage: f64, vitality: &Vitality, dice: DiceMode, rng: &mut Rng) -> Harm {
        Harm { fallen: self.wear_down(damage, Price::Damage(vitality), f64::MAX, dice, rng), damage }
    }

    #[inline]
    fn roll_attacks(&mut self, assault: &Assault, vitality: &Vitality, attacks: f64, rng: &mut Rng) -> Harm {
        let mut bulk = assault.luck().bulk;
        if !self.cohorts.is_empty() {
            bulk = bulk.against_wounded(self.mean_price(Price::Attacks(assault)));
        }
        if bulk.stands_for(attacks) {
            self.roll_in_bulk(assault, &bulk, attacks, rng)
        } else {
            self.roll_each_blow(assault, vitality, attacks, bulk.head_start, rng)
        }
    }

    #[inline(always)]
    fn roll_in_bulk(&mut self, assault: &Assault, bulk: &Bulk, attacks: f64, rng: &mut Rng) -> Harm {
        let effect = bulk.roll(attacks, rng);
        let effort = if self.carry == 0 { effect + bulk.head_start } else { effect };
        let fallen = self.wear_down(effort, Price::Attacks(assault), attacks, DiceMode::Rolled, rng);
        Harm { fallen, damage: effect * assault.damage_per_attack }
    }

    fn roll_each_blow(
        &mut self,
        assault: &Assault,
        vitality: &Vitality,
        attacks: f64,
        head_start: f64,
        rng: &mut Rng,
    ) -> Harm {
        if self.carry > 0 {
            let needed = Price::Attacks(assault).of(self.front) * (1.0 - self.carried()) + head_start;
            self.front = self.front.max(grains(assault.kills.wound_needing(needed).into()));
            self.carry = 0;
        }
        let mut blows = assault.luck().blows(attacks, rng);
        let mut harm = Harm::default();
        while self.count > 0 && !blows.are_spent() {
            self.step_up(DiceMode::Rolled, rng);
            let left = vitality.left(hit_points(self.front), rng.fraction());
            let dealt = blows.deal(left.into(), rng);
            harm.damage += dealt as f64;
            harm.fallen += u32::from(self.wound_front(dealt, left));
        }
        harm
    }

    /// One blow of known damage, so that a GM sees a soldier fall or bleed by exactly what was rolled.
    fn take_blow(&mut self, damage: u32, vitality: &Vitality, dice: DiceMode, rng: &mut Rng) -> bool {
        if self.count == 0 {
            return false;
        }
        // The carry is other attackers' work. It passes to the next soldier, unless there is none.
        if self.count == 1 {
            (self.front, self.carry) = (self.front_wound(), 0);
        }
        self.step_up(dice, rng);
        let (lost, lot) = (hit_points(self.front), self.lot(dice, rng));
        let left = match dice {
            // The lot stays the same until he falls, and so must his hit points.
            DiceMode::Average => vitality.left(0, lot).saturating_sub(lost).max(1),
            DiceMode::Rolled => vitality.left(lost, lot),
        };
        let carry = std::mem::take(&mut self.carry);
        let fell = self.wound_front(damage.into(), left);
        if carry > 0 {
            self.step_up(dice, rng);
            self.carry = carry;
        }
        fell
    }

    /// Returns whether he fell.
    #[inline]
    fn wound_front(&mut self, damage: u64, left: u32) -> bool {
        let falls = damage >= left.into();
        self.front = if falls { 0 } else { (self.front + grains(damage as f64)).min(MAX_WOUND) };
        self.count -= u32::from(falls);
        falls
    }

    /// Spends `effort` on one soldier after another, and carries what is left. Returns the fallen, up to `most`.
    #[inline(always)]
    fn wear_down(&mut self, effort: f64, price: Price, most: f64, dice: DiceMode, rng: &mut Rng) -> u32 {
        if !self.has_only_carry() {
            return self.wear_down_wounded(effort, price, most, dice, rng);
        }
        let (mut fallen, carry) = in_soldiers(lesser(effort / price.of(0), most), self.carry);
        (fallen, self.carry) = if fallen < self.count { (fallen, carry) } else { (self.count, 0) };
        self.count -= fallen;
        fallen
    }

    #[inline(never)]
    fn wear_down_wounded(&mut self, effort: f64, price: Price, most: f64, dice: DiceMode, rng: &mut Rng) -> u32 {
        let most = (most + 0.999) as u32;
        self.step_up(dice, rng);
        let front_price = price.of(self.front);
        let (falls, carry) = in_soldiers(effort / front_price, self.carry);
        if falls == 0 || most == 0 {
            self.carry = carry;
            return 0;
        }
        let effort = effort - front_price * (1.0 - self.carried());
        self.remove_front();
        if self.count == 0 {
            return 1;
        }
        let (fallen, carry) = in_soldiers(effort / self.mean_price(price), 0);
        let fallen = fallen.min(self.count).min(most - 1);
        self.remove(fallen, self.lot(dice, rng));
        self.carry_over(carry, dice, rng);
        fallen + 1
    }

    /// Books part of a casualty to whoever is, or comes, to the front.
    pub(super) fn carry_over(&mut self, carry: u32, dice: DiceMode, rng: &mut Rng) {
        if carry > 0 && self.count > 0 {
            self.step_up(dice, rng);
        }
        self.carry = if self.count == 0 { 0 } else { carry };
    }

    /// The price of a soldier picked at random from behind the front. There is one.
    fn mean_price(&self, price: Price) -> f64 {
        let saved = self.cohorts.iter().map(|cohort| f64::from(cohort.count) * (price.of(0) - price.of(cohort.lost)));
        (price.of(0) - saved.sum::<f64>() / f64::from(self.behind_front())).max(1.0)
    }
}

/// `soldiers` and an earlier `carry`, as whole soldiers and a new carry.
#[inline(always)]
pub(super) fn in_soldiers(soldiers: f64, carry: u32) -> (u32, u32) {
    const MOST: f64 = (1u32 << 31) as f64;
    let parts = nearest_whole(lesser(greater(soldiers, 0.0), MOST) * f64::from(WHOLE)) as u64 + u64::from(carry);
    let whole = parts / u64::from(WHOLE);
    (whole as u32, (parts - whole * u64::from(WHOLE)) as u32)
}
