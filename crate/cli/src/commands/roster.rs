use std::collections::BTreeMap;
use std::path::Path;

use centuria_engine::format::input::{read_json, shorten};
use centuria_engine::profile::Profile;
use serde_json::Value;

use crate::failure::{Done, Failure};
use crate::output::{Output, number};
use crate::packs::{Packs, find};

#[derive(clap::Args)]
pub struct Arguments {
    /// A profile or battle to print as a file
    name: Option<String>,
}

pub fn run(arguments: &Arguments, packs: &Packs, out: &mut Output) -> Done {
    if let Some(name) = &arguments.name {
        let json = find(packs.roster, name).or_else(|| find(packs.battles, name));
        return out.lines(json.ok_or_else(|| Failure::of(shorten(name), "no such roster profile or sample battle"))?);
    }
    if out.wants_json {
        let parse = |pack: &[(&'static str, &str)]| -> Done<BTreeMap<&str, Value>> {
            pack.iter().map(|&(name, json)| Ok((name, read_json(json)?))).collect()
        };
        return out.json(&BTreeMap::from([("profiles", parse(packs.roster)?), ("battles", parse(packs.battles)?)]));
    }

    let profiles = packs.profiles()?;
    let rows = profiles.iter().map(|(name, profile)| {
        let hit_points = profile.hit_dice.as_ref().map(ToString::to_string).or(profile.hp.map(number));
        vec![name.clone(), attacks(profile), hit_points.unwrap_or_default(), profile.ac.to_string()]
    });
    out.table(3, &["Profile", "Attacks", "Hit points", "AC"], rows)?;
    out.line("")?;
    let rows = packs.battles.iter().map(|&(name, _)| {
        let view = packs.battle(Path::new(name), 0)?.view();
        let armies: Vec<_> =
            view.armies.iter().map(|army| format!("{} {}", army.name, number(army.count.mustered))).collect();
        Ok(vec![name.to_owned(), armies.join(", ")])
    });
    out.table(2, &["Battle", "Armies"], rows.collect::<Done<Vec<_>>>()?)
}

/// The first attack of each kind.
fn attacks(profile: &Profile) -> String {
    let weapons = [profile.melee.first(), profile.ranged.first()].into_iter().flatten();
    let names = weapons
        .map(|attack| format!("{} {:+}", attack.name, attack.bonus))
        .chain(profile.area_attacks.first().map(|area| area.name.clone()))
        .chain(profile.automatic_damage.as_ref().map(|automatic| automatic.name.clone()));
    names.collect::<Vec<_>>().join(", ")
}
