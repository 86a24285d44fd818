//! What works in a new game, and breaks once the player has saved it and loaded it again.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    debugging::{changes, describe},
    explanation::{Log, Phrase, Topic},
    findings::{Cause, Finding, Fix, Severity},
    lua::{Value, syntax::Kind},
    name::Name,
    progress::{Cancelled, Progress},
    say,
    simulation::Simulation as _,
};

use super::{Failure, go_round};
use crate::{
    AvanorSimulation, Edit,
    doctor::{
        Placed as _,
        script_calls::lines_in,
        script_text::{ScriptText, Written},
    },
    sim::{AiFlags, AreaKind, Controller, World},
};

const FAILS: Cause = Cause::new("fails-after-load", "A script fails after a load");
const GLOBAL_LOST: Cause =
    Cause::new("global-lost-on-load", "A hook reads what only InitWorld sets");
const TURNS_HOSTILE: Cause =
    Cause::new("enemies-after-load", "A follower turns on its companion after a load");
const ERRAND_LOST: Cause = Cause::new("errand-lost-on-load", "An errand is gone after a load");

fn warning(
    cause: Cause,
    subject: &str,
    message: Phrase,
    advice: &str,
    world: &World,
) -> Finding<Edit> {
    let fix = Some(Fix::advice(say![advice], world.turn()));
    Finding {
        fix,
        subject: Some(subject.to_owned()),
        ..Finding::new(Severity::Warning, cause, message)
    }
}

/// The functions and tables that the game will go on calling.
fn hooks_of(world: &World) -> BTreeSet<Name> {
    let mut hooks: BTreeSet<Name> =
        world.uses.objects.values().cloned().chain(["OnCreatureDie".into()]).collect();
    for creature in world.living() {
        hooks.extend(creature.nature.handler.clone());
        if let Controller::Lua(table) = &creature.mind.controller {
            hooks.insert(table.clone());
        }
    }
    for (_, location) in world.maps() {
        hooks.extend(location.timer.as_ref().map(|timer| timer.function.clone()));
        hooks.extend(location.areas.iter().filter_map(|area| match &area.kind {
            AreaKind::Event { function } => Some(function.clone()),
            AreaKind::Shop { handler, .. } => handler.clone(),
        }));
    }
    hooks
}

/// `Camp.chief`, for the `Camp` in that, with the node of the whole.
fn path_of(read: Written<'_>) -> Option<(String, Written<'_>)> {
    let members = read.node.ancestors().skip(1).take_while(|node| node.kind() == Kind::Member);
    Some(members.fold((read.variable()?, read), |(path, _), member| {
        (format!("{path}.{}", member.name().unwrap_or_default()), read.with(member))
    }))
}

/// A hook that first asks whether the variable is there is taken to cope without it.
fn lost_globals(run: &AvanorSimulation, loaded: &AvanorSimulation) -> Vec<Finding<Edit>> {
    let lost = changes(&run.own_variables(), &loaded.own_variables());
    let Some(scripts) = run.script_state().filter(|_| !lost.is_empty()) else { return Vec::new() };
    let text = ScriptText::of(&scripts.sources);
    let reads = text.reads_from(hooks_of(loaded.world()));
    let reads: Vec<_> = reads
        .into_iter()
        .filter_map(|(hook, read)| Some((hook, path_of(read)?)))
        .filter(|(_, (_, whole))| !whole.node.is_target())
        .collect();
    let mut by_variable = BTreeMap::new();
    for write in lost {
        let readers: Vec<_> = reads.iter().filter(|(_, (path, _))| write.touches(path)).collect();
        let is_checked =
            readers.iter().any(|(_, (path, whole))| *path == *write.name && whole.node.is_tested());
        let Some((hook, (path, _))) = readers.first().filter(|_| !is_checked) else { continue };
        let after = if write.new == Value::Nil {
            say!["nil"]
        } else {
            say!["back at ", describe(&write.new, &|handle| run.describe_handle(handle))]
        };
        let message = say![
            hook,
            " reads ",
            &write.name,
            ", which is set as the world is built. A load does not run InitWorld again, so it is then ",
            after,
            "."
        ];
        let advice = "set it at the top of its file, or keep it in QuestState";
        let lines: BTreeSet<_> = readers.iter().map(|(_, (_, whole))| whole.origin()).collect();
        let variable = path.split('.').next().unwrap_or(path);
        by_variable.entry(variable).or_insert_with(|| Finding {
            origins: lines.into_iter().collect(),
            ..warning(GLOBAL_LOST, variable, message, advice, run.world())
        });
    }
    by_variable.into_values().collect()
}

