//! One attack roll: its odds and its damage.

use serde::{Deserialize, Serialize};

use super::Situation;
use super::assault::Outcomes;
use super::defences::{Defences, Delivery, effect_chance, is_immune};
use crate::dice::{DamagePart, Formula, Rng};
use crate::profile::{Attack, Profile};
use crate::ruleset::{Degree, Edge, Piece, Rules, Swing, has_trait};

/// The figures behind one attack of a routine. Mean damage is after the defender's defences.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct AttackWorking {
    pub name: String,
    /// With every modifier.
    pub bonus: i32,
    pub ac: i32,
    /// From 0 to 1, criticals included.
    pub hit_chance: f64,
    pub critical_chance: f64,
    pub damage: String,
    pub mean_damage: f64,
    pub mean_critical_damage: f64,
    /// How often the attack is made: under 1 when reloading takes actions.
    pub per_round: f64,
}

/// One attack rolled die by die. Its damage is before the defender's defences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RolledAttack {
    pub name: String,
    pub natural: i32,
    pub total: i32,
    pub hit: bool,
    pub critical: bool,
    pub damage: Vec<DamagePart>,
    pub traits: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds {
    /// Criticals included.
    pub hit: f64,
    pub critical: f64,
}

/// An attack before it meets a defender.
#[derive(Clone, Debug)]
pub(crate) struct Strike {
    rules: Rules,
    bonus: i32,
    edge: Edge,
    threat: u32,
    pub ordinary: Vec<Piece>,
    pub critical: Vec<Piece>,
}

impl Strike {
    /// `extra` is not multiplied.
    pub fn new(rules: Rules, swing: &Swing, situation: Situation, damage: &Formula, extra: Option<&Formula>) -> Strike {
        let pieces = |critical| {
            let mut pieces = (rules.set().weapon_damage)(swing, damage, critical);
            pieces.extend(extra.iter().flat_map(|extra| Piece::list(&extra.typed_like(damage), 0, 1)));
            pieces
        };
        Strike {
            rules,
            bonus: swing.attack.bonus.saturating_add(swing.to_hit).saturating_add(situation.to_hit),
            edge: situation.edge,
            threat: swing.attack.threat,
            ordinary: pieces(false),
            critical: pieces(true),
        }
    }

    pub fn odds(&self, ac: i32) -> Odds {
        let (mut hits, mut criticals) = (0, 0);
        for natural in 1..=20 {
            let degree = self.degree(natural, ac);
            hits += if degree >= Degree::Success { self.edge.ways(natural) } else { 0 };
            criticals += if degree == Degree::CriticalSuccess { self.edge.ways(natural) } else { 0 };
        }
        let hit = f64::from(hits) / 400.0;
        let confirmed = if self.rules.set().confirms_criticals { hit } else { 1.0 };
        Odds { hit, critical: f64::from(criticals) / 400.0 * confirmed }
    }

    /// Takes away what the defender is spared, and gives his AC and the odds against him.
    fn aim(&mut self, attack: &Attack, defender: &Profile) -> (i32, Odds) {
        if self.rules.set().minimum_is_nonlethal && is_immune(defender, "nonlethal") {
            self.pieces().for_each(|piece| piece.least = 0);
        }
        let ac = defender.touch_ac.filter(|_| has_trait(attack, "touch")).unwrap_or(defender.ac);
        let (Odds { hit, critical }, lands) = (self.odds(ac), 1.0 - miss_chance(defender));
        (ac, Odds { hit: hit * lands, critical: if takes_criticals(defender) { critical * lands } else { 0.0 } })
    }

    fn pieces(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.ordinary.iter_mut().chain(&mut self.critical)
    }

    fn degree(&self, natural: i32, ac: i32) -> Degree {
        let margin = i64::from(natural) + i64::from(self.bonus) - i64::from(ac);
        (self.rules.set().attack_degree)(natural, margin, self.threat)
    }
}

fn miss_chance(defender: &Profile) -> f64 {
    f64::from(defender.miss_chance.min(100)) / 100.0
}

fn takes_criticals(defender: &Profile) -> bool {
    !is_immune(defender, "critical-hits")
}

fn damage_against<'a>(attack: &'a Attack, defender: &Profile) -> &'a Formula {
    attack.damage_by_size.get(&defender.size).unwrap_or(&attack.damage)
}

fn disabling(rules: Rules, attack: &Attack, odds: Odds, defender: &Profile) -> f64 {
    attack.effect.as_ref().map_or(0.0, |effect| odds.hit * effect_chance(rules, effect, defender))
}

