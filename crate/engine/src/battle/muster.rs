//! Profiles, and the raising of units.

use rustc_hash::FxHashMap;

use super::state::{Kind, StoredProfile};
use super::*;
use crate::error::check_limit;
use crate::format::input::{check_name, check_range};
use crate::format::limits;
use crate::matchup::Ranks;

pub(crate) const CENTURY: u32 = 100;
const MOST_SOURCE_BYTES: u32 = 64_000;

/// One kind of troops to raise.
pub(crate) struct Levy<'a> {
    pub army: ArmyId,
    pub profile: ProfileId,
    pub soldiers: u32,
    pub unit_size: Option<u32>,
    pub name: Option<&'a str>,
    pub wing: Option<WingId>,
}

/// The totals so far, kept while a command raises troops so that each levy costs only its own size.
pub(crate) struct MusterRoll {
    soldiers: u64,
    units: u64,
    /// With those dismissed or merged away, whose ids stay taken.
    units_ever: u64,
    /// The highest number that each army has given to units of each name.
    numbers: FxHashMap<(ArmyId, String), u32>,
}

impl MusterRoll {
    pub fn admit(&mut self, soldiers: u32, units: u32) -> Result<()> {
        self.soldiers += u64::from(soldiers);
        self.units += u64::from(units);
        self.units_ever += u64::from(units);
        check_limit("soldiers", self.soldiers, limits::SOLDIERS)?;
        check_limit("units", self.units, limits::UNITS)?;
        check_limit("units ever formed", self.units_ever, columns::MOST_ROWS)
    }

    /// The number of the first of `count` more units of this name; 0 for one that is the only one.
    pub fn number(&mut self, army: ArmyId, label: &str, count: u32) -> u32 {
        let last = self.numbers.entry((army, label.to_owned())).or_default();
        let first = if *last == 0 && count == 1 { 0 } else { *last + 1 };
        *last += count;
        first
    }
}

/// A name as typed, trimmed.
pub(crate) fn checked_name<'a>(field: &str, name: &'a str) -> Result<&'a str> {
    match name.trim() {
        "" => Err(Refusal::bad(field, "a name is needed")),
        name => Ok(check_name(field, name).map(|()| name)?),
    }
}

pub(crate) fn same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

impl Battle {
    pub(crate) fn configure(&mut self, changes: Configure) -> Result<()> {
        let state = &mut self.state;
        if let Some(name) = changes.name {
            state.name = checked_name("name", &name)?.into();
        }
        state.rules = changes.rules.unwrap_or(state.rules);
        state.options = changes.options.unwrap_or(state.options);
        if let Some(preset) = changes.preset {
            preset.apply(&mut state.options);
        }
        if let Some(distance) = changes.distance {
            check_range("distance", distance.into(), 0..=100_000)?;
            state.distance = distance;
            self.deploy_newcomers(&[]);
        }
        Ok(())
    }

    pub(crate) fn muster(
        &mut self,
        Muster { army, profile, source, soldiers, unit_size, name, wing }: Muster,
    ) -> Result<()> {
        self.known_army(army)?;
        if let Some(wing) = wing {
            self.wing_of_army(wing, army)?;
        }
        let profile = self.store_profile(profile, source)?;
        self.refresh();
        let levy = Levy { army, profile, soldiers, unit_size, name: name.as_deref(), wing };
        let units = self.raise(&levy, &mut self.muster_roll())?;
        self.deploy_newcomers(&units);
        self.announce(Event::UnitsFormed { units });
        Ok(())
    }

    /// The caller refreshes.
    pub(crate) fn store_profile(&mut self, profile: Profile, source: Option<String>) -> Result<ProfileId> {
        let stored = checked_profile(profile, source)?;
        let index = self.state.profiles.iter().position(|known| *known == stored).unwrap_or(self.state.profiles.len());
        if index == self.state.profiles.len() {
            check_limit("profiles", index as u64 + 1, limits::PROFILES)?;
            Arc::make_mut(&mut self.state.profiles).push(stored);
        }
        Ok(ProfileId::from_index(index))
    }

    pub(crate) fn set_profile(&mut self, SetProfile { id, profile, source }: SetProfile) -> Result<()> {
        let old = self.state.profiles.get(id.index()).ok_or_else(|| not_found("profile", id))?;
        let stored = checked_profile(profile, source.or_else(|| old.source.clone()))?;
        let gain = stored.profile.initiative - old.profile.initiative;
        let old_quality = self.troops[id].quality;
        Arc::make_mut(&mut self.state.profiles)[id] = stored;
        self.refresh();
        let troop = &self.troops[id];
        for kind in self.state.kinds.iter_mut().filter(|kind| kind.profile == id) {
            kind.initiative += 100 * gain + kind.quality.map_or(troop.quality - old_quality, |_| 0);
        }
        for unit in self.state.units.iter_mut().filter(|unit| unit.profile == id && unit.exists()) {
            unit.form_square(troop.space);
            unit.aloft &= troop.flies;
            if !troop.regenerates {
                unit.dead += std::mem::take(&mut unit.downed);
            }
        }
        self.deploy_newcomers(&[]);
        Ok(())
    }

