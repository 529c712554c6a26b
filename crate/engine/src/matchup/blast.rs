use std::sync::OnceLock;

use super::Vitality;
use super::assault::{Assault, Outcomes};
use super::defences::{Defences, Delivery};
use super::dice_table::DiceTable;
use crate::dice::{Distribution, Formula};
use crate::profile::{Profile, Save, SaveKind, SaveSuccess};
use crate::ruleset::{Degree, Piece, Rules};

/// Damage that needs no attack roll, as one kind of defender takes it.
#[derive(Clone, Debug)]
pub struct Blast {
    /// For one soldier, after saves and defences.
    pub mean: f64,
    /// 1 when there is no save.
    pub fail_chance: f64,
    pub stops_regeneration: bool,
    /// Each result that the saving throw can have.
    pub(super) fates: Vec<Fate>,
    /// All of them together.
    pub(super) outcomes: Outcomes,
    assault: OnceLock<Assault>,
}

#[derive(Clone, Debug)]
pub(super) struct Fate {
    pub chance: f64,
    /// Lowest first, so that one fraction picks the same roll in every fate.
    pub damage: DiceTable,
}

impl Blast {
    /// A spell, a breath or boiling lead. Damage reduction does not apply.
    pub fn area(rules: Rules, damage: &Formula, traits: &[String], save: Option<Save>, defender: &Profile) -> Blast {
        Blast::new(rules, damage, &Defences::new(rules, defender, traits, Delivery::Area), save, defender)
    }

    /// A weapon's or a swarm's damage. Damage reduction applies.
    pub fn blow(rules: Rules, damage: &Formula, traits: &[String], save: Option<Save>, defender: &Profile) -> Blast {
        Blast::new(rules, damage, &Defences::new(rules, defender, traits, Delivery::Weapon), save, defender)
    }

    fn new(rules: Rules, damage: &Formula, defences: &Defences, save: Option<Save>, defender: &Profile) -> Blast {
        let pieces = Piece::list(damage, 0, 1);
        let (mut fates, mut outcomes) = (Vec::new(), Outcomes::default());
        for (halves, faces) in (0..).zip(faces_by_halves(rules, save, defender)).filter(|&(_, faces)| faces > 0) {
            let chance = f64::from(faces) / 20.0;
            let taken = if halves == 0 { Distribution::certain(0) } else { defences.admit(&pieces, halves) };
            outcomes.add(&taken, chance);
            let rolls: Vec<_> = taken.outcomes().map(|(amount, chance)| (amount as u32, chance)).collect();
            fates.push(Fate { chance, damage: DiceTable::new(&rolls) });
        }
        let mean = outcomes.mean();
        Blast {
            mean,
            fail_chance: save.map_or(1.0, |save| rules.save_failure(defender.saves.bonus(save.kind), save.dc)),
            stops_regeneration: mean > 0.0 && defences.stops_regeneration(&pieces),
            fates,
            outcomes,
            assault: OnceLock::new(),
        }
    }

    /// The expected fresh defenders felled by each of many such blows.
    pub fn kills(&self, vitality: &Vitality) -> f64 {
        1.0 / self.assault(vitality).kills.attacks_per_kill
    }

    /// The damage, when nothing about it is left to chance.
    pub(super) fn certain(&self) -> Option<u32> {
        match self.outcomes.0[..] {
            [(amount, chance)] if chance >= 1.0 => Some(amount),
            _ => None,
        }
    }

    pub(super) fn assault(&self, vitality: &Vitality) -> &Assault {
        self.assault.get_or_init(|| Assault::new(vec![self.outcomes.clone()], vitality))
    }
}

/// On how many faces of the save's d20 the defender takes each number of halves of the damage, from none to double.
pub(crate) fn faces_by_halves(rules: Rules, save: Option<Save>, defender: &Profile) -> [u32; 5] {
    let Some(save) = save else { return [0, 0, 20, 0, 0] };
    let for_half = save.success == SaveSuccess::Half;
    let evades = for_half && defender.evasion && matches!(save.kind, SaveKind::Reflex | SaveKind::Dexterity);
    let mut faces = [0; 5];
    for degree in rules.save_degrees(defender.saves.bonus(save.kind), save.dc) {
        let halves = match degree {
            Degree::CriticalFailure if for_half => 4,
            Degree::Failure if evades && rules.set().evasion_halves_failure => 1,
            Degree::CriticalFailure | Degree::Failure => 2,
            Degree::Success if for_half && !evades => 1,
            Degree::Success | Degree::CriticalSuccess => 0,
        };
        faces[halves] += 1;
    }
    faces
}
