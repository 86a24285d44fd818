//! A rebuild that plays a scenario again, beside one that only runs to the same turn.

use std::path::Path;

use watchpost_core::{
    explanation::Log,
    lua::Value,
    progress::Progress,
    scenario::{self, Scenario, Step},
    timeline::Timeline,
};

use crate::measure::{load_avanor, median};

const STEPS: usize = 200;

pub(crate) fn report(world: &Path) {
    // One step in ten asks a question of the world, and one in ten looks for a fight.
    let text = |index: usize| match index % 10 {
        0 => "expect = 'hero.hp > 0'",
        5 => "fight = true",
        odd if odd % 2 == 1 => "step = 'E'",
        _ => "step = 'W'",
    };
    let step =
        |index| Step { fields: Scenario::read_step(text(index)).expect("a step"), line: None };
    let hero = Value::record([("level", 20.into())]);
    let scenario = Scenario {
        cast: vec![("hero".into(), hero)],
        steps: (0..STEPS).map(step).collect(),
        ..Scenario::default()
    };
    let replay = || {
        let (mut timeline, log) =
            (Timeline::new(load_avanor(world)), &mut Log::default().with_events());
        scenario::begin(&mut timeline, &scenario, log).expect("it begins");
        scenario::play_out(&mut timeline, log, &Progress::default()).expect("nothing cancels it");
        timeline.now().turn
    };
    let (end, played) = (replay(), median(replay));
    let plain =
        median(|| Timeline::new(load_avanor(world)).seek(end, &mut Log::default().with_events()));
    let ratio = played.div_duration_f64(plain);
    println!(
        "  a rebuild with {STEPS} steps, to turn {end}: {played:.0?}; with none: {plain:.0?} ({ratio:.2} times)"
    );
}
