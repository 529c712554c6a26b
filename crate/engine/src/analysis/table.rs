//! The index card: what 100 soldiers do against each AC, standing and moving.

use serde::Serialize;

use crate::matchup::{Action, Blast, CasualtyMode, Matchup, Situation, Strike, Vitality, Weapon};
use crate::profile::Profile;
use crate::ruleset::{Piece, Rules};

const SOLDIERS: f64 = 100.0;
const HIGHEST_AC: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TableRow {
    pub ac: i32,
    pub standing: Figures,
    pub moving: Figures,
}

/// One round's work by 100 soldiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Figures {
    /// Criticals included.
    pub hits: f64,
    pub criticals: f64,
    pub damage: f64,
    /// Only against a known defender.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub casualties: Option<f64>,
}

impl Figures {
    /// From one soldier's figures. Nine decimal places drop the noise of floats and nothing else.
    fn of_one(hits: f64, criticals: f64, damage: f64, casualties: Option<f64>) -> Figures {
        let scaled = |figure: f64| (figure * SOLDIERS * 1e9 + 0.5).floor() / 1e9;
        Figures {
            hits: scaled(hits),
            criticals: scaled(criticals),
            damage: scaled(damage),
            casualties: casualties.map(scaled),
        }
    }
}

/// Against AC 1 to 50, with the melee routine, or the ranged one if there is none.
pub fn ac_table(rules: Rules, profile: &Profile) -> Vec<TableRow> {
    let card = Card::new(rules, profile);
    (1..=HIGHEST_AC).map(|ac| card.row(ac)).collect()
}

pub fn ac_row(rules: Rules, profile: &Profile, ac: i32) -> TableRow {
    Card::new(rules, profile).row(ac)
}

/// The row for one defender, with his defences and the casualties that he takes.
pub fn against(rules: Rules, attacker: &Profile, defender: &Profile, mode: CasualtyMode) -> TableRow {
    let vitality = Vitality::new(defender);
    let automatic = attacker.automatic_damage.as_ref();
    let automatic = automatic.map(|swarm| Blast::blow(rules, &swarm.damage, &[], swarm.save, defender));
    let figures = |action| {
        let matchup = Matchup::new(rules, attacker, defender, situation(attacker, action), None);
        let damage = matchup.damage + automatic.as_ref().map_or(0.0, |blast| blast.mean);
        let casualties = match mode {
            CasualtyMode::Blows => matchup.kills + automatic.as_ref().map_or(0.0, |blast| blast.kills(&vitality)),
            CasualtyMode::Pool => damage / vitality.mean,
        };
        Figures::of_one(matchup.hits, matchup.criticals, damage, Some(casualties))
    };
    TableRow { ac: defender.ac, standing: figures(Action::Standing), moving: figures(Action::Moving) }
}

/// The rows as a spreadsheet. Every cell under the heading is a number.
pub fn table_csv(rows: &[TableRow]) -> String {
    let columns = if rows.iter().any(|row| row.standing.casualties.is_some()) { 4 } else { 3 };
    let mut csv = String::from("ac");
    for stance in ["standing", "moving"] {
        for figure in &["hits", "criticals", "damage", "casualties"][..columns] {
            csv += &format!(",{stance}_{figure}");
        }
    }
    for row in rows {
        csv += &format!("\n{}", row.ac);
        for Figures { hits, criticals, damage, casualties } in [row.standing, row.moving] {
            for figure in &[hits, criticals, damage, casualties.unwrap_or(0.0)][..columns] {
                csv += &format!(",{figure}");
            }
        }
    }
    csv + "\n"
}

fn situation(profile: &Profile, action: Action) -> Situation {
    let fights_in_melee = !profile.melee.is_empty() || profile.automatic_damage.is_some();
    Situation { weapon: if fights_in_melee { Weapon::Melee } else { Weapon::Ranged }, action, ..Situation::default() }
}

/// All that does not depend on the AC.
struct Card {
    standing: Stance,
    moving: Stance,
}

impl Card {
    fn new(rules: Rules, profile: &Profile) -> Card {
        Card {
            standing: Stance::new(rules, profile, Action::Standing),
            moving: Stance::new(rules, profile, Action::Moving),
        }
    }

    fn row(&self, ac: i32) -> TableRow {
        TableRow { ac, standing: self.standing.figures(ac), moving: self.moving.figures(ac) }
    }
}

struct Stance {
    /// Each attack, with its mean damage on a hit and on a critical.
    strikes: Vec<(Strike, f64, f64)>,
    rounds: f64,
    automatic_damage: f64,
}

impl Stance {
    fn new(rules: Rules, profile: &Profile, action: Action) -> Stance {
        let mean = |pieces: &[Piece]| pieces.iter().map(Piece::mean).sum::<f64>();
        let situation = situation(profile, action);
        let routine = (rules.set().routine)(profile, situation.weapon.attacks(profile), action);
        let strikes = routine.swings.iter().map(|swing| {
            let strike = Strike::new(rules, swing, situation, &swing.attack.damage, swing.attack.extra_damage.as_ref());
            let (ordinary, critical) = (mean(&strike.ordinary), mean(&strike.critical));
            (strike, ordinary, critical)
        });
        let automatic = profile.automatic_damage.as_ref();
        Stance {
            strikes: strikes.collect(),
            rounds: routine.rounds.into(),
            automatic_damage: automatic.map_or(0.0, |swarm| mean(&Piece::list(&swarm.damage, 0, 1))),
        }
    }

    fn figures(&self, ac: i32) -> Figures {
        let (mut hits, mut criticals, mut damage) = (0.0, 0.0, 0.0);
        for (strike, ordinary, critical) in &self.strikes {
            let odds = strike.odds(ac);
            hits += odds.hit / self.rounds;
            criticals += odds.critical / self.rounds;
            damage += ((odds.hit - odds.critical) * ordinary + odds.critical * critical) / self.rounds;
        }
        Figures::of_one(hits, criticals, damage + self.automatic_damage, None)
    }
}
