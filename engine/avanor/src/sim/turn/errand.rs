//! The script rung: running a creature's script.

use std::sync::Arc;

use watchpost_core::{explanation::Phrase, name::Origin, say};

use super::{
    Sim, detail,
    ladder::{skip, take},
    report,
};
use crate::sim::{
    Action, AiFlags, Answer, Callee, CreatureId, Errand, Feature, FeatureKind, FlagCause, Hook,
    ItemKind, ItemSpec, Rung, ScriptStep, Switch, World,
};

impl ScriptStep {
    pub fn describe(&self, world: &World) -> Phrase {
        match self {
            Self::MovePoint(to) if world[to.location].exists() => {
                say!["MOVE_POINT to ", *to, " in ", &world[to.location].id]
            }
            Self::MovePoint(to) => say![
                "MOVE_POINT to ",
                to.cell.to_string(),
                " in \"",
                &world[to.location].id,
                "\", which is no location"
            ],
            Self::DropItem(_) => say!["DROP_ITEM"],
            Self::CollectMushroom => say!["COLLECT_MUSHROOM"],
            Self::Call(Callee::Global(function)) => say!["CALL ", function],
            Self::Call(Callee::Value(_)) => say!["CALL"],
            Self::Unknown => say!["an unknown command"],
        }
    }
}

impl Sim<'_> {
    /// Hands a creature a script, which takes it off its post for good.
    pub(crate) fn start_errand(
        &mut self,
        id: CreatureId,
        steps: Vec<ScriptStep>,
        origin: Option<Origin>,
    ) {
        self.world[id].mind.errand =
            Some(Errand { steps: Arc::new(steps), next: 0, origin: origin.clone() });
        let flags = (self.world[id].mind.flags | AiFlags::EXECUTE_SCRIPT) - AiFlags::GUARD_AREA;
        self.set_flags(id, flags, FlagCause::Errand, origin);
    }

    pub(super) fn try_script(&mut self, action: &mut Action) -> bool {
        let id = action.creature;
        let mind = &self.world[id].mind;
        if !mind.has(AiFlags::EXECUTE_SCRIPT) {
            return skip!(self, Script, "no EXECUTE_SCRIPT");
        }
        let Some((errand, step)) =
            mind.errand.as_ref().and_then(|it| Some((it, it.step()?.clone())))
        else {
            take!(
                self,
                Script,
                "it has EXECUTE_SCRIPT but no script",
                self.world.untried_save.is_none().then_some(", as a save keeps none"),
                ". The game freezes it, or crashes"
            );
            return true;
        };
        take!(
            self,
            Script,
            "step ",
            errand.next + 1,
            " of ",
            errand.steps.len(),
            ": ",
            step.describe(self.world)
        );
        let has_call = self.world.rules.has(Switch::ScriptCalls);
        let done = match step {
            ScriptStep::MovePoint(goal) => {
                self.head_for(action, goal);
                action.chosen == goal
            }
            ScriptStep::DropItem(kinds) => {
                self.drop_all(id, kinds);
                true
            }
            ScriptStep::CollectMushroom if !has_call => self.collect(action),
            ScriptStep::Call(callee) if has_call => {
                let answer = self.call(Hook::Call { callee, creature: id });
                answer == Answer::Bool(true)
                    || answer == Answer::Unanswered && self.world.rules.has(Switch::FailedCallSkips)
            }
            _ => {
                detail!(self, "these rules have no such command, so the step never ends");
                false
            }
        };
        action.ended_step = done;
        if done && let Some(errand) = &mut self.world[id].mind.errand {
            errand.next = (errand.next + 1) % errand.steps.len().max(1);
            detail!(self, "that ends the step");
        }
        true
    }

    fn drop_all(&mut self, id: CreatureId, kinds: ItemKind) {
        let here = self.world[id].place;
        while let Some(item) =
            self.world[id].gear.inventory.iter().find(|item| item.is(kinds)).cloned()
        {
            report!(self, Items, id, " drops ", item.to_string(), " at ", here);
            self.world.gear_mut(id).remove(item.id);
            self.world.drop_item(here, item);
        }
    }

    /// Whether the step is done.
    fn collect(&mut self, action: &mut Action) -> bool {
        let (id, here) = (action.creature, self.world[action.creature].place);
        let Some(plant @ &Feature { kind: FeatureKind::Plant { harvests }, .. }) =
            self.world.feature(here)
        else {
            action.chosen = here.location.at(here.cell.random_step(self.world.rng()));
            detail!(self, "no plant here, so it steps at random");
            return false;
        };
        let spec = ItemSpec::herb(&plant.name);
        let left = (harvests > 1).then(|| Feature {
            kind: FeatureKind::Plant { harvests: harvests - 1 },
            ..plant.clone()
        });
        self.world.set_feature(here, left);
        let item = self.world.new_item(spec, 1);
        if !self.world[id].can_lift(&item) {
            return false;
        }
        detail!(self, "picks ", item.to_string());
        report!(self, Items, id, " picks ", item.to_string(), " at ", here);
        self.world.gear_mut(id).add(item);
        self.world.rng().chance(1, 2)
    }
}
