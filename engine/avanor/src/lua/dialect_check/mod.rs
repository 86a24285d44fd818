//! What the scripts use that their game lacks.
//!
//! Calls are checked as they are made. The text is checked too, since most hooks wait for a hero or
//! for a late turn.

mod definitions;
mod suggestions;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::{BTreeSet, HashSet};

use watchpost_core::{
    lua::{
        Request, Script, Value,
        syntax::{Call, GlobalRead, Kind, Node, Usage},
    },
    name::{Name, Origin, meant_by},
};

use self::definitions::member_of_global;
pub(crate) use self::definitions::{Definitions, Holds};
pub(crate) use self::{suggestions::Suggestions, vocabulary::lua_globals};
use super::api;
use super::{Dialect, Remark, RemarkKind, ScriptState, Sources};

/// What an argument is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Number,
    Text,
    Table,
    Nil,
    Unknown,
}

fn shapes(call: Call) -> Vec<Shape> {
    let shape = |argument: Node| match argument.without_parentheses().kind() {
        Kind::Number => Shape::Number,
        Kind::String => Shape::Text,
        Kind::Table => Shape::Table,
        Kind::Nil => Shape::Nil,
        _ => Shape::Unknown,
    };
    call.arguments.children().map(shape).collect()
}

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
    code: &Script,
    scripts: Option<&Sources>,
    dialect: Dialect,
) -> Vec<Remark> {
    let file = Name::from("(typed)");
    let mut sources = scripts.cloned().unwrap_or_else(|| Sources::from_texts(&[]));
    sources.files.insert(file.clone(), code.clone());
    let remarks = ScriptState::new(sources, dialect, dialect.rules()).checked_remarks();
    remarks
        .into_iter()
        .filter(|remark| remark.origin.as_ref().is_some_and(|origin| origin.file == file))
        // Without the scripts, nothing can be told of their variables.
        .filter(|remark| scripts.is_some() || remark.kind != RemarkKind::Undefined)
        .collect()
}

