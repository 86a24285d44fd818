//! The results of `test`, for a person or for GitHub.

use std::path::Path;

use watchpost_core::files::with_slashes;

use super::{Args, Tested};
use crate::cli::{
    Console,
    github::{Annotation, from_repository, without_commands},
    input::Common,
};

pub(super) fn print(tested: &[Tested], args: &Args, common: &Common, console: &mut Console) {
    for one in tested {
        let verdict = if one.result.passed { "ok    " } else { "FAILED" };
        console.line(format_args!("{verdict}  {}  ({})", one.name, one.result.tally(args.seeds)));
        let troubles = if one.result.passed { Vec::new() } else { one.result.by_step() };
        for (first, count) in &troubles {
            console.line(format_args!(
                "        {}: {}",
                one.place(first.line),
                first.describe(*count)
            ));
        }
        if let Some((first, _)) = troubles.first() {
            let (path, file) = (word(&args.path), word(&one.file));
            let options = shared_options(common);
            console.line(format_args!(
                "        To see it: watchpost {path}{options} --seed {} --scenario {file}",
                first.seed
            ));
        }
    }
    console.line("");
    console.line(summary(tested));
}

pub(super) fn print_github(tested: &[Tested], args: &Args, console: &mut Console) {
    for one in tested.iter().filter(|one| !one.result.passed) {
        let file = from_repository(&one.file);
        let title = format!("{} ({})", one.name, one.result.tally(args.seeds));
        for (first, count) in one.result.by_step() {
            let message = first.describe(count);
            Annotation {
                level: "error",
                file: &file,
                line: first.line,
                title: &title,
                message: &message,
            }
            .print(console);
        }
    }
    console.line(without_commands(&summary(tested)));
}

fn summary(tested: &[Tested]) -> String {
    let failed = tested.iter().filter(|one| !one.result.passed).count();
    format!("{} passed, {failed} failed.", tested.len() - failed)
}

/// The options that the window needs to make the same run.
fn shared_options(common: &Common) -> String {
    let given = [
        common.rules.as_ref().map(|rules| format!(" --rules {rules}")),
        common.world.as_ref().map(|world| format!(" --world {}", word(world))),
        common.skill.map(|skill| format!(" --skill {skill}")),
        common.without_scripts.then(|| " --without-scripts".to_owned()),
    ];
    given.into_iter().flatten().collect()
}

/// A path as one word of a command.
fn word(path: &Path) -> String {
    shlex::try_quote(&with_slashes(path)).unwrap_or_default().into_owned()
}
