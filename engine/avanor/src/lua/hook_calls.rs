//! Turning each of the simulation's hooks into a call, with the arguments that the game gives it.

use std::sync::Arc;

use watchpost_core::{
    lua::{Call, Callee, FunctionId, Value},
    name::Name,
};

use super::{handles, host::ScriptHost};
use crate::sim::{self, AiHook, Answer, CreatureId, Hook, LocationId, LuaEvent, World};

/// The game's number for the event of an object being used.
pub(super) const OUTER_USE: i32 = 4;

/// Where a hook is called.
pub(super) fn location_of(hook: &Hook, world: &World) -> Option<LocationId> {
    match *hook {
        Hook::Timer { location, .. } => Some(location),
        Hook::Object { place, .. } => Some(place.location),
        _ => parties(hook).next().map(|id| world[id].place.location),
    }
}

/// What the game reads of the values that a hook returns.
pub(super) fn answer_in(values: &[Value]) -> Answer {
    match values.first() {
        Some(Value::Bool(verdict)) => Answer::Bool(*verdict),
        Some(Value::Number(number)) => Answer::Number(number.whole()),
        _ => Answer::Nothing,
    }
}

/// What the game makes of a hook's answer, in words that follow "returns 1, ".
pub(super) fn effect_of(hook: &Hook, answer: Answer, world: &World) -> &'static str {
    let is_true = answer == Answer::Bool(true);
    match (hook, answer) {
        (Hook::Ai { hook: AiHook::IsEnemy, .. }, Answer::Bool(true)) => "so that one is an enemy",
        (Hook::Ai { hook: AiHook::IsEnemy, .. }, Answer::Bool(false)) => "so that one is no enemy",
        (Hook::Ai { hook: AiHook::IsEnemy, .. }, _) => "so the standard test decides",
        (Hook::Ai { .. }, _) if is_true => "so the standard reaction is skipped",
        (Hook::Ai { .. }, _) => "so the standard reaction follows",
        (Hook::Call { .. }, _) if is_true => "so the errand goes on to its next step",
        (Hook::Call { .. }, _) => "so the errand stays at this step",
        (Hook::Timer { .. }, _) if world.timer_goes_on(answer) => "so the timer goes on",
        (Hook::Timer { .. }, _) => "so the timer ends",
        (Hook::Gift { .. }, _) if world.is_yes(answer) => "so the gift is taken",
        (Hook::Gift { .. }, _) => "so the gift is handed back",
        (Hook::Tool { .. }, Answer::Number(2)) => "so the work goes on",
        (Hook::Tool { .. }, _) => "so the work ends",
        (Hook::Modifier { .. }, Answer::Number(_)) => "which is its new strength",
        (Hook::Object { .. }, Answer::Number(_)) => "which is its next wait",
        _ => "which has no bearing on the turn",
    }
}

pub(super) fn parties(hook: &Hook) -> impl Iterator<Item = CreatureId> + use<> {
    let parties = match *hook {
        Hook::Event { creature, other, .. } => [Some(creature), other],
        Hook::Ai { creature, other, .. } => [Some(creature), Some(other)],
        Hook::Gift { creature, giver, .. } => [Some(creature), Some(giver)],
        Hook::Use { creature, .. }
        | Hook::Tool { creature, .. }
        | Hook::Consume { creature, .. }
        | Hook::Call { creature, .. }
        | Hook::Modifier { creature, .. } => [Some(creature), None],
        Hook::Died { creature, killer } => [Some(creature), killer],
        Hook::Item { creature, .. } => [creature, None],
        Hook::Timer { .. } | Hook::Object { .. } => [None, None],
    };
    parties.into_iter().flatten()
}

impl ScriptHost {
    pub(super) fn call_for(&mut self, world: &World, hook: &Hook) -> Call {
        let mut args: Vec<_> = parties(hook).map(Value::from).collect();
        let callee = match hook {
            Hook::Event { function, event, .. } => {
                args.insert(0, (*event as i32).into());
                if *event == LuaEvent::Chat {
                    args.resize(3, Value::Nil);
                    args.push("".into());
                }
                Callee::Global(function.clone())
            }
            Hook::Gift { function, item, .. } => {
                args.insert(0, (LuaEvent::GiveItem as i32).into());
                args.push(Value::handle(handles::ITEM, item.0));
                Callee::Global(function.clone())
            }
            Hook::Use { function, place, .. } => {
                let number = Arc::make_mut(&mut self.script_state).object_number(*place);
                args.insert(0, OUTER_USE.into());
                args.push(Value::handle(handles::OBJECT, number));
                Callee::Global(function.clone())
            }
            Hook::Tool { function, has_started, tool, .. } => {
                let stage = if *has_started { "PROGRESS" } else { "START" };
                args.splice(..0, [stage.into(), Value::handle(handles::ITEM, tool.0)]);
                Callee::Global(function.clone())
            }
            Hook::Consume { function, potion, .. } => {
                args.splice(..0, potion.clone().map(Value::from));
                Callee::Global(function.clone())
            }
            Hook::Ai { class, hook, .. } => {
                let name = match hook {
                    AiHook::IsEnemy => "isEnemy",
                    AiHook::WasAttacked => "onWasAttacked",
                    AiHook::Died => "onDie",
                };
                Callee::Member { table: class.clone(), name: name.into() }
            }
            Hook::Died { creature, .. } => {
                args.resize(2, Value::Nil);
                args.push(world[*creature].nature.class.name.clone().into());
                Callee::Global("OnCreatureDie".into())
            }
            Hook::Modifier { function, strength, .. } => {
                args.push((*strength).into());
                Callee::Global(function.clone())
            }
            Hook::Object { function, place } => {
                let number = Arc::make_mut(&mut self.script_state).object_number(*place);
                args.push(Value::handle(handles::OBJECT, number));
                Callee::Global(function.clone())
            }
            Hook::Item { function, item, .. } => {
                args.insert(0, Value::handle(handles::ITEM, item.0));
                Callee::Global(function.clone())
            }
            Hook::Timer { function, location } => {
                args.push(Value::handle(handles::LOCATION, location.0));
                Callee::Global(function.clone())
            }
            Hook::Call { callee: sim::Callee::Global(name), .. } => Callee::Global(name.clone()),
            Hook::Call { callee: sim::Callee::Value(number), .. } => {
                Callee::Function(FunctionId(*number))
            }
        };
        self.script_state.spellings.restore(&mut args);
        Call { callee, args }
    }
}

pub(super) fn name_of(callee: &Callee) -> Name {
    match callee {
        Callee::Global(name) | Callee::Chunk { name, .. } | Callee::Typed(name) => name.clone(),
        Callee::Member { table, name } => format!("{table}.{name}").into(),
        Callee::Function(id) => format!("CALL function {}", id.0).into(),
    }
}
