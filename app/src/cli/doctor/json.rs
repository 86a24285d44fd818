//! The doctor's report, for scripts.

use serde::Serialize;
use watchpost_core::{
    explanation::{Line, Phrase, Who},
    findings::{
        Fault, Finding, Fix, Patch, Placement, Proof, Rate, Report, Role, RuleTrial, SourceChange,
    },
    name::{Name, Origin, decode_text},
    simulation::{ActorId, Spot, Turn},
};

type Cell = [i32; 2];

#[derive(Serialize)]
pub(super) struct ReportJson<'a> {
    from_turn: Turn,
    to_turn: Turn,
    watched: usize,
    findings: Vec<FindingJson<'a>>,
    switches: Vec<SwitchJson>,
    tallies: &'a [Phrase],
}

pub(super) fn report<E>(report: &Report<E>) -> ReportJson<'_> {
    ReportJson {
        from_turn: report.from,
        to_turn: report.to,
        watched: report.watched,
        findings: report.findings.iter().map(finding).collect(),
        switches: report.rule_trials.iter().map(rule_switch).collect(),
        tallies: &report.tallies,
    }
}

#[derive(Serialize)]
struct FindingJson<'a> {
    guid: Option<ActorId>,
    name: Option<&'a Name>,
    location: Option<&'a str>,
    at: Option<Cell>,
    severity: &'static str,
    cause: &'static str,
    since_turn: Option<Turn>,
    message: &'a Phrase,
    fault: Option<&'static str>,
    rule: Option<&'static str>,
    origins: &'a [Origin],
    evidence: EvidenceJson<'a>,
    trace: Option<Vec<LineJson<'a>>>,
    rate: f64,
    seeds: &'a [u64],
    fix: Option<FixJson<'a>>,
    scenario: Option<String>,
}

#[derive(Serialize)]
struct EvidenceJson<'a> {
    blockers: Vec<Cell>,
    goals: Vec<Cell>,
    region_cells: usize,
    path: Vec<Cell>,
    map: &'a [String],
}

fn finding<E>(finding: &Finding<E>) -> FindingJson<'_> {
    let evidence = &finding.evidence;
    let marked = |role| {
        let spots = evidence.spots.iter().filter(|(_, marked_as)| *marked_as == role);
        spots.map(|(spot, _)| cell(*spot)).collect()
    };
    FindingJson {
        guid: finding.actor_id(),
        name: finding.actor.as_ref().map(|who| &who.name),
        location: finding.map.as_deref(),
        at: finding.spot.map(cell),
        severity: finding.severity.name(),
        cause: finding.cause.key,
        since_turn: finding.since,
        message: &finding.message,
        fault: finding.fault.name(),
        rule: if let Fault::Rule(rule) = finding.fault { Some(rule) } else { None },
        origins: &finding.origins,
        evidence: EvidenceJson {
            blockers: marked(Role::Blocker),
            goals: marked(Role::Goal),
            region_cells: evidence.region.len(),
            path: evidence.path.iter().copied().map(cell).collect(),
            map: &evidence.sketch,
        },
        trace: finding.trace.as_ref().map(|decision| decision.lines.iter().map(line).collect()),
        rate: finding.rate.map_or(1.0, Rate::share),
        seeds: &finding.seeds,
        fix: finding.fix.as_ref().map(fix),
        scenario: finding.scenario.as_ref().map(ToString::to_string),
    }
}

#[derive(Serialize)]
struct FixJson<'a> {
    summary: &'a Phrase,
    verified: bool,
    safe: bool,
    side_effects: &'a [Phrase],
    trial: Option<&'a Phrase>,
    patch: Option<String>,
    turn: Option<Turn>,
    source: Vec<SourceChangeJson>,
}

fn fix<E>(fix: &Fix<E>) -> FixJson<'_> {
    let diff: Vec<_> = fix.patches().iter().flat_map(Patch::unified).collect();
    FixJson {
        summary: &fix.summary,
        verified: fix.is_verified(),
        safe: fix.is_safe(),
        side_effects: &fix.side_effects,
        trial: match &fix.proof {
            Proof::Verified(seen) | Proof::Failed(seen) => Some(seen),
            Proof::Untried => None,
        },
        patch: (!diff.is_empty()).then(|| decode_text(&diff)),
        turn: (!fix.edits.is_empty()).then_some(fix.at),
        source: fix.source_changes().into_iter().map(source_change).collect(),
    }
}

#[derive(Serialize)]
struct SourceChangeJson {
    text: String,
    placement: &'static str,
    origin: Option<Origin>,
    location: Option<Name>,
}

fn source_change(SourceChange { text, placement, origin, .. }: SourceChange) -> SourceChangeJson {
    SourceChangeJson {
        text,
        placement: placement.name(),
        origin,
        location: if let Placement::Building(id) = placement { Some(id) } else { None },
    }
}

#[derive(Serialize)]
struct SwitchJson {
    switch: &'static str,
    rule: &'static str,
    cures: Vec<ActorId>,
    eases: Vec<ActorId>,
    too_late_for: Vec<ActorId>,
}

fn rule_switch<E>(switch: &RuleTrial<E>) -> SwitchJson {
    let guids = |all: &[Who]| all.iter().map(|who| who.id).collect();
    SwitchJson {
        switch: switch.key,
        rule: switch.rule,
        cures: guids(&switch.cured),
        eases: switch.eased.iter().map(|(who, ..)| who.id).collect(),
        too_late_for: guids(&switch.too_late),
    }
}

#[derive(Serialize)]
struct LineJson<'a> {
    stage: &'static str,
    verdict: &'static str,
    reason: &'a Phrase,
}

fn line(line: &Line) -> LineJson<'_> {
    LineJson { stage: line.stage.name, verdict: line.verdict.name(), reason: &line.reason }
}

fn cell(spot: Spot) -> Cell {
    [spot.x, spot.y]
}
