//! Heroes, and what the GM can do about each threat to them.

use serde::Serialize;

use super::*;
use crate::dice::DamagePart;
use crate::matchup::faces_by_halves;
use crate::personal::terms::{Danger, Hero, Threat};
use crate::profile::Save;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct HeroView {
    #[serde(flatten)]
    pub hero: Hero,
    /// The armies that are against them.
    pub enemies: Vec<ArmyId>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ThreatView {
    pub hero: String,
    pub unit: UnitId,
    pub danger: Danger,
    /// The round in which the unit made it.
    pub round: u32,
    /// How many of its attackers in melee have not been detached.
    pub to_detach: u32,
    /// What an area can do to the hero, who rolls their own save. The whole comes first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub portions: Vec<Portion>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Portion {
    pub name: PortionName,
    pub damage: Vec<DamagePart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PortionName {
    Full,
    Half,
    Double,
}

impl Battle {
    pub(super) fn hero_view(&self, hero: &Hero) -> HeroView {
        HeroView {
            hero: Hero { at: self.hero_square(hero).map(|square| square.at), ..hero.clone() },
            enemies: self.army_ids().filter(|&army| self.is_against(army, hero)).collect(),
        }
    }

    pub(super) fn threat_view(&self, threat: &Threat, round: u32) -> ThreatView {
        let Threat { hero, unit, danger } = threat.clone();
        let to_detach = danger.attackers().map_or(0, |all| all.saturating_sub(self.detached_against(unit, &hero)));
        let portions = match &danger {
            Danger::Area { damage, save, .. } if !damage.is_empty() => self.portions(damage, *save),
            _ => Vec::new(),
        };
        ThreatView { hero, unit, danger, round, to_detach, portions }
    }

    fn portions(&self, damage: &[DamagePart], save: Option<Save>) -> Vec<Portion> {
        // At +0 against this DC, a d20 gives every result that the rules have.
        let save = save.map(|save| Save { dc: 15, ..save });
        let faces = faces_by_halves(self.state.rules, save, &Default::default());
        let mut portions = Vec::new();
        for (name, halves) in [(PortionName::Full, 2), (PortionName::Half, 1), (PortionName::Double, 4)] {
            if faces[halves as usize] > 0 {
                let mut damage = damage.to_vec();
                damage.iter_mut().for_each(|part| part.amount = part.amount.saturating_mul(halves) / 2);
                portions.push(Portion { name, damage });
            }
        }
        portions
    }
}
