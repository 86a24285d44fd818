//! What one call did, line by line.

use std::{collections::BTreeMap, ops::ControlFlow};

use super::{Aim, HandleNames, ScriptCall, Write, changes};
use crate::{
    explanation::Phrase,
    lua::{
        Reply, Request, Script, ScriptError, Value,
        sandbox::{Detail, Follower, Frame, Globals, Pause, Variable},
        syntax::SyntaxTree,
    },
    name::{Name, Origin},
    progress::Progress,
    say,
};

/// One line keeps at most this many of its requests.
const MOST_EXCHANGES: usize = 8;
const MOST_FRAMES: usize = 60;

/// Something that a line asked of the game, with the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub request: Request,
    pub reply: Reply,
}

/// One running of one line. Its tables are copied only in brief.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineStep {
    pub at: Origin,
    pub depth: usize,
    /// Its function begins on this line, or on line 0 if it is a whole file.
    pub first_line: u32,
    /// These are as they stood before the line ran.
    pub locals: Vec<Variable>,
    /// The variables that the line names, as they stood before it ran.
    pub read: Vec<Variable>,
    /// Those that it declared or changed, as it left them.
    pub set: Vec<Variable>,
    pub exchanges: Vec<Exchange>,
}

/// A call, followed to its end. Only the steps around the one that was aimed at are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// How many steps it took in all.
    pub length: usize,
    /// The number of the first of `steps`.
    pub first: usize,
    pub steps: Vec<LineStep>,
    /// The step that was aimed at. It is `None` if the call has no such step.
    pub aimed: Option<usize>,
    /// How often each line ran, by file, over all of the call.
    pub ran: BTreeMap<Name, BTreeMap<u32, u64>>,
    /// All that it changed, in Lua and in what the game keeps for its scripts.
    pub writes: Vec<Write>,
}

impl Trace {
    pub const MOST_STEPS: usize = 2000;

    pub fn of(call: &ScriptCall, aim: &Aim, progress: &Progress) -> Result<Self, ScriptError> {
        let aimed = match aim {
            Aim::Step(step) => Some(*step),
            _ => aim.find(call, progress)?.map(|found| found.step),
        };
        let first = aimed.unwrap_or(0).saturating_sub(Self::MOST_STEPS / 2);
        let trace = Self { first, aimed, writes: call.writes.clone(), ..Self::default() };
        let mut recorder = Recorder {
            call,
            progress,
            trace,
            sources: BTreeMap::new(),
            open: Vec::new(),
            before: Vec::new(),
        };
        call.scripts.rerun(&mut recorder)?;
        Ok(recorder.trace)
    }

    /// `7 lines; wrote nothing`.
    pub fn summary(&self, names: HandleNames) -> Phrase {
        const MOST_LISTED: usize = 6;
        let writes = Phrase::joined(
            self.writes.iter().take(MOST_LISTED).map(|write| write.describe(names)),
            ", ",
        );
        let more = (self.writes.len() > MOST_LISTED)
            .then(|| say![" and ", self.writes.len() - MOST_LISTED, " more"]);
        let writes = if writes.is_empty() { say!["nothing"] } else { writes };
        say![
            self.length,
            if self.length == 1 { " line" } else { " lines" },
            "; wrote ",
            writes,
            more
        ]
    }

    /// The step with this number, if it is kept.
    pub fn step(&self, number: usize) -> Option<&LineStep> {
        self.steps.get(number.checked_sub(self.first)?)
    }

    /// The step that an aim comes to, if the steps that are kept can tell.
    pub fn resolve(&self, aim: &Aim) -> Option<usize> {
        let mut kept = self.first..self.first + self.steps.len();
        let is_within =
            |number: usize, depth: usize| self.step(number).is_some_and(|step| step.depth <= depth);
        match *aim {
            Aim::Step(step) => kept.contains(&step).then_some(step),
            Aim::After { step, depth } => {
                kept.find(|&number| number > step && is_within(number, depth))
            }
            Aim::Before { step, depth } => {
                kept.rfind(|&number| number < step && is_within(number, depth))
            }
            _ => None,
        }
    }

    /// The whole stack as a step is about to run, with tables that can be unfolded.
    pub fn frames(call: &ScriptCall, step: usize) -> Result<Vec<Frame>, ScriptError> {
        struct StackReader(usize, Vec<Frame>);
        impl Follower for StackReader {
            fn line(&mut self, pause: &Pause) -> ControlFlow<()> {
                let Some(left) = self.0.checked_sub(1) else {
                    self.1 = pause.frames(MOST_FRAMES, Detail::DEEP);
                    return ControlFlow::Break(());
                };
                self.0 = left;
                ControlFlow::Continue(())
            }
        }
        let mut reader = StackReader(step, Vec::new());
        call.scripts.rerun(&mut reader)?;
        Ok(reader.1)
    }
}

