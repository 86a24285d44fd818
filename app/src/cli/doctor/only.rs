//! `--only`: narrowing a report to some causes, files or locations.

use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, Report},
    name::{Origin, is_named, meant_by},
    say,
};

/// Whether `wanted` is the origin's file or one of its folders, however much of the path it gives.
fn names_file(wanted: &str, origin: &Origin) -> bool {
    let steps = |path: &str| -> Vec<String> {
        let steps = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | ".."));
        steps.map(str::to_lowercase).collect()
    };
    let (wanted, file) = (steps(wanted), steps(&origin.file));
    // A path on disk has more before it than the name that the content gives the file.
    let leads_to_it = (1..=file.len()).any(|count| wanted.ends_with(&file[..count]));
    !wanted.is_empty() && (leads_to_it || file.ends_with(&wanted))
}

fn names_whole<E>(wanted: &str, finding: &Finding<E>) -> bool {
    wanted.replace('_', "-").eq_ignore_ascii_case(finding.cause.key)
        || finding.map.as_ref().is_some_and(|map| is_named(map, wanted))
}

/// Keeps the findings that any of `only` names, and gives a note for each word that names none.
pub(super) fn narrow<E>(report: &mut Report<E>, only: &[String]) -> Vec<Phrase> {
    let only: Vec<_> =
        only.iter().map(|word| word.trim()).filter(|word| !word.is_empty()).collect();
    if only.is_empty() {
        return Vec::new();
    }
    let is_idle = |word: &&&str| {
        !report
            .singles()
            .any(|it| names_whole(word, it) || it.origins.iter().any(|line| names_file(word, line)))
    };
    let idle_note = |word: &&str| {
        let files = report.singles().flat_map(|it| &it.origins).map(|line| line.file.as_str());
        let names =
            report.singles().flat_map(|it| it.map.as_deref().into_iter().chain([it.cause.key]));
        let hint =
            meant_by(word, names.chain(files)).map(|meant| say![" Did you mean ", meant, "?"]);
        say!["No finding has the cause, file or location ", *word, ".", hint]
    };
    let notes = only.iter().filter(is_idle).map(idle_note).collect();
    report.with_singles(|findings| {
        findings.retain_mut(|finding| {
            if only.iter().any(|word| names_whole(word, finding)) {
                return true;
            }
            finding.origins.retain(|line| only.iter().any(|word| names_file(word, line)));
            !finding.origins.is_empty()
        });
    });
    report.is_narrowed = true;
    if report.stuck().next().is_none() {
        report.rule_trials.clear();
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_by_its_end_its_folder_or_its_path_on_disk() {
        let origin = Origin { file: "world/locations/cave.lua".into(), line: 1 };
        for wanted in [
            "Cave.lua",
            r"locations\cave.lua",
            "./world/locations/",
            "../game/world/locations/cave.lua",
        ] {
            assert!(names_file(wanted, &origin), "{wanted}");
        }
        for other in ["ave.lua", "world/cave.lua", "world/locations/hill.lua", "."] {
            assert!(!names_file(other, &origin), "{other}");
        }
    }
}
