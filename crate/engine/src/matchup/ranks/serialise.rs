//! Ranks are stored as `[count, carry, worth, front, count, lost, count, lost…]`, without trailing zeros.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cohorts::{Cohort, MAX_COHORTS};
use super::{MAX_WOUND, Ranks, WHOLE};
use crate::format::limits;

const HEAD: usize = 4;
const LENGTH: usize = HEAD + 2 * MAX_COHORTS;

impl Ranks {
    /// The stored form, and how much of it is used.
    fn numbers(&self) -> ([u32; LENGTH], usize) {
        let mut numbers = [0; LENGTH];
        numbers[..HEAD].copy_from_slice(&[self.count, self.carry, self.worth, self.front]);
        for (pair, cohort) in numbers[HEAD..].chunks_mut(2).zip(self.cohorts.iter()) {
            pair.copy_from_slice(&[cohort.count, cohort.lost]);
        }
        (numbers, numbers.iter().rposition(|&number| number > 0).map_or(0, |last| last + 1))
    }

    fn from_numbers(stored: &[u32]) -> Option<Ranks> {
        let mut numbers = [0; LENGTH];
        numbers.get_mut(..stored.len())?.copy_from_slice(stored);
        let [count, carry, worth, front, cohorts @ ..] = numbers;
        let mut ranks = Ranks { count, carry, worth, front, ..Ranks::default() };
        let mut unwounded = count.checked_sub(ranks.has_front().into())?;
        for pair in cohorts.chunks(2) {
            unwounded = unwounded.checked_sub(pair[0]).filter(|_| pair[1] <= MAX_WOUND)?;
            ranks.cohorts.admit(Cohort { count: pair[0], lost: pair[1] });
        }
        (count <= limits::SOLDIERS && carry < WHOLE && worth <= MAX_WOUND && front <= MAX_WOUND).then_some(ranks)
    }
}

impl Serialize for Ranks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (numbers, used) = self.numbers();
        numbers[..used].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ranks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ranks, D::Error> {
        let numbers = Vec::<u32>::deserialize(deserializer)?;
        Ranks::from_numbers(&numbers).ok_or_else(|| D::Error::custom("a unit's wounds do not fit its soldiers"))
    }
}
