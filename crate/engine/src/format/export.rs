//! From a battle to a battle file.

use std::collections::BTreeMap;

use super::battle_file::{ArmyFile, BattleFile, TroopsFile, WingFile, find_profile};
use crate::battle::view::UnitView;
use crate::battle::*;
use crate::error::Result;

impl Battle {
    /// The soldiers on the field, where they stand; or all of one army's survivors, formed up afresh for another battle.
    pub fn export(&self, only: Option<ArmyId>) -> Result<BattleFile> {
        only.map(|army| self.known_army(army)).transpose()?;
        let view = self.view();
        let mut file = BattleFile {
            name: only.map_or(&view.name, |army| &self.state.armies[army].name).clone(),
            rules: view.rules,
            distance: view.distance,
            options: view.options,
            preset: None,
            profiles: BTreeMap::new(),
            sources: BTreeMap::new(),
            armies: Vec::new(),
            terrain: view.terrain.iter().filter(|_| only.is_none()).map(|area| area.terrain.clone()).collect(),
        };
        let units = self.units();
        let mut keys = BTreeMap::new();
        let mut advantages = vec![Vec::new(); self.state.units.len()];
        for modifier in &view.modifiers {
            modifier.units.iter().for_each(|&unit| advantages[unit].push(modifier.advantage.clone()));
        }
        for army in view.armies.iter().filter(|army| only.is_none_or(|only| only == army.id)) {
            let mut troops: Vec<TroopsFile> = Vec::new();
            for unit in units.iter().filter(|unit| unit.army_id == army.id) {
                let soldiers = unit.in_ranks + unit.detached + if only.is_some() { unit.fled } else { 0 };
                if soldiers > 0 {
                    let profile = keys
                        .entry(unit.profile)
                        .or_insert_with(|| self.export_profile(unit.profile, &mut file))
                        .clone();
                    let lasting = TroopsFile { profile, soldiers, ..self.lasting_traits(unit) };
                    match only {
                        Some(_) => form_afresh(&mut troops, lasting),
                        None => troops.push(self.as_it_stands(unit, std::mem::take(&mut advantages[unit.id]), lasting)),
                    }
                }
            }
            let wings = view.wings.iter().filter(|wing| wing.army == army.id && wing.reserve);
            file.armies.push(ArmyFile {
                name: army.name.clone(),
                alliance: army.alliance.clone(),
                colour: Some(army.colour.clone()),
                friendly: army.friendly,
                wings: wings.map(|wing| WingFile { name: wing.name.clone(), reserve: true, hidden: false }).collect(),
                troops,
            });
        }
        Ok(file)
    }

    fn export_profile(&self, id: ProfileId, file: &mut BattleFile) -> String {
        let stored = &self.state.profiles[id];
        let mut key = stored.profile.name.clone();
        while find_profile(&file.profiles, &key).is_some() {
            key = format!("{key} {id}");
        }
        file.profiles.insert(key.clone(), stored.profile.clone());
        file.sources.extend(stored.source.clone().map(|source| (key.clone(), source)));
        key
    }

    /// What a unit takes with it to another battle.
    fn lasting_traits(&self, view: &UnitView) -> TroopsFile {
        let unit = &self.state.units[view.id];
        TroopsFile {
            unit_size: Some(view.mustered),
            name: unit.label.map(|label| self.state.names[label].clone()),
            wing: view.wing.map(|wing| self.state.wings[wing].name.clone()),
            quality: self.state.kinds[unit.kind].quality.map(|_| view.quality),
            leader: view.leader.clone(),
            fire: view.fire,
            character: view.character,
            toward_heroes: view.toward_heroes,
            fire_at_heroes: view.fire_at_heroes,
            ..Default::default()
        }
    }

    fn as_it_stands(&self, unit: &UnitView, advantages: Vec<Advantage>, lasting: TroopsFile) -> TroopsFile {
        let target = unit.ordered_target.filter(|_| unit.destination.is_none());
        TroopsFile {
            name: Some(unit.name.chars().take(super::limits::NAME_LENGTH as usize).collect()),
            order: unit.order,
            target: target.map(|target| self.unit_name(target)),
            direct: unit.direct && target.is_some(),
            destination: unit.destination,
            at: Some(Point { x: unit.x, y: unit.y }),
            facing: Some(unit.facing),
            morale: unit.morale,
            hidden: unit.hidden,
            cover: unit.cover,
            width: Some(unit.width).filter(|&width| width > 0),
            advantages,
            ..lasting
        }
    }
}

/// Survivors who are alike close ranks into full units.
fn form_afresh(troops: &mut Vec<TroopsFile>, more: TroopsFile) {
    let alike = |each: &&mut TroopsFile| {
        more.leader.is_none()
            && **each == TroopsFile { soldiers: each.soldiers, unit_size: each.unit_size, ..more.clone() }
    };
    match troops.iter_mut().rev().take(64).find(alike) {
        Some(each) => {
            (each.soldiers, each.unit_size) = (each.soldiers + more.soldiers, each.unit_size.max(more.unit_size))
        }
        None => troops.push(more),
    }
}
