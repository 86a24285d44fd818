//! Sixteen fights, beside what the real game (f4cefe7) made of each over 1,000 seeds.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde_json::Value;
use watchpost_core::{
    explanation::Log,
    rng::Rng,
    simulation::{Simulation, Turn},
};

use crate::{
    AvanorSimulation,
    lua::{Quests, Sources},
    save::{GameSave, SaveBytes},
    sim::{FeatureKind, Rules, Switch},
};

const TURNS: Turn = Turn(200);
const MOST_STANDARD_ERRORS: f64 = 3.5;

/// The template and HP of those left alive, by location.
type Survivors = BTreeMap<String, Vec<(String, f64)>>;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/arena").join(name)
}

fn sources() -> Sources {
    Sources::open(&fixture("world")).unwrap()
}

fn fight(mut run: AvanorSimulation) -> Survivors {
    run.run_to(TURNS, &mut Log::default());
    let mut survivors = Survivors::new();
    for creature in run.world().living() {
        let location = run.world()[creature.place.location].id.to_string();
        let hp = f64::from(i32::try_from(creature.hp).unwrap());
        survivors.entry(location).or_default().push((creature.nature.template.to_string(), hp));
    }
    survivors
}

fn fights(seeds: u64, start: impl Fn(u64) -> AvanorSimulation + Sync) -> Vec<Survivors> {
    (1..=seeds).into_par_iter().map(|seed| fight(start(seed))).collect()
}

#[derive(Clone, Copy)]
struct Sample {
    mean: f64,
    variance: f64,
    count: f64,
}

impl Sample {
    fn of(values: &[f64]) -> Self {
        let count: f64 = values.iter().map(|_| 1.0).sum();
        let mean = values.iter().sum::<f64>() / count;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, variance, count }
    }

    fn standard_errors_from(self, other: Self) -> f64 {
        (self.mean - other.mean)
            / (self.variance / self.count + other.variance / other.count).sqrt()
    }
}

/// One figure of the game's: a side's share of wins, or its survivors' HP.
struct Figure {
    location: String,
    side: String,
    is_hp: bool,
    game: Sample,
}

impl Figure {
    fn all(answers: &str) -> Vec<Self> {
        let mut figures = Vec::new();
        for line in fs::read_to_string(fixture(answers)).unwrap().lines() {
            let fight: Value = serde_json::from_str(line).unwrap();
            let number = |value: &Value| value.as_f64().unwrap();
            for (side, hp) in fight["survivor_hp"].as_object().unwrap() {
                let count = number(&fight["seeds"]);
                let share = number(&fight["wins"][side]) / count;
                let wins = Sample { mean: share, variance: share * (1.0 - share), count };
                let hp = Sample {
                    mean: number(&hp["mean"]),
                    variance: number(&hp["sd"]).powi(2),
                    count: number(&hp["n"]),
                };
                figures.extend([(false, wins), (true, hp)].map(|(is_hp, game)| Self {
                    location: fight["location"].as_str().unwrap().to_owned(),
                    side: side.clone(),
                    is_hp,
                    game,
                }));
            }
        }
        assert_eq!(figures.len(), 16 * 4);
        figures
    }

    /// A side wins if only its template is alive.
    fn values(&self, runs: &[Survivors]) -> Vec<f64> {
        let alive = runs.iter().map(|run| run.get(&self.location).map_or(&[][..], Vec::as_slice));
        let is_ours = |(template, _): &(String, f64)| *template == self.side;
        if self.is_hp {
            alive.flatten().filter(|survivor| is_ours(survivor)).map(|&(_, hp)| hp).collect()
        } else {
            alive.map(|alive| f64::from(!alive.is_empty() && alive.iter().all(is_ours))).collect()
        }
    }
}

