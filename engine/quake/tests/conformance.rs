//! The retail rules and the doctor, beside what yquake2 did on the maps in `fixtures/`.

use std::{fs, path::PathBuf, sync::Arc};

use serde_json::Value;
use watchpost_core::{
    explanation::Log,
    findings::{Diagnosable as _, FileAsRead, Patch, Report, Severity},
    progress::Progress,
    simulation::{ActorId, Simulation as _},
};
use watchpost_quake::{
    level,
    sim::{
        Edit, Level, Scene, World,
        class::Bestiary,
        rules::{Rulings, Skill},
    },
};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

fn scene(name: &str, skill: Skill) -> Arc<Scene> {
    scene_from(name, fs::read(fixture(name)).expect("a fixture"), skill)
}

fn scene_from(name: &str, bytes: Vec<u8>, skill: Skill) -> Arc<Scene> {
    let level = Arc::new(level::read(name, &bytes).expect("a level"));
    let mut scene = Scene::new(level, skill, Bestiary::stock(Rulings::Retail), Rulings::Retail);
    scene.source = Some(Arc::new(FileAsRead { path: name.into(), bytes }));
    Arc::new(scene)
}

fn answers(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(fixture(name)).expect("a fixture");
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

fn guid(answer: &Value) -> ActorId {
    ActorId(serde_json::from_value(answer["guid"].clone()).expect("a guid"))
}

fn examine(name: &str, skill: Skill) -> Report<Edit> {
    World::new(scene(name, skill), 1)
        .examine(World::USUAL_TURNS, &Progress::default())
        .expect("nobody cancels")
}

/// How the doctor's verdicts on a map compare with the game's.
#[derive(Debug, Default, PartialEq)]
struct Agreement {
    same: usize,
    /// The game fails in a few of its fifty seeds, and none of the doctor's eight did.
    rare_failures_missed: Vec<u32>,
    wrong: Vec<u32>,
}

fn agreement(name: &str) -> Agreement {
    let report = examine(&format!("{name}.map"), Skill::Medium);
    let mut agreement = Agreement::default();
    for answer in answers(&format!("{name}.jsonl")) {
        let id = guid(&answer);
        let verdict = match report.about(id) {
            Some(finding) if finding.severity.is_failure() => "stuck",
            Some(finding) if finding.rate.is_some() => "varies",
            _ => "fine",
        };
        let fails_rarely =
            answer["verdict"] == "varies" && answer["seeds_complete"]["3000"].as_u64() >= Some(38);
        if answer["verdict"] == verdict {
            agreement.same += 1;
        } else if verdict == "fine" && fails_rarely {
            agreement.rare_failures_missed.push(id.0);
        } else {
            agreement.wrong.push(id.0);
        }
    }
    agreement
}

/// `docs/quake2.md` gives these figures.
#[test]
fn the_clinic_and_the_probes_get_the_game_s_verdicts() {
    let clinic = Agreement { same: 33, rare_failures_missed: vec![62, 81, 87, 101], wrong: vec![] };
    let probes = Agreement { same: 121, rare_failures_missed: vec![], wrong: vec![320] };
    assert_eq!(["clinic", "probes"].map(agreement), [clinic, probes]);
}

/// A scene with only the monsters of one room, which runs far faster than the whole map.
fn room_alone(whole: &Scene, answers: &[Value], room: &Value) -> Arc<Scene> {
    let mut level = Level::clone(&whole.level);
    for answer in answers.iter().filter(|answer| answer["room"] != *room) {
        level.entities[guid(answer).0 as usize].omitted = true;
    }
    Arc::new(Scene::new(Arc::new(level), whole.skill, whole.bestiary.clone(), whole.rulings))
}

/// The tick on which a monster reaches its first corner, unless that is after `last_tick`.
fn first_arrival(scene: &Arc<Scene>, id: ActorId, seed: u64, last_tick: f64) -> Option<u32> {
    /// The game counts its start-up as tick 1.
    const FIRST_TICK: u32 = 2;
    let log = &mut Log::default();
    let mut world = World::new(Arc::clone(scene), seed);
    let player = world.state().players[0].id;
    world.apply(&Edit::RemovePlayer { player }, log).expect("there is a player");
    let goal = |world: &World| world.monster(id).and_then(|(monster, _)| monster.move_target);
    let first_corner = goal(&world);
    (FIRST_TICK..u32::MAX).take_while(|tick| f64::from(*tick) <= last_tick).find(|_| {
        world.run_to(world.turn() + 1, log);
        goal(&world) != first_corner
    })
}

/// Whether each healthy patrol's median arrival is within a fifth of the game's.
fn arrivals_agree(name: &str) -> Vec<bool> {
    const SEEDS: usize = 101;
    let whole = scene(&format!("{name}.map"), Skill::Medium);
    let answers = answers(&format!("{name}.jsonl"));
    let agrees = |answer: &Value| {
        let theirs = answer["first_arrival"][0]["median"].as_f64()?;
        let room = room_alone(&whole, &answers, &answer["room"]);
        let arrival = |seed| first_arrival(&room, guid(answer), seed as u64, 1.2 * theirs);
        let mut in_time: Vec<_> = (0..SEEDS).filter_map(arrival).collect();
        in_time.sort_unstable();
        let ours = in_time.get(SEEDS / 2);
        let agrees = ours.is_some_and(|ours| f64::from(*ours) >= 0.8 * theirs);
        if !agrees {
            let ours = ours.map_or("too late".to_owned(), u32::to_string);
            println!("{name} {} {}: {ours}, for {theirs}", answer["guid"], answer["classname"]);
        }
        Some(agrees)
    };
    answers.iter().filter(|answer| answer["verdict"] == "fine").filter_map(agrees).collect()
}

#[test]
fn nine_in_ten_healthy_patrols_reach_their_first_corner_when_the_game_s_do() {
    let patrols = ["clinic", "probes"].map(arrivals_agree).concat();
    let close = patrols.iter().filter(|agrees| **agrees).count();
    println!("Within 20%: {close} of {}.", patrols.len());
    assert!(patrols.len() == 82 && close * 10 >= patrols.len() * 9);
}

#[test]
fn each_public_report_gets_its_right_answer() {
    for answer in answers("reports/answers.jsonl") {
        let file = answer["file"].as_str().unwrap();
        let skill = Skill::from_number(answer["skill"].as_u64().unwrap().try_into().unwrap());
        let report = examine(&format!("reports/{file}"), skill.unwrap());
        let right = answer["right_answer"].as_str().unwrap();
        let expected =
            Severity::ALL.into_iter().find(|severity| right.starts_with(severity.name()));
        let found = report
            .about(guid(&answer))
            .map(|finding| finding.severity)
            .filter(|severity| *severity != Severity::Note);
        assert_eq!(found, expected, "{file}: {:#?}", report.findings);
        assert_eq!(report.has_failures(), expected.is_some_and(Severity::is_failure), "{file}");
    }
}

#[test]
fn the_fixtures_patches_are_safe_and_cure_their_monsters() {
    for (name, cured) in [
        ("clinic.map", &[105, 132, 156, 160][..]),
        ("reports/floater-in-ceiling.map", &[3]),
        ("reports/guard-flush-with-steps.map", &[3]),
        ("reports/guard-in-steps.map", &[3]),
        ("reports/spawn-in-ramp.map", &[4]),
    ] {
        let before = examine(name, Skill::Medium);
        let mut files = Vec::new();
        for id in cured {
            let fix = before.about(ActorId(*id)).and_then(|it| it.fix.as_ref()).unwrap();
            assert!(fix.is_safe() && Patch::combine(&mut files, fix.patches()), "{name}: {fix:?}");
        }
        let after = World::new(scene_from(name, files[0].patched(), Skill::Medium), 1)
            .examine(World::USUAL_TURNS, &Progress::default())
            .unwrap();
        let [mut expected, left] = [before, after].map(|report| {
            report
                .findings
                .iter()
                .map(|it| (it.actor_id().unwrap().0, it.cause))
                .collect::<Vec<_>>()
        });
        expected.retain(|(id, _)| !cured.contains(id));
        assert_eq!(left, expected, "{name}");
    }
}
