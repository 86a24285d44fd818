//! The engine, on a toy whose chances are known.

use super::*;
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    rng::Rng,
    simulation::{ActorId, Turn},
    timeline::{
        Timeline,
        toy::{Toy, Tweak},
    },
};

/// Each run tosses a coin, and rolls three dice.
pub(crate) struct Odds {
    per_cent: i64,
    turns: u64,
    /// Runs fail when the first sentry ends left of this.
    fails_left_of: i32,
}

impl Experimental for Toy {
    type Recipe = Odds;

    const RUN_TURNS: u64 = 8;

    fn offer(&self) -> Offer {
        Offer::default()
    }

    fn recipe(&self, setup: &Setup, variant: &Variant, _: bool) -> Result<Odds, SetupError> {
        let turns = setup.turns.unwrap_or(Self::RUN_TURNS);
        let mut odds = Odds { per_cent: 30, turns, fails_left_of: i32::MIN };
        for change in &variant.changes {
            match change {
                Change::Setting { key, value } if key == "odds" => {
                    odds.per_cent = value.parse().unwrap();
                }
                Change::Setting { value, .. } => odds.fails_left_of = value.parse().unwrap(),
                _ => {}
            }
        }
        Ok(odds)
    }

    fn caveats(_: &Odds) -> Vec<String> {
        Vec::new()
    }

    fn start(_: &Odds, seed: u64) -> Result<Self, String> {
        Ok(Self::new(seed))
    }

    fn play(odds: &Odds, course: &mut Course<Self>) -> Result<Outcome, Halt> {
        let end = course.sim.turn() + odds.turns;
        while course.sim.turn() < end {
            course.step(Self::step)?;
        }
        let first = course.sim.vitals(ActorId(0)).unwrap();
        assert!(first.spot.x >= odds.fails_left_of, "too far left");
        let hash = course.sim.state_hash().to_string();
        let mut rng = Rng::new(u64::from_str_radix(&hash, 16).unwrap());
        let heads = rng.chance(odds.per_cent, 100);
        let dice: i64 = (0..3).map(|_| rng.below(6) + 1).sum();
        let face = if heads { "heads" } else { "tails" };
        let mut outcome = Outcome { turns: odds.turns, ..Outcome::default() };
        outcome
            .set_report(format!("won={heads} dice={dice}, hp={}/20 face={face}.", first.hp).into());
        if heads {
            let metrics = [(Metric::Survivors, 2.0)].into();
            let side = SideOutcome { started: 2, metrics, ..SideOutcome::default() };
            outcome
                .sides
                .insert(SideName { location: "L".into(), rank: 0, side: "rare".into() }, side);
        }
        Ok(outcome)
    }
}

fn setup(seeds: u64, variations: &[&str]) -> Setup {
    let variations = variations.iter().map(ToString::to_string).collect();
    Setup { seeds, variations, ..Setup::default() }
}

fn prepare(setup: &Setup) -> Experiment<Toy> {
    let basis = Basis::of(&Timeline::new(Toy::new(1)));
    Experiment::prepare(&basis, setup, &Progress::default()).unwrap()
}

fn results(setup: &Setup) -> Results {
    let experiment = prepare(setup);
    experiment.run(&Progress::default()).unwrap();
    experiment.into_results()
}

#[test]
fn intervals_cover_a_known_chance_and_a_known_mean_about_95_times_in_100() {
    let mut covered = [0; 2];
    for batch in 0..1000 {
        let setup = Setup { first_seed: batch * 60, turns: Some(0), ..setup(60, &[]) };
        let measures = &results(&setup).variants[0].measures;
        for (count, (name, truth)) in covered.iter_mut().zip([("won", 0.3), ("dice", 10.5)]) {
            let Estimate { low, high, .. } = measures[name].estimate();
            *count += u32::from((low..=high).contains(&truth));
        }
    }
    assert!(covered.iter().all(|count| (925..=975).contains(count)), "{covered:?}");
}

#[test]
fn a_difference_is_judged_seed_by_seed() {
    let verdict = |seeds, variation| {
        let results = results(&setup(seeds, &[variation]));
        assert_eq!(results.variants[0].measures["won"].difference(results.threshold()), None);
        results.variants[1].measures["won"].difference(results.threshold()).unwrap().significance
    };
    assert_eq!(verdict(200, "odds=30"), Significance::Identical);
    assert_eq!(verdict(200, "odds=40"), Significance::MoreThanChance);
    assert_eq!(verdict(4, "odds=100"), Significance::CouldBeChance);
}

#[test]
fn the_results_do_not_depend_on_the_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| results(&setup(300, &["odds=10..50:20"])))
    };
    assert_eq!(on(1), on(7));
}

