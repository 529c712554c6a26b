//! Random battles and commands, sensible and otherwise.

use centuria_engine::dice::Rng;

use crate::personal::{ada, ground};
use crate::*;

pub struct Chance(pub Rng);

/// Set `CENTURIA_CASES` to a multiple, and `CENTURIA_FIRST_SEED`, for a longer search.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = setting("CENTURIA_FIRST_SEED", 0);
    first..first + usual * setting("CENTURIA_CASES", 1)
}

impl Chance {
    pub fn below(&mut self, most: usize) -> usize {
        self.0.below(most.max(1) as u32) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    fn point(&mut self) -> Value {
        json!({ "x": self.below(800) as i32 - 400, "y": self.below(800) as i32 - 400 })
    }

    fn order(&mut self) -> &'static str {
        self.pick(&[
            "auto", "auto", "auto", "hold", "advance", "run", "charge", "attack", "shoot", "skirmish", "withdraw",
        ])
    }

    fn troop(&mut self) -> String {
        ROSTER.keys().nth(self.below(ROSTER.len())).unwrap().clone()
    }

    fn terrain(&mut self) -> Value {
        let points: Vec<Value> = (0..2 + self.below(3)).map(|_| self.point()).collect();
        json!({ "points": points, "blocks": self.flip(), "slows": self.flip(), "cover": self.pick(&["none", "heavy"]), "damage": self.pick(&[None, None, Some("1d4[fire]")]) })
    }

    pub fn file(&mut self) -> Value {
        let army = |chance: &mut Chance, name: &str| {
            let troops = (0..1 + chance.below(3)).map(|_| {
                let leader = json!({ "name": "Captain", "bonus": 2 });
                json!({ "profile": chance.troop(), "soldiers": chance.pick(&[1, 7, 100, 350]), "order": chance.order(), "leader": chance.pick(&[None, Some(leader)]) })
            });
            json!({ "name": name, "troops": troops.collect::<Vec<_>>(), "alliance": if name == "Green" || name == "Red" { chance.pick(&["", "Pact"]) } else { "" } })
        };
        let armies: Vec<Value> =
            ["Red", "Blue", "Green", "Gold"][..self.pick(&[2, 2, 3, 4])].iter().map(|name| army(self, name)).collect();
        json!({
            "rules": self.pick(&oracle::RULE_SETS),
            "distance": self.pick(&[0, 15, 120, 700]),
            "options": {
                "dice": self.pick(&["average", "rolled"]), "casualties": self.pick(&["blows", "pool"]), "morale": self.flip(),
                "opportunity": self.pick(&["system", "article"]), "frontage": self.pick(&["all", "ranks"]), "strikes": self.pick(&["initiative", "simultaneous"]),
            },
            "armies": armies,
            "terrain": (0..self.below(3)).map(|_| json!({ "points": [{ "x": -500, "y": -30 }, { "x": self.below(400) + 1, "y": 30 }], "blocks": self.flip() })).collect::<Vec<_>>(),
        })
    }

    /// The first word says whether it may change how many soldiers there are.
    pub fn command(&mut self, battle: &Battle) -> (bool, Value) {
        let view = battle.view();
        let most = battle.units().last().map_or(1, |unit| unit.id.index() + 2);
        let (unit, other) = (1 + self.below(most), 1 + self.below(most));
        let (number, army) = (self.pick(&[0, 1, 2, 5, 30, 100, 4_000_000_000u32]), 1 + self.below(4));
        let soldier = view.soldiers.get(self.below(view.soldiers.len())).map_or("", |soldier| &soldier.id);
        let command = match self.below(40) {
            0 => {
                return (
                    true,
                    json!({ "muster": { "army": army, "profile": from_roster(&self.troop()), "soldiers": number } }),
                );
            }
            1 => return (true, json!({ "reinforce": { "unit": unit, "soldiers": number } })),
            2 if self.flip() => return (true, json!({ "dismiss": { "units": [unit] } })),
            2 if self.below(4) == 0 => return (true, json!({ "removeArmy": { "army": army } })),
            3 => json!({ "split": { "units": [unit], "soldiers": self.pick(&[None, Some(number)]) } }),
            4 => json!({ "merge": { "units": [unit, unit + 1] } }),
            5 => json!({ "order": { "units": [unit], "order": self.order(), "target": other, "direct": self.flip() } }),
            6 => {
                json!({ "order": { "units": [unit, other], "order": self.order(), "destination": self.point(), "fire": "staggered" } })
            }
            7 => json!({ "order": { "units": [unit], "order": self.order(), "hero": "ada" } }),
            8 => {
                json!({ "overrule": { "unit": unit, self.pick(&["inRanks", "dead", "fled", "initiative", "ammunition", "outOfAction"]): number } })
            }
            9 => {
                json!({ "editUnits": { "units": [unit], "morale": self.pick(&["steady", "routed"]), "quality": self.below(11), "width": number, "hidden": self.flip() } })
            }
            10 => json!({ "heal": { "targets": [{ "unit": unit, "soldiers": number }], "amount": "2d8" } }),
            11 => {
                json!({ "blast": { "targets": [{ "unit": unit, "soldiers": number }], "damage": "6d6[fire]", "save": { "kind": "reflex", "dc": 14 }, "effect": { "name": "web", "rounds": "1d4" }, "by": ada() } })
            }
            12 => json!({ "strike": { "unit": unit, "damage": "2d12+20", "times": number, "by": ada() } }),
            13 => {
                json!({ "addModifier": { "units": [unit], "advantage": { "name": "Luck", "extraDamage": "1d6", "extraBlows": self.below(2), "rounds": 2 } } })
            }
            14 => json!({ "addTerrain": { "terrain": self.terrain() } }),
            15 => {
                json!({ "formWing": { "name": "Wing", "units": [unit], "reserve": self.flip(), "hidden": self.flip() } })
            }
            16 => json!({ "deploy": { "units": [unit, other], "from": self.point(), "to": self.point() } }),
            17 => {
                json!({ "setHero": { "hero": ada(), "unit": unit, "stance": self.pick(&["hidden", "standsOut", "leader"]) } })
            }
            18 => json!({ "setHero": { "hero": ada(), "aloneAt": self.point(), "down": self.flip() } }),
            19..=21 => {
                json!({ "detach": { "unit": unit, "against": [{ "hero": ada(), "ground": ground(1, 1), "count": self.pick(&[None, Some(number)]) }] } })
            }
            22..=25 => {
                json!({ "track": { "soldiers": [{ "id": soldier, "hp": self.pick(&[-2, 0, 3, 900]), "deleted": self.below(5) == 0 }] } })
            }
            26 => self.pick(&[
                json!({ "rejoin": {} }),
                json!({ "removeHero": { "hero": "ada" } }),
                json!({ "attackHero": { "hero": ada() } }),
            ]),
            27 => json!({ "volley": { "unit": unit, "hero": ada() } }),
            28 => json!({ "rally": { "units": [unit], "sure": self.flip() } }),
            29 => json!({ "setProfile": { "id": army, "profile": from_roster(&self.troop()) } }),
            30 => json!({ "editArmy": { "army": army, "alliance": self.pick(&["", "Pact"]) } }),
            31 => {
                json!({ "addObjective": { "name": "Break them", "goal": { "break": { "unit": unit } }, "reward": { "moraleCheck": { "units": [other], "dc": 20 } } } })
            }
            32..=34 => json!({ "advance": { "to": self.below(25) } }),
            35 => json!({ "run": { "until": "contact", "rounds": 5 } }),
            _ => json!({ "round": {} }),
        };
        (false, command)
    }
}
