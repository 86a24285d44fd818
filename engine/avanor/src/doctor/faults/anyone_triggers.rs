//! A place's handler does for anyone's step what was meant for the hero's.

use std::collections::{BTreeMap, HashMap};

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    lua::{Call, Callee, Request, Value},
    lua::{
        Script,
        syntax::{Kind, Node, Operator, SyntaxTree},
    },
    name::{Name, Origin},
    say,
    simulation::ActorId,
};

use super::Watched;
use crate::doctor::script_calls::{creature_in, for_each_request};
use crate::{
    Edit,
    doctor::Placed as _,
    lua::SPAWNS,
    sim::{AreaKind, Creature, LuaEvent, World},
};

const CAUSE: Cause =
    Cause::new("anyone-triggers", "A place's handler acts on anyone's step, not only the hero's");

/// A handler that asks one of these of its visitor is choosing between creatures.
const TELL_APART: [&str; 9] = [
    "(field)",
    ":GetCompanion",
    "GetCreatureClass",
    "GetGroupID",
    "GetObjectClass",
    "GetObjectGUID",
    "GetView",
    "HasAIFlag",
    "isUniqueCreature",
];

struct Deed {
    severity: Severity,
    what: Phrase,
    origin: Origin,
    visitor: ActorId,
}

#[derive(Default)]
struct Handler {
    /// The first of the weightiest kind.
    deed: Option<Deed>,
    tells_apart: bool,
}

/// The handler and the creature, if a place is being told of a step.
fn step_in(call: &Call) -> Option<(&Name, ActorId)> {
    let Callee::Global(function) = &call.callee else { return None };
    let events = [LuaEvent::Move, LuaEvent::MoveIn, LuaEvent::MoveOut]
        .map(|event| Value::from(event as i32));
    events.contains(call.args.first()?).then_some((function, creature_in(&call.args, 1)?))
}

/// `story` is the value of each quest and flag so far, since setting one to what it is does nothing.
fn weigh(
    request: &Request,
    story: &mut HashMap<(bool, Value), Value>,
) -> Option<(Severity, Phrase)> {
    let mut changes = |is_flag: bool| {
        let [name, value, ..] = request.args.get(usize::from(is_flag)..)? else { return None };
        let before = story.insert((is_flag, name.clone()), value.clone());
        (before.unwrap_or(0.into()) != *value).then(|| name.to_string())
    };
    Some(match request.function.as_str() {
        "Quest" | "QuestModify" => (Severity::Warning, say!["changed the quest ", changes(false)?]),
        ":SetFlag" => (Severity::Warning, say!["changed the flag ", changes(true)?]),
        ":WinGame" => (Severity::Warning, say!["won the game"]),
        "AskQuestion" => (Severity::Warning, say!["put a question to the player"]),
        "GiveAward" | "GiveObjectToCreature" | "MoneyOperation" => {
            (Severity::Warning, say!["handed over goods or money"])
        }
        "AddMessage" => (Severity::Note, say!["showed the player a message"]),
        function if SPAWNS.contains(&function) || function == "CreatureNear" => {
            (Severity::Warning, say!["made a creature"])
        }
        _ => return None,
    })
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let (start, end) = (watched.start.world(), watched.end.world());
    let Some(script_state) = watched.end.script_state() else { return Vec::new() };
    let hero = start.hero().map(|hero| hero.id.guid);
    let (mut handlers, mut story) = (BTreeMap::<Name, Handler>::new(), HashMap::new());
    for_each_request(watched.end, |call, request| {
        let weighed = weigh(request, &mut story);
        let Some((function, visitor)) = step_in(call).filter(|&(_, visitor)| Some(visitor) != hero)
        else {
            return;
        };
        let handler = handlers.entry(function.clone()).or_default();
        handler.tells_apart |= TELL_APART.contains(&request.function.as_str())
            && creature_in(&request.args, 0) == Some(visitor);
        if let (Some((severity, what)), Some(origin)) = (weighed, &request.origin)
            && handler.deed.as_ref().is_none_or(|known| severity < known.severity)
        {
            handler.deed = Some(Deed { severity, what, origin: origin.clone(), visitor });
        }
    });
    let finding = |(function, Handler { deed, tells_apart }): (Name, Handler)| {
        let deed = deed.filter(|_| !tells_apart)?;
        let naming =
            script_state.sources.files.values().filter(|text| text.contains(function.as_str()));
        let chooses =
            naming.flat_map(Script::syntax).any(|tree| chooses_its_visitor(tree, &function));
        (!chooses).then(|| report(end, &function, deed))
    };
    handlers.into_iter().filter_map(finding).collect()
}

