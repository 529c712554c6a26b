//! A hero's or the GM's blows and spells on a unit.

use super::terms::HeroSheet;
use crate::battle::log::Record;
use crate::battle::modifiers::damage_factor;
use crate::battle::{AreaEffect, Battle, Covered, Event, Means, Point, Strike, UnitId};
use crate::dice::Formula;
use crate::error::{Refusal, Result, check_limit};
use crate::field::geometry::checked_point;
use crate::format::input::check_range;
use crate::format::limits;
use crate::matchup::{Blast, Harm, effect_chance};
use crate::profile::Shape;

const MOST_BLOWS: u32 = 1000;

impl Battle {
    /// The soldiers of each unit who stand within these polygons.
    pub fn covered(&self, polygons: &[Vec<Point>]) -> Result<Vec<Covered>> {
        check_limit("corners", polygons.iter().map(|polygon| polygon.len() as u64).sum(), 10_000)?;
        polygons.iter().flatten().try_for_each(|&point| checked_point("polygons", point).map(drop))?;
        Ok(self
            .soldiers_within(polygons)
            .into_iter()
            .map(|(unit, soldiers)| Covered { unit, soldiers: Some(soldiers) })
            .collect())
    }

    /// The soldiers of a unit whom a well-placed area of this shape and size covers.
    pub fn covered_by_shape(&self, unit: UnitId, shape: Shape, size: u32) -> Result<u32> {
        self.known_unit(unit).map(|_| self.soldiers_under(unit, shape, size))
    }

    pub(crate) fn covered_soldiers(&self, targets: &[Covered]) -> Result<Vec<(UnitId, u32)>> {
        if self.known_units(targets.iter().map(|target| target.unit).collect())?.len() < targets.len() {
            return Err(Refusal::bad("targets", "a unit is listed twice"));
        }
        let count =
            |&Covered { unit, soldiers }: &Covered| Ok((unit, self.exposed(unit)?.min(soldiers.unwrap_or(u32::MAX))));
        targets.iter().map(count).collect()
    }

    fn exposed(&self, id: UnitId) -> Result<u32> {
        match self.known_unit(id)?.exposed() {
            0 => Err(Refusal::EmptyRanks { unit: self.unit_name(id) }),
            soldiers => Ok(soldiers),
        }
    }

    pub(crate) fn strike(&mut self, Strike { unit: id, hits, damage, times, traits, by }: Strike) -> Result<()> {
        self.exposed(id)?;
        let times = times.unwrap_or(1);
        check_range("times", times.into(), 1..=MOST_BLOWS.into())?;
        check_limit("blows", hits.len() as u64 * u64::from(times), MOST_BLOWS)?;
        let hero = by.clone().map(|sheet| self.enrol(sheet)).transpose()?;
        let advantages = hero.map_or(&[][..], |hero| &self.state.heroes[hero].advantages);
        let mut extra_blows: u32 = advantages.iter().map(|advantage| advantage.extra_blows).sum();
        let percent = advantages.iter().filter_map(|advantage| advantage.damage_percent).sum::<i32>();
        // A rolled blow gains in damage; dice, which have no amount yet, gain in number.
        let gain = damage_factor(percent);
        let mut blows: Vec<(Formula, f64)> = damage.map(|dice| (dice, gain)).into_iter().collect();
        for mut parts in hits {
            parts.iter_mut().for_each(|part| part.amount = libm::round(f64::from(part.amount) * gain) as i32);
            blows.push((Formula::from_parts(&parts).map_err(|error| Refusal::bad("hits", error))?, 1.0));
        }
        if blows.is_empty() {
            return Err(Refusal::bad("hits", "there is no damage to apply"));
        }
        let (mut total, mut struck, mut stops_regeneration) = (Harm::default(), 0, false);
        for (blow, repeats) in &blows {
            let blast = Blast::blow(self.state.rules, blow, &traits, None, self.profile_of(id));
            stops_regeneration |= blast.stops_regeneration;
            let mut count = self.rng.round(f64::from(times) * repeats);
            // Each soldier felled earns another blow like the last, for as long as the hero has them.
            while count > 0 {
                let unit = &mut self.state.units[id];
                let harm = unit.ranks.suffer_blows(
                    &blast,
                    &self.troops[unit.profile].vitality,
                    count,
                    self.state.options.method(),
                    &mut self.rng,
                );
                total = Harm { fallen: total.fallen + harm.fallen, damage: total.damage + harm.damage };
                struck += count;
                count = harm.fallen.min(extra_blows);
                extra_blows -= count;
            }
        }
        self.book_personal(id, by.as_ref(), struck, total, stops_regeneration, None);
        Ok(())
    }

    pub(crate) fn blast(&mut self, AreaEffect { targets, damage, save, effect, traits, by }: AreaEffect) -> Result<()> {
        if damage.is_none() && effect.is_none() {
            return Err(Refusal::bad("damage", "an area needs damage or an effect"));
        }
        for dc in save
            .map(|save| save.dc)
            .into_iter()
            .chain(effect.as_ref().and_then(|effect| effect.save).map(|save| save.dc))
        {
            check_range("dc", dc.into(), limits::MODIFIER)?;
        }
        by.clone().map(|sheet| self.enrol(sheet)).transpose()?;
        let rounds = effect.as_ref().map_or(0, |effect| effect.rounds.roll(&mut self.rng).clamp(1, 100_000) as u32);
        for (id, covered) in self.covered_soldiers(&targets)? {
            let mut left = covered;
            if let Some(damage) = &damage {
                let blast = Blast::area(self.state.rules, damage, &traits, save, self.profile_of(id));
                let unit = &mut self.state.units[id];
                let harm = unit.ranks.suffer_area(
                    &blast,
                    &self.troops[unit.profile].vitality,
                    covered,
                    self.state.options.method(),
                    &mut self.rng,
                );
                self.book_personal(
                    id,
                    by.as_ref(),
                    covered,
                    harm,
                    blast.stops_regeneration,
                    save.map(|_| 1.0 - blast.fail_chance),
                );
                let unit = &mut self.state.units[id];
                unit.dead_by_area = unit.dead.min(unit.dead_by_area + harm.fallen);
                left = covered.saturating_sub(harm.fallen);
            }
            if let Some(effect) = &effect {
                self.disable(id, left, effect_chance(self.state.rules, effect, self.profile_of(id)), rounds);
            }
        }
        Ok(())
    }

    fn book_personal(
        &mut self,
        unit: UnitId,
        by: Option<&HeroSheet>,
        reached: u32,
        harm: Harm,
        stops_regeneration: bool,
        save_chance: Option<f64>,
    ) {
        // The downed burn at once, since there may be no further round. A blow that does that is spent.
        let target = &mut self.state.units[unit];
        let dead = target.dead;
        let burnt = if stops_regeneration { target.burn_downed(reached) } else { 0 };
        let (by, Harm { fallen, damage }) = (by.map(|sheet| sheet.key.clone()), harm);
        self.note(Event::Harmed { unit, by: by.clone(), reached, damage, fallen: fallen + burnt, save_chance });
        let soldiers = reached - burnt;
        let record = Record { defender: unit, means: Means::Personal, soldiers, ..Default::default() };
        self.book(record, harm, stops_regeneration);
        if let Some(hero) = by {
            self.credit(&hero, (self.state.units[unit].dead - dead) as i32);
        }
    }
}
