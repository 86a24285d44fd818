//! Which findings rest on a call that Watchpost does not know, and so may be no fault of the content.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    explanation::Phrase,
    findings::{Fault, Finding, Severity},
    name::{Name, Origin},
    say,
};

use super::{
    notes::SCRIPT_ERROR,
    remedy::spawn_line,
    source_outline::{Lines, Outline},
};
use crate::{
    AvanorSimulation, Edit,
    lua::{Dialect, Remark, RemarkKind},
    sim::{Callee, Controller, Creature, ScriptStep, World},
};

#[derive(Default)]
pub struct UnknownCalls<'a> {
    calls: Vec<(&'a Remark, &'a Origin)>,
    outlines: BTreeMap<&'a Name, Outline<'a>>,
}

impl<'a> UnknownCalls<'a> {
    /// Those made so far. All of the older API is known, so there such a call is the script's mistake.
    pub fn of(run: &'a AvanorSimulation) -> Self {
        let Some(scripts) = run.script_state().filter(|state| state.dialect != Dialect::Older)
        else {
            return Self::default();
        };
        let unknown = scripts.remarks.iter().filter(|remark| remark.kind == RemarkKind::Unknown);
        let calls: Vec<_> =
            unknown.filter_map(|remark| Some((remark, remark.origin.as_ref()?))).collect();
        if calls.is_empty() {
            return Self::default();
        }
        let files = scripts.sources.files.iter();
        Self { calls, outlines: files.map(|(file, text)| (file, Outline::of(text))).collect() }
    }

    fn first(&self, matters: impl Fn(&Origin, &Outline) -> bool) -> Option<Phrase> {
        let (call, origin) = self.calls.iter().find(|(_, origin)| {
            self.outlines.get(&origin.file).is_some_and(|outline| matters(origin, outline))
        })?;
        Some(say![&call.subject, " at ", (*origin).clone(), ", which is not simulated"])
    }

    /// One in the statement at `line`, one that gives it a value, or one that is given its result.
    fn touching(&self, line: &Origin) -> Option<Phrase> {
        self.first(|call, outline| {
            let feeds = |from: u32, to: u32| {
                let variables = outline.assigned_at(from);
                let is_in_scope = outline.function_at(from).is_none_or(|lines| lines.contains(&to));
                from < to
                    && is_in_scope
                    && outline
                        .words(&outline.statement_at(to))
                        .any(|word| variables.contains(&word))
            };
            call.file == line.file
                && (outline.statement_at(line.line).contains(&call.line)
                    || feeds(call.line, line.line)
                    || feeds(line.line, call.line))
        })
    }

    /// One in any of these functions, or in those that they name.
    fn reached_from(&self, names: Vec<&str>) -> Option<Phrase> {
        let mut bodies = BTreeMap::<_, Vec<_>>::new();
        for (&file, outline) in &self.outlines {
            for function in &outline.functions {
                bodies.entry(function.name).or_default().push((file, outline, &function.lines));
            }
        }
        let mut reached = Vec::new();
        let mut pending = names;
        while let Some(name) = pending.pop() {
            for (file, outline, lines) in bodies.remove(name).unwrap_or_default() {
                pending.extend(outline.words(lines).collect::<BTreeSet<_>>());
                reached.push((file, lines));
            }
        }
        self.first(|call, _| {
            reached.iter().any(|(file, lines)| **file == call.file && lines.contains(&call.line))
        })
    }

    /// One that touches a line that made or directed `creature`, or that its hooks make.
    pub fn bearing_on(&self, creature: &Creature) -> Option<Phrase> {
        let mind = &creature.mind;
        let errand_line = mind.errand.as_ref().and_then(|errand| errand.origin.clone());
        let lines = [spawn_line(creature), mind.post_origin.clone(), errand_line];
        let class = if let Controller::Lua(class) = &mind.controller { Some(class) } else { None };
        let steps = mind.errand.iter().flat_map(|errand| errand.steps.iter());
        let called = steps.filter_map(|step| match step {
            ScriptStep::Call(Callee::Global(function)) => Some(function),
            _ => None,
        });
        let hooks = creature.nature.handler.iter().chain(class).chain(called);
        (lines.iter().flatten().find_map(|line| self.touching(line)))
            .or_else(|| self.reached_from(hooks.map(Name::as_str).collect()))
    }

