//! Reading the saves that were frozen for each format version.

use watchpost_core::{
    explanation::{Log, Phrase},
    game::{Game, Options},
    progress::Progress,
    simulation::{ActorId, Simulation},
    timeline::{BranchId, Breakpoint, Condition, Scope, Timeline},
};
use watchpost_games::open_as;
use watchpost_tests::support::fixture;

pub(crate) fn frozen_with_notes<G: Game>(name: &str) -> (Timeline<G>, Vec<Phrase>) {
    let mut opened = open_as(&fixture(name), &Options::default()).expect("it opens");
    let timeline =
        Timeline::reopen(opened.game, &opened.history, &mut opened.notes, &Progress::default());
    (timeline, opened.notes)
}

pub(crate) fn frozen<G: Game>(name: &str) -> Timeline<G> {
    frozen_with_notes(name).0
}

/// Each branch's name and last turn, and the turns of its edits and of its bookmarks.
pub(crate) fn branches<S: Simulation>(
    timeline: &Timeline<S>,
) -> Vec<(&str, u64, Vec<u64>, Vec<u64>)> {
    let outlines = timeline.branches().iter().map(|branch| {
        let edits = branch.interventions().iter().map(|it| it.at.turn.0).collect();
        let bookmarks = branch.bookmarks.iter().map(|it| it.at.turn.0).collect();
        (branch.name.as_str(), branch.frontier().turn.0, edits, bookmarks)
    });
    outlines.collect()
}

/// How many are alive, and one's HP and flags.
pub(crate) fn census(sim: &impl Simulation, of: u32) -> (usize, Option<(i64, u32)>) {
    let (mut count, mut found) = (0, None);
    sim.for_each_actor(&mut |id, vitals| {
        count += 1;
        if id == ActorId(of) {
            found = Some((vitals.hp, vitals.flags));
        }
    });
    (count, found)
}

pub(crate) fn go_to_the_end_of_the_original<S: Simulation>(timeline: &mut Timeline<S>) {
    let log = &mut Log::default();
    assert!(timeline.switch_to(BranchId::ORIGINAL, log).is_some());
    _ = timeline.seek(timeline.frontier(), log);
}

pub(crate) fn leaves_its_post(id: u32) -> [Breakpoint; 1] {
    [Breakpoint::new(Scope::One(ActorId(id)), Condition::LeavesArea)]
}
