//! How each save in `sample-saves/` is made.

use std::path::{Path, PathBuf};

use watchpost_core::{
    experiment::{Setup, Subject},
    explanation::Log,
    game::Options,
    progress::Progress,
    simulation::Turn,
    timeline::Timeline,
    wpsave::Storable,
};
use watchpost_games::{open, with_game};

use crate::support::repository;

/// How one sample save is made.
pub struct Recipe {
    name: &'static str,
    /// This path is inside `sample-saves/`.
    source: &'static str,
    /// Where it opens. The turns before it can be rewound.
    turn: Turn,
    experiment: Option<fn() -> Setup>,
}

pub const RECIPES: [Recipe; 3] = [
    Recipe {
        name: "showcase",
        source: "showcase",
        turn: Turn(66),
        experiment: Some(holding_the_gate),
    },
    Recipe { name: "tour", source: "tour", turn: Turn(0), experiment: None },
    Recipe { name: "outpost", source: "outpost/outpost.map", turn: Turn(60), experiment: None },
];

/// How tough must one guard be to hold off a whole raid?
fn holding_the_gate() -> Setup {
    Setup {
        seeds: 500,
        variations: vec!["gate_guard.To+=10..50:10".to_owned()],
        ..Setup::new(Subject::Duel(["gate_guard", "8*raider"].map(str::to_owned)))
    }
}

impl Recipe {
    /// The second is built into the program, whose packaged crate cannot reach the first.
    pub fn destinations(&self) -> [PathBuf; 2] {
        ["sample-saves", "app/samples"]
            .map(|folder| repository().join(folder).join(format!("{}.wpsave", self.name)))
    }

    pub fn make(&self, out: &Path) {
        let source = repository().join("sample-saves").join(self.source);
        let document =
            open(&source, &Options::default(), &Progress::default()).expect("a sample opens");
        with_game!(document, opened => self.run_and_save(opened.game, out));
    }

    fn run_and_save(&self, start: impl Storable, out: &Path) {
        let mut timeline = Timeline::new(start);
        _ = timeline.seek(self.turn, &mut Log::default());
        timeline
            .archive()
            .without_build_id()
            .with_experiment(self.experiment.map(|setup| setup()))
            .write(out, &Progress::default())
            .expect("a sample can be written");
    }
}
