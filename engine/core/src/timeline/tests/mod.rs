mod events;
mod history;
mod questions;
mod reopening;

use super::{Timeline, toy::Toy};
use crate::{explanation::Log, simulation::Turn};

fn quiet() -> Log {
    Log::default()
}

fn run(seed: u64, to_turn: u64) -> Timeline<Toy> {
    let mut timeline = Timeline::new(Toy::new(seed));
    _ = timeline.seek(Turn(to_turn), &mut quiet());
    timeline
}