/// Prints every figure, and fails on those that are too far from the game's.
fn assert_agreement(answers: &str, measure: impl Fn(&Figure) -> Sample) {
    let mut too_far = Vec::new();
    for figure in Figure::all(answers) {
        let Figure { location, side, game, .. } = &figure;
        let ours = measure(&figure);
        let errors = ours.standard_errors_from(*game);
        let what = if figure.is_hp { "HP" } else { "wins" };
        let line = format!(
            "{location:9} {side:12} {what:4} game {:7.3}  ours {:7.3}  {errors:+.1} SE",
            game.mean, ours.mean
        );
        println!("{line}");
        if errors.is_nan() || errors.abs() > MOST_STANDARD_ERRORS {
            too_far.push(line);
        }
    }
    assert!(too_far.is_empty(), "{too_far:#?}");
}

fn assert_runs_agree(answers: &str, runs: &[Survivors]) {
    // The game's thousand fights tell the spread better than a hundred of ours do.
    assert_agreement(answers, |figure| Sample {
        variance: figure.game.variance,
        ..Sample::of(&figure.values(runs))
    });
}

fn assert_new_games_agree(seeds: u64) {
    let sources = sources();
    assert_runs_agree(
        "results.jsonl",
        &fights(seeds, |seed| AvanorSimulation::build(&sources, None, seed).unwrap()),
    );
}

#[test]
fn a_hundred_new_games_agree_with_the_game() {
    assert_new_games_agree(100);
}

#[test]
#[ignore = "runs 16,000 fights"]
fn a_thousand_new_games_agree_with_the_game() {
    assert_new_games_agree(1000);
}

/// A new game as saving and loading leaves it: every slot counts, and magic traps are dead.
fn as_if_loaded(sources: &Sources, seed: u64) -> AvanorSimulation {
    let rules = Rules::V85.with(Switch::EmptySlotsDead, false);
    let mut run = AvanorSimulation::build(sources, Some(rules), seed).unwrap();
    let world = run.world_mut();
    let mined = world.find_location("TRAPS").unwrap();
    for (cell, mut feature) in BTreeMap::clone(&world[mined].features) {
        if let FeatureKind::Trap(trap) = &mut feature.kind {
            trap.was_loaded = true;
        }
        world.set_feature(mined.at(cell), Some(feature));
    }
    run
}

#[test]
#[ignore = "runs 16,000 fights"]
fn a_thousand_loaded_games_agree_with_the_game() {
    let sources = sources();
    assert_runs_agree(
        "results-from-saves.jsonl",
        &fights(1000, |seed| as_if_loaded(&sources, seed)),
    );
}

/// A save fixes the fighters' stats and gear, so four saves are four observations, however often
/// each is run. How much one start differs from another is measured on starts of our own.
#[test]
#[ignore = "needs ../shared/data"]
fn four_of_the_games_saves_agree_with_it() {
    let sources = sources();
    let fights_from = |start: AvanorSimulation| {
        fights(50, |seed| {
            let mut run = start.clone();
            *run.world_mut().rng() = Rng::new(seed);
            run
        })
    };
    let saves = [1, 2, 3, 4].map(|number| {
        let path = format!("../../../shared/data/avanor/arena/seed{number}-t0.svg.zst");
        let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
        let save = GameSave::read(SaveBytes::new(bytes), Rules::V85, 1, None).unwrap();
        fights_from(
            AvanorSimulation::attach(&save.world, &sources, &Quests::default(), &[]).unwrap(),
        )
    });
    let ours: Vec<_> = (1..=20).map(|seed| fights_from(as_if_loaded(&sources, seed))).collect();
    assert_agreement("results-from-saves.jsonl", |figure| {
        let by_start = |starts: &[Vec<Survivors>]| {
            let values =
                starts.iter().map(|runs| figure.values(runs)).filter(|values| !values.is_empty());
            Sample::of(&values.map(|values| Sample::of(&values).mean).collect::<Vec<_>>())
        };
        Sample { variance: by_start(&ours).variance, ..by_start(&saves) }
    });
}