struct Recorder<'a> {
    call: &'a ScriptCall,
    progress: &'a Progress,
    trace: Trace,
    /// The variables that each line names, by file. Each is true if it is a global.
    sources: BTreeMap<Name, BTreeMap<u32, Vec<(Name, bool)>>>,
    /// The kept steps that have not ended, outermost first, each with the upvalues that it began with.
    open: Vec<(usize, Vec<Variable>)>,
    before: Vec<Variable>,
}

fn names_by_line(script: Option<&Script>) -> BTreeMap<u32, Vec<(Name, bool)>> {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    let nodes = script.into_iter().flat_map(Script::syntax).flat_map(SyntaxTree::nodes);
    for node in nodes.filter(|node| node.kind() == crate::lua::syntax::Kind::Variable) {
        let named = (Name::from(node.name().unwrap_or_default()), node.global().is_some());
        let line = lines.entry(node.line()).or_default();
        if line.len() < 2 * MOST_EXCHANGES && !line.contains(&named) {
            line.push(named);
        }
    }
    lines
}

impl Recorder<'_> {
    /// The variables that a line names, other than functions and the game's own.
    fn named(&mut self, at: &Origin, globals: Globals, frame: Option<&Frame>) -> Vec<Variable> {
        let lines = self
            .sources
            .entry(at.file.clone())
            .or_insert_with(|| names_by_line(self.call.scripts.source(&at.file).as_ref()));
        let variable = |(name, is_global): &(Name, bool)| {
            let value = if *is_global {
                (!globals.is_given(name)).then(|| globals.get(name, Detail::BRIEF))?
            } else {
                let frame = frame?;
                frame
                    .upvalues
                    .iter()
                    .chain(&frame.locals)
                    .rfind(|variable| variable.name == *name)?
                    .value
                    .clone()
            };
            (!matches!(value, Value::Function(_))).then(|| Variable { name: name.clone(), value })
        };
        lines.get(&at.line).into_iter().flatten().filter_map(variable).collect()
    }

    /// Ends each open step that is at least this deep. `frame` is that of the line that comes next.
    fn close(&mut self, depth: usize, globals: Globals, frame: Option<&Frame>) {
        while let Some((index, upvalues)) =
            self.open.pop_if(|(index, _)| self.trace.steps[*index].depth >= depth)
        {
            let step = self.trace.steps[index].clone();
            let frame =
                frame.filter(|frame| (step.depth, step.first_line) == (depth, frame.first_line));
            let mut set = self.named(&step.at, globals, frame);
            set.retain(|now| !step.read.contains(now));
            if let Some(frame) = frame {
                let declared = frame
                    .locals
                    .iter()
                    .enumerate()
                    .filter(|&(slot, now)| step.locals.get(slot) != Some(now));
                let kept = frame.upvalues.iter().filter(|now| !upvalues.contains(now));
                let others: Vec<_> = declared
                    .map(|(_, now)| now)
                    .chain(kept)
                    .filter(|now| !set.contains(now))
                    .cloned()
                    .collect();
                set.extend(others);
            }
            self.trace.steps[index].set = set;
        }
    }
}

impl Follower for Recorder<'_> {
    fn begin(&mut self, globals: &Globals) {
        self.before = globals.all(Detail::WHOLE);
    }

    fn line(&mut self, pause: &Pause) -> ControlFlow<()> {
        let number = self.trace.length;
        self.trace.length += 1;
        *self
            .trace
            .ran
            .entry(pause.at.file.clone())
            .or_default()
            .entry(pause.at.line)
            .or_default() += 1;
        let is_kept = (self.trace.first..self.trace.first + Trace::MOST_STEPS).contains(&number);
        let ends_one = self
            .open
            .last()
            .is_some_and(|(index, _)| self.trace.steps[*index].depth >= pause.depth);
        if is_kept || ends_one {
            let frame = pause.frames(1, Detail::BRIEF).pop();
            self.close(pause.depth, pause.globals, frame.as_ref());
            if is_kept {
                let read = self.named(&pause.at, pause.globals, frame.as_ref());
                let (first_line, locals, upvalues) = frame
                    .map(|frame| (frame.first_line, frame.locals, frame.upvalues))
                    .unwrap_or_default();
                self.open.push((self.trace.steps.len(), upvalues));
                let (at, depth) = (pause.at.clone(), pause.depth);
                self.trace.steps.push(LineStep {
                    at,
                    depth,
                    first_line,
                    locals,
                    read,
                    set: Vec::new(),
                    exchanges: Vec::new(),
                });
            }
        }
        if self.progress.advance(0).is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn request(&mut self, line: &Origin, request: &Request, reply: &Reply) {
        let asker = self.open.iter().rfind(|(index, _)| self.trace.steps[*index].at == *line);
        let exchanges = asker.map(|(index, _)| &mut self.trace.steps[*index].exchanges);
        if let Some(exchanges) = exchanges.filter(|exchanges| exchanges.len() < MOST_EXCHANGES) {
            exchanges.push(Exchange { request: request.clone(), reply: reply.clone() });
        }
    }

    fn end(&mut self, globals: &Globals) {
        self.close(0, *globals, None);
        self.trace.writes.extend(changes(&self.before, &globals.all(Detail::WHOLE)));
    }
}
