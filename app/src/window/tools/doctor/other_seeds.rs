//! What the doctor finds under other seeds than the one on screen.

use watchpost_core::{
    explanation::{Phrase, Span},
    findings::{Diagnosable, Finding, Report, Severity, Surveys, USUAL_SEEDS},
    progress::{Cancelled, Progress},
    say,
};

/// Gives the findings of a report on a newly built world their rates, and adds the faults that only
/// other seeds show.
pub(super) fn add_other_seeds<G: Diagnosable>(
    world: &G,
    report: Report<G::Edit>,
    progress: &Progress,
) -> Result<Report<G::Edit>, Cancelled> {
    let Some(own_seed) = world.building_seed() else { return Ok(report) };
    let mut surveys = Surveys::starting_with(own_seed, report);
    surveys.extend(USUAL_SEEDS, |seed| world.reseeded(seed), progress)?;
    let mut report = surveys.into_report();
    report.with_singles(|findings| {
        let is_elsewhere =
            |finding: &mut Finding<_>| finding.seeds.first().is_some_and(|&seed| seed != own_seed);
        let others: Vec<_> = findings.extract_if(.., is_elsewhere).collect();
        findings.extend(others.into_iter().filter(|it| it.severity < Severity::Note).map(as_note));
    });
    Ok(report)
}

/// Its creatures and cells are those of another world, so only its lines stay links.
fn as_note<E>(finding: Finding<E>) -> Finding<E> {
    let unlinked = finding.message.spans().iter().map(|span| match span {
        Span::Origin(line) => say![line.clone()],
        other => say![other.to_string()],
    });
    let who = finding.actor.map(|who| say![who.name.as_str(), ": "]);
    let seed =
        finding.seeds.first().map(|seed| say!["Not in this world, but with seed ", *seed, ". "]);
    let message = say![seed, who, Phrase::joined(unlinked, "")];
    Finding {
        origins: finding.origins,
        rate: finding.rate,
        seeds: finding.seeds,
        ..Finding::new(Severity::Note, finding.cause, message)
    }
}
