//! The oracle's own description of a soldier, and the troops that tests share.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    Third,
    Fifth,
    Pf2e,
}

impl Rules {
    pub fn named(name: &str) -> Rules {
        match name {
            "3.5" | "pf1" => Rules::Third,
            "5e" => Rules::Fifth,
            "pf2e" => Rules::Pf2e,
            _ => panic!("no rule set is called {name}"),
        }
    }

    /// How many attacks make a full attack.
    pub fn attacks(self, soldier: &Soldier) -> usize {
        if self == Rules::Pf2e { 3 } else { soldier.attacks.len() }
    }
}

/// How many dice, their faces, and a flat term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dice(pub i32, pub i32, pub i32);

impl Dice {
    pub fn text(self) -> String {
        format!("{}d{}{:+}", self.0, self.1, self.2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub bonus: i32,
    pub damage: Dice,
    pub threat: i32,
    pub multiplier: i32,
    /// Not multiplied, and not stopped by damage reduction.
    pub fire: Dice,
    pub agile: bool,
    pub deadly: Option<i32>,
    pub fatal: Option<i32>,
}

pub fn attack(bonus: i32, damage: Dice) -> Attack {
    Attack { bonus, damage, threat: 20, multiplier: 2, fire: Dice(0, 1, 0), agile: false, deadly: None, fatal: None }
}

#[derive(Clone, Debug)]
pub struct Soldier {
    pub ac: i32,
    pub hit_dice: Dice,
    pub attacks: Vec<Attack>,
    /// All that is added to the d20 for initiative.
    pub initiative: i32,
    pub reduction: i32,
    pub miss_chance: i32,
}

pub fn soldier(ac: i32, hit_dice: Dice, attacks: &[Attack]) -> Soldier {
    Soldier { ac, hit_dice, attacks: attacks.to_vec(), initiative: 0, reduction: 0, miss_chance: 0 }
}

impl Soldier {
    /// The same soldier as a Centuria profile, with a Quality of 0.
    pub fn json(&self) -> Value {
        let melee = self.attacks.iter().map(|attack| {
            let traits = [
                attack.agile.then(|| "agile".to_owned()),
                attack.deadly.map(|faces| format!("deadly-d{faces}")),
                attack.fatal.map(|faces| format!("fatal-d{faces}")),
            ];
            json!({
                "bonus": attack.bonus, "damage": attack.damage.text(), "threat": attack.threat,
                "multiplier": attack.multiplier, "extraDamage": format!("({})[fire]", attack.fire.text()),
                "traits": traits.into_iter().flatten().collect::<Vec<_>>(),
            })
        });
        let reduction: Vec<_> = (self.reduction > 0).then(|| json!({ "amount": self.reduction })).into_iter().collect();
        json!({
            "ac": self.ac, "hitDice": self.hit_dice.text(), "initiative": self.initiative, "quality": 0,
            "damageReduction": reduction, "missChance": self.miss_chance, "melee": melee.collect::<Vec<_>>(),
        })
    }
}

/// The article's first army.
pub fn halberdier() -> Soldier {
    soldier(13, Dice(7, 10, 28), &[Attack { multiplier: 3, ..attack(8, Dice(1, 10, 4)) }])
}

/// The article's second army.
pub fn swordsman() -> Soldier {
    let sword = |bonus| Attack { threat: 19, ..attack(bonus, Dice(1, 8, 2)) };
    soldier(13, Dice(7, 10, 28), &[sword(9), sword(4)])
}

pub fn orc() -> Soldier {
    soldier(13, Dice(1, 8, 1), &[Attack { threat: 18, ..attack(4, Dice(2, 4, 4)) }])
}

pub fn militia() -> Soldier {
    soldier(14, Dice(2, 8, 2), &[attack(3, Dice(1, 6, 1))])
}

pub fn ogre() -> Soldier {
    soldier(16, Dice(4, 8, 11), &[attack(8, Dice(2, 8, 7))])
}

pub fn dragon() -> Soldier {
    let (bite, claw, wing) = (attack(20, Dice(2, 6, 7)), attack(15, Dice(1, 8, 3)), attack(15, Dice(1, 6, 3)));
    Soldier { reduction: 5, ..soldier(21, Dice(13, 12, 39), &[bite, claw, claw, wing, wing]) }
}
