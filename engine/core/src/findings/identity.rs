//! What a finding is, in words that stay the same from seed to seed and from release to release.

use std::fmt;

use super::Finding;

/// It holds no line number, id or turn, and nothing of the finding's message.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub(super) cause: String,
    pub(super) subject: String,
}

impl Identity {
    pub fn of<E>(finding: &Finding<E>) -> Self {
        let map = finding.map.as_ref().map(|map| format!(" in {map}")).unwrap_or_default();
        let subject = match (&finding.subject, &finding.actor, finding.origins.first()) {
            (Some(subject), ..) => subject.clone(),
            (None, Some(who), _) => format!("{}{map}", who.name),
            (None, None, Some(origin)) => origin.file.to_string(),
            (None, None, None) => map,
        };
        Self::new(finding.cause.key, &subject)
    }

    pub(super) fn new(cause: &str, subject: &str) -> Self {
        Self { cause: cause.to_owned(), subject: on_one_line(subject) }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.cause, self.subject)
    }
}

/// The words of `text` with single spaces, and without the bar that parts a baseline's fields.
pub(super) fn on_one_line(text: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control() || letter == '|';
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
