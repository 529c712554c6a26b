//! Each pairing of profiles is worked out once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ProfileId;
use super::state::StoredProfile;
use super::troop::Troop;
use crate::dice::Formula;
use crate::matchup::{Blast, Matchup, Situation, Vitality, Weapon, effect_chance, rough_damage};
use crate::ruleset::Rules;

/// These bound the memory of a battle of very many profiles. A matchup of huge dice can take a megabyte.
const MOST_KEPT: usize = 8192;
const MOST_BYTES: usize = 128 << 20;
const SLOTS: usize = 512;
const _: () = assert!(crate::format::limits::PROFILES <= 1 << 9, "a key has nine bits for a profile");

#[derive(Clone, Copy)]
pub(crate) struct Pairing {
    pub attacker: ProfileId,
    pub defender: ProfileId,
    pub situation: Situation,
    /// From `Matchups::add_extra_damage`; 0 for none.
    pub extra: u32,
}

impl Pairing {
    /// All of it in one number, which is never 0. The limits on profiles and modifiers keep the fields apart.
    #[inline(always)]
    fn key(self) -> u64 {
        let Situation { weapon, action, to_hit, edge } = self.situation;
        let manner = 1 << 6 | (weapon as u32) << 5 | (edge as u32) << 3 | action as u32;
        let matchup = (self.attacker.index() as u32) << 16 | (self.defender.index() as u32) << 7 | manner;
        u64::from(self.extra) << 46 | u64::from(to_hit as u32 & 0x1f_ffff) << 25 | u64::from(matchup)
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOTS.ilog2())) as usize
}

/// Roughly the damage that one soldier can do to another in a round, with putting him out of action counted in.
#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub melee: f32,
    pub ranged: f32,
    pub area: bool,
}

impl Rating {
    pub fn hurts(self) -> bool {
        self.melee > 0.0 || self.ranged > 0.0 || self.area
    }
}

/// A key and its place in `made` for each slot, which spares most attacks the hashing.
struct Recent([(u64, u32); SLOTS]);

impl Default for Recent {
    fn default() -> Self {
        Recent([(0, 0); SLOTS])
    }
}

#[derive(Default)]
pub(crate) struct Matchups {
    rules: Rules,
    profiles: Arc<Vec<StoredProfile>>,
    made: Vec<Matchup>,
    made_bytes: usize,
    index: FxHashMap<u64, u32>,
    recent: Recent,
    blasts: FxHashMap<(ProfileId, Option<u32>, ProfileId), Option<Blast>>,
    /// By attacker and defender. A row is empty until it is first needed.
    ratings: Vec<Vec<Option<Rating>>>,
    extras: Vec<Formula>,
}

impl Matchups {
    pub fn new(rules: Rules, profiles: Arc<Vec<StoredProfile>>) -> Self {
        Matchups { rules, ratings: vec![Vec::new(); profiles.len()], profiles, ..Default::default() }
    }

    pub fn made_for(&self) -> (Rules, &Arc<Vec<StoredProfile>>) {
        (self.rules, &self.profiles)
    }

    /// Names the sum of the extra damage already named and some more.
    pub fn add_extra_damage(&mut self, extra: u32, more: &Formula) -> u32 {
        let dice = extra.checked_sub(1).map_or_else(|| more.clone(), |index| self.extras[index as usize].plus(more));
        let known = self.extras.iter().position(|extra| *extra == dice);
        1 + known.unwrap_or_else(|| {
            self.extras.push(dice);
            self.extras.len() - 1
        }) as u32
    }

    /// A matchup that was asked for lately.
    #[inline(always)]
    pub fn at_hand(&self, pairing: Pairing) -> Option<&Matchup> {
        let key = pairing.key();
        let (recent, index) = self.recent.0[slot(key)];
        self.made.get(index as usize).filter(|_| recent == key)
    }

    #[inline(always)]
    pub fn of(&mut self, pairing: Pairing, troops: &[Troop]) -> &Matchup {
        let key = pairing.key();
        if self.recent.0[slot(key)].0 != key {
            self.recent.0[slot(key)] = (key, self.find(pairing, &troops[pairing.defender.index()].vitality));
        }
        &self.made[self.recent.0[slot(key)].1 as usize]
    }

