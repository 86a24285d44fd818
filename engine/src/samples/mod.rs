//! The worlds that are built into the program.
//!
//! Their scripts are in `sample-saves/`, which a packaged crate cannot reach, so each has a packed
//! copy here. `cargo run -p watchpost-engine --example remake_samples` renews the copies.

use std::io;

use crate::{
    explanation::Log,
    name::Name,
    open::DEFAULT_SEED,
    scripting::{Run, ScriptError, Sources},
    simulation::{ActorId, Simulation, Turn},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    Showcase,
    Tour,
}

impl Sample {
    pub const ALL: [Self; 2] = [Self::Showcase, Self::Tour];

    /// Its folder in `sample-saves/`, and its save there.
    pub fn id(self) -> &'static str {
        match self {
            Self::Showcase => "showcase",
            Self::Tour => "tour",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Showcase => "Wardenford",
            Self::Tour => "Tour of the flags",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Showcase => "A walled town, a raid at its gate, and three guards who are stuck.",
            Self::Tour => "A room for each AI flag: one creature has it, and its twin does not.",
        }
    }

    /// Where it is best seen from: the showcase's guards have been stuck long enough to show it.
    pub fn opening_turn(self) -> Turn {
        match self {
            Self::Showcase => Turn(66),
            Self::Tour => Turn(0),
        }
    }

    /// The creature to select first.
    pub fn lead(self, run: &Run) -> Option<ActorId> {
        let template = match self {
            Self::Showcase => "toll_keeper",
            Self::Tour => "with ALLOW_PICK_UP",
        };
        run.world().living().find(|it| it.nature.template.as_str() == template).map(|it| it.id.guid)
    }

    pub fn sources(self) -> Result<Sources, ScriptError> {
        let packed: &[u8] = match self {
            Self::Showcase => include_bytes!("showcase.zst"),
            Self::Tour => include_bytes!("tour.zst"),
        };
        let text = zstd::decode_all(packed).map_err(|error| error.to_string())?;
        let parts: Vec<_> = text.split(|&byte| byte == 0).map(Name::from_bytes).collect();
        let files =
            parts.as_chunks().0.iter().map(|[name, text]| (name.clone(), text.clone())).collect();
        Ok(Sources { files, ..Sources::from_texts(&[]) })
    }

    /// The world at turn 0.
    pub fn build(self) -> Result<Run, ScriptError> {
        Run::build(&self.sources()?, None, DEFAULT_SEED)
    }

    /// The world at its [opening turn](Self::opening_turn).
    pub fn run(self) -> Result<Run, ScriptError> {
        let mut run = self.build()?;
        run.run_to(self.opening_turn(), &mut Log::default());
        Ok(run)
    }
}

/// The form that [`Sample::sources`] reads.
pub fn pack(sources: &Sources) -> io::Result<Vec<u8>> {
    let parts: Vec<_> =
        sources.files.iter().flat_map(|(name, text)| [name.as_str(), text.as_str()]).collect();
    zstd::bulk::compress(parts.join("\0").as_bytes(), 19)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        avanor::{AiFlags, World},
        explanation::Topic,
    };

    fn flags_in(world: &World) -> AiFlags {
        world.living().map(|it| it.mind.flags).collect()
    }

    #[test]
    fn each_sample_has_every_flag_and_runs_without_a_complaint() {
        for sample in Sample::ALL {
            let (mut run, mut log) = (sample.run().unwrap(), Log::default());
            assert_eq!(flags_in(run.world()), AiFlags::all());
            assert!(sample.lead(&run).is_some());
            run.run_to(Turn(400), &mut log);
            assert_eq!((log.events, run.stage().unwrap().notes()), (Vec::new(), Vec::new()));
        }
    }

    #[test]
    fn the_showcase_has_fights_healing_and_three_guards_who_never_move() {
        let (mut run, mut log) = (Sample::Showcase.build().unwrap(), Log::default().with_events());
        run.run_to(Turn(400), &mut log);
        assert!(log.events.iter().any(|event| event.topic == Topic::Death));
        assert!(log.events.iter().any(|event| event.text.to_string().starts_with("healer")
            && event.text.to_string().contains("cure")));
        let still = run
            .world()
            .living()
            .filter(|it| it.nature.look.glyph == 'G' && it.last_moved < Turn(10));
        assert_eq!(
            still.map(|it| it.nature.name.as_str()).collect::<Vec<_>>(),
            ["toll keeper", "lookout", "bank guard"]
        );
    }

    #[test]
    fn in_the_tour_a_flag_is_all_that_parts_two_twins() {
        let mut run = Sample::Tour.build().unwrap();
        let start = run.world().clone();
        run.run_to(Turn(30), &mut Log::default());
        let changed = |name: String| {
            let now = run.world().living().find(|it| it.nature.name.as_str() == name).unwrap();
            (now.place, &now.gear) != (start[now.id].place, &start[now.id].gear)
        };
        let left = |name: String| {
            let now = run.world().living().find(|it| it.nature.name.as_str() == name).unwrap();
            now.place.location != start[now.id].place.location
        };
        for flag in
            ["ALLOW_PICK_UP", "ALLOW_WEAR_ITEM", "PROTECT_AREA", "RANDOM_MOVE", "EXECUTE_SCRIPT"]
        {
            assert!(
                changed(format!("with {flag}")) && !changed(format!("without {flag}")),
                "{flag}"
            );
        }
        for flag in ["ALLOW_MOVE_WAY_UP", "ALLOW_MOVE_WAY_DOWN", "ALLOW_MOVE_OUT", "FIND_WAY"] {
            assert!(left(format!("with {flag}")) && !left(format!("without {flag}")), "{flag}");
        }
        assert!(!changed("with PEACEFUL".into()) && changed("without PEACEFUL".into()));
        assert!(!changed("with EXPLORER_MOVE".into()));
    }
}
