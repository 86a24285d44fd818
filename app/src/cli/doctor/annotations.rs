//! The doctor's report, for a CI service to show on the lines that it is about.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use watchpost_core::{
    explanation::Phrase,
    files::has_extension,
    findings::{Finding, Report, Severity},
    say,
};

use crate::cli::{
    Console,
    github::{Annotation, MOST_ANNOTATIONS, from_repository, without_commands},
};

/// The file and line to mark. `roots` are the paths that were opened, the input's first.
pub(super) fn place<E>(finding: &Finding<E>, roots: &[&Path]) -> (String, Option<u32>) {
    let found = finding.origins.first().and_then(|origin| {
        let folders = roots.iter().flat_map(|root| root.ancestors().take(3));
        let name = origin.file.as_str();
        // A script is named from `world/`, whatever its folder is really called.
        let names = [name, name.split_once('/').map_or(name, |(_, inner)| inner)];
        let mut paths = folders.flat_map(|folder| names.map(|name| folder.join(name)));
        let path = paths.find(|path| path.is_file())?;
        // A compiled map's lines are those of the text inside it.
        let line = if has_extension(&path, &["bsp"]) { None } else { Some(origin.line.max(1)) };
        Some((path, line))
    });
    let (path, line) = found.unwrap_or_else(|| {
        let input: PathBuf = roots.iter().take(1).collect();
        let entry = ["world/init.lua", "init.lua"].map(|script| input.join(script));
        (entry.into_iter().find(|script| script.is_file()).unwrap_or(input), None)
    });
    (from_repository(&path), line)
}

pub(super) fn message<E>(finding: &Finding<E>) -> String {
    let text = finding.message.to_string();
    let unnamed = finding.actor.as_ref().map(ToString::to_string).filter(|who| !text.contains(who));
    let who = unnamed.map(|who| format!("{who}: ")).unwrap_or_default();
    let rate = finding.rate.filter(|rate| rate.seeds > 1);
    let rate = rate.map(|rate| format!("\nSeen in {} of {} seeds.", rate.shown, rate.seeds));
    let fix = finding.fix.as_ref().map(|fix| {
        let lead = if fix.is_verified() { "Verified fix" } else { "Fix" };
        let others = fix.side_effects.iter().map(|effect| say!["\nSide effect: ", effect.clone()]);
        format!("\n{lead}: {}{}", fix.summary, Phrase::joined(others, ""))
    });
    format!("{who}{text}{}{}", rate.unwrap_or_default(), fix.unwrap_or_default())
}

pub(super) fn level(severity: Severity, for_a_note: &str) -> &str {
    match severity {
        Severity::Stuck | Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => for_a_note,
    }
}

pub(super) fn print_github<E>(
    console: &mut Console,
    report: &Report<E>,
    notes: &[Phrase],
    roots: &[&Path],
) {
    let mut worst_first: Vec<_> = report.findings.iter().collect();
    worst_first.sort_by_key(|finding| {
        let missed = finding.rate.map_or(0, |rate| rate.seeds - rate.shown);
        (finding.severity, missed, Reverse(finding.singles().len()))
    });
    let level = |finding: &Finding<E>| level(finding.severity, "notice");
    let mut left_out = Vec::new();
    for same_level in worst_first.chunk_by(|a, b| level(a) == level(b)) {
        let (shown, rest) = same_level.split_at(same_level.len().min(MOST_ANNOTATIONS));
        for finding in shown {
            let (file, line) = place(finding, roots);
            let title = format!("{} [{}]", finding.cause.title, finding.cause.key);
            Annotation {
                level: level(finding),
                file: &file,
                line,
                title: &title,
                message: &message(finding),
            }
            .print(console);
        }
        left_out.extend(rest.first().map(|first| {
            format!(
                "{} more of level {} are not marked, as GitHub shows only {MOST_ANNOTATIONS}. --format text lists them.",
                rest.len(),
                level(first)
            )
        }));
    }
    console.notes(
        left_out.into_iter().chain(notes.iter().map(|note| without_commands(&note.to_string()))),
    );
}