/// Whether a handler's text makes a condition of its second parameter, other than to favour the hero.
fn chooses_its_visitor(tree: &SyntaxTree, function: &str) -> bool {
    let is_handler = |node: &Node| {
        node.kind() == Kind::Function && node.assigned_to().and_then(Node::name) == Some(function)
    };
    let Some(handler) = tree.nodes().find(is_handler) else { return false };
    let Some(visitor) = handler.variables().nth(1) else { return false };
    let choices = || handler.descendants().filter(|node| node.kind() == Kind::If);
    // Conditions and blocks come in pairs, so a block that is left over follows `else`.
    let has_else = choices().any(|choice| choice.children().len() % 2 == 1);
    let favours_hero = |mention: Node| {
        mention.passed_to().is_some_and(|call| {
            let around = call.node.with_parentheses().parent().map(Node::kind);
            call.name() == "isHero" && around != Some(Kind::Operation(Operator::Not)) && !has_else
        })
    };
    let conditions = choices().flat_map(Node::children).filter(|node| node.kind() != Kind::Block);
    conditions
        .flat_map(Node::descendants)
        .any(|node| node.is_same_variable(visitor) && !favours_hero(node))
}

fn report(
    world: &World,
    function: &Name,
    Deed { severity, what, origin, visitor }: Deed,
) -> Finding<Edit> {
    let dead =
        || world.deaths.iter().map(|death| &death.who).find(|who| who.id == visitor).cloned();
    let who = world.find(visitor).map(Creature::who).or_else(dead);
    let stepper = who.clone().map_or(say!["a creature"], |who| say![who]);
    let message = say![
        function,
        " ",
        what,
        " at ",
        origin.clone(),
        " for a step of ",
        stepper,
        ". The game calls a place's handler for everyone; test isHero() first."
    ];
    let finding = Finding {
        actor: who,
        origins: vec![origin],
        subject: Some(function.to_string()),
        ..Finding::new(severity, CAUSE, message)
    };
    let mut areas =
        world.maps().flat_map(|(id, location)| location.areas.iter().map(move |area| (id, area)));
    let handled = areas.find(
        |(_, area)| matches!(&area.kind, AreaKind::Event { function: known } if known == function),
    );
    match handled {
        Some((location, area)) => finding.at(world, location.at(area.rect.centre())),
        None => finding,
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::super::test_support::*;

    fn inn(handler: &str) -> String {
        format!(
            "Hall('A', 8) Porter = Guardian('monk', 'inn', 1, 1, 6, 2) EventPlace(4, 1, 3, 2, 'Greet') Quest('ale', 0)
             function Greet(event, cr) {handler} end"
        )
    }

    #[test]
    fn a_handler_that_moves_the_story_on_for_anyone_is_a_warning() {
        for handler in [
            "AddMessage('Ho!') QuestModify('ale', 1)",
            "if isHero(cr) then AddMessage('Ho!') end QuestState:SetFlag('seen', 1)",
            "if not Sprung then Sprung = Creature('monk') end",
        ] {
            assert_snapshot!(only(&inn(handler), Severity::Warning, "anyone-triggers").message);
        }
        assert_snapshot!(
            only(&inn("AddMessage('Ho!')"), Severity::Note, "anyone-triggers").message,
            @"Greet showed the player a message at world/case.lua:2 for a step of monk #1. The game calls a place's handler for everyone; test isHero() first."
        );
    }

    #[test]
    fn one_that_chooses_its_visitor_or_changes_nothing_is_no_fault() {
        for handler in [
            "if isHero(cr) then QuestModify('ale', 1) end",
            "if not isHero(cr) then QuestModify('ale', 4) end",
            "if cr == Porter then QuestModify('ale', 2) end",
            "local group = GetGroupID(cr) if group == 'inn' then QuestModify('ale', 2) end",
            "QuestModify('ale', 0)",
        ] {
            assert_quiet(&inn(handler));
        }
    }
}
