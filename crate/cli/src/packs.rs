//! Finds the profile or battle that an argument names: a file, or else one that is built in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use centuria_engine::battle::Battle;
use centuria_engine::format::battle_file::{BattleFile, Roster, as_key};
use centuria_engine::format::{input, limits};
use centuria_engine::profile::Profile;
use serde::de::DeserializeOwned;

use crate::failure::{Done, Failure};

/// Each entry is a name and its JSON.
type Pack = &'static [(&'static str, &'static str)];

/// The roster and the sample battles.
pub struct Packs {
    pub roster: Pack,
    pub battles: Pack,
}

impl Packs {
    /// A profile that has no name takes that of its file.
    pub(crate) fn profile(&self, source: &Path) -> Done<Profile> {
        let mut profile: Profile = read(source, self.roster, "roster profile")?;
        profile.validate().map_err(|error| Failure::of(source.display(), error))?;
        if profile.name.is_empty() {
            profile.name = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(profile)
    }

    pub(crate) fn battle(&self, source: &Path, seed: u64) -> Done<Battle> {
        let mut file: BattleFile = read(source, self.battles, "sample battle")?;
        file.borrow_profiles(&self.profiles()?);
        Battle::from_file(&file, seed).map_err(|refusal| Failure::of(source.display(), refusal))
    }

    pub(crate) fn profiles(&self) -> Done<Roster> {
        self.roster.iter().map(|&(name, json)| Ok((name.to_owned(), input::read_json(json)?))).collect()
    }
}

/// The JSON of a pack's entry: `war-mage`, or `War Mage`.
pub fn find(pack: Pack, name: &str) -> Option<&'static str> {
    let name = as_key(name);
    pack.iter().find(|(key, _)| *key == name).map(|&(_, json)| json)
}

fn read<T: DeserializeOwned>(source: &Path, pack: Pack, kind: &str) -> Done<T> {
    let built_in = find(pack, &source.to_string_lossy()).filter(|_| !source.is_file());
    let bytes = built_in.map_or_else(|| read_bytes(source), |json| Ok(json.into())).map_err(|error| {
        let problem = match error.kind() {
            io::ErrorKind::NotFound => format!("no such file or {kind}; `centuria roster` lists what is built in"),
            _ => error.to_string(),
        };
        Failure::of(source.display(), problem)
    })?;
    input::decode(&bytes).and_then(|text| input::read_json(&text)).map_err(|error| Failure::of(source.display(), error))
}

/// Stops one byte past the limit, which is enough for the engine to refuse the file.
fn read_bytes(source: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if source == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(source)?) };
    let mut bytes = Vec::new();
    reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
