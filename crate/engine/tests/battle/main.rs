//! Whole battles, through the commands and views that the module and the command line use.

#[path = "../oracle/mod.rs"]
mod oracle;

mod books;
mod exotic;
mod field;
mod files;
mod fuzz;
mod missiles;
mod morale;
mod odds;
mod personal;
mod properties;
mod random;

use std::sync::LazyLock;

use centuria_engine::Refusal;
use centuria_engine::analysis::forecast::Forecaster;
use centuria_engine::analysis::results::Forecast;
use centuria_engine::battle::view::{UnitView, Working};
use centuria_engine::battle::{Battle, Event, Means, UnitId};
use centuria_engine::format::battle_file::{BattleFile, Roster};
use centuria_engine::format::input::{read_json, read_value};
use serde_json::{Value, json};

static ROSTER: LazyLock<Roster> = LazyLock::new(|| {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/roster")).unwrap();
    let read = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            read_json(&std::fs::read_to_string(&path).unwrap()).unwrap(),
        )
    };
    files.map(|file| read(file.unwrap().path())).collect()
});

fn open(file: &Value) -> Result<Battle, Refusal> {
    let mut file: BattleFile = read_value(file)?;
    file.borrow_profiles(&ROSTER);
    Battle::from_file(&file, 1)
}

fn merged(mut base: Value, more: &Value) -> Value {
    for (key, value) in more.as_object().unwrap() {
        base[key] = if base[key].is_object() { merged(base[key].take(), value) } else { value.clone() };
    }
    base
}

/// Hits AC 11 half the time for 10, which fells one of his own kind. `changes` make him something else.
fn plain(changes: Value) -> Value {
    merged(json!({ "ac": 11, "hp": 10, "quality": 0, "melee": [{ "bonus": 0, "damage": "10" }] }), &changes)
}

/// Does no harm, and acts last.
fn dummy(changes: Value) -> Value {
    merged(
        plain(json!({ "initiative": -100, "melee": [{ "bonus": 0, "damage": "0[fire]" }], "immunities": [] })),
        &changes,
    )
}

/// Red (unit 1 and on) against Blue, in contact and without morale unless `changes` say otherwise.
fn clash(red: (Value, Value), blue: (Value, Value), changes: Value) -> Battle {
    let army = |name: &str, troops: &Value| json!({ "name": name, "troops": [merged(json!({ "profile": name, "soldiers": 100 }), troops)] });
    let file = json!({
        "distance": 0,
        "options": { "morale": false },
        "profiles": { "Red": red.0, "Blue": blue.0 },
        "armies": [army("Red", &red.1), army("Blue", &blue.1)],
    });
    open(&merged(file, &changes)).unwrap()
}

fn from_roster(name: &str) -> Value {
    serde_json::to_value(&ROSTER[name]).unwrap()
}

fn id(number: usize) -> UnitId {
    UnitId::from_index(number - 1)
}

trait Play {
    fn attempt(&mut self, command: Value) -> Result<Vec<Event>, Refusal>;
    fn number(&self, unit: usize) -> UnitView;
    /// The attacks that a unit suffered in the last round.
    fn suffered(&self, unit: usize) -> Vec<Working>;

    #[track_caller]
    fn send(&mut self, command: Value) -> Vec<Event> {
        self.attempt(command).unwrap()
    }

    #[track_caller]
    fn round(&mut self) {
        self.send(json!({ "round": {} }));
    }

    fn means_suffered(&self, unit: usize) -> Vec<Means> {
        self.suffered(unit).iter().map(|working| working.means).collect()
    }
}

impl Play for Battle {
    fn attempt(&mut self, command: Value) -> Result<Vec<Event>, Refusal> {
        let seed = self.save().bytes().fold(7u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        self.apply(read_value(&command)?, seed)
    }

    fn number(&self, unit: usize) -> UnitView {
        self.unit(id(unit)).unwrap()
    }

    fn suffered(&self, unit: usize) -> Vec<Working> {
        self.explain(id(unit)).unwrap().into_iter().filter(|working| working.defender.unit == id(unit)).collect()
    }
}

fn forecast(battle: &Battle, runs: u32) -> Forecast {
    let mut forecaster = Forecaster::new(battle, 5).unwrap();
    let runs: Vec<_> = (0..runs).map(|index| forecaster.run(index)).collect();
    forecaster.summarise(&runs)
}

fn gap(one: &UnitView, other: &UnitView) -> i32 {
    (one.x - other.x).abs().max((one.y - other.y).abs()) - (one.footprint + other.footprint) as i32 / 2
}

#[track_caller]
fn assert_no_overlap(battle: &Battle) {
    let units: Vec<UnitView> = battle.units().into_iter().filter(|unit| unit.in_ranks > unit.out_of_action).collect();
    for (index, one) in units.iter().enumerate() {
        for other in &units[..index] {
            assert!(gap(one, other) >= -1, "in round {}, {one:?} stands on {other:?}", battle.view().round);
        }
    }
}
