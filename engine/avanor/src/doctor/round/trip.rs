//! Making one visit on a copy of the world, as each kind of visitor and with each answer.

use std::{collections::VecDeque, sync::Arc};

use watchpost_core::{
    explanation::{Log, Phrase, Topic},
    lua::Value,
    name::Name,
    progress::{Cancelled, Progress},
    scenario::{Scenario, Step},
};

use super::visit::{Visit, site};
use crate::{
    AvanorSimulation,
    play::{read_hero, read_step},
    sim::{ItemKind, Play, Question, Sim},
};

/// A dialogue may go on for ever, so each visitor gives up after trying this many ways through it.
const MOST_TRIES: usize = 40;
const MOST_ACTIONS: usize = 30;
const FORTUNE: i32 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Visitor {
    pub has_empty_hands: bool,
    pub is_rich: bool,
}

/// A script's failure, with all that led to it.
pub(super) struct Mishap {
    pub visitor: Visitor,
    pub answers: Vec<Name>,
    pub error: Phrase,
    pub scenario: Scenario,
}

/// Each answer, with the index of the step that gives it.
type Answers = Vec<(usize, Name)>;

/// How far one try got.
struct Tried {
    /// This has only the steps that were begun.
    scenario: Scenario,
    /// The question that stopped it, with the index of its step.
    question: Option<(usize, Question)>,
}

/// Nobody but the hero acts, so this plays a scenario as it goes if the others keep out of his way.
fn play(
    sim: &mut Sim,
    visit: &Visit,
    visitor: Visitor,
    answers: &Answers,
) -> Result<Tried, String> {
    let gold = if visitor.is_rich { FORTUNE } else { 0 };
    let fields = Value::record([
        ("profession", "warrior".into()),
        ("gold", gold.into()),
        ("at", site(sim.world, visit.place)),
    ]);
    let hero = sim.cast_hero(&read_hero(&fields)?, None)?;
    let titles = |sim: &Sim, kinds, are_worn| -> Vec<_> {
        let gear = &sim.world[hero].gear;
        gear.inventory
            .iter()
            .filter(|item| item.is(kinds) && gear.is_worn(item.id) == are_worn)
            .map(crate::sim::Item::title)
            .collect()
    };
    let mut steps = Vec::new();
    if visitor.has_empty_hands {
        for held in titles(sim, ItemKind::WEAPON | ItemKind::SHIELD, true) {
            sim.take_off(hero, &held)?;
            steps.push(Value::record([("take_off", held.as_str().into())]));
        }
    }
    let prepared = steps.len();
    for (index, mut fields) in
        visit.steps(sim.world, &titles(sim, ItemKind::all(), false)).into_iter().enumerate()
    {
        let own: Vec<_> = answers
            .iter()
            .filter(|(step, _)| *step == index)
            .map(|(_, answer)| answer.clone().into())
            .collect();
        fields.extend((!own.is_empty()).then(|| ("answers", Value::list(own))));
        steps.push(Value::record(fields));
    }
    let orders = steps[prepared..]
        .iter()
        .map(|step| read_step(step).map(Arc::new))
        .collect::<Result<Vec<_>, _>>()?;
    *sim.world.play_mut() = Play { steps: Arc::new(orders), ..Play::default() };
    let mut begun = 0;
    for _ in 0..MOST_ACTIONS {
        let has_failed = sim.log.events.iter().any(|event| event.topic == Topic::Error);
        if has_failed || !sim.world[hero].alive || sim.world.play_mut().current().is_none() {
            break;
        }
        begun = sim.world.play_mut().results.len() + 1;
        sim.act(hero);
    }
    let steps = steps
        .into_iter()
        .take(prepared + begun)
        .map(|fields| Step { fields, line: None })
        .collect();
    let name = format!("{} does not fail", visit.function).into();
    let question =
        sim.world.play_mut().unanswered.take().map(|question| (begun.saturating_sub(1), question));
    Ok(Tried {
        scenario: Scenario { name, path: None, cast: vec![("hero".into(), fields)], steps },
        question,
    })
}

pub(super) fn mishaps(
    run: &AvanorSimulation,
    visit: &Visit,
    progress: &Progress,
) -> Result<Vec<Mishap>, Cancelled> {
    let mut found = Vec::new();
    for (has_empty_hands, is_rich) in [(false, true), (false, false), (true, true), (true, false)] {
        let (visitor, mut waiting) =
            (Visitor { has_empty_hands, is_rich }, VecDeque::from([Answers::new()]));
        for _ in 0..MOST_TRIES {
            let Some(answers) = waiting.pop_front() else { break };
            progress.advance(0)?;
            let mut log = Log::default().with_events();
            let Ok(Tried { scenario, question }) =
                run.what_if(&mut log, |sim| play(sim, visit, visitor, &answers))
            else {
                break;
            };
            if let Some(failure) = log.events.into_iter().find(|event| event.topic == Topic::Error)
            {
                found.push(Mishap {
                    visitor,
                    answers: answers.into_iter().map(|(_, answer)| answer).collect(),
                    error: failure.text,
                    scenario,
                });
            } else if let Some((step, Question { choices, .. })) = question {
                waiting.extend(
                    choices
                        .into_iter()
                        .map(|(key, _)| [answers.clone(), vec![(step, key)]].concat()),
                );
            }
        }
    }
    Ok(found)
}