    /// Makes a note of `finding`, if it rests on an unknown call.
    pub fn qualify(&self, world: &World, finding: Finding<Edit>) -> Finding<Edit> {
        if self.calls.is_empty() || finding.severity == Severity::Note {
            return finding;
        }
        // A nil from an unknown function can pass through many lines before it fails.
        let before_error = |line: &Origin| {
            self.first(|call, outline| {
                let is_inside = |lines: &Lines| lines.contains(&call.line);
                finding.cause == SCRIPT_ERROR
                    && call.file == line.file
                    && call.line <= line.line
                    && outline.function_at(line.line).is_some_and(is_inside)
            })
        };
        let by_line =
            finding.origins.iter().map(|line| self.touching(line).or_else(|| before_error(line)));
        // Where repeats were grouped, one line that is in no doubt keeps the finding.
        let on_every_line = by_line.collect::<Option<Vec<_>>>().and_then(|mut doubts| doubts.pop());
        let creature = finding.actor_id().and_then(|actor| world.find(actor));
        match on_every_line.or_else(|| self.bearing_on(creature?)) {
            Some(doubt) => in_doubt(finding, doubt),
            None => finding,
        }
    }
}

/// A note that blames nobody, and says what the finding rests on.
pub fn in_doubt(finding: Finding<Edit>, doubt: Phrase) -> Finding<Edit> {
    Finding {
        severity: Severity::Note,
        fault: Fault::Unassigned,
        message: say![finding.message, " That may not be so in the game: it rests on ", doubt, "."],
        fix: None,
        ..finding
    }
}

#[cfg(test)]
mod tests {
    use crate::doctor::test_support::*;

    /// The severity of the finding about a guard whose post `code` puts behind a wall.
    fn severity(code: &str) -> Severity {
        let findings = examine_script(&format!("Beast('a'):AI(AI.RANDOM_MOVE):Register()\n{code}"));
        let finding = findings.iter().find(|finding| finding.cause.key == "no-route").unwrap();
        if finding.severity == Severity::Note {
            assert_says(finding, &["rests on Mystery at world/case.lua:", "not simulated"]);
            assert!(finding.fix.is_none() && finding.fault == Fault::Unassigned);
        }
        finding.severity
    }

    #[test]
    fn a_finding_is_a_note_only_if_an_unknown_call_bears_on_it() {
        let posted = "local cr = Guardian('a', 'g', 1, 1)\nAsCreature(cr).xai:SetGuardArea(7, 1, 1, 1, 'A')\n";
        let handler = "function Helper(cr)\nMystery(cr)\nend\nfunction Turn(_, cr)\nHelper(cr)\nend
                       SetEventHandler(cr, 'Turn') EnableMoveHandler(cr)";
        for (code, expected) in [
            (posted.to_owned(), Severity::Stuck),
            (format!("local other = Mystery()\n{posted}Mystery(other)"), Severity::Stuck),
            (format!("{posted}Mystery(cr)"), Severity::Note),
            (posted.replace("(7,", "(\nMystery() + 7,"), Severity::Note),
            (format!("local x = Mystery()\n{}", posted.replace("(7,", "(x + 7,")), Severity::Note),
            (format!("{posted}{handler}"), Severity::Note),
        ] {
            assert_eq!(severity(&code), expected, "{code}");
        }
    }

    #[test]
    fn an_error_after_an_unknown_call_is_not_blamed_on_the_script() {
        for (call, expected) in [("Mystery()", Severity::Note), ("nil", Severity::Error)] {
            let findings = examine_script(&format!(
                "Beast('a'):Register()\nfunction Tick()\nlocal a = {call}\nlocal b = a\nreturn b + 1\nend\nCreateTimerEvent('Tick', 1000)"
            ));
            let error = findings.iter().find(|finding| finding.cause.key == "script-error");
            assert_eq!(error.unwrap().severity, expected);
        }
    }
}
