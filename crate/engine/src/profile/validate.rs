//! A profile that passes these checks is safe for every rule to use.

use std::ops::RangeInclusive;

use super::{AreaAttack, Attack, Effect, Profile, Save};
use crate::dice::Formula;
use crate::format::input::{InputError, check_count, check_name, check_range, grouped, shorten};
use crate::format::limits;

type Checked = Result<(), InputError>;

/// The most rounds, shots or uses that a profile may state.
const MOST_TIMES: u32 = 10_000;

impl Profile {
    /// # Errors
    /// Names the first field that is missing, past a limit or senseless.
    pub fn validate(&self) -> Checked {
        check_name("name", &self.name)?;
        self.check_hit_points()?;
        self.check_numbers()?;
        self.check_attacks()?;
        self.check_defences()?;
        // These are notes for the GM, and may be whole sentences.
        check_count("unmodelled", self.unmodelled.len(), limits::LIST_LENGTH)
    }

    fn check_hit_points(&self) -> Checked {
        within("hp", self.hp, 1..=limits::HIT_POINTS)?;
        match &self.hit_dice {
            None if self.hp.is_none() => Err(InputError::new("hitDice", "a profile needs hitDice or hp")),
            Some(dice) if dice.max() < 1 => Err(bad_formula("hitDice", dice, "can never give a hit point")),
            Some(dice) if dice.mean() > limits::HIT_POINTS.into() => {
                let limit = grouped(limits::HIT_POINTS.into());
                Err(bad_formula("hitDice", dice, &format!("averages {} hit points; the limit is {limit}", dice.mean())))
            }
            _ => Ok(()),
        }
    }

    fn check_numbers(&self) -> Checked {
        modifier("ac", self.ac)?;
        modifier("touchAc", self.touch_ac)?;
        modifier("level", self.level)?;
        modifier("initiative", self.initiative)?;
        feet("speed", self.speed)?;
        feet("flySpeed", self.fly_speed)?;
        feet("reach", self.reach)?;
        match self.quality {
            Some(quality) if !limits::QUALITY.contains(&quality) => {
                Err(InputError::new("quality", format!("{} is not from 0 to 10", shorten(&quality.to_string()))))
            }
            _ => Ok(()),
        }
    }

    fn check_attacks(&self) -> Checked {
        let has_weapon = !self.melee.is_empty() || !self.ranged.is_empty();
        if !has_weapon && self.area_attacks.is_empty() && self.automatic_damage.is_none() {
            let problem = "a profile needs a way to attack: melee, ranged, areaAttacks or automaticDamage";
            return Err(InputError::new("melee", problem));
        }
        each("melee", &self.melee, limits::ATTACKS, check_attack)?;
        each("ranged", &self.ranged, limits::ATTACKS, check_attack)?;
        each("areaAttacks", &self.area_attacks, limits::AREA_ATTACKS, check_area_attack)?;
        optional("automaticDamage", &self.automatic_damage, |automatic| {
            check_name("name", &automatic.name)?;
            check_save(&automatic.save)
        })?;
        optional("fear", &self.fear, |fear| modifier("dc", fear.dc).and(feet("range", fear.range)))
    }

    fn check_defences(&self) -> Checked {
        for (name, bonus) in [
            ("saves.fortitude", self.saves.fortitude),
            ("saves.reflex", self.saves.reflex),
            ("saves.will", self.saves.will),
            ("saves.strength", self.saves.strength),
            ("saves.dexterity", self.saves.dexterity),
            ("saves.constitution", self.saves.constitution),
            ("saves.intelligence", self.saves.intelligence),
            ("saves.wisdom", self.saves.wisdom),
            ("saves.charisma", self.saves.charisma),
        ] {
            modifier(name, bonus)?;
        }
        each("damageReduction", &self.damage_reduction, limits::LIST_LENGTH, |reduction| {
            points("amount", reduction.amount)?;
            words("bypass", &reduction.bypass)
        })?;
        each("resistances", &self.resistances, limits::LIST_LENGTH, |resistance| {
            check_name("type", &resistance.kind)?;
            points("amount", resistance.amount)?;
            words("bypass", &resistance.bypass)
        })?;
        each("weaknesses", &self.weaknesses, limits::LIST_LENGTH, |weakness| {
            check_name("type", &weakness.kind)?;
            points("amount", weakness.amount)
        })?;
        optional("regeneration", &self.regeneration, |regeneration| {
            points("amount", regeneration.amount)?;
            words("stoppedBy", &regeneration.stopped_by)
        })?;
        words("immunities", &self.immunities)?;
        points("fastHealing", self.fast_healing)?;
        within("missChance", self.miss_chance, 0..=100)
    }
}

