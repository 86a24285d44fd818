//! A preset added to a flag that it already has. Only the source shows this: the sum is just a number.

use watchpost_core::{
    findings::{Cause, Finding, Placement, Severity, SourceChange},
    lua::{Token, TokenKind, tokens},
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
                .filter_map(|word| Some((word.as_str(), value(word)?)))
                .collect();
            hits.extend(overlap(subject, &words, &terms, Origin { file: file.clone(), line }));
        }
    }
    OVERLAP.report(subject.world, hits)
}

fn overlap(
    subject: &Subject,
    words: &[String],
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
fn sums(text: &str) -> Vec<(u32, Vec<String>)> {
    let code: Vec<_> = tokens(text).filter(Token::is_code).collect();
    let is_operand = |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Number);
    let is_joint = |token: &Token| ["+", "."].contains(&token.text);
    let runs = code.chunk_by(|last, next| {
        (is_operand(last) && is_joint(next)) || (is_joint(last) && is_operand(next))
    });
    let sums = runs.map(|run| {
        let terms = run.split(|token| token.text == "+").filter(|term| !term.is_empty());
        let names = terms.map(|term| term.iter().map(|token| token.text).collect());
        (run[0].line, names.collect::<Vec<_>>())
    });
    sums.filter(|(_, names)| names.len() >= 2).collect()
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
