//! The hero, beside what the real game did in `fixtures/hero`.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::TempDir;
use watchpost_tests::support::{file_with, fixture, reference_data, watchpost};

const STANDARD_ERRORS: f64 = 3.5;

fn lines(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(fixture("hero").join(name)).expect("a fixture");
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// The world with one case's room alone, as the game had it.
fn world_of(case: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let script = fs::read_to_string(fixture("hero/init.lua")).expect("a fixture");
    let script = script.replace("local ONLY = nil", &format!("local ONLY = '{case}'"));
    fs::write(folder.path().join("init.lua"), script).expect("room for it");
    folder
}

/// The steps for the keys that were pressed in the game.
fn steps(orders: &str) -> String {
    let step = |order: &str| {
        let (word, count) = order.split_once('*').unwrap_or((order, "1"));
        let fields = match word {
            "chat" => "talk = 'warden'".to_owned(),
            "give" => "give = 'ration', to = 'warden'".to_owned(),
            "get" => "pick_up = true".to_owned(),
            _ => word
                .strip_prefix('x')
                .map_or_else(|| format!("step = '{word}'"), |way| format!("attack = '{way}'")),
        };
        format!("{{ {fields} }},").repeat(count.parse().expect("a count"))
    };
    orders.split_whitespace().map(step).collect()
}

/// The Lua that works out one of the game's figures.
fn measure(name: &str) -> String {
    let (kind, of) = name.split_once(':').unwrap_or((name, ""));
    let sum = |term: &str| {
        format!(
            "(function() local sum = 0 for _, id in ipairs(AllCreatures()) do local it = AsCreature(id) \
             if it.template == '{of}' or it.group == '{of}' then sum = sum + ({term}) end end return sum end)()"
        )
    };
    match kind {
        "fight_turns" | "death_turn" => "CurrentTurn()".to_owned(),
        "hero_alive" => "hero and 1 or 0".to_owned(),
        "hp" => sum("it.hp"),
        "hostile" => sum("isEnemy(it, hero) and 1 or 0"),
        "guarding" => sum("BinaryAND(it.flags, XStandardAI.GUARD_AREA) and 1 or 0"),
        "distance" => sum("math.max(math.abs(it.x - hero.x), math.abs(it.y - hero.y))"),
        "quest" => format!("QuestStatus({of})"),
        _ => format!("hero.{}", name.trim_start_matches("hero_")),
    }
}

/// Says how far a mean is from the game's, if that is too far. `spread` is our standard error.
fn miss(name: &str, mean: f64, spread: f64, game: &Value) -> Option<String> {
    let [theirs, their_spread] = ["mean", "se"].map(|key| game[key].as_f64().expect("a number"));
    // The game's figures are rounded to three places.
    let allowed = STANDARD_ERRORS * spread.hypot(their_spread) + 0.001;
    ((mean - theirs).abs() > allowed)
        .then(|| format!("{name}: {mean:.3}, and in the game {theirs}"))
}

/// Plays a case as an experiment, and lists the figures that miss those under `key`.
fn misses(case: &Value, key: &str, input: &Path, scenario: &str, options: &[&str]) -> Vec<String> {
    let figures = case[key].as_object().expect("figures");
    let scenario = file_with(format!(
        "return {{ {scenario} {} }}",
        steps(case["orders"].as_str().expect("text"))
    ));
    let mut words = vec![format!("--scenario={}", scenario.display()), "--json".to_owned()];
    words.extend(["turns", "seeds"].map(|option| format!("--{option}={}", case[option])));
    words.extend(
        figures
            .keys()
            .map(|name| format!("--measure={}={}", name.replace(':', "_"), measure(name))),
    );
    let words: Vec<_> = words.iter().map(String::as_str).chain(options.iter().copied()).collect();
    let answer = watchpost("experiment", input, &words).json();
    let missed = figures.iter().filter_map(|(name, game)| {
        let ours = &answer["variants"][0]["measures"][name.replace(':', "_")];
        let [mean, high] = ["mean", "high"].map(|key| {
            ours[key]
                .as_f64()
                .unwrap_or_else(|| panic!("{} has no {name}: {}", case["id"], answer["notes"]))
        });
        miss(&format!("{} {name}", case["id"]), mean, (high - mean) / 1.96, game)
    });
    missed.collect()
}

/// A `hero` who starts where the game's did.
fn hero_of(case: &Value, fields: &str) -> String {
    format!(
        "hero = {{ {fields}, at = {{ {}, {}, {} }} }},",
        case["id"], case["hero"]["x"], case["hero"]["y"]
    )
}

#[test]
#[ignore = "needs the game's saves in ../shared/data"]
fn each_case_goes_as_in_the_game_from_its_save_and_without_a_load() {
    let mut missed = Vec::new();
    for case in lines("results.jsonl") {
        let id = case["id"].as_str().unwrap();
        let (world, save) =
            (world_of(id), reference_data(&format!("avanor/hero/saves/{id}.svg.zst")));
        missed.extend(misses(
            &case,
            "game",
            &save,
            "",
            &["--world", world.path().to_str().unwrap()],
        ));
        if id == "TRAP_ROW" {
            // The figures are of the six traps in that save, and each build of the Lua rolls others.
            let options =
                ["--world", world.path().to_str().unwrap(), "--rules=v85,traps-die-on-load"];
            missed.extend(misses(&case, "game_without_load", &save, "", &options));
        } else if case.get("game_without_load").is_some() && id != "DOG_FOLLOWS" {
            let hero = hero_of(&case, &format!("from = [[{}]]", save.display()));
            missed.extend(misses(&case, "game_without_load", world.path(), &hero, &[]));
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn the_cases_that_any_new_hero_plays_alike_go_as_in_the_game() {
    let mut missed = Vec::new();
    for case in lines("results.jsonl") {
        let id = case["id"].as_str().unwrap();
        if !["CHAT_QUEST", "GIVE_FOOD", "DOG_FOLLOWS"].contains(&id) {
            continue;
        }
        let profession = case["hero"]["kind"].as_str().unwrap().trim_start_matches("human ");
        let (world, hero) = (world_of(id), hero_of(&case, &format!("profession = '{profession}'")));
        missed.extend(misses(
            &case,
            "game",
            world.path(),
            &format!("{hero} {{ save_and_load = true }},"),
            &[],
        ));
        if case.get("game_without_load").is_some() {
            missed.extend(misses(&case, "game_without_load", world.path(), &hero, &[]));
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_new_hero_of_each_race_and_profession_has_the_figures_of_the_games() {
    use watchpost_avanor::sim::{Creature, Stat, formulas};
    use watchpost_core::{
        explanation::Log,
        findings::Diagnosable as _,
        game::{Game as _, Options},
        lua::Value as Lua,
        scenario::Scenario,
        simulation::Simulation as _,
    };
    const SEEDS: u32 = 300;

    let folder = world_of("DOG_FOLLOWS");
    let empty =
        watchpost_games::open_as::<watchpost_games::Avanor>(folder.path(), &Options::default())
            .unwrap()
            .game;
    let worlds: Vec<_> = (1..=SEEDS).map(|seed| empty.reseeded(seed.into()).unwrap()).collect();
    let figure = |hero: &Creature, name: &str| match name {
        "max_hp" => hero.max_hp(),
        "dv" => formulas::dv::<i64>(hero),
        "pv" => formulas::pv::<i64>(hero),
        "hit" => formulas::to_hit::<i64>(hero),
        "dmg" => formulas::damage::<i64>(hero),
        "money" => hero.gold(),
        "turn_length" => formulas::turn_length::<i64>(hero),
        stat => hero.stat(Stat::named(stat).unwrap()),
    };
    let (mut missed, mut compared) = (Vec::new(), 0);
    for kind in lines("new-heroes.jsonl") {
        let at = Lua::list(["DOG_FOLLOWS".into(), 2.into(), 2.into()]);
        let [race, profession] =
            ["race", "profession"].map(|key| (key, kind[key].as_str().unwrap().into()));
        let cast = Lua::record([race, profession, ("at", at)]);
        let edit = empty
            .scenario_edit(&Scenario { cast: vec![("hero".into(), cast)], ..Scenario::default() })
            .unwrap();
        let born = worlds.iter().map(|world| {
            let mut run = world.fork();
            run.apply(&edit, &mut Log::default()).unwrap();
            assert_eq!(kind["companions"], run.world().living().count() - 1);
            run.world().hero().unwrap().clone()
        });
        let heroes: Vec<_> = born.collect();
        for (name, game) in kind["game"].as_object().unwrap() {
            let values: Vec<_> = heroes.iter().map(|hero| figure(hero, name) as f64).collect();
            let mean = values.iter().sum::<f64>() / f64::from(SEEDS);
            let spread = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt()
                / f64::from(SEEDS);
            missed.extend(miss(
                &format!("{} {} {name}", kind["race"], kind["profession"]),
                mean,
                spread,
                game,
            ));
            compared += 1;
        }
    }
    assert_eq!((missed, compared), (Vec::new(), 56 * 15));
}