impl ScriptState {
    /// The remarks made so far, with those that the text of the scripts calls for.
    pub(crate) fn checked_remarks(&self) -> BTreeSet<Remark> {
        let own = Definitions::of(&self.sources);
        let mut remarks = self.remarks.clone();
        let (mut tested, offered) = (HashSet::new(), api::names(self.preset_rules, self.dialect));
        for (file, script) in &self.sources.files {
            let Ok(tree) = script.syntax() else { continue };
            let mut check = Check {
                dialect: self.dialect,
                own: &own,
                offered: &offered,
                file,
                remarks: &mut remarks,
                tested: &mut tested,
            };
            tree.nodes().for_each(|node| check.expression(node));
            tree.global_reads().for_each(|read| check.global(read));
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

struct Check<'a, 'tree> {
    dialect: Dialect,
    own: &'a Definitions<'tree>,
    /// The game's own names, with each member of its tables.
    offered: &'a BTreeSet<String>,
    file: &'a Name,
    remarks: &'a mut BTreeSet<Remark>,
    tested: &'a mut HashSet<(Name, String)>,
}

impl<'tree> Check<'_, 'tree> {
    fn remark(&mut self, line: u32, kind: RemarkKind, subject: impl Into<Name>) {
        let origin = Origin { file: self.file.clone(), line };
        self.remarks.insert(Remark { kind, subject: subject.into(), origin: Some(origin) });
    }

    fn is_surely_undefined(&self, global: &str) -> bool {
        self.own.has_every_global && !self.own.globals.contains(global)
    }

    fn expression(&mut self, node: Node<'tree>) {
        if let Some(call) = node.as_call() {
            self.method(call);
            self.walk_of_found(call);
        } else if let (Kind::Member | Kind::Method, Some(object), Some(member)) =
            (node.kind(), node.child(0), node.name())
        {
            let (line, is_field) = (node.last_line(), node.kind() == Kind::Member);
            match self.own.holds_at_first(object) {
                Holds::Handle => {
                    let sign = if is_field { '.' } else { ':' };
                    self.remark(line, RemarkKind::BareHandle, format!("{sign}{member}"));
                }
                Holds::Creature if is_field && self.dialect.lacks_field(member) => {
                    self.remark(line, RemarkKind::NotInGame, format!("the field `{member}`"));
                }
                _ => {}
            }
        }
    }

    fn method(&mut self, call: Call) {
        if call.callee.kind() == Kind::Method
            && !self.own.members.contains(call.name())
            && let Some(subject) =
                lacked_by_call(self.dialect, &format!(":{}", call.name()), || shapes(call))
        {
            self.remark(call.line(), RemarkKind::NotInGame, subject);
        }
    }

    /// In the older game, what `FindCreatures` returns is no table.
    fn walk_of_found(&mut self, call: Call<'tree>) {
        if self.dialect == Dialect::Older
            && let Some(walker @ ("ipairs" | "pairs" | "next" | "unpack")) = call.callee.global()
            && !self.own.globals.contains(walker)
            && call.argument(0).is_some_and(|list| self.own.holds_at_first(list) == Holds::Found)
        {
            self.remark(call.line(), RemarkKind::NotATable, format!("{walker}()"));
        }
    }

    fn global(&mut self, GlobalRead { name, line, usage, node }: GlobalRead) {
        if self.own.globals.contains(name) {
            return;
        }
        let dialect = self.dialect;
        let around = node.with_parentheses().parent().filter(|_| usage != Usage::Other);
        let call = around.and_then(Node::as_call);
        if node.is_tested() {
            self.tested.insert((self.file.clone(), name.to_owned()));
        } else if let Some(call) = call
            && let Some(subject) = lacked_by_call(dialect, name, || shapes(call))
        {
            self.remark(call.line(), RemarkKind::NotInGame, subject);
        } else if dialect.lacks(name) {
            self.remark(line, RemarkKind::NotInGame, name);
        } else if dialect.is_known_to_lack_any_other(name) && self.is_surely_undefined(name) {
            let kind =
                if usage == Usage::Other { RemarkKind::Undefined } else { RemarkKind::Unknown };
            self.remark(call.map_or(line, Call::line), kind, name);
        } else if let Some(call) = call {
            if matches!(name, "SetEventHandler" | "EventPlace" | "CreateTimerEvent") {
                self.handler_named_in(call);
            }
        } else if let Some(entry) = around {
            self.member(entry);
        }
    }

    /// A member of one of the game's tables.
    fn member(&mut self, entry: Node) {
        let Some(member) = member_of_global(entry) else { return };
        let path = format!("{}.{}", member.0, member.1);
        if !self.dialect.lacks(&path) {
            if !entry.is_tested() && !self.own.members_of_globals.contains(&member) {
                self.unlisted_member(entry.last_line(), member.0, path);
            }
            return;
        }
        if entry.is_tested() {
            self.tested.insert((self.file.clone(), path));
        } else if !self.own.members_of_globals.contains(&member) {
            self.remark(entry.last_line(), RemarkKind::NotInGame, path);
        }
    }

    /// Every member of version 85's tables is known. Today's may have some that Watchpost has not
    /// heard of, so there only a near miss counts.
    fn unlisted_member(&mut self, line: u32, table: &str, path: String) {
        let prefix = format!("{table}.");
        let siblings =
            || self.offered.range(prefix.clone()..).map_while(|name| name.strip_prefix(&prefix));
        if self.offered.contains(&path)
            || siblings().next().is_none()
            || path.rsplit('.').next() == Some("new")
        {
            return;
        }
        match self.dialect {
            Dialect::Older => self.remark(line, RemarkKind::Undefined, path),
            Dialect::Current if meant_by(&path[prefix.len()..], siblings()).is_some() => {
                self.remark(line, RemarkKind::MissingMember, path);
            }
            Dialect::Current | Dialect::Later => {}
        }
    }

    fn handler_named_in(&mut self, call: Call) {
        for argument in call.arguments.children() {
            if let Some(function) = argument.string().filter(|name| !name.is_empty())
                && self.is_surely_undefined(&function)
                && Dialect::Older.is_known_to_lack_any_other(&function)
            {
                self.remark(argument.line(), RemarkKind::MissingFunction, function);
            }
        }
    }
}
