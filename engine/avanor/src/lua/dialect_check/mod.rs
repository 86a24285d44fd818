//! What the scripts use that their game lacks.
//!
//! Calls are checked as they are made. The text is checked too, since most hooks wait for a hero or
//! for a late turn.

mod scopes;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::{BTreeSet, HashSet};

use watchpost_core::{
    lua::{Request, Script, Value},
    name::{Name, Origin},
};

use self::scopes::{Definitions, Holds, Use};
use super::{
    Dialect, Remark, RemarkKind, ScriptState, Sources,
    syntax::{Code, Shape},
};

/// What to remark of a call that is being made.
pub(super) fn lacked_by_request(dialect: Dialect, request: &Request) -> Option<String> {
    let shape = |value: &Value| match value {
        Value::Number(_) => Shape::Number,
        Value::Text(_) => Shape::Text,
        Value::Table(_) => Shape::Table,
        Value::Nil => Shape::Nil,
        _ => Shape::Unknown,
    };
    let receivers = usize::from(request.function.starts_with(':'));
    lacked_by_call(dialect, &request.function, || {
        request.args.iter().skip(receivers).map(shape).collect()
    })
}

fn lacked_by_call(
    dialect: Dialect,
    function: &str,
    shapes: impl FnOnce() -> Vec<Shape>,
) -> Option<String> {
    if dialect.lacks_function(function) {
        return Some(format!("{function}()"));
    }
    dialect.lacked_form(function, shapes).map(|form| format!("{form} in {function}()"))
}

/// What would stop typed code from running among the scripts of the game.
pub(crate) fn remarks_on_typed(
    code: &str,
    scripts: Option<&Sources>,
    dialect: Dialect,
) -> Vec<Remark> {
    let file = Name::from("(typed)");
    let mut sources = scripts.cloned().unwrap_or_else(|| Sources::from_texts(&[]));
    sources.files.insert(file.clone(), Script::new(code.as_bytes()));
    let remarks = ScriptState::new(sources, dialect, dialect.rules()).checked_remarks();
    remarks
        .into_iter()
        .filter(|remark| remark.origin.as_ref().is_some_and(|origin| origin.file == file))
        .collect()
}

impl ScriptState {
    /// The remarks made so far, with those that the text of the scripts calls for.
    pub(crate) fn checked_remarks(&self) -> BTreeSet<Remark> {
        let files: Vec<_> =
            self.sources.files.iter().map(|(file, text)| (file, Code::new(text))).collect();
        let mut own = Definitions::default();
        for (_, code) in &files {
            scopes::walk(code, &mut own);
        }
        let uses: Vec<_> = files.iter().map(|(_, code)| scopes::walk(code, &mut own)).collect();
        let is_dynamic = |code: &Code, found: &Use| {
            matches!(code.text(found.start), "loadstring" | "load" | "setfenv" | "getfenv")
                || code.text(found.start) == "_G" && code.text(found.end) != "."
        };
        let all_globals_seen = !files
            .iter()
            .zip(&uses)
            .any(|((_, code), uses)| uses.iter().any(|found| is_dynamic(code, found)));

        let mut remarks = self.remarks.clone();
        let mut tested = HashSet::new();
        for ((file, code), uses) in files.iter().zip(&uses) {
            let mut check = Check {
                dialect: self.dialect,
                own: &own,
                all_globals_seen,
                file,
                code,
                remarks: &mut remarks,
                tested: &mut tested,
            };
            check.methods();
            for found in uses {
                check.variable(found);
            }
        }
        // A script that asks whether the game has something is taken to cope without it.
        let is_excused = |remark: &Remark| {
            let name = remark.subject.trim_end_matches("()");
            matches!(remark.kind, RemarkKind::NotInGame | RemarkKind::Unknown)
                && remark
                    .origin
                    .as_ref()
                    .is_some_and(|origin| tested.contains(&(origin.file.clone(), name.to_owned())))
        };
        remarks.retain(|remark| !is_excused(remark));
        remarks
    }
}