    #[cold]
    fn find(&mut self, pairing: Pairing, vitality: &Vitality) -> u32 {
        if let Some(&index) = self.index.get(&pairing.key()) {
            return index;
        }
        if self.made.len() >= MOST_KEPT || self.made_bytes >= MOST_BYTES {
            self.made_bytes = 0;
            self.made.clear();
            self.index.clear();
            self.recent = Recent::default();
        }
        let Pairing { attacker, defender, situation, extra } = pairing;
        let extra = extra.checked_sub(1).map(|index| &self.extras[index as usize]);
        let matchup = Matchup::with_vitality(
            self.rules,
            &self.profiles[attacker].profile,
            &self.profiles[defender].profile,
            vitality,
            situation,
            extra,
        );
        self.made_bytes += matchup.table_bytes();
        self.made.push(matchup);
        let index = self.made.len() as u32 - 1;
        self.index.insert(pairing.key(), index);
        index
    }

    /// The damage of one of the attacker's area attacks or, without an index, its automatic damage.
    pub fn blast(&mut self, attacker: ProfileId, area: Option<u32>, defender: ProfileId) -> Option<&Blast> {
        if self.blasts.len() >= MOST_KEPT {
            self.blasts.clear();
        }
        let (rules, from, to) = (self.rules, &self.profiles[attacker].profile, &self.profiles[defender].profile);
        let make = || match area {
            Some(index) => {
                let area = from.area_attacks.get(index as usize)?;
                Some(Blast::area(rules, area.damage.as_ref()?, &[], area.save, to))
            }
            None => from.automatic_damage.as_ref().map(|each| Blast::blow(rules, &each.damage, &[], each.save, to)),
        };
        self.blasts.entry((attacker, area, defender)).or_insert_with(make).as_ref()
    }

    /// What one of the attacker's area attacks does to a soldier under it, in hit points.
    pub fn area_worth(&mut self, attacker: ProfileId, area: u32, defender: ProfileId, hit_points: f64) -> f64 {
        let damage = self.blast(attacker, Some(area), defender).map_or(0.0, |blast| blast.mean.min(hit_points));
        let effect = self.profiles[attacker].profile.area_attacks[area as usize].effect.as_ref();
        damage
            + effect.map_or(0.0, |effect| {
                0.5 * hit_points * effect_chance(self.rules, effect, &self.profiles[defender].profile)
            })
    }

    #[inline(always)]
    pub fn rating(&mut self, attacker: ProfileId, defender: ProfileId) -> Rating {
        match self.ratings[attacker].get(defender.index()) {
            Some(&Some(rating)) => rating,
            _ => self.rate(attacker, defender),
        }
    }

    #[cold]
    fn rate(&mut self, attacker: ProfileId, defender: ProfileId) -> Rating {
        let worth = |weapon| {
            rough_damage(self.rules, &self.profiles[attacker].profile, &self.profiles[defender].profile, weapon)
        };
        let (melee, ranged) = (worth(Weapon::Melee), worth(Weapon::Ranged));
        let automatic = self.blast(attacker, None, defender).map_or(0.0, |blast| blast.mean);
        let areas = self.profiles[attacker].profile.area_attacks.len() as u32;
        let area = (0..areas).any(|index| self.area_worth(attacker, index, defender, 1.0) > 0.0);
        let rating = Rating { melee: (melee + automatic) as f32, ranged: ranged as f32, area };
        self.ratings[attacker].resize(self.profiles.len(), None);
        self.ratings[attacker][defender] = Some(rating);
        rating
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::input::read_json;

    #[test]
    fn large_matchups_are_forgotten_long_before_there_are_many() {
        let profile = read_json(r#"{"ac": 10, "hp": 900, "melee": [{"bonus": 0, "damage": "100d10"}]}"#).unwrap();
        let troops = [Troop::new(Rules::Dnd35, &profile)];
        let mut matchups = Matchups::new(Rules::Dnd35, Arc::new(vec![StoredProfile { profile, source: None }]));
        let id = ProfileId::from_index(0);
        let pairing = |to_hit| Pairing {
            attacker: id,
            defender: id,
            situation: Situation { to_hit, ..Default::default() },
            extra: 0,
        };
        let kills = matchups.of(pairing(0), &troops).kills;
        assert!(matchups.made_bytes > MOST_BYTES / MOST_KEPT);

        matchups.made_bytes = MOST_BYTES;
        assert!(matchups.of(pairing(5), &troops).kills > kills);
        assert_eq!(matchups.made.len(), 1);
        assert_eq!(matchups.of(pairing(0), &troops).kills, kills);
    }
}
