//! Experiments on small worlds.

use insta::assert_snapshot;
use watchpost_core::{
    experiment::{
        Basis, Experiment, Grouping, Metric, Pick, Results, Sample, Setup, SetupError,
        Significance, Subject, VariantResults,
    },
    progress::Progress,
    simulation::Simulation as _,
    timeline::Timeline,
};

use crate::{
    AvanorSimulation,
    lua::Sources,
    sim::{Creature, Stat},
};

const ARENA: &str = include_str!("../../fixtures/arena/world/init.lua");

fn prepare(script: &str, setup: &Setup) -> Result<Experiment<AvanorSimulation>, SetupError> {
    let run = AvanorSimulation::build(&Sources::from_texts(&[("init.lua", script)]), None, 1);
    Experiment::prepare(&Basis::of(&Timeline::new(run.unwrap())), setup, &Progress::default())
}

fn results(script: &str, setup: &Setup) -> Results {
    let experiment = prepare(script, setup).unwrap();
    experiment.run(&Progress::default()).unwrap();
    experiment.into_results()
}

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(ToString::to_string).collect()
}

fn duel(first: &str, second: &str, variations: &[&str]) -> Setup {
    let subject = Subject::Duel([first, second].map(String::from));
    Setup { seeds: 200, variations: texts(variations), ..Setup::new(subject) }
}

fn sample(results: &VariantResults, side: usize, metric: Metric) -> &Sample {
    &results.sides.values().nth(side).unwrap().metrics[&metric]
}

fn mean(results: &VariantResults, side: usize, metric: Metric) -> f64 {
    sample(results, side, metric).estimate().mean
}

#[test]
fn a_template_fights_its_own_kind_and_neither_side_is_favoured() {
    let results =
        &results(ARENA, &Setup { seeds: 1000, ..duel("boxer", "boxer", &[]) }).variants[0];
    let wins = [0, 1].map(|side| mean(results, side, Metric::Wins));
    assert!((wins[0] + wins[1] - 1.0).abs() < 1e-9 && (wins[0] - 0.5).abs() < 0.05, "{wins:?}");
    assert!(mean(results, 0, Metric::DamageDealt) > 20.0);
    assert!(
        (mean(results, 0, Metric::DamageDealt) - mean(results, 1, Metric::DamageTaken)).abs()
            < 1e-9
    );
}

#[test]
fn a_hopeless_side_still_has_a_margin_and_its_causes_of_death() {
    let results = &results(ARENA, &duel("nipper", "5*champion", &[])).variants[0];
    let wins = sample(results, 0, Metric::Wins).estimate();
    assert!(wins.mean < 1e-9 && wins.high > 0.01);
    let [nipper, champions] = results.sides.values().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((nipper.deaths.total(), nipper.deaths.all()[0].0.as_str()), (200, "melee"));
    assert!((results.started(champions) - 5.0).abs() < 1e-9 && champions.deaths.total() == 0);
}

#[test]
fn toughness_matters_and_charisma_does_not() {
    let results =
        results(ARENA, &duel("boxer", "wrestler", &["boxer.To+=20", "boxer.charisma=1d4+9"]));
    let threshold = results.threshold();
    let difference = |variant: usize| {
        sample(&results.variants[variant], 0, Metric::Wins).difference(threshold).unwrap()
    };
    assert_eq!(difference(1).significance, Significance::MoreThanChance);
    assert!(difference(1).estimate.low > 0.0);
    assert_eq!(difference(2).significance, Significance::Identical);
}

#[test]
fn flight_is_counted_and_a_flag_that_never_decides_is_named() {
    let setup = duel("skulker", "bully", &["skulker.flags-=COWARD; bully.flags+=FIND_WAY"]);
    let results = results(ARENA, &setup);
    let count = |counts: Vec<(&str, watchpost_core::experiment::Frequency)>, name| {
        counts.iter().find(|(kind, _)| *kind == name).map_or(0, |(_, seen)| seen.count)
    };
    let [coward, brave] = [0, 1].map(|variant| &results.variants[variant].decisions["skulker"]);
    assert!(count(coward.choices.all(), "flee") > 0);
    assert_eq!(count(coward.choices.all(), "flee"), count(coward.flags.all(), "COWARD"));
    assert_eq!(count(brave.choices.all(), "flee"), 0);
    assert!(results.variants[1].decisions["bully"].idle_flags().contains(&"FIND_WAY"));
}

