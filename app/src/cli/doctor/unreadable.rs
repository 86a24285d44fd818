//! An input that does not load, as a finding.

use watchpost_core::{
    findings::{CANNOT_OPEN, Finding, Report, Severity},
    say,
    simulation::Turn,
};
use watchpost_games::OpenError;

fn finding<E>(error: &OpenError) -> Finding<E> {
    let finding = Finding::new(Severity::Error, CANNOT_OPEN, say![error.to_string()]);
    Finding { origins: error.problem.origin().cloned().into_iter().collect(), ..finding }
}

pub(super) fn report(error: &OpenError) -> Report<()> {
    Report::new(Turn(0), Turn(0), 0, vec![finding(error)])
}
