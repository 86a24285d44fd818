//! The retail rules and the doctor, beside what yquake2 did on the maps in `fixtures/`.

use std::{collections::BTreeMap, fs, path::PathBuf, sync::Arc};

use serde_json::Value;
use watchpost_core::{
    explanation::Log,
    findings::{Diagnosable as _, Report, Severity},
    progress::Progress,
    simulation::{ActorId, Simulation as _},
};
use watchpost_quake::{
    level,
    sim::{
        Edit, Scene, World,
        class::Bestiary,
        rules::{Rulings, Skill},
    },
};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

fn scene(name: &str, skill: Skill) -> Arc<Scene> {
    let level = level::read(name, &fs::read(fixture(name)).expect("a fixture")).expect("a level");
    Arc::new(Scene::new(Arc::new(level), skill, Bestiary::stock(Rulings::Retail), Rulings::Retail))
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

/// The monsters for which the doctor's verdict is not the game's.
fn disagreements(name: &str) -> Vec<String> {
    let report = examine(&format!("{name}.map"), Skill::Medium);
    let differs = |answer: &Value| {
        let finding = report.about(guid(answer));
        let verdict = match finding {
            Some(finding) if finding.severity.is_failure() => "stuck",
            Some(finding) if finding.rate.is_some() => "varies",
            _ => "fine",
        };
        // A failure in a few seeds of fifty is too rare to be sure of showing in eight.
        let is_rare = verdict == "fine"
            && answer["verdict"] == "varies"
            && answer["seeds_complete"]["3000"].as_u64() >= Some(38);
        let said = finding.map(|finding| finding.message.to_string());
        (answer["verdict"] != verdict && !is_rare)
            .then(|| format!("{} {}: {verdict}: {said:?}", answer["guid"], answer["description"]))
    };
    answers(&format!("{name}.jsonl")).iter().filter_map(differs).collect()
}

#[test]
fn the_clinic_s_stuck_are_found_and_its_healthy_are_left_alone() {
    assert_eq!(disagreements("clinic"), [""; 0]);
}

#[test]
fn the_probes_get_the_game_s_verdicts() {
    let wrong = disagreements("probes");
    let guids: Vec<_> = wrong.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(guids, ["143", "320"], "docs/quake2.md explains only these: {wrong:#?}");
}

/// For each healthy patrol, our median tick of arrival at its first corner over the game's.
fn arrival_ratios(name: &str, seeds: usize, ticks: u32) -> Vec<f64> {
    /// The game counts its start-up as tick 1.
    const FIRST_TICK: u32 = 2;
    let scene = scene(&format!("{name}.map"), Skill::Medium);
    let log = &mut Log::default();
    let mut arrivals = BTreeMap::<_, Vec<_>>::new();
    for seed in 0..seeds {
        let mut world = World::new(Arc::clone(&scene), seed as u64);
        let player = world.state().players[0].id;
        world.apply(&Edit::RemovePlayer { player }, log).expect("there is a player");
        let mut first_corners: Vec<_> =
            world.monsters().map(|(monster, _)| monster.move_target).collect();
        for tick in FIRST_TICK..ticks {
            world.run_to(world.turn() + 1, log);
            for ((monster, _), first) in world.monsters().zip(&mut first_corners) {
                if first.take_if(|first| monster.move_target != Some(*first)).is_some() {
                    arrivals.entry(monster.id).or_default().push(tick);
                }
            }
        }
    }
    let ratio = |answer: &Value| {
        let theirs = answer["first_arrival"][0]["median"].as_f64()?;
        let mut ours = arrivals.remove(&guid(answer)).unwrap_or_default();
        ours.sort_unstable();
        // A soldier keeps one of two walks, so the median of all its runs is either's by chance.
        let has_two_walks = answer["classname"].as_str()?.starts_with("monster_soldier");
        let medians = if has_two_walks { [seeds / 4, seeds * 3 / 4] } else { [seeds / 2; 2] };
        let ratios = medians.map(|at| f64::from(*ours.get(at).unwrap_or(&u32::MAX)) / theirs);
        ratios.into_iter().min_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))
    };
    let answers = answers(&format!("{name}.jsonl"));
    answers.iter().filter(|answer| answer["verdict"] == "fine").filter_map(ratio).collect()
}

#[test]
fn nine_in_ten_healthy_patrols_reach_their_first_corner_when_the_game_s_do() {
    let ratios = [arrival_ratios("clinic", 21, 300), arrival_ratios("probes", 5, 250)];
    let close = ratios
        .each_ref()
        .map(|ratios| ratios.iter().filter(|ratio| (*ratio - 1.0).abs() <= 0.2).count());
    let all = ratios.each_ref().map(Vec::len);
    println!("Within 20%, in the clinic and the probes: {close:?} of {all:?}. {ratios:.2?}");
    assert!((close[0] + close[1]) * 10 >= (all[0] + all[1]) * 9, "{ratios:.2?}");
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
