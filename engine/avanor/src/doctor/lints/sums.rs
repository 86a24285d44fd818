//! A preset added to a flag that it already has. Only the source shows this: the sum is just a number.

use watchpost_core::{
    findings::{Cause, Finding, Placement, Severity, SourceChange},
    name::Origin,
    say,
};

use super::{Hit, Lint, Subject, advice};
use crate::{
    Edit,
    doctor::remedy::lua_flags,
    sim::{AiFlags, Preset},
};

const OVERLAP: Lint = Lint {
    cause: Cause::new("flag-overlap", "A flag added twice carries into the next bit"),
    severity: Severity::Error,
    many: "sums add a flag twice",
    advice: "name each flag once, counting those in the preset",
};

pub fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let Some(script_state) = subject.script_state else { return Vec::new() };
    let presets = Preset::all(script_state.preset_rules);
    let value = |word: &str| {
        let name = word.rsplit('.').next()?;
        AiFlags::from_name(name).or_else(|| Some(presets.iter().find(|it| it.name == name)?.flags))
    };
    let mut hits = Vec::new();
    for (file, text) in &script_state.sources.files {
        for (line, words) in sums(text) {
            // `CreatureClass.HUMAN + CreatureClass.HUMANOID` is no sum of flags.
            let terms: Vec<_> = words
                .iter()
                .filter(|it| !it.starts_with("CreatureClass."))
                .filter_map(|&it| Some((it, value(it)?)))
                .collect();
            hits.extend(overlap(subject, &words, &terms, Origin { file: file.clone(), line }));
        }
    }
    OVERLAP.report(subject.world, hits)
}

fn overlap(
    subject: &Subject,
    words: &[&str],
    terms: &[(&str, AiFlags)],
    origin: Origin,
) -> Option<Hit> {
    let (meant, twice) =
        terms.iter().fold((AiFlags::empty(), AiFlags::empty()), |(all, twice), &(_, term)| {
            (all | term, twice | (all & term))
        });
    if twice.is_empty() {
        return None;
    }
    let sum = AiFlags::from_bits_retain(
        terms.iter().fold(0, |sum, term| term.1.bits().wrapping_add(sum)),
    );
    let written =
        words.iter().filter_map(|word| word.rsplit('.').next()).collect::<Vec<_>>().join(" + ");
    let message = say![
        written.as_str(),
        " adds ",
        twice.to_string(),
        " twice, so it loses ",
        (meant - sum).to_string(),
        " and gains ",
        (sum - meant).to_string(),
        "."
    ];
    let mut hit = OVERLAP.hit(say![written], message, [origin.clone()]);
    // The largest term stays as it was written, and the rest is spelt out.
    let (word, largest) = terms.iter().rev().max_by_key(|it| it.1.bits().count_ones())?;
    let rest = Some(meant - *largest)
        .filter(|it| !it.is_empty())
        .map(|it| format!(" + {}", lua_flags(it)));
    let source = SourceChange::new(
        Placement::Within,
        Some(origin),
        format!("{word}{}", rest.unwrap_or_default()),
    );
    hit.finding.fix = Some(advice(subject.world, OVERLAP.advice, Some(source)));
    Some(hit)
}

/// Each run of two or more names joined by `+`, outside comments and strings, with its first line.
fn sums(text: &str) -> Vec<(u32, Vec<&str>)> {
    let (mut sums, mut line, mut rest) = (Vec::<(u32, Vec<&str>)>::new(), 1, text);
    let (mut after_name, mut after_plus) = (false, false);
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, first));
        if is_name(first) {
            if let Some((_, words)) = sums.last_mut().filter(|_| after_plus) {
                words.push(token);
            } else {
                sums.pop_if(|(_, words)| words.len() < 2);
                sums.push((line, vec![token]));
            }
        }
        if !first.is_whitespace() && !token.starts_with("--") {
            (after_name, after_plus) = (is_name(first), after_name && first == '+');
        }
        line += token.bytes().map(|byte| u32::from(byte == b'\n')).sum::<u32>();
        rest = after;
    }
    sums.pop_if(|(_, words)| words.len() < 2);
    sums
}

fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '.'
}

fn token_length(text: &str, first: char) -> usize {
    let long_bracket = |from: usize| {
        let level =
            text[from..].strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
        text[from + 1 + level..].starts_with('[').then(|| {
            let close = format!("]{}]", "=".repeat(level));
            text.find(&close).map_or(text.len(), |at| at + close.len())
        })
    };
    let length = match first {
        '-' if text.starts_with("--") => long_bracket(2).or_else(|| text.find('\n')),
        '[' => long_bracket(0).or(Some(1)),
        '"' | '\'' => {
            let mut escaped = false;
            let ends = |it: char| {
                let was_escaped = std::mem::replace(&mut escaped, false);
                escaped = it == '\\' && !was_escaped;
                it == first && !was_escaped
            };
            text[1..].find(ends).map(|at| at + 2)
        }
        _ if is_name(first) => text.find(|it| !is_name(it)),
        _ => Some(first.len_utf8()),
    };
    length.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use crate::doctor::lints::test_support::*;

    #[test]
    fn a_preset_plus_its_own_flag_is_an_error() {
        let lines = of_script(
            "-- AI.INSECT + AI.RANDOM_MOVE\nlocal flags = AI.INSECT + -- é\n AI.RANDOM_MOVE",
        );
        let told = "INSECT + RANDOM_MOVE adds RANDOM_MOVE twice, so it loses RANDOM_MOVE and gains EXPLORER_MOVE.";
        assert_eq!(lines, [format!("flag-overlap [world/case.lua:2] {told}")]);
    }

    #[test]
    fn sound_sums_strings_and_comments_are_left_alone() {
        let code = r#"local a, b = AI.INSECT + AI.COWARD, AI.INSECT
            local c, d = "\" AI.INSECT + AI.INSECT", [=[ ]] AI.INSECT + AI.INSECT ]=]
            --[[
            AI.INSECT + AI.INSECT ]] local e = CreatureClass.HUMAN + CreatureClass.INSECT"#;
        assert_begin(&of_script(code), &[]);
    }
}
