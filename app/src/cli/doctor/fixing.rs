//! `--diff` and `--fix`: the verified fixes, as changes to the content's files.

use anyhow::Result;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, Patch, Report},
    say,
};

use crate::cli::Console;

/// One fix can uncover another fault, but not without end.
const MOST_ROUNDS: usize = 16;

/// A patch for each file, and the findings that they cure.
fn patches<E>(report: &Report<E>) -> (Vec<Patch>, Vec<&Finding<E>>) {
    let patched: Vec<_> =
        report.findings.iter().filter(|finding| finding.patch.is_some()).collect();
    let (files, taken) = Patch::combined(patched.iter().flat_map(|finding| &finding.patch));
    let cured = patched.into_iter().zip(taken).filter(|(_, is_taken)| *is_taken);
    (files, cured.map(|(finding, _)| finding).collect())
}

/// Only the diff goes to standard output, so that it can be piped to `patch`.
pub fn print_diff<E>(console: &mut Console, report: &Report<E>) {
    let (files, cured) = patches(report);
    for file in files {
        console.verbatim(&file.unified());
    }
    console.complain(format_args!(
        "{}. Findings with a patch: {} of {}.",
        report.summary(),
        cured.len(),
        report.findings.len()
    ));
}

/// Leaves `report` as that of the patched files, and returns what was done.
pub fn apply_all<E>(
    report: &mut Report<E>,
    examine_again: impl Fn(&Console) -> Result<Report<E>>,
    prints_diffs: bool,
    console: &mut Console,
) -> Result<Vec<Phrase>> {
    let mut done = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let (files, cured) = patches(report);
        if files.is_empty() {
            break;
        }
        for file in files {
            file.apply()?;
            if prints_diffs {
                console.verbatim(&file.unified());
            }
        }
        for finding in cured {
            let summary = finding.fix.as_ref().map(|fix| fix.summary.clone());
            done.push(say![
                "Fixed ",
                finding.actor.clone().map(|who| say![who, ": "]),
                summary,
                "."
            ]);
        }
        *report = examine_again(console)?;
    }
    if done.is_empty() {
        done.push(say!["--fix has no verified patch to apply, and changed nothing. Patches are made only for a Quake 2 .map or .ent."]);
    }
    Ok(done)
}