fn check_attack(attack: &Attack) -> Checked {
    check_name("name", &attack.name)?;
    modifier("bonus", attack.bonus)?;
    within("threat", attack.threat, 2..=20)?;
    within("multiplier", attack.multiplier, 1..=limits::MULTIPLIER)?;
    words("traits", &attack.traits)?;
    within("range", attack.range, 1..=limits::FEET)?;
    within("maxRange", attack.max_range, attack.range.unwrap_or(1)..=10 * limits::FEET)?;
    within("reload", attack.reload, 0..=100)?;
    within("ammunition", attack.ammunition, 0..=MOST_TIMES)?;
    optional("effect", &attack.effect, check_effect)
}

fn check_area_attack(area: &AreaAttack) -> Checked {
    check_name("name", &area.name)?;
    if area.damage.is_none() && area.effect.is_none() {
        return Err(InputError::new("damage", "an area attack needs damage or an effect"));
    }
    check_save(&area.save)?;
    optional("effect", &area.effect, check_effect)?;
    within("size", area.size, 1..=limits::FEET)?;
    feet("range", area.range)?;
    if area.recharge.is_some() && area.recharge_on.is_some() {
        return Err(InputError::new("rechargeOn", "give recharge or rechargeOn, not both"));
    }
    optional("recharge", &area.recharge, |rounds| check_rounds("", rounds))?;
    within("rechargeOn", area.recharge_on, 1..=6)?;
    within("uses", area.uses, 0..=MOST_TIMES)
}

fn check_effect(effect: &Effect) -> Checked {
    check_name("name", &effect.name)?;
    optional("save", &effect.save, |save| modifier("dc", save.dc))?;
    check_rounds("rounds", &effect.rounds)
}

fn check_save(save: &Option<Save>) -> Checked {
    optional("save", save, |save| modifier("dc", save.dc))
}

fn check_rounds(field: &str, rounds: &Formula) -> Checked {
    if rounds.max() <= MOST_TIMES.into() {
        return Ok(());
    }
    Err(bad_formula(field, rounds, &format!("can be too many rounds; the limit is {}", grouped(MOST_TIMES.into()))))
}

fn bad_formula(field: &str, formula: &Formula, problem: &str) -> InputError {
    InputError::new(field, format!("\"{}\" {problem}", shorten(&formula.to_string())))
}

fn each<T>(field: &str, list: &[T], limit: u32, check: impl Fn(&T) -> Checked) -> Checked {
    check_count(field, list.len(), limit)?;
    for (index, entry) in list.iter().enumerate() {
        check(entry).map_err(|error| error.within(&format!("{field}[{index}]")))?;
    }
    Ok(())
}

fn optional<T>(field: &str, value: &Option<T>, check: impl Fn(&T) -> Checked) -> Checked {
    value.as_ref().map_or(Ok(()), check).map_err(|error| error.within(field))
}

fn words(field: &str, list: &[String]) -> Checked {
    each(field, list, limits::LIST_LENGTH, |word| check_name("", word))
}

fn within(field: &str, value: impl Into<Option<u32>>, range: RangeInclusive<u32>) -> Checked {
    let range = i64::from(*range.start())..=i64::from(*range.end());
    value.into().map_or(Ok(()), |value| check_range(field, value.into(), range))
}

fn modifier(field: &str, value: impl Into<Option<i32>>) -> Checked {
    value.into().map_or(Ok(()), |value| check_range(field, value.into(), limits::MODIFIER))
}

fn feet(field: &str, value: impl Into<Option<u32>>) -> Checked {
    within(field, value, 0..=limits::FEET)
}

fn points(field: &str, value: impl Into<Option<u32>>) -> Checked {
    within(field, value, 0..=limits::HIT_POINTS)
}
