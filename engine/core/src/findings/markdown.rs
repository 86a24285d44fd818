//! A report as Markdown, to paste into a bug report.

use std::fmt::{Display, Write as _};

use super::{Finding, Patch, Report};
use crate::{explanation::Phrase, name::decode_text};

/// Names and messages come from the content, and must not become links, tags or mentions.
fn escaped(text: impl Display) -> String {
    let mut plain = String::new();
    for letter in text.to_string().chars() {
        match letter {
            // GitHub makes links of these even after a backslash.
            '@' | '#' => plain.extend([letter, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '!' | '$' | ':'
            | '-' | '+' => plain.extend(['\\', letter]),
            _ if letter.is_control() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}

/// The fence is longer than any run of backticks in the code.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n{fence}{language}\n{}\n{fence}\n", code.trim_end())
}

fn write_finding<E>(page: &mut String, finding: &Finding<E>) {
    let who = finding.actor.as_ref().map(|who| format!("**{}**: ", escaped(who)));
    _ = writeln!(page, "\n{}{}", who.unwrap_or_default(), escaped(&finding.message));
    if !finding.origins.is_empty() {
        _ = writeln!(
            page,
            "\nFrom {}.",
            escaped(Phrase::joined(finding.origins.iter().cloned(), ", "))
        );
    }
    if !finding.evidence.sketch.is_empty() {
        page.push_str(&fenced("text", &finding.evidence.sketch.join("\n")));
    }
    if let Some(scenario) = &finding.scenario {
        page.push_str(&fenced("lua", &scenario.to_string()));
    }
    if let Some(fix) = &finding.fix {
        let lead = if fix.is_verified() { "Verified fix" } else { "Advice" };
        _ = writeln!(page, "\n{lead}: {}.", escaped(&fix.summary));
        fix.side_effects
            .iter()
            .for_each(|effect| _ = writeln!(page, "\nSide effect: {}.", escaped(effect)));
    }
    let diff: Vec<_> = finding.patches().iter().flat_map(Patch::unified).collect();
    if !diff.is_empty() {
        page.push_str(&fenced("diff", &decode_text(&diff)));
    }
}

impl<E> Report<E> {
    /// `subject` names what was examined.
    pub fn to_markdown(&self, subject: &str) -> String {
        let mut page = format!(
            "# Findings in {}\n\nWatched from turn {} to {}: {}.\n",
            escaped(subject),
            self.from,
            self.to,
            self.summary()
        );
        for group in self.groups() {
            _ = writeln!(
                page,
                "\n## {} ({}, `{}`)",
                escaped(group.cause.title),
                group.severity.name(),
                group.cause.key
            );
            group.findings.iter().for_each(|finding| write_finding(&mut page, finding));
        }
        page
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contents_text_stays_text() {
        assert_eq!(escaped("[a](b) <i>\n@me"), "\\[a\\](b) \\<i\\> @\u{2060}me");
        assert_eq!(fenced("lua", "s = '```'\n"), "\n````lua\ns = '```'\n````\n");
    }
}
