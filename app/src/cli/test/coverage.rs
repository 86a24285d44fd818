//! What `test --coverage` writes, and what it says of it.

use watchpost_core::{debugging::Coverage, game::Game};

use crate::cli::github::from_repository;

/// No more than this many functions that never ran are named.
const MOST_NAMED: usize = 30;

/// The text of an lcov file, and some lines that sum it up.
pub(super) fn report(coverage: &Coverage, game: &impl Game) -> (String, Vec<String>) {
    let (mut lcov, mut idle, mut ran, mut all) = (String::new(), Vec::new(), 0, 0);
    for name in game.script_files() {
        let Some(source) = game.source_file(&name) else { continue };
        let file = coverage.of_file(&name, &source.text);
        lcov +=
            &file.lcov(&source.path.as_deref().map_or_else(|| name.to_string(), from_repository));
        let never_ran = file.functions.iter().filter(|function| function.runs == 0);
        idle.extend(
            never_ran
                .map(|function| format!("  {name}:{}: {} never ran", function.line, function.name)),
        );
        (ran, all) = (ran + file.tally().0, all + file.tally().1);
    }
    if idle.len() > MOST_NAMED {
        let more = idle.len() - MOST_NAMED;
        idle.splice(MOST_NAMED.., [format!("  {more} more functions never ran")]);
    }
    idle.insert(0, format!("{ran} of {all} lines ran."));
    (lcov, idle)
}
