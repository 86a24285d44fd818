//! The doctor's report, for a terminal or a build log.

use std::fmt::Display;

use watchpost_core::{
    explanation::{Phrase, Verdict},
    findings::{Finding, Fix, Patch, Proof, Report, Severity},
    simulation::Turn,
};

use crate::cli::Console;

const WIDTH: usize = 100;
/// Without `--all`, this many notes of each kind are listed.
const FIRST_NOTES: usize = 5;
/// Without `--all`, a finding names this many source lines.
const FIRST_LINES: usize = 6;

/// A report of no more findings than this gives their detail unasked.
const FEW: usize = 3;

/// A line for each cause, and then the detail if it is wanted or is short.
pub(super) fn print<E>(console: &mut Console, report: &Report<E>, legend: &str, all: bool) {
    let rows = report.overview().into_iter().map(|line| {
        let place = line.first_place.as_ref().map(ToString::to_string).unwrap_or_default();
        [
            line.severity.name().to_owned(),
            line.count.to_string(),
            line.cause.key.to_owned(),
            place,
            line.describe(),
        ]
    });
    console.table(&[], rows);
    if all || report.is_narrowed || report.findings.len() <= FEW {
        print_detail(console, report, legend, all);
    } else {
        console.line("");
        console.line(
            "--only CAUSE gives the detail and the fixes for one of these, and --all for all.",
        );
    }
}

fn print_detail<E>(console: &mut Console, report: &Report<E>, legend: &str, all: bool) {
    for group in report.groups() {
        let count = group.findings.len();
        let title =
            format!("{}: {} [{}]", group.severity.name(), group.cause.title, group.cause.key);
        console.heading(&if count > 1 { format!("{title} × {count}") } else { title }, false);
        if group.severity == Severity::Stuck
            && let Some(fault) = group.fault.describe()
        {
            console.line(fault);
        }
        let shown =
            if all || group.severity != Severity::Note { count } else { count.min(FIRST_NOTES) };
        for (index, finding) in group.findings[..shown].iter().enumerate() {
            print_finding(console, finding, report.from, all);
            print_cure(console, finding, &group.findings[..index]);
        }
        if shown < count {
            console.line(format_args!("  and {} more, which --all lists", count - shown));
        }
    }
    if report.findings.iter().any(|finding| !finding.evidence.sketch.is_empty())
        && !legend.is_empty()
    {
        console.line("");
        console.line(format_args!("On the maps: {legend}"));
    }
    print_rule_switches(console, report);
}

fn print_finding<E>(console: &mut Console, finding: &Finding<E>, from: Turn, all: bool) {
    let place = finding.map.as_ref().map(|map| format!(" in {map}")).unwrap_or_default();
    match (&finding.actor, finding.severity) {
        (Some(who), Severity::Stuck) => {
            let at = finding.spot.map(|spot| format!(" at {spot}")).unwrap_or_default();
            let tense = |turn| if turn > from { "will be stuck from" } else { "since" };
            let since = finding
                .since
                .map(|turn| format!(", {} turn {turn}", tense(turn)))
                .unwrap_or_default();
            console.line("");
            console.line(format_args!("  {who}{at}{place}{since}"));
            wrap(console, "    ", &finding.message);
        }
        (actor, _) => {
            let message = finding.message.to_string();
            let unnamed =
                actor.as_ref().map(ToString::to_string).filter(|who| !message.contains(who));
            let who = unnamed.map(|who| format!("{who}{place}: ")).unwrap_or_default();
            let when =
                finding.since.map(|turn| format!("turn {turn}{place}: ")).unwrap_or_default();
            wrap(console, "  ", format_args!("{when}{who}{message}"));
        }
    }
    if !finding.origins.is_empty() && (all || finding.severity != Severity::Note) {
        let shown = if all { usize::MAX } else { FIRST_LINES };
        let lines = Phrase::joined(finding.origins.iter().take(shown).cloned(), ", ");
        let rest = finding.origins.len().saturating_sub(shown);
        let rest = if rest > 0 { format!(" and {rest} more") } else { String::new() };
        wrap(console, "    from: ", format_args!("{lines}{rest}"));
    }
    if let Some(rate) = finding.rate.filter(|rate| rate.seeds > 1) {
        let example = finding.seeds.first().filter(|_| rate.shown < rate.seeds);
        let example = example.map(|seed| format!(", such as --seed {seed}")).unwrap_or_default();
        console.line(format_args!("    rate: {} of {} seeds{example}", rate.shown, rate.seeds));
    }
    if let Some(scenario) = &finding.scenario {
        console.line("    this scenario shows it:");
        scenario.to_string().lines().for_each(|line| console.line(format_args!("      {line}")));
    }
    for row in &finding.evidence.sketch {
        console.line(format_args!("      {row}"));
    }
    let trace = finding.trace.iter().flat_map(|decision| &decision.lines);
    for line in trace.filter(|line| line.verdict != Verdict::NotReached) {
        wrap(
            console,
            &format!("      {:<13} {:<8}", line.stage.name, line.verdict.name()),
            &line.reason,
        );
    }
}

