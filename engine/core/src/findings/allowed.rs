//! Findings that a script accepts in place, with `-- watchpost: allow(cause)`.

use std::collections::BTreeSet;

use super::Finding;
use crate::{
    lua::syntax::{Lexeme, lexemes},
    name::{Name, Origin},
};

/// Each line with a cause that is allowed there.
#[derive(Debug, Default)]
pub struct Allowed(BTreeSet<(Origin, String)>);

fn causes(comment: &str) -> Option<impl Iterator<Item = String>> {
    let (_, rest) = comment.split_once("watchpost:")?;
    let rest = rest.trim_start().strip_prefix("allow")?.trim_start().strip_prefix('(')?;
    let (list, _) = rest.split_once(')')?;
    Some(list.split(',').map(|cause| cause.trim().trim_matches(['"', '\'']).replace('_', "-")))
}

impl Allowed {
    /// A comment after code is about its own line, and any other about the next line of code.
    pub fn read(&mut self, file: &Name, text: &str) {
        if !text.contains("watchpost:") {
            return;
        }
        let mut waiting = Vec::new();
        let mut last_code_line = 0;
        for Lexeme { text, line, is_comment } in lexemes(text) {
            if is_comment {
                waiting.extend(causes(text).into_iter().flatten());
            } else {
                last_code_line = line;
            }
            if line == last_code_line {
                let origin = Origin { file: file.clone(), line };
                self.0.extend(waiting.drain(..).map(|cause| (origin.clone(), cause)));
            }
        }
    }

    /// Takes the lines that allow it out of a finding, and says whether that leaves none.
    pub fn accept<E>(&self, finding: &mut Finding<E>) -> bool {
        let had_lines = !finding.origins.is_empty();
        let cause = finding.cause.key;
        finding.origins.retain(|origin| !self.0.contains(&(origin.clone(), cause.to_owned())));
        had_lines && finding.origins.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_allows_its_causes_on_its_own_line_or_the_next() {
        let mut allowed = Allowed::default();
        let text = "a() -- watchpost: allow(one, two) as it should\nb()\n--watchpost:allow(three)\n\
            -- Why.\n\nc()\nd('-- watchpost: allow(four)')";
        allowed.read(&"x".into(), text);
        let lines: Vec<_> = allowed.0.iter().map(|(at, cause)| (at.line, cause.as_str())).collect();
        assert_eq!(lines, [(1, "one"), (1, "two"), (6, "three")]);
    }
}
