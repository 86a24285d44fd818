//! The doctor's report, for scripts.

use serde_json::{Value, json};
use watchpost_core::{
    explanation::{Line, Phrase, Who},
    findings::{
        Fault, Finding, Fix, Patch, Placement, Proof, Rate, Report, Role, RuleTrial, SourceChange,
    },
    name::{Origin, decode_text},
    simulation::Spot,
};

use crate::cli::input::notes_json;

pub fn report<E>(report: &Report<E>, notes: &[Phrase]) -> Value {
    json!({
        "from_turn": report.from.0,
        "to_turn": report.to.0,
        "watched": report.watched,
        "findings": report.findings.iter().map(finding).collect::<Value>(),
        "switches": report.rule_trials.iter().map(rule_switch).collect::<Value>(),
        "notes": notes_json(notes),
    })
}

fn finding<E>(finding: &Finding<E>) -> Value {
    let evidence = &finding.evidence;
    let marked = |role| {
        let spots = evidence.spots.iter().filter(|(_, marked_as)| *marked_as == role);
        spots.map(|(spot, _)| cell(*spot)).collect::<Value>()
    };
    json!({
        "guid": finding.actor_id().map(|id| id.0),
        "name": finding.actor.as_ref().map(|who| who.name.as_str()),
        "location": finding.map.as_deref(),
        "at": finding.spot.map(cell),
        "severity": finding.severity.name(),
        "cause": finding.cause.key,
        "since_turn": finding.since.map(|turn| turn.0),
        "message": finding.message.to_string(),
        "fault": finding.fault.name(),
        "rule": if let Fault::Rule(rule) = finding.fault { Some(rule) } else { None },
        "origins": finding.origins.iter().map(origin).collect::<Value>(),
        "evidence": {
            "blockers": marked(Role::Blocker),
            "goals": marked(Role::Goal),
            "region_cells": evidence.region.len(),
            "path": evidence.path.iter().copied().map(cell).collect::<Value>(),
            "map": evidence.sketch,
        },
        "trace": finding.trace.as_ref().map(|decision| decision.lines.iter().map(line).collect::<Value>()),
        "rate": finding.rate.map_or(1.0, Rate::share),
        "seeds": finding.seeds,
        "fix": finding.fix.as_ref().map(fix),
    })
}

fn fix<E>(fix: &Fix<E>) -> Value {
    let diff: Vec<_> = fix.patches().iter().flat_map(Patch::unified).collect();
    let seen = match &fix.proof {
        Proof::Verified(seen) | Proof::Failed(seen) => Some(seen.to_string()),
        Proof::Untried => None,
    };
    json!({
        "summary": fix.summary.to_string(),
        "verified": fix.is_verified(),
        "safe": fix.is_safe(),
        "side_effects": fix.side_effects.iter().map(ToString::to_string).collect::<Value>(),
        "trial": seen,
        "patch": (!diff.is_empty()).then(|| decode_text(&diff)),
        "turn": (!fix.edits.is_empty()).then_some(fix.at.0),
        "source": fix.source_changes().iter().map(source_change).collect::<Value>(),
    })
}

fn source_change(change: &SourceChange) -> Value {
    let location =
        if let Placement::Building(id) = &change.placement { Some(id.as_str()) } else { None };
    json!({
        "text": change.text,
        "placement": change.placement.name(),
        "origin": change.origin.as_ref().map(origin),
        "location": location,
    })
}

fn rule_switch<E>(switch: &RuleTrial<E>) -> Value {
    let guids = |all: &[Who]| all.iter().map(|who| who.id.0).collect::<Value>();
    json!({
        "switch": switch.key,
        "rule": switch.rule,
        "cures": guids(&switch.cured),
        "eases": switch.eased.iter().map(|(who, ..)| who.id.0).collect::<Value>(),
        "too_late_for": guids(&switch.too_late),
    })
}

fn line(line: &Line) -> Value {
    json!({"stage": line.stage.name, "verdict": line.verdict.name(), "reason": line.reason.to_string()})
}

fn origin(origin: &Origin) -> Value {
    json!({"file": origin.file.as_str(), "line": origin.line})
}

fn cell(spot: Spot) -> Value {
    json!([spot.x, spot.y])
}
