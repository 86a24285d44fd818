//! The doctor's report, for a CI service to show on the lines that it is about.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use watchpost_core::{
    explanation::Phrase,
    files::has_extension,
    findings::{Cause, Finding, Identity, Rate, Report, Severity},
    hash::StateHash,
    say,
};

use crate::cli::Console;

const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
/// GitHub shows no more annotations than this of each level.
const MOST_ANNOTATIONS: usize = 10;

/// The file and line to mark. `roots` are the paths that were opened, the input's first.
fn place<E>(finding: &Finding<E>, roots: &[&Path]) -> (String, Option<u32>) {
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
    (from_repository(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), line)
}

/// A path from the root of its Git repository, or else from the current folder.
fn from_repository(path: &Path) -> PathBuf {
    let Ok(whole) = path.canonicalize() else { return path.to_owned() };
    let repository = whole.ancestors().find(|folder| folder.join(".git").exists());
    let root =
        repository.map(Path::to_owned).or_else(|| env::current_dir().ok()?.canonicalize().ok());
    root.and_then(|root| whole.strip_prefix(root).ok()).unwrap_or(path).to_owned()
}

fn message<E>(finding: &Finding<E>) -> String {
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

fn level(severity: Severity, for_a_note: &str) -> &str {
    match severity {
        Severity::Stuck | Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => for_a_note,
    }
}

/// A runner takes `##[` for a command anywhere in a line.
fn without_commands(text: &str) -> String {
    text.replace("##[", "## [")
}

pub fn print_github<E>(
    console: &mut Console,
    report: &Report<E>,
    notes: &[Phrase],
    roots: &[&Path],
) {
    let data = |text: &str| {
        without_commands(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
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
            console.line(format_args!(
                "::{} file={}{},title={}::{}",
                level(finding),
                property(&file),
                line.map(|line| format!(",line={line}")).unwrap_or_default(),
                property(&format!("{} [{}]", finding.cause.title, finding.cause.key)),
                data(&message(finding))
            ));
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

/// In a SARIF message, braces make a placeholder and brackets make a link.
fn plain_text(text: &str) -> Value {
    let braces = text.replace('{', "{{").replace('}', "}}");
    json!({"text": braces.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")})
}

fn rule(Cause { key, title }: Cause) -> Value {
    let help = format!(
        "{title}. For the evidence and any patch, run `watchpost doctor --only {key}` on this input."
    );
    json!({
        "id": key,
        "shortDescription": plain_text(title),
        "fullDescription": plain_text(&format!("{title}.")),
        "help": plain_text(&help),
    })
}

pub fn sarif<E>(report: &Report<E>, notes: &[Phrase], roots: &[&Path]) -> Value {
    let causes: BTreeMap<_, _> =
        report.findings.iter().map(|finding| (finding.cause.key, finding.cause)).collect();
    let mut alike = BTreeMap::<String, usize>::new();
    let result = |finding: &Finding<E>| {
        let (file, line) = place(finding, roots);
        let line = line.unwrap_or(1);
        // GitHub follows an alert by this, so it holds nothing that an edit elsewhere would change.
        let identity = Identity::of(finding).to_string();
        let hash = StateHash::of(&(&identity, &file)).to_string();
        let occurrence = *alike.entry(hash.clone()).and_modify(|count| *count += 1).or_insert(1);
        json!({
            "ruleId": finding.cause.key,
            "level": level(finding.severity, "note"),
            "message": plain_text(&message(finding)),
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": utf8_percent_encode(&file, IN_URI).to_string()},
                "region": {"startLine": line, "startColumn": 1, "endLine": line},
            }}],
            "partialFingerprints": {
                "primaryLocationLineHash": format!("{hash}:{occurrence}"),
                "watchpostIdentity/v1": identity,
            },
            "properties": {"severity": finding.severity.name(), "rate": finding.rate.map_or(1.0, Rate::share)},
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Watchpost",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": causes.into_values().map(rule).collect::<Value>(),
            }},
            "results": report.singles().map(result).collect::<Value>(),
            "properties": {"notes": crate::cli::input::notes_json(notes)},
        }],
    })
}
