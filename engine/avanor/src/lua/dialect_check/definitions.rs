//! The names that a world's scripts define, and the creatures that pass through their variables.

use std::collections::{BTreeSet, HashMap, HashSet};

use watchpost_core::lua::{
    Script,
    syntax::{GlobalRead, Kind, Node, SyntaxTree},
};

use crate::lua::{SPAWNS, Sources};

/// What an expression is known to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    /// It holds nothing yet.
    Nil,
    /// What `FindCreatures` returns.
    Found,
    /// A creature, as the game's functions give and take it.
    Handle,
    /// A creature that has been through `AsCreature`.
    Creature,
    Other,
}

impl Holds {
    /// Which of two assignments came last cannot be told, so they must agree.
    fn add(&mut self, other: Self) {
        *self = match (*self, other) {
            (known, Self::Nil) | (Self::Nil, known) => known,
            _ if *self == other => other,
            _ => Self::Other,
        };
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable<'a> {
    Global(&'a str),
    /// A local, known by its declaration.
    Local(Node<'a>),
}

impl<'a> Variable<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        node.declaration().map(Self::Local).or_else(|| node.global().map(Self::Global))
    }
}

/// The table and the key of `a.b` or `a["b"]`, where `a` is a global.
pub(super) fn member_of_global(node: Node<'_>) -> Option<(&str, String)> {
    let key = match node.kind() {
        Kind::Member => node.name()?.to_owned(),
        Kind::Index => node.child(1)?.string()?.to_string(),
        _ => return None,
    };
    Some((node.child(0)?.without_parentheses().global()?, key))
}

/// Whether this use of a global may define others, by names that the text does not show.
fn hides_definitions(read: GlobalRead) -> bool {
    match (read.name, read.node.parent()) {
        ("_G", Some(entry)) if entry.child(0) == Some(read.node) && is_entry(entry) => {
            entry.is_target() && member_of_global(entry).is_none()
        }
        (name, _) => matches!(name, "_G" | "load" | "loadstring" | "getfenv" | "setfenv"),
    }
}

fn is_entry(node: Node) -> bool {
    matches!(node.kind(), Kind::Member | Kind::Index)
}

#[derive(Default)]
pub(crate) struct Definitions<'a> {
    pub globals: BTreeSet<String>,
    /// This is false if a script does not parse, or may define globals by names that it computes.
    pub has_every_global: bool,
    /// The names of fields and methods, in any table.
    pub members: HashSet<&'a str>,
    /// The members that are set on a global table, with the name of that table.
    pub members_of_globals: HashSet<(&'a str, String)>,
    variables: HashMap<Variable<'a>, Holds>,
    /// What the function in a variable returns.
    results: HashMap<Variable<'a>, Holds>,
    /// Expressions that give creatures, by the assignments that come before them in the text.
    creatures: HashMap<Node<'a>, Holds>,
}

impl<'a> Definitions<'a> {
    pub(crate) fn of(sources: &'a Sources) -> Self {
        let trees: Vec<_> = sources.files.values().flat_map(Script::syntax).collect();
        let nodes = || trees.iter().copied().flat_map(SyntaxTree::nodes);
        let mut reads = trees.iter().copied().flat_map(SyntaxTree::global_reads);
        let has_every_global = trees.len() == sources.files.len() && !reads.any(hides_definitions);
        let mut own = Self { has_every_global, ..Self::default() };
        nodes().for_each(|node| own.note_name(node));
        // The first pass learns of the globals and functions that are used above their definitions.
        for _ in 0..2 {
            own.variables.retain(|variable, _| matches!(variable, Variable::Global(_)));
            own.creatures.clear();
            nodes().for_each(|node| own.follow(node));
        }
        own
    }

    fn note_name(&mut self, node: Node<'a>) {
        if node.kind() == Kind::Key && node.position() == Some(0) {
            self.members.extend(node.name());
        } else if node.is_target() {
            self.globals.extend(node.global().map(str::to_owned));
            if Variable::of(node).is_none() {
                self.members.extend(node.name());
            }
            match member_of_global(node) {
                Some(("_G", name)) => drop(self.globals.insert(name)),
                member => self.members_of_globals.extend(member),
            }
        }
    }

    fn follow(&mut self, node: Node<'a>) {
        match node.kind() {
            Kind::Local | Kind::LocalFunction | Kind::Assignment | Kind::FunctionStatement => {
                let has_values = node.child(1).is_some_and(|values| values.child(0).is_some());
                let without_value = if has_values { Holds::Other } else { Holds::Nil };
                for target in node.variables() {
                    let holds = target.assigned_value().map_or(without_value, |it| self.holds(it));
                    if let Some(variable) = Variable::of(target) {
                        self.variables.entry(variable).or_insert(Holds::Nil).add(holds);
                    }
                }
            }
            Kind::Declaration if !node.is_target() => {
                self.variables.insert(Variable::Local(node), Holds::Other);
            }
            Kind::Return => {
                let holds = node.child(0).map_or(Holds::Nil, |value| self.holds(value));
                let name = node.function().and_then(Node::assigned_to).filter(|it| it.is_target());
                if let Some(name) = name.and_then(Variable::of) {
                    self.results.entry(name).or_insert(Holds::Nil).add(holds);
                }
            }
            _ => {
                if let holds @ (Holds::Found | Holds::Handle | Holds::Creature) = self.holds(node) {
                    self.creatures.insert(node, holds);
                }
            }
        }
    }

    /// What an expression gives, whichever of the assignments to its variable came last.
    pub(crate) fn holds(&self, expression: Node<'a>) -> Holds {
        let expression = expression.without_parentheses();
        let known = |table: &HashMap<_, Holds>, name| {
            Variable::of(name).and_then(|it| table.get(&it).copied()).unwrap_or(Holds::Other)
        };
        let Some(call) = expression.as_call() else {
            let is_nil = expression.kind() == Kind::Nil;
            return if is_nil { Holds::Nil } else { known(&self.variables, expression) };
        };
        match call.callee.global().filter(|&name| !self.globals.contains(name)) {
            Some("FindCreatures") => Holds::Found,
            Some("AsCreature") => Holds::Creature,
            Some("FindCreature" | "CreatureNear") => Holds::Handle,
            Some(name) if SPAWNS.contains(&name) => Holds::Handle,
            _ => known(&self.results, call.callee),
        }
    }

    /// What an expression gives the first time that it runs, before the assignments below it.
    pub(crate) fn holds_at_first(&self, expression: Node<'a>) -> Holds {
        self.creatures.get(&expression).copied().unwrap_or(Holds::Other)
    }
}