#[test]
fn changing_the_living_is_as_if_the_script_had_said_so() {
    let setup =
        Setup { seeds: 30, turns: Some(60), location: Some("FISTS".into()), ..Setup::default() };
    let varied = results(ARENA, &Setup { variations: texts(&["boxer.hp+=13"]), ..setup.clone() });
    let rewritten = results(&ARENA.replacen("1d5+27", "1d5+40", 1), &setup);
    let hp = |results| sample(results, 0, Metric::HpLeft).values.clone();
    assert_eq!(varied.variants[1].sides.len(), 2);
    assert_eq!(hp(&varied.variants[1]), hp(&rewritten.variants[0]));
    assert_ne!(hp(&varied.variants[0]), hp(&rewritten.variants[0]));
}

#[test]
fn sides_are_groups_or_templates() {
    let sides = |by| {
        let setup = Setup { seeds: 1, by, location: Some("GARRISON".into()), ..Setup::default() };
        let results = results(ARENA, &Setup { turns: Some(1), ..setup });
        results.variants[0].sides.keys().map(|name| name.side.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(sides(Grouping::Group), ["reaver", "wards"]);
    assert_eq!(sides(Grouping::Template), ["gate_ward", "reaver"]);
}

#[test]
fn lua_changes_a_run_and_measures_it_and_the_replay_agrees() {
    let measures =
        texts(&["hp=AsCreature(AllCreatures()[1]).hp", "CurrentTurn() > 5", "nothing=nil"]);
    let setup = Setup {
        seeds: 20,
        measures,
        ..duel("boxer", "wrestler", &["lua:Creature('champion', 1, 1)"])
    };
    let experiment = prepare(ARENA, &setup).unwrap();
    experiment.run(&Progress::default()).unwrap();
    let results = experiment.results();
    assert_eq!(results.variants[1].sides.len(), 3);
    assert!(results.warnings().iter().any(|warning| warning.contains("`nothing` has no value")));
    assert_eq!(results.variants[0].measures.len(), 2);
    for pick in [Pick::Lowest, Pick::Typical, Pick::Highest] {
        let example = results.variants[0].measures["hp"].values.pick(pick).unwrap();
        let timeline = experiment.replay(0, example.seed, &Progress::default()).unwrap().timeline;
        let left: Vec<_> = timeline.sim().world().living().map(|it| it.hp.to_string()).collect();
        assert_eq!(left, [example.value.to_string()]);
        assert!(timeline.sim().actions() > 0);
    }
}

#[test]
fn a_seed_whose_world_cannot_be_built_is_a_failed_run() {
    let script = format!(
        "{ARENA}\nlocal build = InitWorld
         function InitWorld() build() if Rand(3) == 0 then error('no luck') end end"
    );
    let sources = Sources::from_texts(&[("init.lua", &script)]);
    let worlds = (1..=12).map(|seed| AvanorSimulation::build(&sources, None, seed));
    let sound: Vec<_> = worlds.filter_map(Result::ok).collect();
    let basis = Basis::of(&Timeline::new(sound[0].clone()));
    let setup = Setup { seeds: 12, turns: Some(1), ..Setup::default() };
    let experiment = Experiment::prepare(&basis, &setup, &Progress::default()).unwrap();
    experiment.run(&Progress::default()).unwrap();
    let results = &experiment.results().variants[0];
    assert!(sound.len() < 12 && results.failures().all(|(_, why)| why.contains("no luck")));
    assert_eq!((results.runs.len(), results.sound_runs()), (12, sound.len() as u64));
}

#[test]
fn every_unknown_name_gets_a_suggestion() {
    let refusal = |setup: Setup| prepare(ARENA, &setup).err().unwrap().0;
    let varied = |variation| duel("boxer", "bully", &[variation]);
    for (setup, meant) in [
        (duel("boxr", "bully", &[]), "boxer"),
        (duel("boxer", "3*buly", &[]), "bully"),
        (varied("boxre.To+=1"), "boxer"),
        (varied("boxer.toughnes+=1"), "Toughness"),
        (varied("boxer.flags+=COWRD"), "COWARD"),
        (varied("open-door"), "open-doors"),
        (Setup { location: Some("fist".into()), ..Setup::default() }, "FISTS"),
    ] {
        let refusal = refusal(setup);
        assert!(refusal.ends_with(&format!("did you mean `{meant}`?")), "{refusal}");
    }
    assert_snapshot!(
        refusal(varied("lua:if")),
        @"`if` is not sound Lua: unexpected symbol near 'end'"
    );
    assert_snapshot!(
        refusal(varied("boxer.hp-=40")),
        @"with HP of 1d5-13, boxer could be born with none"
    );
    assert_snapshot!(
        refusal(duel("0*boxer", "bully", &[])),
        @"`0*boxer` is not a side; write a template, or from 1 to 1000 of one, as in 3*orc"
    );
}

/// A guard, two generations that inherit all from him, and a captain who sets the same for himself.
/// One line of a helper gives both an ogre and his heir, the troll, their Toughness.
fn family(toughness: &str, flags: &str) -> String {
    format!(
        "{ARENA}
        local function Tough(id, parent) return Monster.new(id, parent):Stats('To 1d3+10') end
        local load = LoadScripts
        function LoadScripts() load()
        Monster.new('guard', 'boxer'):Stats('To {toughness}'):AI({flags}):Register()
        Monster.new('sentry', 'guard'):Stats('St 1d3+9'):Register()
        Monster.new('recruit', 'sentry'):Register()
        Monster.new('captain', 'guard'):Stats('To 1d3+10'):AI(XStandardAI.COWARD):Register()
        Monster.new('major', 'captain'):Register()
        Tough('ogre', 'boxer'):Register() Tough('troll', 'ogre'):Register()
        end
        function InitWorld()
            CreateLocation('YARD', 'Y', 'Yard', XLocation.CAVE,
                {{ wall = XTileType.STONE_WALL, floor = XTileType.STONE_FLOOR, width = 30, height = 20 }})
            for _, id in ipairs{{'guard', 'sentry', 'recruit', 'captain', 'major', 'ogre', 'troll'}} do Creature(id) end
        end"
    )
}

#[test]
fn a_change_reaches_the_heirs_that_an_edit_of_the_script_would() {
    let figures = |script: &str, variations: &[&str]| {
        let setup = Setup { turns: Some(0), variations: texts(variations), ..Setup::default() };
        let experiment = prepare(script, &setup).unwrap();
        let replay = experiment.replay(variations.len(), 3, &Progress::default()).unwrap();
        let world = replay.timeline.sim().world();
        let figures_of = |one: &Creature| {
            let template = &world.bestiary[&one.nature.template];
            let dice = template.stats[Stat::Toughness as usize].value;
            (one.stats.get(Stat::Toughness), one.max_hp(), one.mind.flags, dice, template.flags)
        };
        world.living().map(figures_of).collect::<Vec<_>>()
    };
    let script = family("1d3+10", "XStandardAI.COWARD");
    let unchanged = figures(&script, &[]);
    let varied = figures(&script, &["guard.To+=20; GUARD.flags=find_way"]);
    assert_eq!(varied, figures(&family("1d3+30", "XStandardAI.FIND_WAY"), &[]));
    let gains = |variation| -> Vec<_> {
        let varied = figures(&script, &[variation]);
        varied.iter().zip(&unchanged).map(|(new, old)| new.0 - old.0).collect()
    };
    assert_eq!(gains("guard.To+=20"), [20, 20, 20, 0, 0, 0, 0]);
    assert_eq!(gains("ogre.To+=5"), [0, 0, 0, 0, 0, 5, 0]);
}

#[test]
fn a_duel_of_an_heir_feels_a_change_to_its_ancestor() {
    let setup = duel("recruit", "wrestler", &["guard.To+=20"]);
    let results = results(&family("1d3+10", "0"), &setup);
    let gain = sample(&results.variants[1], 0, Metric::Wins).difference(results.threshold());
    assert_eq!(gain.unwrap().significance, Significance::MoreThanChance);
}

#[test]
fn variants_that_only_shift_the_dice_are_seldom_more_than_chance() {
    // Charisma plays no part in a fight, but each further die shifts all the rolls after it.
    let variations = ["boxer.Ch={2..7}d4"];
    let has_false_alarm = |batch: &u64| {
        let setup = duel("boxer", "wrestler", &variations);
        let results = results(ARENA, &Setup { seeds: 30, first_seed: batch * 30, ..setup });
        let threshold = results.threshold();
        assert!(threshold.comparisons > 50);
        let samples = results.variants.iter().flat_map(VariantResults::samples);
        let mut differences = samples.filter_map(|(_, sample)| sample.difference(threshold));
        differences.any(|found| found.significance == Significance::MoreThanChance)
    };
    let alarms = (0..20).filter(has_false_alarm).count();
    assert!(alarms <= 2, "{alarms} of 20");
}
