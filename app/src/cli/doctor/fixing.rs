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
    let mut files = Vec::new();
    let singles = report.findings.iter().flat_map(Finding::singles);
    let cured = singles
        .filter(|finding| {
            !finding.patches().is_empty() && Patch::combine(&mut files, finding.patches())
        })
        .collect();
    (files, cured)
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
        report.findings.iter().flat_map(Finding::singles).count()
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
        Patch::apply(&files)?;
        // Each patch was proven without the others.
        let next = match examine_again(console) {
            Ok(next) => next,
            Err(error) => {
                Patch::undo(&files)?;
                console.notes(&done);
                return Err(error.context("the last round of patches was taken back"));
            }
        };
        if prints_diffs {
            for file in &files {
                console.verbatim(&file.unified());
            }
        }
        let mut told = Vec::new();
        for finding in cured {
            if !told.contains(&finding.patches()) {
                told.push(finding.patches());
                done.push(describe(finding));
            }
        }
        *report = next;
    }
    if done.is_empty() {
        done.push(say!["--fix has no verified patch to apply, and changed nothing. Only a world's scripts, a .map or a .ent can be patched."]);
    }
    Ok(done)
}

fn describe<E>(finding: &Finding<E>) -> Phrase {
    let who = finding.actor.clone().map(|who| say![" of ", who]);
    let line = finding.origins.first().cloned().map(|line| say![" at ", line]);
    let summary = finding.fix.as_ref().map(|fix| fix.summary.clone());
    say!["Fixed ", finding.cause.key, who, line, ": ", summary, "."]
}
