//! An input that does not load, as a finding.

use watchpost_core::{
    findings::{CANNOT_OPEN, Finding, Report, Severity},
    name::Origin,
    say,
    simulation::Turn,
};
use watchpost_engine::open::{OpenError, Problem};
use watchpost_quake::level::{Damage, LoadError, Position};

fn finding<E>(error: &OpenError) -> Finding<E> {
    let origin = match &error.problem {
        Problem::Script(script) | Problem::Monsters(script) => script.origin.clone(),
        Problem::Level(LoadError::Damaged(Damage { at: Position::Line(line), .. })) => {
            let file = error.path.file_name().unwrap_or_default().to_string_lossy();
            Some(Origin { file: file.as_ref().into(), line: *line })
        }
        _ => None,
    };
    let finding = Finding::new(Severity::Error, CANNOT_OPEN, say![error.to_string()]);
    Finding { origins: origin.into_iter().collect(), ..finding }
}

pub fn report(error: &OpenError) -> Report<()> {
    Report::new(Turn(0), Turn(0), 0, vec![finding(error)])
}
