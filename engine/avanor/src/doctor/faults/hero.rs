//! What becomes of a save's hero, if the player does nothing.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Fault, Finding, Severity},
    say,
};

use super::Watched;
use crate::{Edit, doctor::Placed as _};

const DIES: Cause = Cause::new("hero-dies", "The hero dies, unless he acts");
const IN_DANGER: Cause = Cause::new("hero-in-danger", "The hero is attacked, unless he acts");
const MOST_NAMED: usize = 5;

fn fate(watched: &Watched) -> Option<Finding<Edit>> {
    let world = watched.start.world();
    // A hero who is played has his scenario to say what happens.
    let hero = world.hero().filter(|_| {
        world.play.as_ref().is_none_or(|play| play.steps.is_empty() && play.hero.is_none())
    })?;
    let attacks: Vec<_> = watched
        .watch
        .quarrels
        .in_order()
        .into_iter()
        .filter(|quarrel| quarrel.target.id == hero.id.guid)
        .collect();
    let attackers = attacks.first().map(|first| {
        let named = Phrase::joined(
            attacks.iter().take(MOST_NAMED).map(|attack| attack.attacker.clone()),
            ", ",
        );
        say![
            " From ",
            first.turn,
            " he is attacked by ",
            named,
            (attacks.len() > MOST_NAMED).then_some(" and more"),
            "."
        ]
    });
    let state = say![hero.who(), " has ", hero.hp, " of ", hero.max_hp(), " HP."];
    let (cause, since, message) = match watched.deaths().find(|death| death.who.id == hero.id.guid)
    {
        Some(death) => (
            DIES,
            death.turn,
            say![
                state,
                attackers,
                " If he only waits, he",
                death.describe(),
                " on ",
                death.turn,
                "."
            ],
        ),
        None => (
            IN_DANGER,
            attacks.first()?.turn,
            say![state, attackers, " He lives through this run, though he only waits."],
        ),
    };
    Some(Finding {
        since: Some(since),
        leads: true,
        fault: Fault::Unassigned,
        ..Finding::new(Severity::Warning, cause, message).about(world, hero)
    })
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    Vec::from_iter(fate(watched))
}
