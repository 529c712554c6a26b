//! What gets through damage reduction, resistance, immunity and weakness.

use crate::dice::Distribution;
use crate::profile::{Effect, Profile};
use crate::ruleset::{Piece, Rules};

const WEAPON_TYPES: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
const OTHER_PHYSICAL_TYPES: [&str; 4] = ["physical", "precision", "nonlethal", "bleed"];
/// Damage types that the systems name differently.
const SYNONYMS: [(&str, &str); 2] = [("lightning", "electricity"), ("thunder", "sonic")];
/// What mindless troops ignore, under each system's names.
const MENTAL_EFFECTS: [&str; 4] = ["sleep", "fear", "frightened", "mind-affecting"];

/// The chance that one soldier succumbs to an effect.
pub fn effect_chance(rules: Rules, effect: &Effect, defender: &Profile) -> f64 {
    let is_mental = MENTAL_EFFECTS.iter().any(|name| same(name, &effect.name));
    if is_immune(defender, &effect.name) || (defender.mindless && is_mental) {
        return 0.0;
    }
    effect.save.map_or(1.0, |save| rules.save_failure(defender.saves.bonus(save.kind), save.dc))
}

pub(super) fn is_immune(defender: &Profile, name: &str) -> bool {
    defender.immunities.iter().any(|immunity| same(immunity, name))
}

/// "Cold Iron" is "cold-iron", and "lightning" is "electricity".
fn same(one: &str, other: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = Option<char>> {
        let synonym = SYNONYMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim_ascii()));
        let word = synonym.map_or(word, |(_, usual)| usual);
        word.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_lowercase().next())
    }
    letters(one).eq(letters(other))
}

fn names(words: &[&str], name: &str) -> bool {
    words.iter().any(|word| same(word, name))
}

/// Whether `words` meet a need such as "silver and good" or "magic or silver".
fn meets(words: &[&str], need: &str) -> bool {
    need.to_lowercase().split(" or ").any(|choice| choice.split(" and ").all(|name| names(words, name)))
}

/// A type may be several, as in "piercing,slashing".
fn types(piece: &Piece) -> impl Iterator<Item = &str> {
    piece.part.kind.split([',', '/']).flat_map(|kind| kind.split(" and ")).filter(|kind| !kind.is_empty())
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    /// Untyped damage is physical, and damage reduction applies.
    Weapon,
    Area,
}

/// What a defender does to damage of one type.
#[derive(Clone, Copy, PartialEq)]
struct Treatment {
    physical: bool,
    immune: bool,
    added: u32,
    resisted: u32,
    halved: bool,
    magnified: bool,
}

/// One defender facing one source of damage.
pub(super) struct Defences<'a> {
    rules: Rules,
    defender: &'a Profile,
    traits: Vec<&'a str>,
    delivery: Delivery,
}

