//! Reading the saves that were frozen for each format version.

use watchpost_core::{
    explanation::{Log, Phrase},
    progress::Progress,
    simulation::{ActorId, Simulation},
    timeline::{BranchId, Breakpoint, Condition, Scope, Timeline},
    wpsave::Storable,
};
use watchpost_engine::open::{Document, Options, open};
use watchpost_tests::support::fixture;

pub fn frozen_with_notes<S: Storable>(
    name: &str,
    game: fn(Document) -> Option<S>,
) -> (Timeline<S>, Vec<Phrase>) {
    let mut opened = open(&fixture(name), &Options::default()).expect("it opens");
    let present = game(opened.document).expect("the game that was saved");
    let timeline =
        Timeline::reopen(present, &opened.history, &mut opened.notes, &Progress::default());
    (timeline, opened.notes)
}

pub fn frozen<S: Storable>(name: &str, game: fn(Document) -> Option<S>) -> Timeline<S> {
    frozen_with_notes(name, game).0
}

/// Each branch's name and last turn, and the turns of its edits and of its bookmarks.
pub fn branches<S: Simulation>(timeline: &Timeline<S>) -> Vec<(&str, u64, Vec<u64>, Vec<u64>)> {
    let outlines = timeline.branches().iter().map(|branch| {
        let edits = branch.interventions().iter().map(|it| it.at.turn.0).collect();
        let bookmarks = branch.bookmarks.iter().map(|it| it.at.turn.0).collect();
        (branch.name.as_str(), branch.frontier().turn.0, edits, bookmarks)
    });
    outlines.collect()
}

/// How many are alive, and one's HP and flags.
pub fn census(sim: &impl Simulation, of: u32) -> (usize, Option<(i64, u32)>) {
    let (mut count, mut found) = (0, None);
    sim.for_each_actor(&mut |id, vitals| {
        count += 1;
        if id == ActorId(of) {
            found = Some((vitals.hp, vitals.flags));
        }
    });
    (count, found)
}

pub fn go_to_the_end_of_the_original<S: Simulation>(timeline: &mut Timeline<S>) {
    let log = &mut Log::default();
    assert!(timeline.switch_to(BranchId::ORIGINAL, log).is_some());
    _ = timeline.seek(timeline.frontier(), log);
}

pub fn leaves_its_post(id: u32) -> [Breakpoint; 1] {
    [Breakpoint::new(Scope::One(ActorId(id)), Condition::LeavesArea)]
}