/// Of the creatures that share a template and a fate, the first stands for all.
fn lost_minds(before: &World, after: &World) -> Vec<Finding<Edit>> {
    let mut found = BTreeMap::new();
    for (old, new) in before.living().filter_map(|old| Some((old, after.get(old.id)?))) {
        let template = &old.nature.template;
        let mut add = |cause: Cause, message, advice| {
            _ = found.entry((cause, template)).or_insert_with(|| {
                warning(cause, template, message, advice, before).about(before, old)
            });
        };
        if let Some(leader) = before.companion(old).filter(|leader| {
            after.get(leader.id).is_some_and(|leader| after.hostility(new, leader).is_enemy())
        }) {
            let message = say![
                old.who(),
                " follows ",
                leader.who(),
                ". A save does not hold companions, and without one it takes that one for an enemy, and attacks."
            ];
            add(
                TURNS_HOSTILE,
                message,
                "set its companion again in its handler, on AI_TURN, or put both in one group",
            );
        }
        if old.mind.errand.is_some()
            && new.mind.errand.is_none()
            && new.mind.has(AiFlags::EXECUTE_SCRIPT)
        {
            let message = say![
                old.who(),
                " is on an errand, which a save does not hold. After a load it has EXECUTE_SCRIPT and no steps, and the game then freezes it or crashes."
            ];
            add(ERRAND_LOST, message, "give it the errand again from a hook, once after each load");
        }
    }
    found.into_values().collect()
}

/// `before` are the failures of the round that was made without a load.
pub(super) fn findings(
    run: &AvanorSimulation,
    before: &BTreeMap<String, Failure>,
    progress: &Progress,
) -> Result<Vec<Finding<Edit>>, Cancelled> {
    let (mut loaded, mut log) = (run.fork(), Log::default().with_events());
    let refusal = loaded
        .save_and_load(&mut log)
        .err()
        .map(|error| say![error.origin.map(|line| say![line, ": "]), error.message]);
    let is_loaded = refusal.is_none();
    let errors = log
        .events
        .into_iter()
        .filter(|event| event.topic == Topic::Error)
        .map(|event| event.text)
        .chain(refusal);
    let of_error = |error: Phrase| Finding {
        origins: lines_in(&error).cloned().collect(),
        ..Finding::new(
            Severity::Warning,
            FAILS,
            say!["As the game is saved and loaded, ", error, "."],
        )
    };
    let mut found: Vec<_> = errors.map(of_error).collect();
    found.dedup();
    if is_loaded {
        let failures =
            go_round(&loaded, progress)?.into_iter().filter(|(key, _)| !before.contains_key(key));
        let mut globals = lost_globals(run, &loaded);
        for failure in
            failures.map(|(_, failure)| failure.finding(&loaded, (Severity::Warning, FAILS), true))
        {
            // The variable is the cause, and the failure shows it.
            match globals
                .iter_mut()
                .find(|global| failure.origins.iter().any(|line| global.origins.contains(line)))
            {
                Some(global) => global.scenario = global.scenario.take().or(failure.scenario),
                None => found.push(failure),
            }
        }
        found.extend(globals.into_iter().chain(lost_minds(run.world(), loaded.world())));
    }
    Ok(found)
}
