//! Finds the globals that a script uses and defines, and follows creatures through its variables.

use std::collections::{HashMap, HashSet};

use crate::lua::{SPAWNS, syntax::Code};

/// Lua compiles nothing that comes near these. They keep the work linear for a file that is only
/// named in a script, and so has not been compiled.
const DEEPEST: usize = 500;
const MOST_IN_SCOPE: usize = 2000;

/// What an expression is known to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Nothing yet.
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

/// What the scripts define for themselves.
#[derive(Default)]
pub struct Definitions<'a> {
    pub globals: HashMap<&'a str, Holds>,
    /// The names of fields and methods, in any table.
    pub members: HashSet<&'a str>,
    /// What named functions return.
    results: HashMap<&'a str, Holds>,
}

/// A variable, or a call of one.
#[derive(Clone, Copy)]
pub struct Use {
    /// The index of its name.
    pub start: usize,
    pub end: usize,
    pub is_global: bool,
    pub holds: Holds,
}

#[derive(Default)]
struct Frame<'a> {
    is_table: bool,
    /// `Some` for a function, with its name if it has one.
    function: Option<&'a str>,
    locals: Vec<(&'a str, Holds)>,
    /// Those of a `for`, which begin at its `do`.
    loop_names: Vec<&'a str>,
    /// Those of a `local`, which begin after its value.
    waiting: Option<(usize, Vec<(&'a str, Holds)>)>,
}

struct Walk<'a, 'b> {
    code: &'b Code<'a>,
    own: &'b mut Definitions<'a>,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    uses: Vec<Use>,
}

/// Adds a script's definitions to `own`, and gives its uses in the light of what is there.
pub fn walk<'a>(code: &Code<'a>, own: &mut Definitions<'a>) -> Vec<Use> {
    let mut walk = Walk { code, own, frame: Frame::default(), outer: Vec::new(), uses: Vec::new() };
    let mut index = 0;
    while index < code.token_count() && walk.outer.len() < DEEPEST {
        if let Some((_, locals)) = walk.frame.waiting.take_if(|(from, _)| *from <= index) {
            walk.frame.locals.extend(locals);
        }
        index = walk.read(index);
    }
    walk.uses
}

impl<'a> Walk<'a, '_> {
    /// Gives the index to go on from.
    fn read(&mut self, index: usize) -> usize {
        let code = self.code;
        match code.text(index) {
            "function" => return self.function(index),
            "local" if code.text(index + 1) != "function" => {
                let (names, end) = code.names(index + 1);
                let first = if code.is_assignment(end) { self.holds(end + 1) } else { Holds::Nil };
                let rest =
                    std::iter::repeat(if first == Holds::Nil { first } else { Holds::Other });
                let locals = names.into_iter().zip([first].into_iter().chain(rest)).collect();
                let from = if code.is_assignment(end) { end + 2 } else { end };
                self.frame.waiting = Some((from, locals));
                return end;
            }
            "for" => {
                let (names, end) = code.names(index + 1);
                self.frame.loop_names = names;
                return end;
            }
            "do" => {
                let names = std::mem::take(&mut self.frame.loop_names);
                self.open(Frame { locals: opaque(names), ..Frame::default() });
            }
            "then" | "repeat" | "(" | "[" => self.open(Frame::default()),
            "{" => self.open(Frame { is_table: true, ..Frame::default() }),
            "else" => self.frame.locals.clear(),
            "end" | "elseif" | ")" | "]" | "}" => drop(self.close()),
            // The condition still sees the block's locals.
            "until" => {
                let locals = self.close().locals;
                self.frame.locals.extend(locals);
            }
            "return" => {
                let holds = self.holds(index + 1);
                let name = self.frames().find_map(|frame| frame.function);
                self.own.results.entry(name.unwrap_or_default()).or_insert(Holds::Nil).add(holds);
            }
            _ if code.is_name(index) => return self.name(index),
            _ => {}
        }
        index + 1
    }

    fn open(&mut self, frame: Frame<'a>) {
        self.outer.push(std::mem::replace(&mut self.frame, frame));
    }

    fn close(&mut self) -> Frame<'a> {
        std::mem::replace(&mut self.frame, self.outer.pop().unwrap_or_default())
    }

    fn frames(&self) -> impl Iterator<Item = &Frame<'a>> {
        std::iter::once(&self.frame).chain(self.outer.iter().rev())
    }

    fn local(&self, name: &str) -> Option<Holds> {
        let mut locals =
            self.frames().flat_map(|frame| frame.locals.iter().rev()).take(MOST_IN_SCOPE);
        locals.find(|(known, _)| *known == name).map(|(_, holds)| *holds)
    }

    fn assign(&mut self, name: &'a str, holds: Holds) {
        let frames = std::iter::once(&mut self.frame).chain(self.outer.iter_mut().rev());
        match frames
            .flat_map(|frame| frame.locals.iter_mut().rev())
            .take(MOST_IN_SCOPE)
            .find(|(known, _)| *known == name)
        {
            Some((_, known)) => known.add(holds),
            None => self.own.globals.entry(name).or_insert(Holds::Nil).add(holds),
        }
    }

    fn function(&mut self, index: usize) -> usize {
        let code = self.code;
        let is_path = |&index: &usize| code.is_name(index) || matches!(code.text(index), "." | ":");
        let open = (index + 1..=code.token_count()).find(|index| !is_path(index)).unwrap_or(index);
        let name = if open == index + 2 { code.text(index + 1) } else { "" };
        match open - index {
            1 => {}
            2 if code.before(index) == "local" => self.frame.locals.push((name, Holds::Other)),
            2 => self.assign(name, Holds::Other),
            _ => drop(self.own.members.insert(code.before(open))),
        }
        let (mut parameters, _) = code.names(open + 1);
        parameters.push("self");
        self.open(Frame { function: Some(name), locals: opaque(parameters), ..Frame::default() });
        code.end(open)
    }

    fn name(&mut self, index: usize) -> usize {
        let code = self.code;
        let is_member = matches!(code.before(index), "." | ":");
        if matches!(code.before(index), "goto" | "::") && !code.starts_arguments(index + 1) {
            return index + 1;
        }
        if code.is_assignment(index + 1) && (is_member || self.frame.is_table) {
            self.own.members.insert(code.text(index));
        } else if !is_member {
            let (names, end) = code.names(index);
            if !self.frame.is_table && code.is_assignment(end) {
                let holds = if names.len() == 1 { self.holds(end + 1) } else { Holds::Other };
                for name in names {
                    self.assign(name, holds);
                }
                return end;
            }
            self.uses.push(self.use_at(index));
        }
        index + 1
    }

    fn use_at(&self, start: usize) -> Use {
        let name = self.code.text(start);
        let local = self.local(name);
        let is_global = local.is_none();
        if !self.code.starts_arguments(start + 1) {
            let holds = local.or_else(|| self.own.globals.get(name).copied());
            return Use { start, end: start + 1, is_global, holds: holds.unwrap_or(Holds::Other) };
        }
        let holds = match name {
            _ if !is_global || self.own.globals.contains_key(name) => {
                self.own.results.get(name).copied().unwrap_or(Holds::Other)
            }
            "FindCreatures" => Holds::Found,
            "AsCreature" => Holds::Creature,
            "FindCreature" | "CreatureNear" => Holds::Handle,
            _ if SPAWNS.contains(&name) => Holds::Handle,
            _ => Holds::Other,
        };
        Use { start, end: self.code.end(start + 1), is_global, holds }
    }

    /// What the whole of the expression at `start` gives.
    fn holds(&self, start: usize) -> Holds {
        let code = self.code;
        let (end, holds) = match code.text(start) {
            "nil" => (start + 1, Holds::Nil),
            "end" => (start, Holds::Nil),
            _ if code.is_name(start) => {
                let found = self.use_at(start);
                (found.end, found.holds)
            }
            _ => return Holds::Other,
        };
        let goes_on =
            matches!(code.text(end), "." | ":" | "[" | "(" | ".." | "=" | "~" | "and" | "or");
        if goes_on { Holds::Other } else { holds }
    }
}

fn opaque(names: Vec<&str>) -> Vec<(&str, Holds)> {
    names.into_iter().map(|name| (name, Holds::Other)).collect()
}
