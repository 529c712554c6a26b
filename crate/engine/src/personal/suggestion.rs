//! How many soldiers go for a hero who stands out, by the nine factors.

use super::placement::choose_spots;
use super::terms::*;
use crate::battle::{Battle, Character, Duel, TowardHeroes, UnitId};
use crate::error::Result;

/// A running total that remembers what each factor did to it.
struct Tally(Vec<SuggestionStep>);

impl Tally {
    fn total(&self) -> u32 {
        self.0.last().map_or(0, |step| step.total)
    }

    fn set(&mut self, factor: Factor, total: u32) {
        self.0.push(SuggestionStep { factor, change: total as i32 - self.total() as i32, total });
    }

    fn cap(&mut self, factor: Factor, most: u32) {
        self.set(factor, self.total().min(most));
    }
}

impl Battle {
    /// How many fit next to a hero, and in a second rank behind them, on open ground.
    pub(super) fn room_for_attackers(&self, id: UnitId, hero: &Hero, hexes: bool) -> [u32; 2] {
        let troop = self.troop(id);
        let (soldier, hero) = (self.profile_of(id).size_on_field().spaces(), hero.sheet.size.spaces());
        let ring = |around: u32| match (hexes, soldier > around) {
            (false, false) => 4 * (around / soldier + 1),
            (false, true) => 4,
            (true, false) => 3 * (around / soldier + 1),
            (true, true) => 3,
        };
        [ring(hero), if soldier == 1 && troop.fighting_ranks() > 1 { ring(hero + 2) } else { 0 }]
    }

    /// In all, those already detached included.
    pub(super) fn attackers_drawn(&self, id: UnitId, hero: &Hero, hexes: bool) -> Vec<SuggestionStep> {
        let (unit, troop) = (&self.state.units[id], self.troop(id));
        let [first, second] = self.room_for_attackers(id, hero, hexes);
        let room = first + second;
        let mut tally = Tally(Vec::new());
        let scale = |tally: &mut Tally, factor, percent: u32| {
            tally.set(factor, (tally.total() * percent).div_ceil(100).min(room))
        };
        tally.set(Factor::Sizes, first);
        tally.set(Factor::Reach, room);
        // With other enemies at hand only half turn on one person, unless they know who it is.
        let busy = self.is_engaged(id);
        scale(&mut tally, Factor::Enemies, if busy { 50 } else { 100 });
        scale(&mut tally, Factor::Recognition, if busy && hero.recognised { 200 } else { 100 });
        let reputation = match hero.reputation {
            Reputation::Renowned if hero.recognised => 150,
            Reputation::Feared if hero.recognised && troop.will.is_some() => 50,
            _ => 100,
        };
        scale(&mut tally, Factor::Reputation, reputation);
        let character = match unit.character {
            Character::Timid => 50,
            Character::Disciplined => 100,
            Character::Ferocious => 200,
        };
        scale(&mut tally, Factor::Character, character);
        // Those who cannot fight hand to hand stay in the ranks and shoot.
        scale(&mut tally, Factor::Missiles, if !troop.melee && self.has_shots(id) { 50 } else { 100 });
        let ordered = match unit.toward_heroes {
            TowardHeroes::Avoid => 0,
            TowardHeroes::Engage => tally.total(),
            TowardHeroes::Overwhelm => room,
        };
        tally.set(Factor::Orders, ordered);
        tally.cap(Factor::Alive, self.detachable(id) + self.detached_against(id, &hero.sheet.key));
        tally.0
    }

    /// What the latest round sent against a hero from a unit.
    fn latest_attackers(&self, id: UnitId, hero: &Hero) -> Option<u32> {
        let mut between =
            self.current_threats().filter(|(threat, _)| threat.unit == id && threat.hero == hero.sheet.key);
        between.find_map(|(threat, _)| threat.danger.attackers())
    }

    /// The spots that this unit's soldiers can fight from, best first, none on a cell that is `taken`.
    pub(super) fn usable_spots<'a>(&self, id: UnitId, hero: &Hero, ground: &'a Ground, taken: &[i32]) -> Vec<&'a Spot> {
        let ranks = if self.room_for_attackers(id, hero, ground.hexes)[1] > 0 { 2 } else { 1 };
        let mut spots = choose_spots(ground, ranks, taken);
        spots.truncate(self.detachable(id) as usize);
        spots
    }

    pub(super) fn suggestion(&self, id: UnitId, hero: &Hero, hexes: bool, most: u32) -> Suggestion {
        let unit = &self.state.units[id];
        let mut tally = Tally(self.attackers_drawn(id, hero, hexes));
        if hero.is_hidden() {
            tally.cap(Factor::Hidden, self.latest_attackers(id, hero).unwrap_or(1));
        }
        let already = self.detached_against(id, &hero.sheet.key);
        tally.set(Factor::Already, tally.total().saturating_sub(already));
        tally.cap(Factor::Room, most);
        Suggestion {
            count: tally.total(),
            most,
            already,
            steps: tally.0,
            uniform: unit.suffered_uniformly(),
            surviving: unit.percent_surviving(),
        }
    }

    /// How many soldiers a unit would send against a hero on this ground, and why.
    pub fn suggest(&self, unit: UnitId, Duel { hero: sheet, ground, .. }: &Duel) -> Result<Suggestion> {
        self.known_unit(unit)?;
        ground.check()?;
        let known =
            self.hero_index(&sheet.key).map(|index| Hero { sheet: sheet.clone(), ..self.state.heroes[index].clone() });
        let hero = known.unwrap_or_else(|_| Hero::new(sheet.clone()));
        Ok(self.suggestion(unit, &hero, ground.hexes, self.usable_spots(unit, &hero, ground, &[]).len() as u32))
    }
}