impl<'a> Defences<'a> {
    pub fn new(rules: Rules, defender: &'a Profile, traits: &'a [String], delivery: Delivery) -> Defences<'a> {
        let area = (delivery == Delivery::Area).then_some("area");
        Defences { rules, defender, traits: traits.iter().map(String::as_str).chain(area).collect(), delivery }
    }

    /// The damage taken from `pieces`, of which a saving throw has left this many `halves`.
    pub fn admit(&self, pieces: &[Piece], halves: i64) -> Distribution {
        if halves == 2 && self.are_none() {
            return Distribution::sum(&mut pieces.iter().map(Piece::distribution));
        }
        let (mut physical, mut other) = (Distribution::certain(0), Distribution::certain(0));
        let mut trait_weakness = self.weakness(&self.traits);
        for (treatment, damage) in self.instances(pieces) {
            // A weakness to the weapon, or to areas, counts once however many types the damage has.
            let added = treatment.added.max(std::mem::take(&mut trait_weakness));
            let treatment = Treatment { added, ..treatment };
            let sum = if treatment.physical { &mut physical } else { &mut other };
            *sum = sum.plus(&damage.map(&|amount| self.treat(amount * halves / 2, treatment)));
        }
        let reduction = self.reduction(pieces);
        physical.map(&|amount| (amount - reduction).max(0)).plus(&other)
    }

    /// The mean of all the damage taken from `pieces`.
    pub fn mean(&self, pieces: &[Piece]) -> f64 {
        if self.are_none() { pieces.iter().map(Piece::mean).sum() } else { self.admit(pieces, 2).mean() }
    }

    fn are_none(&self) -> bool {
        let Profile { immunities, resistances, weaknesses, damage_reduction, .. } = self.defender;
        immunities.is_empty() && resistances.is_empty() && weaknesses.is_empty() && damage_reduction.is_empty()
    }

    pub fn stops_regeneration(&self, pieces: &[Piece]) -> bool {
        let Some(regeneration) = &self.defender.regeneration else { return false };
        let harmful = pieces.iter().filter(|piece| !self.treatment(piece).immune);
        let words: Vec<&str> = harmful.flat_map(types).chain(self.traits.iter().copied()).collect();
        regeneration.stopped_by.iter().any(|need| meets(&words, need))
    }

    /// The pieces that the defender is not immune to, added together where his defences see them as one.
    fn instances(&self, pieces: &[Piece]) -> Vec<(Treatment, Distribution)> {
        let mut instances: Vec<(&str, Treatment, Distribution)> = Vec::new();
        for piece in pieces {
            let treatment = self.treatment(piece);
            let kind = if treatment.physical { "" } else { &piece.part.kind };
            match instances.iter_mut().find(|instance| instance.0 == kind && instance.1 == treatment) {
                _ if treatment.immune => {}
                Some((.., damage)) => *damage = damage.plus(&piece.distribution()),
                None => instances.push((kind, treatment, piece.distribution())),
            }
        }
        instances.into_iter().map(|(_, treatment, damage)| (treatment, damage)).collect()
    }

    fn treatment(&self, piece: &Piece) -> Treatment {
        if !piece.part.kind.is_empty() || self.delivery == Delivery::Area {
            return self.treatment_of(types(piece).collect());
        }
        // An untyped weapon must be of one of the three types, so what holds for them all holds for it.
        let [first, second, third] = WEAPON_TYPES.map(|kind| self.treatment_of(vec![kind]));
        if first == second && second == third { first } else { self.treatment_of(vec!["physical"]) }
    }

    fn treatment_of(&self, mut kinds: Vec<&str>) -> Treatment {
        let physical = WEAPON_TYPES.iter().chain(&OTHER_PHYSICAL_TYPES).any(|kind| names(&kinds, kind));
        kinds.extend(physical.then_some("physical"));
        kinds.push("all");
        let words = [&kinds[..], &self.traits].concat();

        let immune = self.defender.immunities.iter().any(|immunity| {
            let immunity = immunity.to_lowercase();
            let (kind, exceptions) = immunity.split_once(" except ").unwrap_or((&immunity, ""));
            names(&kinds, kind) && !exceptions.split(',').any(|need| meets(&words, need))
        });
        let resistances = self.defender.resistances.iter().filter(|resistance| {
            names(&kinds, &resistance.kind) && !resistance.bypass.iter().any(|need| meets(&words, need))
        });
        let mut weaknesses = self.defender.weaknesses.iter();
        Treatment {
            physical,
            immune,
            added: self.weakness(&kinds),
            resisted: resistances.clone().filter_map(|resistance| resistance.amount).max().unwrap_or(0),
            halved: resistances.clone().any(|resistance| resistance.amount.is_none()),
            magnified: weaknesses.any(|weakness| weakness.amount.is_none() && names(&words, &weakness.kind)),
        }
    }

    /// The highest flat weakness to any of `words`.
    fn weakness(&self, words: &[&str]) -> u32 {
        let weaknesses = self.defender.weaknesses.iter().filter(|weakness| names(words, &weakness.kind));
        weaknesses.filter_map(|weakness| weakness.amount).max().unwrap_or(0)
    }

    fn treat(&self, amount: i64, treatment: Treatment) -> i64 {
        if amount <= 0 {
            return 0;
        }
        let amount = (amount + i64::from(treatment.added) - i64::from(treatment.resisted)).max(0);
        let amount = if treatment.halved { amount / 2 } else { amount };
        if treatment.magnified { amount * self.rules.set().weakness_halves / 2 } else { amount }
    }

    fn reduction(&self, pieces: &[Piece]) -> i64 {
        if self.delivery == Delivery::Area || self.defender.damage_reduction.is_empty() {
            return 0;
        }
        let words: Vec<&str> = pieces.iter().flat_map(types).chain(self.traits.iter().copied()).collect();
        let reductions = self.defender.damage_reduction.iter();
        let unbypassed = reductions.filter(|reduction| !reduction.bypass.iter().any(|need| meets(&words, need)));
        unbypassed.map(|reduction| reduction.amount.into()).max().unwrap_or(0)
    }
}