    pub(crate) fn muster_roll(&self) -> MusterRoll {
        let units_ever = self.state.units.len() as u64;
        let mut roll = MusterRoll { soldiers: 0, units: 0, units_ever, numbers: FxHashMap::default() };
        for (id, unit) in self.all_units() {
            roll.soldiers += u64::from(unit.mustered);
            roll.units += 1;
            let last = roll.numbers.entry((unit.army, self.unit_label(id).to_owned())).or_default();
            *last = unit.number.max(1).max(*last);
        }
        roll
    }

    pub(crate) fn raise(&mut self, levy: &Levy, roll: &mut MusterRoll) -> Result<Vec<UnitId>> {
        let size = levy.unit_size.unwrap_or(CENTURY);
        check_range("soldiers", levy.soldiers.min(1).into(), 1..=limits::SOLDIERS as i64)?;
        check_range("unitSize", size.into(), 1..=limits::SOLDIERS as i64)?;
        let count = levy.soldiers.div_ceil(size);
        roll.admit(levy.soldiers, count)?;
        let name =
            levy.name.filter(|name| !name.trim().is_empty()).map(|name| checked_name("name", name)).transpose()?;
        let first_number =
            roll.number(levy.army, name.unwrap_or(&self.state.profiles[levy.profile].profile.name), count);
        let pattern = Unit {
            army: levy.army,
            profile: levy.profile,
            kind: self.kind_for(levy.army, levy.profile, None),
            wing: levy.wing,
            label: name.map(|name| self.store_name(name)),
            ..Default::default()
        };
        let first = self.state.units.len();
        for index in 0..count {
            let mustered = size.min(levy.soldiers - index * size);
            let mut unit = Unit { mustered, ranks: Ranks::fresh(mustered), number: first_number + index, ..pattern };
            unit.form_square(self.troops[levy.profile].space);
            self.state.units.push(unit);
        }
        Ok((first..self.state.units.len()).map(UnitId::from_index).collect())
    }

    /// A new kind rolls its initiative at once, so that there is always a value to detach with.
    pub(crate) fn kind_for(&mut self, army: ArmyId, profile: ProfileId, quality: Option<i32>) -> KindId {
        let quality = quality.filter(|&quality| quality != self.troops[profile].quality);
        let kinds = &mut self.state.kinds;
        if let Some(index) =
            kinds.iter().position(|kind| (kind.army, kind.profile, kind.quality) == (army, profile, quality))
        {
            return KindId::from_index(index);
        }
        kinds.push(Kind { army, profile, quality, initiative: 0, acted: false, carry: 0 });
        let kind = KindId::from_index(kinds.len() - 1);
        self.roll_initiative(kind);
        kind
    }

    pub(crate) fn dismiss(&mut self, units: Vec<UnitId>) -> Result<()> {
        self.strike_off(&self.known_units(units)?);
        self.deploy_newcomers(&[]);
        Ok(())
    }

    /// Takes units off the books, with all that refers to them.
    pub(crate) fn strike_off(&mut self, units: &[UnitId]) {
        for &id in units {
            let Unit { army, profile, kind, label, number, .. } = self.state.units[id];
            self.state.units[id] = Unit { army, profile, kind, label, number, ..Default::default() };
        }
        self.forget_targets(|battle, _, target| !battle.state.units[target].exists());
        let State { units, soldiers, heroes, modifiers, area_uses, log, .. } = &mut self.state;
        soldiers.retain(|soldier| units[soldier.unit].exists());
        area_uses.retain(|used| units[used.unit].exists());
        log.threats.retain(|threat| units[threat.unit].exists());
        heroes.iter_mut().for_each(|hero| hero.unit = hero.unit.filter(|&unit| units[unit].exists()));
        modifiers.retain_mut(|modifier| {
            modifier.units.retain(|&unit| units[unit].exists());
            !modifier.units.is_empty()
        });
    }

    pub(super) fn forget_targets(&mut self, is_void: impl Fn(&Battle, UnitId, UnitId) -> bool) {
        for id in self.units_where(|_| true) {
            let Unit { target, ordered_target, .. } = self.state.units[id];
            let [target, ordered_target] =
                [target, ordered_target].map(|each| each.filter(|&other| !is_void(self, id, other)));
            let unit = &mut self.state.units[id];
            unit.direct &= target.is_some();
            (unit.target, unit.ordered_target) = (target, ordered_target);
        }
    }
}

fn checked_profile(mut profile: Profile, source: Option<String>) -> Result<StoredProfile> {
    profile.validate()?;
    check_limit("bytes in a profile's source", source.as_ref().map_or(0, |text| text.len() as u64), MOST_SOURCE_BYTES)?;
    profile.name = checked_name("name", &profile.name)?.into();
    Ok(StoredProfile { profile, source })
}
