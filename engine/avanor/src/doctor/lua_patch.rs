//! Fits a remedy's Lua to the line that it concerns, so that it can be pasted as it is.
//!
//! Remedies call their creature `cr`. The script may call it something else, or not keep it.

use watchpost_core::findings::{Placement, SourceChange};

use crate::lua::{SPAWNS, ScriptState};

/// A line that is one whole statement.
enum Statement<'a> {
    /// `local guard = Guardian(…)`, whose `start` is `local guard`.
    Assignment {
        start: &'a str,
        variable: &'a str,
    },
    /// `AsCreature(guard).xai:SetGuardArea(…)`.
    Method {
        variable: &'a str,
    },
    Call {
        function: &'a str,
        text: &'a str,
    },
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// The name of the function, if `text` is one call and no more.
fn callee(text: &str) -> Option<&str> {
    let (function, rest) = text.split_once('(')?;
    let mut depth = 1;
    let end = rest.find(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0
    })?;
    (end + 1 == rest.len() && !rest.contains("function")).then_some(function.trim())
}

fn statement(line: &str) -> Option<Statement<'_>> {
    let text = line.split("--").next()?.trim().trim_end_matches(';');
    if let Some(function) = callee(text).filter(|it| is_word(it)) {
        return Some(Statement::Call { function, text });
    }
    if let Some(rest) = text.strip_prefix("AsCreature(") {
        let (variable, method) = rest.split_once(')')?;
        return callee(method)
            .filter(|_| is_word(variable))
            .map(|_| Statement::Method { variable });
    }
    let (start, value) = text.split_once('=')?;
    let (start, function) = (start.trim(), callee(value)?);
    let variable = start.strip_prefix("local ").unwrap_or(start).trim();
    let is_creature = is_word(function) && function != "AsCreature";
    (is_word(variable) && is_creature).then_some(Statement::Assignment { start, variable })
}

pub fn fit(change: SourceChange, script_state: Option<&ScriptState>) -> SourceChange {
    let line = change
        .origin
        .as_ref()
        .and_then(|origin| origin.line_of(script_state?.sources.files.get(&origin.file)?));
    match line {
        Some(line) => fit_to(change, line),
        None => change,
    }
}

fn fit_to(change: SourceChange, line: &str) -> SourceChange {
    use Placement::{After, Building, Instead, Within};
    let code = &change.text;
    let renamed = |variable| code.replace("(cr", &format!("({variable}"));
    let (placement, text) = match (&change.placement, statement(line)) {
        (Within | Building(_), _) | (Instead, Some(Statement::Call { .. })) => return change,
        (After, Some(Statement::Assignment { variable, .. } | Statement::Method { variable })) => {
            (After, renamed(variable))
        }
        (After, Some(Statement::Call { function, text })) => {
            let proviso = if SPAWNS.contains(&function) {
                ""
            } else {
                " -- which has to return the creature"
            };
            (Instead, format!("local cr = {text}{proviso}\n{code}"))
        }
        (Instead, Some(Statement::Assignment { start, variable })) => {
            (Instead, renamed(variable).replace("local cr =", &format!("{start} =")))
        }
        (After, None) => (Within, format!("-- cr is the creature that is made there\n{code}")),
        (Instead, _) => {
            (Within, format!("-- for this one only, in place of the call there\n{code}"))
        }
    };
    SourceChange { text, placement, ..change }
}

#[cfg(test)]
mod tests {
    use super::{Placement::*, *};

    fn fitted(placement: Placement, code: &str, line: &str) -> (Placement, String) {
        let change = fit_to(SourceChange::new(placement, None, code), line);
        (change.placement, change.text)
    }

    #[test]
    fn the_creature_gets_the_name_that_its_line_gives_it() {
        for line in [
            "\tlocal ann = Guardian('a', 'b', Rand(3), 1) -- tolls",
            "ann=Post('a');",
            "AsCreature(ann).xai:SetGuardArea(1, 1, 2, 2, 'A')",
        ] {
            assert_eq!(
                fitted(After, "SetAIFlag(cr, 1)", line),
                (After, "SetAIFlag(ann, 1)".into())
            );
        }
        assert_eq!(
            fitted(Instead, "local cr = Guardian('a')\nSetEnemy(cr, 0)", "Ann = Guardian('b')"),
            (Instead, "Ann = Guardian('a')\nSetEnemy(Ann, 0)".into())
        );
    }

    #[test]
    fn a_creature_that_is_not_kept_is_given_a_variable() {
        assert_eq!(
            fitted(After, "SetAIFlag(cr, 1)", "  Creature('rat', 1, 2)"),
            (Instead, "local cr = Creature('rat', 1, 2)\nSetAIFlag(cr, 1)".into())
        );
        assert!(fitted(After, "", "Post('rat')").1.contains("has to return the creature"));
    }

    #[test]
    fn a_line_that_is_not_one_plain_statement_is_left_to_its_author() {
        for line in [
            "AddTranslation('A', function(x, y) Guardian('a', 'b', x, y) end)",
            "['+'] = function(x, y) Door(x, y) end,",
            "AsCreature(Guardian('a', 'b', 1, 1)).xai:SetGuardArea(5, 1, 3, 1, 'A')",
            "local ann = AsCreature(Guardian('a', 'b', 1, 1))",
            "local ann = Guardian('a',",
            "Door(1, 1) Door(2, 2)",
        ] {
            assert_eq!(
                [After, Instead].map(|it| fitted(it, "", line).0),
                [Within, Within],
                "{line}"
            );
        }
    }
}