struct Check<'a> {
    dialect: Dialect,
    own: &'a Definitions<'a>,
    /// False if the scripts may define globals by names that they compute.
    all_globals_seen: bool,
    file: &'a Name,
    code: &'a Code<'a>,
    remarks: &'a mut BTreeSet<Remark>,
    tested: &'a mut HashSet<(Name, String)>,
}

impl Check<'_> {
    fn remark(&mut self, index: usize, kind: RemarkKind, subject: impl Into<Name>) {
        let origin = Origin { file: self.file.clone(), line: self.code.line(index) };
        self.remarks.insert(Remark { kind, subject: subject.into(), origin: Some(origin) });
    }

    fn is_own(&self, global: &str) -> bool {
        self.own.globals.contains_key(global)
    }

    /// A member may be a global too, if it was set on `_G`.
    fn is_surely_undefined(&self, global: &str) -> bool {
        self.all_globals_seen && !self.is_own(global) && !self.own.members.contains(global)
    }

    fn methods(&mut self) {
        let code = self.code;
        for index in 0..code.token_count() {
            let name = code.text(index);
            if code.before(index) == ":"
                && !self.own.members.contains(name)
                && let Some(subject) =
                    lacked_by_call(self.dialect, &format!(":{name}"), || code.shapes(index + 1))
            {
                self.remark(index, RemarkKind::NotInGame, subject);
            }
        }
    }

    fn variable(&mut self, found: &Use) {
        let (code, Use { start, end, holds, .. }) = (self.code, *found);
        let member = code.text(end + 1);
        match (holds, code.text(end)) {
            (Holds::Handle, sign @ ("." | ":")) => {
                self.remark(end, RemarkKind::BareHandle, format!("{sign}{member}"));
            }
            (Holds::Creature, ".") if self.dialect.lacks_field(member) => {
                self.remark(end, RemarkKind::NotInGame, format!("the field `{member}`"));
            }
            (Holds::Found, ")" | ",")
                if self.dialect == Dialect::Older && code.before(start) == "(" =>
            {
                let walker = code.before(start - 1);
                if matches!(walker, "ipairs" | "pairs" | "next" | "unpack") && !self.is_own(walker)
                {
                    self.remark(start, RemarkKind::NotATable, format!("{walker}()"));
                }
            }
            _ => {}
        }
        if found.is_global && !self.is_own(code.text(start)) {
            self.global(start);
        }
    }

    fn global(&mut self, index: usize) {
        let (code, dialect) = (self.code, self.dialect);
        let name = code.text(index);
        let is_called = code.starts_arguments(index + 1);
        let member =
            (code.text(index + 1) == ".").then(|| format!("{name}.{}", code.text(index + 2)));
        if code.is_tested(index, index + 1) {
            self.tested.insert((self.file.clone(), name.to_owned()));
        } else if is_called
            && let Some(subject) = lacked_by_call(dialect, name, || code.shapes(index + 1))
        {
            self.remark(index, RemarkKind::NotInGame, subject);
        } else if dialect.lacks(name) {
            self.remark(index, RemarkKind::NotInGame, name);
        } else if let Some(member) = member.filter(|member| dialect.lacks(member)) {
            if code.is_tested(index, index + 3) {
                self.tested.insert((self.file.clone(), member));
            } else if !self.own.members.contains(code.text(index + 2)) {
                self.remark(index, RemarkKind::NotInGame, member);
            }
        } else if (is_called || matches!(code.text(index + 1), "." | ":" | "["))
            && dialect.is_known_to_lack_any_other(name)
            && self.is_surely_undefined(name)
        {
            self.remark(index, RemarkKind::Unknown, name);
        } else if is_called && matches!(name, "SetEventHandler" | "EventPlace" | "CreateTimerEvent")
        {
            self.handler_named_in(index + 1);
        }
    }

    fn handler_named_in(&mut self, arguments: usize) {
        let code = self.code;
        for (start, end) in code.arguments(arguments) {
            if let Some(function) =
                code.string(start).filter(|name| end == start + 1 && !name.is_empty())
                && self.is_surely_undefined(function)
                && Dialect::Older.is_known_to_lack_any_other(function)
            {
                self.remark(start, RemarkKind::MissingFunction, function);
            }
        }
    }
}
