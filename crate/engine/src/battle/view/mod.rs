//! Read-only pictures of a battle.

#[cfg(test)]
mod constants;
mod heroes;
mod packed;
mod report;
mod types;
mod working;

pub use heroes::*;
pub use packed::*;
pub use report::*;
pub use types::*;
pub use working::*;

use super::unit::Unit;
use super::*;

impl Headcount {
    fn add(&mut self, unit: &Unit) {
        self.mustered += unit.mustered;
        self.in_ranks += unit.in_ranks();
        self.detached += unit.detached;
        self.dead += unit.dead;
        self.fled += unit.fled;
        self.survivors += unit.mustered - unit.dead;
        self.fighting += unit.fighting();
        self.down += if unit.fighting() == 0 { unit.downed } else { 0 };
    }
}

impl Battle {
    pub fn view(&self) -> BattleView {
        let state = &self.state;
        BattleView {
            name: state.name.clone(),
            rules: state.rules,
            distance: state.distance,
            options: state.options,
            round: state.round,
            paused: state.paused,
            outcome: state.outcome,
            ended: state.ended,
            opposed: self.two_sides_fight(),
            report_id: state.report.as_ref().map(|report| report.id.clone()),
            armies: self.armies(),
            wings: self.wings(),
            kinds: self.kinds(),
            modifiers: state.modifiers.clone(),
            terrain: state.terrain.to_vec(),
            scenes: state.scenes.clone(),
            heroes: state.heroes.iter().map(|hero| self.hero_view(hero)).collect(),
            threats: self.current_threats().map(|(threat, round)| self.threat_view(threat, round)).collect(),
            soldiers: state.soldiers.clone(),
            objectives: state.objectives.clone(),
            history: state.history.clone(),
        }
    }

    pub(crate) fn armies(&self) -> Vec<ArmyView> {
        let mut counts = vec![(Headcount::default(), 0); self.state.armies.len()];
        for (_, unit) in self.all_units() {
            counts[unit.army].0.add(unit);
            counts[unit.army].1 += 1;
        }
        let view = |id: ArmyId| {
            let (state::Army { name, alliance, colour, .. }, (count, units)) =
                (self.state.armies[id].clone(), counts[id]);
            ArmyView {
                id,
                name,
                alliance,
                side: self.sides[id] as u32 + 1,
                colour,
                friendly: self.is_friendly(id),
                units,
                count,
            }
        };
        self.army_ids().map(view).collect()
    }

    /// The headcount of each of some groups of units, and whether all of it is hidden.
    fn groups(&self, groups: usize, group_of: impl Fn(&Unit) -> Option<usize>) -> Vec<(Headcount, bool)> {
        let mut counts = vec![(Headcount::default(), true); groups];
        for (unit, group) in self.all_units().filter_map(|(_, unit)| Some((unit, group_of(unit)?))) {
            counts[group].0.add(unit);
            counts[group].1 &= unit.hidden;
        }
        counts
    }

    fn wings(&self) -> Vec<WingView> {
        let counts = self.groups(self.state.wings.len(), |unit| unit.wing.map(WingId::index));
        let view = |id: WingId| {
            let (state::Wing { army, name, reserve, commanders, .. }, (count, hidden)) =
                (self.state.wings[id].clone(), counts[id]);
            WingView { id, army, name, reserve, hidden: hidden && count.mustered > 0, commanders, count }
        };
        self.wing_ids().map(view).collect()
    }

    fn kinds(&self) -> Vec<KindView> {
        let counts = self.groups(self.state.kinds.len(), |unit| Some(unit.kind.index()));
        let view = |id: KindId| {
            let (state::Kind { army, profile, acted, .. }, (count, hidden)) = (self.state.kinds[id], counts[id]);
            let name = self.state.profiles[profile].profile.name.clone();
            KindView { id, army, profile, name, initiative: self.initiative(id), acted, hidden, count }
        };
        let mut kinds: Vec<KindView> =
            (0..counts.len()).map(KindId::from_index).filter(|&id| counts[id].0.mustered > 0).map(view).collect();
        crate::sort_by_number(&mut kinds, |kind| (-self.state.kinds[kind.id].initiative).into());
        kinds
    }

    /// Those that some unit has.
    pub fn profiles(&self) -> Vec<ProfileView> {
        let counts = self.groups(self.state.profiles.len(), |unit| Some(unit.profile.index()));
        let view = |id: ProfileId| {
            let state::StoredProfile { profile, source } = self.state.profiles[id].clone();
            ProfileView { id, profile, source }
        };
        (0..counts.len()).map(ProfileId::from_index).filter(|&id| counts[id].0.mustered > 0).map(view).collect()
    }

    /// In the order in which they were mustered.
    pub fn units(&self) -> Vec<UnitView> {
        self.all_units().map(|(id, _)| self.unit_view(id)).collect()
    }

    pub fn unit(&self, id: UnitId) -> Result<UnitView> {
        self.known_unit(id).map(|_| self.unit_view(id))
    }

    fn unit_view(&self, id: UnitId) -> UnitView {
        self.unit_view_called(id, self.unit_name(id))
    }

    fn unit_view_called(&self, id: UnitId, name: String) -> UnitView {
        let (unit, profile, names) = (&self.state.units[id], self.profile_of(id), &self.state.names);
        let present = |&target: &UnitId| unit.on_field() && self.state.units[target].on_field();
        let can_detach = self.can_detach(id);
        UnitView {
            id,
            name,
            army: self.state.armies[unit.army].name.clone(),
            army_id: unit.army,
            wing: unit.wing,
            profile: unit.profile,
            kind: unit.kind,
            mustered: unit.mustered,
            in_ranks: unit.in_ranks(),
            detached: unit.detached,
            dead: unit.dead,
            fled: unit.fled,
            wounded: unit.ranks.wounded(),
            out_of_action: unit.disabled + unit.downed,
            downed: unit.downed,
            lost: unit.reported_lost,
            initiative: self.initiative(unit.kind),
            quality: f64::from(self.quality(unit.kind)) / 100.0,
            morale: unit.morale,
            order: unit.order,
            activity: if unit.lies_fallen() { Activity::Waiting } else { unit.activity },
            target: unit.target.filter(present),
            ordered_target: unit.ordered_target.filter(present),
            hero_target: unit.hero_target.map(|key| names[key].clone()),
            destination: unit.destination,
            engaged: unit.on_field() && unit.morale != Morale::Routed && self.is_engaged(id),
            direct: unit.direct,
            can_detach,
            can_shoot: can_detach && self.has_shots(id),
            x: unit.x,
            y: unit.y,
            footprint: 2 * unit.half as u32,
            facing: unit.facing_degrees(),
            size: profile.size_on_field(),
            body: profile.body,
            aloft: unit.aloft,
            hidden: unit.hidden,
            fire: unit.fire,
            ammunition: self
                .troop(id)
                .bow
                .and_then(|bow| bow.ammunition)
                .map(|all| all.saturating_sub(unit.shots_spent).div_ceil(100)),
            cover: unit.cover,
            width: unit.width,
            leader: unit.leader.map(|name| Leader { name: names[name].clone(), bonus: unit.leadership }),
            character: unit.character,
            toward_heroes: unit.toward_heroes,
            fire_at_heroes: unit.fire_at_heroes,
        }
    }

    fn mention(&self, id: UnitId) -> Mention {
        let unit = &self.state.units[id];
        Mention { unit: id, name: self.unit_name(id), army: unit.army, hidden: unit.hidden }
    }
}