/// About the damage of one attack, with its effect counted in. It takes every die at its highest and scales the result
/// down, which costs a small part of what an `AimedStrike` does.
pub(super) fn rough_worth(rules: Rules, swing: &Swing, defender: &Profile) -> f64 {
    let (attack, damage) = (swing.attack, damage_against(swing.attack, defender));
    let mut strike = Strike::new(rules, swing, Situation::default(), damage, attack.extra_damage.as_ref());
    strike.pieces().for_each(|piece| piece.part.maximise());
    let (_, odds) = strike.aim(attack, defender);
    let defences = Defences::new(rules, defender, &attack.traits, Delivery::Weapon);
    let highest =
        (odds.hit - odds.critical) * defences.mean(&strike.ordinary) + odds.critical * defences.mean(&strike.critical);
    highest * damage.mean().max(1.0) / damage.max().max(1) as f64 + disabling(rules, attack, odds, defender)
}

/// An attack on a known defender.
#[derive(Clone, Debug)]
pub(super) struct AimedStrike {
    strike: Strike,
    name: String,
    traits: Vec<String>,
    damage: Formula,
    ac: i32,
    miss_chance: f64,
    takes_criticals: bool,
    mean_damage: f64,
    mean_critical_damage: f64,
    pub odds: Odds,
    pub disabling: f64,
    pub disabling_rounds: f64,
    pub stops_regeneration: bool,
}

impl AimedStrike {
    /// Also gives the damage that gets through, with its chances.
    pub fn new(
        rules: Rules,
        swing: &Swing,
        defender: &Profile,
        situation: Situation,
        modifier: Option<&Formula>,
    ) -> (AimedStrike, Outcomes) {
        let attack = swing.attack;
        let mut damage = damage_against(attack, defender).clone();
        let mut extra = attack.extra_damage.clone().unwrap_or_default().typed_like(&damage);
        match modifier {
            // A penalty comes off the weapon's own damage, where the minimum still holds.
            Some(penalty) if penalty.min() < 0 => damage = damage.plus(penalty),
            Some(bonus) => extra = extra.plus(&bonus.typed_like(&damage)),
            None => {}
        }
        let mut strike = Strike::new(rules, swing, situation, &damage, Some(&extra));
        let (ac, odds) = strike.aim(attack, defender);
        let defences = Defences::new(rules, defender, &attack.traits, Delivery::Weapon);
        let (ordinary, critical) = (defences.admit(&strike.ordinary, 2), defences.admit(&strike.critical, 2));
        let mut outcomes = Outcomes::default();
        outcomes.add(&ordinary, odds.hit - odds.critical);
        outcomes.add(&critical, odds.critical);
        outcomes.0.shrink_to_fit();

        let aimed = AimedStrike {
            name: attack.name.clone(),
            traits: attack.traits.clone(),
            damage: damage.repeated(1 + u32::from(swing.doubled), 1 + u32::from(swing.doubled)).plus(&extra),
            ac,
            miss_chance: miss_chance(defender),
            takes_criticals: takes_criticals(defender),
            mean_damage: ordinary.mean(),
            mean_critical_damage: critical.mean(),
            odds,
            disabling: disabling(rules, attack, odds, defender),
            disabling_rounds: attack.effect.as_ref().map_or(0.0, |effect| effect.rounds.mean().max(0.0)),
            stops_regeneration: odds.hit > 0.0 && defences.stops_regeneration(&strike.ordinary),
            strike,
        };
        (aimed, outcomes)
    }

    pub fn working(&self, per_round: f64) -> AttackWorking {
        AttackWorking {
            name: self.name.clone(),
            bonus: self.strike.bonus,
            ac: self.ac,
            hit_chance: self.odds.hit,
            critical_chance: self.odds.critical,
            damage: self.damage.to_string(),
            mean_damage: self.mean_damage,
            mean_critical_damage: self.mean_critical_damage,
            per_round,
        }
    }

    pub fn roll(&self, rng: &mut Rng) -> RolledAttack {
        let strike = &self.strike;
        let natural = strike.edge.roll(rng);
        let degree = strike.degree(natural, self.ac);
        let hit = degree >= Degree::Success && !rng.chance(self.miss_chance);
        let mut critical = hit && degree == Degree::CriticalSuccess && self.takes_criticals;
        if critical && strike.rules.set().confirms_criticals {
            critical = strike.degree(strike.edge.roll(rng), self.ac) >= Degree::Success;
        }
        let mut damage: Vec<DamagePart> = Vec::new();
        for piece in if critical { &strike.critical } else { &strike.ordinary }.iter().filter(|_| hit) {
            let amount = piece.roll(rng) as i32;
            match damage.iter_mut().find(|part| part.kind == piece.part.kind) {
                Some(part) => part.amount += amount,
                None => damage.push(DamagePart { amount, kind: piece.part.kind.clone() }),
            }
        }
        let total = natural.saturating_add(strike.bonus);
        RolledAttack { name: self.name.clone(), natural, total, hit, critical, damage, traits: self.traits.clone() }
    }
}