/// The guards of one line share its patch, which is printed once.
fn print_cure<E>(console: &mut Console, finding: &Finding<E>, earlier: &[Finding<E>]) {
    let Some(fix) = &finding.fix else { return };
    let is_patched = !finding.patches().is_empty();
    if is_patched && earlier.last().is_some_and(|other| other.patches() == finding.patches()) {
        return console.line("    fix: the same patch");
    }
    print_fix(console, fix, is_patched);
    if !fix.patches().iter().all(Patch::is_on_disk) {
        console.line("    to apply it, run the doctor on the folder of these scripts");
    } else if fix.is_safe() && finding.is_common() {
        console.line("    --diff prints it as a patch, and --fix applies it");
    } else if is_patched {
        console.line("    --diff and --fix take it only with --unsafe-fixes");
    } else if !fix.side_effects.is_empty() {
        console.line("    it was not tried; --unsafe-fixes tries it");
    }
}

fn print_fix<E>(console: &mut Console, fix: &Fix<E>, is_patched: bool) {
    wrap(console, "    fix: ", &fix.summary);
    match &fix.proof {
        Proof::Verified(seen) if is_patched || fix.edits.is_empty() => {
            wrap(console, "    verified: ", seen);
        }
        Proof::Verified(seen) => {
            wrap(console, "    verified: ", format_args!("made on turn {}; {seen}", fix.at));
        }
        Proof::Failed(why) => wrap(console, "    NOT verified: ", why),
        Proof::Untried => {}
    }
    for effect in &fix.side_effects {
        wrap(console, "    side effect: ", effect);
    }
    for source in fix.source_changes() {
        console.line(format_args!("    {}:", source.heading()));
        for line in source.text.lines() {
            console.line(format_args!("      {}", line.replace('\t', "    ")));
        }
    }
}

fn print_rule_switches<E>(console: &mut Console, report: &Report<E>) {
    if report.rule_trials.is_empty() {
        return;
    }
    console.heading("Engine rules, each switched alone", false);
    let (useful, idle): (Vec<_>, Vec<_>) =
        report.rule_trials.iter().partition(|switch| switch.helps());
    for switch in &useful {
        wrap(console, "  ", format_args!("{}: {}", switch.key, switch.rule));
        wrap(console, "    ", switch.describe(report.count(Severity::Stuck)));
    }
    if !idle.is_empty() {
        let keys: Vec<_> = idle.iter().map(|switch| switch.key).collect();
        wrap(console, "  cure nobody: ", keys.join(", "));
    }
}

pub(super) fn print_summary<E>(console: &mut Console, report: &Report<E>) {
    let Report { watched, from, to, .. } = report;
    if !report.findings.is_empty() {
        console.line("");
    }
    for tally in &report.tallies {
        console.line(tally);
    }
    console.line(format_args!("Watched {watched} from turn {from} to {to}: {}.", report.summary()));
}

/// Breaks `text` at spaces, with later lines hanging under the end of `lead`.
fn wrap(console: &mut Console, lead: &str, text: impl Display) {
    let mut line = lead.to_owned();
    let indent = lead.chars().count();
    for word in text.to_string().split(' ') {
        let length = line.chars().count();
        if length > indent && length + word.chars().count() > WIDTH {
            console.line(std::mem::replace(&mut line, " ".repeat(indent)));
        }
        line.push_str(word);
        line.push(' ');
    }
    console.line(line);
}
