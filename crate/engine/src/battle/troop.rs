//! What is worked out once for each profile.

use crate::matchup::{Action, Vitality};
use crate::profile::{Attack, Profile, SaveKind};
use crate::ruleset::{Edge, Rules, USUAL_RANGE, has_trait};

/// Weapons of less range than this are thrown on the way in, and do not make missile troops.
const STANDOFF_RANGE: u32 = 50;

#[derive(Clone)]
pub(crate) struct Troop {
    pub vitality: Vitality,
    pub space: u32,
    pub reach: u32,
    pub speed: i32,
    pub flies: bool,
    /// It has blows or automatic damage.
    pub melee: bool,
    /// It has blows, does not fly, has no area attacks, and would rather close than shoot.
    pub fights_on_foot: bool,
    pub braces: bool,
    /// It gains by a charge, so makes one whenever it can.
    pub shock: bool,
    pub bow: Option<Bow>,
    /// It would rather shoot than close.
    pub missile: bool,
    /// Its missiles, however short their range, are about as good as its blows.
    pub throws: bool,
    /// It would rather bombard than close.
    pub artillery: bool,
    pub has_areas: bool,
    pub has_automatic: bool,
    pub regenerates: bool,
    /// Its wounded regain hit points each round.
    pub heals: bool,
    /// Its bonus to morale, unless it never checks.
    pub will: Option<i32>,
    /// In hundredths.
    pub quality: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Bow {
    /// As near as missile troops care to come.
    pub ideal_range: i32,
    pub max_range: i32,
    pub reload: u32,
    /// These two are in hundredths of a shot: a round's, and all that a soldier carries.
    pub shots: u32,
    pub ammunition: Option<u32>,
}

impl Troop {
    pub fn new(rules: Rules, profile: &Profile) -> Self {
        let total = |routine: &[Attack]| routine.iter().map(|attack| attack.damage.mean()).sum::<f64>();
        let close_damage =
            total(&profile.melee) + profile.automatic_damage.as_ref().map_or(0.0, |each| each.damage.mean());
        let melee = !profile.melee.is_empty() || profile.automatic_damage.is_some();
        let throws = !profile.ranged.is_empty() && total(&profile.ranged) >= 0.75 * close_damage;
        let missile =
            profile.ranged.first().is_some_and(|attack| !melee || throws && attack.range >= Some(STANDOFF_RANGE));
        let bombards = profile.area_attacks.iter().any(|area| {
            !melee
                || area.range >= STANDOFF_RANGE
                    && area.damage.as_ref().is_some_and(|dice| 2.0 * dice.mean() > close_damage)
        });
        Troop {
            vitality: Vitality::new(profile),
            space: profile.space(),
            reach: profile.melee_reach(),
            speed: profile.speed.max(profile.fly_speed) as i32,
            flies: profile.fly_speed > 0,
            melee,
            fights_on_foot: melee && !missile && profile.area_attacks.is_empty() && profile.fly_speed == 0,
            braces: profile.melee.first().is_some_and(|attack| has_trait(attack, "brace")),
            shock: profile.pounce || profile.mounted,
            bow: profile.ranged.first().map(|attack| Bow::new(rules, profile, attack)),
            missile,
            throws,
            artillery: bombards,
            has_areas: !profile.area_attacks.is_empty(),
            has_automatic: profile.automatic_damage.is_some(),
            regenerates: profile.regeneration.is_some(),
            heals: profile.regeneration.is_some() || profile.fast_healing > 0,
            will: (!profile.mindless && !profile.fearless).then(|| profile.saves.bonus(SaveKind::Will)),
            quality: hundredths(profile.suggested_quality()),
        }
    }

    /// How many ranks can reach an enemy in front.
    pub fn fighting_ranks(&self) -> u32 {
        if self.reach >= 2 * self.space { 2 } else { 1 }
    }
}

impl Bow {
    fn new(rules: Rules, profile: &Profile, attack: &Attack) -> Self {
        let routine = (rules.set().routine)(profile, &profile.ranged, Action::Standing);
        let max_range = rules.max_range(attack);
        let increment = attack.range.unwrap_or(USUAL_RANGE);
        let two_will_do = rules.at_range(attack, 2 * increment).edge != Edge::Disadvantage;
        Bow {
            ideal_range: max_range.min(if two_will_do { 2 * increment } else { increment }) as i32,
            max_range: max_range as i32,
            reload: rules.reload_rounds(attack),
            shots: 100 * routine.swings.len() as u32 / routine.rounds,
            ammunition: attack.ammunition.map(|shots| shots.saturating_mul(100)),
        }
    }
}

pub(crate) fn hundredths(value: f64) -> i32 {
    libm::round(value * 100.0) as i32
}
