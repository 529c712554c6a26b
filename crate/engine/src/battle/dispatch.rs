//! Hands each command to its rule.

use super::*;

impl Battle {
    pub(crate) fn carry_out(&mut self, command: Command) -> Result<()> {
        use Command::*;
        if self.state.ended && !matches!(command, Configure(_) | ShowOnScene(_) | HideFromScene { .. } | Track { .. }) {
            return Err(Refusal::BattleOver);
        }
        let outcome = self.state.outcome;
        let passes_time = matches!(command, Round {} | Advance { .. } | Run { .. });
        let tracks = matches!(command, Track { .. });
        self.dispatch(command)?;
        let did_nothing = tracks && self.events.iter().all(|event| *event == Event::Tracked {});
        if !passes_time && !did_nothing && !self.state.ended {
            self.refresh();
            self.survey();
            self.state.stall = Default::default();
            self.check_objectives()?;
            self.judge();
        }
        if let Some(now) = self.state.outcome.filter(|&now| Some(now) != outcome) {
            self.announce(Event::BattleEnded { outcome: now });
        }
        Ok(())
    }

    fn dispatch(&mut self, command: Command) -> Result<()> {
        use Command::*;
        match command {
            Configure(changes) => self.configure(changes),
            Import(file) => self.import(&file),
            AddArmy { name } => self.add_army(&name).map(drop),
            EditArmy(changes) => self.edit_army(changes),
            RemoveArmy { army } => self.remove_army(army),
            Muster(muster) => self.muster(*muster),
            SetProfile(change) => self.set_profile(*change),
            Dismiss { units } => self.dismiss(units),
            FormWing { name, units, reserve, hidden } => self.form_wing(&name, units, reserve, hidden),
            EditWing(changes) => self.edit_wing(changes),
            DisbandWing { wing } => self.disband_wing(wing),
            JoinWing { units, wing } => self.join_wing(units, wing),
            Order(order) => self.give_order(order),
            EditUnits(changes) => self.edit_units(changes),
            Overrule(numbers) => self.overrule(numbers),
            Deploy { units, from, to } => self.deploy(units, from, to),
            AutoDeploy {} => {
                self.state.units.iter_mut().for_each(|unit| unit.placed = false);
                self.deploy_armies();
                Ok(())
            }
            Shift { units, by } => self.shift(units, by),
            Face { units, degrees } => {
                self.known_units(units)?.into_iter().for_each(|id| self.state.units[id].face_degrees(degrees));
                Ok(())
            }
            Split { units, soldiers } => self.split(units, soldiers),
            Merge { units } => self.merge(units),
            Reinforce { unit, soldiers } => self.reinforce(unit, soldiers),
            Heal(healing) => self.heal(healing),
            Rally { units, bonus, sure } => self.rally(units, bonus, sure),
            CheckMorale { units, dc } => self.force_morale_check(units, dc),
            AddModifier { units, advantage } => self.add_modifier(units, advantage),
            RemoveModifier { id } => remove_where(&mut self.state.modifiers, "modifier", id, |each| each.id == id),
            AddTerrain { terrain, key } => self.add_terrain(terrain, key),
            RemoveTerrain { id } => {
                remove_where(Arc::make_mut(&mut self.state.terrain), "terrain", id, |each| each.id == id)
            }
            ShowOnScene(link) => self.show_on_scene(link),
            HideFromScene { scene } => {
                remove_where(&mut self.state.scenes, "scene", &scene, |link| link.scene == scene)
            }
            Round {} => self.run(Until::End, Some(1)),
            Advance { to } => self.advance(to),
            Run { until, rounds } => self.run(until, rounds),
            End { winner } => self.end(winner),
            SetHero(changes) => self.set_hero(*changes),
            RemoveHero { hero } => self.remove_hero(&hero),
            Detach(detach) => self.detach(*detach),
            Track { soldiers } => self.track(soldiers),
            Rejoin(filter) => self.rejoin(filter),
            AttackHero { hero } => self.attack_hero(hero),
            Volley(volley) => self.volley(volley),
            Strike(strike) => self.strike(strike),
            Blast(effect) => self.blast(*effect),
            AddObjective(objective) => self.add_objective(*objective),
            MeetObjective { id } => self.meet_objective(id),
            RemoveObjective { id } => remove_where(&mut self.state.objectives, "objective", id, |each| each.id == id),
        }
    }
}

fn remove_where<T>(list: &mut Vec<T>, what: &'static str, id: impl ToString, is_it: impl Fn(&T) -> bool) -> Result<()> {
    let index = list.iter().position(is_it).ok_or_else(|| not_found(what, id))?;
    list.remove(index);
    Ok(())
}
