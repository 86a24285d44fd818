//! The doctor's report in SARIF 2.1.0. Each type has the name of its object in that standard.

use std::{collections::BTreeMap, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Identity, Rate, Report},
    hash::StateHash,
};

use super::annotations::{level, message, place};

const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize)]
pub(super) struct SarifLog<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
struct Run<'a> {
    tool: Tool,
    results: Vec<SarifResult>,
    properties: RunProperties<'a>,
}

#[derive(Serialize)]
struct RunProperties<'a> {
    notes: &'a [Phrase],
}

#[derive(Serialize)]
struct Tool {
    driver: ToolComponent,
}

#[derive(Serialize)]
struct ToolComponent {
    name: &'static str,
    version: &'static str,
    rules: Vec<ReportingDescriptor>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportingDescriptor {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult {
    rule_id: &'static str,
    level: &'static str,
    message: Message,
    locations: [Location; 1],
    partial_fingerprints: Fingerprints,
    properties: ResultProperties,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
    start_column: u32,
    end_line: u32,
}

#[derive(Serialize)]
struct Fingerprints {
    #[serde(rename = "primaryLocationLineHash")]
    line_hash: String,
    #[serde(rename = "watchpostIdentity/v1")]
    identity: String,
}

#[derive(Serialize)]
struct ResultProperties {
    severity: &'static str,
    rate: f64,
}

/// In a SARIF message, braces make a placeholder and brackets make a link.
fn plain_text(text: &str) -> Message {
    let braces = text.replace('{', "{{").replace('}', "}}");
    Message { text: braces.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") }
}

fn rule(Cause { key, title }: Cause) -> ReportingDescriptor {
    let help = format!(
        "{title}. For the evidence and any patch, run `watchpost doctor --only {key}` on this input."
    );
    ReportingDescriptor {
        id: key,
        short_description: plain_text(title),
        full_description: plain_text(&format!("{title}.")),
        help: plain_text(&help),
    }
}

pub(super) fn log<'a, E>(report: &Report<E>, notes: &'a [Phrase], roots: &[&Path]) -> SarifLog<'a> {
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
        let physical_location = PhysicalLocation {
            artifact_location: ArtifactLocation {
                uri: utf8_percent_encode(&file, IN_URI).to_string(),
            },
            region: Region { start_line: line, start_column: 1, end_line: line },
        };
        SarifResult {
            rule_id: finding.cause.key,
            level: level(finding.severity, "note"),
            message: plain_text(&message(finding)),
            locations: [Location { physical_location }],
            partial_fingerprints: Fingerprints {
                line_hash: format!("{hash}:{occurrence}"),
                identity,
            },
            properties: ResultProperties {
                severity: finding.severity.name(),
                rate: finding.rate.map_or(1.0, Rate::share),
            },
        }
    };
    let driver = ToolComponent {
        name: "Watchpost",
        version: env!("CARGO_PKG_VERSION"),
        rules: causes.into_values().map(rule).collect(),
    };
    SarifLog {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run {
            tool: Tool { driver },
            results: report.singles().map(result).collect(),
            properties: RunProperties { notes },
        }],
    }
}
