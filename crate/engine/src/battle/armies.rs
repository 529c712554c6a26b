//! Armies and their alliances.

use super::muster::{checked_name, same_name};
use super::state::Army;
use super::*;
use crate::error::check_limit;
use crate::format::input::shorten;
use crate::format::limits;

/// Told apart with the common kinds of colour blindness, on light and dark.
const COLOURS: [&str; 8] = ["#d1495b", "#3d85c6", "#d9a21b", "#2a9d8f", "#9b6bcc", "#e07b39", "#7a9a3b", "#8d99ae"];
pub(super) const MOST_ARMIES_EVER: u32 = 200;

impl Battle {
    pub(crate) fn army_named(&self, name: &str) -> Option<ArmyId> {
        self.army_ids().find(|&army| same_name(&self.state.armies[army].name, name))
    }

    fn unused_army_name(&self, name: &str, except: Option<ArmyId>) -> Result<String> {
        match self.army_named(checked_name("name", name)?) {
            Some(other) if Some(other) != except => {
                Err(Refusal::bad("name", format!("there is already an army called \"{}\"", shorten(name))))
            }
            _ => Ok(name.trim().into()),
        }
    }

    pub(crate) fn add_army(&mut self, name: &str) -> Result<ArmyId> {
        check_limit("armies", self.army_ids().count() as u64 + 1, limits::ARMIES)?;
        check_limit("armies ever added", self.state.armies.len() as u64 + 1, MOST_ARMIES_EVER)?;
        let name = self.unused_army_name(name, None)?;
        let army = ArmyId::from_index(self.state.armies.len());
        let colour = COLOURS[army.index() % COLOURS.len()].into();
        self.state.armies.push(Army { name, alliance: None, colour, friendly: false, removed: false });
        self.refresh();
        self.announce(Event::ArmyAdded { army });
        Ok(army)
    }

    pub(crate) fn edit_army(
        &mut self,
        EditArmy { army: id, name, alliance, colour, friendly }: EditArmy,
    ) -> Result<()> {
        self.known_army(id)?;
        if let Some(name) = name {
            self.state.armies[id].name = self.unused_army_name(&name, Some(id))?;
        }
        let army = &mut self.state.armies[id];
        army.friendly = friendly.unwrap_or(army.friendly);
        if let Some(colour) = colour {
            let digits = colour
                .strip_prefix('#')
                .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
            digits.ok_or_else(|| {
                Refusal::bad("colour", format!("\"{}\" is not of the form #rrggbb", shorten(&colour)))
            })?;
            army.colour = colour;
        }
        if let Some(alliance) = alliance {
            army.alliance =
                if alliance.trim().is_empty() { None } else { Some(checked_name("alliance", &alliance)?.into()) };
            self.refresh();
            self.forget_targets(|battle, unit, target| battle.side(unit) == battle.side(target));
            self.deploy_newcomers(&[]);
        }
        Ok(())
    }

    pub(crate) fn remove_army(&mut self, army: ArmyId) -> Result<()> {
        self.known_army(army)?;
        self.strike_off(&self.units_where(|unit| unit.army == army));
        self.state.armies[army].removed = true;
        self.state.armies[army].alliance = None;
        self.state.wings.iter_mut().filter(|wing| wing.army == army).for_each(|wing| wing.removed = true);
        self.state.heroes.iter_mut().filter(|hero| hero.army == Some(army)).for_each(|hero| hero.army = None);
        Ok(())
    }
}
