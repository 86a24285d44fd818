//! A scenario's file, played in a small world.

use std::{path::Path, sync::LazyLock};

use watchpost_avanor::AvanorSimulation;
use watchpost_core::{
    explanation::Log,
    game::{Game as _, Options},
    lua::Script,
    scenario::Scenario,
    simulation::Simulation as _,
};

static TOWN: LazyLock<AvanorSimulation> = LazyLock::new(|| {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sample-saves/showcase/world");
    AvanorSimulation::open(&world, None, &Options::default()).expect("the sample opens").game
});

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let every_step = r#"return { hero = { profession = "archer", stats = { St = 20 }, gear = { "dagger" }, hp = 90 },
        { lua = "Count = 1" }, { take_off = "dagger" }, { drop = "dagger" }, { pick_up = "dagger" }, { wear = "dagger" },
        { step = "N" }, { attack = "E" }, { shut = "W" }, { stairs = true }, { pay = true }, { wait = 2 },
        { expect = "hero.hp > 0", within = 2, at_least = 0.5 }, { shoot = "wolf", near = { "TOWN", 60, 4 } },
        { eat = "ration" }, { use = { "TOWN", 28, 22 } }, { walk = "reeve" }, { fight = true } }"#;
    vec![
        include_bytes!("../../../sample-saves/showcase/scenarios/locket.lua").into(),
        every_step.into(),
    ]
}

pub(crate) fn run(input: &[u8]) -> bool {
    let Ok(scenario) = Scenario::read(Path::new("fuzz.lua"), &Script::new(input)) else {
        return false;
    };
    let Ok(edit) = TOWN.scenario_edit(&scenario) else { return false };
    let written =
        Scenario::read(Path::new("fuzz.lua"), &Script::new(scenario.to_string().into_bytes()));
    assert_eq!(
        written.map(|again| again.steps.len()),
        Ok(scenario.steps.len()),
        "what is saved can be read"
    );
    let mut run = TOWN.fork();
    let is_accepted = run.apply(&edit, &mut Log::default()).is_ok();
    for _ in 0..20 {
        crate::exercise(&mut run);
    }
    is_accepted
}
