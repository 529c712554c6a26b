//! A simulation that rolls every die. It shares no code with the engine, not even its dice.

#![allow(dead_code, reason = "each test binary uses a part of it")]

mod duel;
mod soldier;

pub use duel::*;
pub use soldier::*;

pub const RULE_SETS: [&str; 4] = ["3.5", "pf1", "5e", "pf2e"];

/// SplitMix64.
pub struct Roller(pub u64);

impl Roller {
    #[inline]
    pub fn die(&mut self, faces: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * faces as u64) >> 32) as i32 + 1
    }

    #[inline]
    pub fn roll(&mut self, Dice(mut count, faces, mut total): Dice) -> i32 {
        while count > 0 {
            total += self.die(faces);
            count -= 1;
        }
        total
    }
}

/// The damage of the attack at `index` in a full attack; 0 for a miss.
#[inline]
pub fn strike(rules: Rules, attacker: &Soldier, index: usize, defender: &Soldier, roller: &mut Roller) -> i32 {
    let (attack, weapon) = match rules {
        Rules::Third => (&attacker.attacks[index], third_edition(&attacker.attacks[index], defender.ac, roller)),
        Rules::Fifth => (&attacker.attacks[index], fifth_edition(&attacker.attacks[index], defender.ac, roller)),
        Rules::Pf2e => (&attacker.attacks[0], pathfinder_two(&attacker.attacks[0], index as i32, defender.ac, roller)),
    };
    match weapon {
        Some(_) if defender.miss_chance > 0 && roller.die(100) <= defender.miss_chance => 0,
        Some(damage) => (damage - defender.reduction).max(0) + roller.roll(attack.fire),
        None => 0,
    }
}

#[inline]
fn third_edition(attack: &Attack, ac: i32, roller: &mut Roller) -> Option<i32> {
    let hits = |natural| natural != 1 && (natural == 20 || natural + attack.bonus >= ac);
    let natural = roller.die(20);
    if !hits(natural) {
        return None;
    }
    let mut damage = roller.roll(attack.damage);
    if natural >= attack.threat && hits(roller.die(20)) {
        for _ in 1..attack.multiplier {
            damage += roller.roll(attack.damage);
        }
    }
    Some(damage.max(1))
}

#[inline]
fn fifth_edition(attack: &Attack, ac: i32, roller: &mut Roller) -> Option<i32> {
    let Dice(count, faces, flat) = attack.damage;
    match roller.die(20) {
        natural if natural >= attack.threat => Some(roller.roll(Dice(2 * count, faces, flat)).max(0)),
        natural if natural != 1 && natural + attack.bonus >= ac => Some(roller.roll(attack.damage).max(0)),
        _ => None,
    }
}

#[inline]
fn pathfinder_two(attack: &Attack, earlier_strikes: i32, ac: i32, roller: &mut Roller) -> Option<i32> {
    let natural = roller.die(20);
    let total = natural + attack.bonus - earlier_strikes * if attack.agile { 4 } else { 5 };
    let degree = match total - ac {
        10.. => 2,
        0.. => 1,
        -9.. => 0,
        _ => -1,
    };
    match degree + i32::from(natural == 20) - i32::from(natural == 1) {
        ..=0 => None,
        1 => Some(roller.roll(attack.damage).max(1)),
        _ => {
            let Dice(count, faces, flat) = attack.damage;
            let doubled = 2 * roller.roll(Dice(count, attack.fatal.unwrap_or(faces), flat)).max(1);
            Some([attack.fatal, attack.deadly].iter().flatten().fold(doubled, |sum, &faces| sum + roller.die(faces)))
        }
    }
}

/// Soldiers on their feet. Blows land on the last of them.
pub struct Unit<'a> {
    pub soldier: &'a Soldier,
    pub hit_points: Vec<i32>,
}

impl<'a> Unit<'a> {
    pub fn muster(soldier: &'a Soldier, count: usize, roller: &mut Roller) -> Unit<'a> {
        Unit { soldier, hit_points: (0..count).map(|_| roller.roll(soldier.hit_dice).max(1)).collect() }
    }

    pub fn count(&self) -> usize {
        self.hit_points.len()
    }

    /// The full attacks of `count` enemies.
    pub fn suffer(&mut self, rules: Rules, attacker: &Soldier, count: usize, roller: &mut Roller) {
        for _ in 0..count {
            for index in 0..rules.attacks(attacker) {
                let Some(front) = self.hit_points.last_mut() else { return };
                *front -= strike(rules, attacker, index, self.soldier, roller);
                if *front <= 0 {
                    self.hit_points.pop();
                }
            }
        }
    }

    /// One roll of `damage` on `covered` soldiers picked at random, halved for those who roll `saves_on` or more.
    pub fn blast(&mut self, damage: Dice, saves_on: i32, covered: usize, roller: &mut Roller) {
        let damage = roller.roll(damage);
        self.shuffle(roller);
        for hit_points in self.hit_points.iter_mut().take(covered) {
            *hit_points -= if roller.die(20) >= saves_on { damage / 2 } else { damage };
        }
        self.hit_points.retain(|&hit_points| hit_points > 0);
        self.shuffle(roller);
    }

    fn shuffle(&mut self, roller: &mut Roller) {
        for place in 1..self.count() {
            self.hit_points.swap(place, roller.die(place as i32 + 1) as usize - 1);
        }
    }
}

/// What one soldier's full attack does on average, to an endless line of defenders.
#[derive(Debug)]
pub struct LongRun {
    pub kills: f64,
    pub damage: f64,
}

pub fn long_run(rules: Rules, attacker: &Soldier, defender: &Soldier, rounds: u32) -> LongRun {
    let roller = &mut Roller(1);
    let (mut kills, mut damage) = (0_u32, 0_i64);
    let mut hit_points = roller.roll(defender.hit_dice).max(1);
    for _ in 0..rounds {
        for index in 0..rules.attacks(attacker) {
            let dealt = strike(rules, attacker, index, defender, roller);
            damage += i64::from(dealt);
            hit_points -= dealt;
            if hit_points <= 0 {
                kills += 1;
                hit_points = roller.roll(defender.hit_dice).max(1);
            }
        }
    }
    LongRun { kills: f64::from(kills) / f64::from(rounds), damage: damage as f64 / f64::from(rounds) }
}
