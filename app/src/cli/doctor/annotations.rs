//! The doctor's report, for a CI service to show on the lines that it is about.

use std::{collections::BTreeMap, env, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use watchpost_core::{
    explanation::Phrase,
    files::has_extension,
    findings::{Finding, Identity, Rate, Report, Severity},
};

use crate::cli::Console;

const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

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
    let (path, line) = found.unwrap_or_else(|| (roots.iter().take(1).collect(), None));
    let here = env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).or_else(|_| path.strip_prefix(".")).unwrap_or(&path);
    (relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), line)
}

fn message<E>(finding: &Finding<E>) -> String {
    let text = finding.message.to_string();
    let unnamed = finding.actor.as_ref().map(ToString::to_string).filter(|who| !text.contains(who));
    let who = unnamed.map(|who| format!("{who}: ")).unwrap_or_default();
    let rate =
        finding.rate.map(|rate| format!("\nSeen in {} of {} seeds.", rate.shown, rate.seeds));
    let fix = finding.fix.as_ref().map(|fix| {
        format!("\n{}: {}", if fix.is_verified() { "Verified fix" } else { "Fix" }, fix.summary)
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

pub fn print_github<E>(console: &mut Console, report: &Report<E>, roots: &[&Path]) {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    for finding in &report.findings {
        let (file, line) = place(finding, roots);
        console.line(format_args!(
            "::{} file={}{},title={}::{}",
            level(finding.severity, "notice"),
            property(&file),
            line.map(|line| format!(",line={line}")).unwrap_or_default(),
            property(&format!("{} [{}]", finding.cause.title, finding.cause.key)),
            data(&message(finding))
        ));
    }
}

pub fn sarif<E>(report: &Report<E>, notes: &[Phrase], roots: &[&Path]) -> Value {
    let causes: BTreeMap<_, _> =
        report.findings.iter().map(|finding| (finding.cause.key, finding.cause.title)).collect();
    let rules =
        causes.iter().map(|(key, title)| json!({"id": key, "shortDescription": {"text": title}}));
    let result = |finding: &Finding<E>| {
        let (file, line) = place(finding, roots);
        let mut location =
            json!({"artifactLocation": {"uri": utf8_percent_encode(&file, IN_URI).to_string()}});
        if let Some(line) = line {
            location["region"] = json!({"startLine": line});
        }
        json!({
            "ruleId": finding.cause.key,
            "level": level(finding.severity, "note"),
            "message": {"text": message(finding)},
            "locations": [{"physicalLocation": location}],
            "partialFingerprints": {"watchpostIdentity/v1": Identity::of(finding).to_string()},
            "properties": {"severity": finding.severity.name(), "rate": finding.rate.map_or(1.0, Rate::share)},
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "Watchpost", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()}},
            "results": report.findings.iter().map(result).collect::<Value>(),
            "properties": {"notes": crate::cli::input::notes_json(notes)},
        }],
    })
}