#[test]
fn a_side_or_a_word_that_a_run_lacks_counts_as_nothing() {
    let results = results(&setup(100, &["odds=0"]));
    let [unchanged, never] = &results.variants[..] else { panic!() };
    let mean = |name: &str| unchanged.measures[name].estimate().mean;
    let survivors =
        |of: &VariantResults| of.sides.values().next().unwrap().metrics[&Metric::Survivors].clone();
    assert!(mean("won") > 0.1 && (mean("won") - mean("face=heads")).abs() < 1e-9);
    assert!((mean("face=heads") + mean("face=tails") - 1.0).abs() < 1e-9);
    assert!((survivors(unchanged).estimate().mean - 2.0 * mean("won")).abs() < 1e-9);
    assert_eq!(survivors(never).values.runs(), 100);
    assert!(
        (survivors(never).difference(results.threshold()).unwrap().estimate.mean
            + 2.0 * mean("won"))
        .abs()
            < 1e-9
    );
}

#[test]
fn a_run_that_panics_is_counted_and_the_others_go_on() {
    let results = results(&setup(30, &["fail=-2"]));
    let variant = &results.variants[1];
    let failed = variant.failures().count() as u64;
    assert!(failed > 0 && variant.sound_runs() > 0);
    assert_eq!((variant.runs.len(), variant.measures["won"].values.runs()), (30, 30 - failed));
    assert!(results.warnings().iter().any(|warning| warning.ends_with("too far left")));
}

#[test]
fn cancelling_keeps_the_first_runs_and_the_rest_can_follow() {
    let setup = setup(3000, &["odds=50"]);
    let experiment = prepare(&setup);
    let progress = Progress::default();
    let mut taken = Vec::new();
    let stopped = in_order(0..u64::MAX, &progress, Ok, |job, _| {
        taken.push(job);
        if job == 100 {
            progress.cancel();
        }
    });
    assert_eq!(stopped, Err(Cancelled));
    assert!(taken.len() > 100 && taken.iter().copied().eq(0..taken.len() as u64));

    let progress = Progress::default();
    std::thread::scope(|scope| {
        scope.spawn(|| experiment.run(&progress));
        while progress.counts().0 == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
    });
    assert!(experiment.results().runs_done() > 0);
    experiment.run(&Progress::default()).unwrap();
    assert_eq!(experiment.into_results(), results(&setup));
}

#[test]
fn a_branch_is_a_variant_and_its_runs_replay_with_its_edits() {
    let mut timeline = Timeline::new(Toy::new(1));
    _ = timeline.seek(Turn(13), &mut Log::default());
    timeline.edit(vec![Tweak::Hp(0, 500)], &mut Log::default()).unwrap();
    let progress = &Progress::default();
    let experiment =
        Experiment::prepare(&Basis::of(&timeline), &setup(20, &["branch=1"]), progress);
    let experiment = experiment.unwrap();
    experiment.run(progress).unwrap();
    let edited = &experiment.results().variants[1];
    let worst = edited.measures["hp"].values.pick(Pick::Lowest).unwrap();
    assert!(edited.variant.name == "branch=What if 1" && worst.value > 400.0);

    let replayed = experiment.replay(1, worst.seed, progress).unwrap().timeline;
    assert_eq!(replayed.sim().vitals(ActorId(0)).unwrap().hp.to_string(), worst.value.to_string());
    assert_eq!(
        (replayed.interventions_so_far()[0].at.turn, replayed.now().turn),
        (Turn(13), Turn(18))
    );
}

#[test]
fn ranges_and_arguments_spread_into_variants() {
    let subject = Subject::Simulation { id: "s".into(), arguments: vec![1, 2] };
    let setup = Setup { subject, ..setup(1, &["orc.To += 0..5:5", "lua:F({3..3}); G()"]) };
    let variants = Variant::all_of(&setup).unwrap();
    let names: Vec<_> = variants.iter().map(|variant| (&*variant.name, variant.against)).collect();
    let expected = [
        ("arg=1", None),
        ("arg=2", Some(0)),
        ("arg=1, orc.To +=0", Some(0)),
        ("arg=1, orc.To +=5", Some(0)),
        ("arg=2, orc.To +=0", Some(1)),
        ("arg=2, orc.To +=5", Some(1)),
        ("arg=1, lua:F(3); G()", Some(0)),
        ("arg=2, lua:F(3); G()", Some(1)),
    ];
    assert_eq!(names, expected);
    assert_eq!(variants[6].changes, [Change::Lua("F(3); G()".into())]);
    for bad in ["", "orc.To", "orc.To=9..1", "orc.To=1..9:0", "orc.To=0..2000000000", "é+="] {
        assert!(Variant::parse(bad).is_err(), "{bad}");
    }
}
