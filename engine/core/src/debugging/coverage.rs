//! Which of the scripts' lines and functions have run.

use std::{collections::BTreeMap, fmt::Write as _, ops::ControlFlow};

use super::{ScriptCall, Statement, statements};
use crate::{
    lua::{
        Script, ScriptError,
        sandbox::{Follower, Pause},
        syntax::{Kind, Node},
    },
    name::{Name, decode_text},
};

/// How often each line has run, by file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage(pub BTreeMap<Name, BTreeMap<u32, u64>>);

/// A function that has a name and some code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionCoverage {
    pub name: String,
    pub line: u32,
    /// How often its first statement ran.
    pub runs: u64,
}

/// The statements and functions of one file, each with how often it ran.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileCoverage {
    pub statements: Vec<(Statement, u64)>,
    pub functions: Vec<FunctionCoverage>,
}

impl Follower for Coverage {
    fn line(&mut self, pause: &Pause) -> ControlFlow<()> {
        *self.0.entry(pause.at.file.clone()).or_default().entry(pause.at.line).or_default() += 1;
        ControlFlow::Continue(())
    }
}

impl Coverage {
    /// Counts the lines of some calls, which are quickest to follow in the order that they were made.
    pub fn follow(
        &mut self,
        calls: impl IntoIterator<Item = ScriptCall>,
    ) -> Result<(), ScriptError> {
        calls.into_iter().try_for_each(|call| call.scripts.rerun(self))
    }

    pub fn add(&mut self, other: Self) {
        for (file, lines) in other.0 {
            let own = self.0.entry(file).or_default();
            for (line, runs) in lines {
                *own.entry(line).or_default() += runs;
            }
        }
    }

    pub fn of_file(&self, file: &str, script: &Script) -> FileCoverage {
        let Ok(tree) = script.syntax() else { return FileCoverage::default() };
        let lines = self.0.get(file);
        let counted = |statement: Statement| {
            let runs = statement.lines.iter().find_map(|line| lines?.get(line)).copied();
            (statement, runs.unwrap_or(0))
        };
        let statements: Vec<_> = statements(tree).into_iter().map(counted).collect();
        let mut first_runs = BTreeMap::new();
        for (statement, runs) in &statements {
            if let Some(function) = &statement.function {
                first_runs.entry((*function.start(), *function.end())).or_insert(*runs);
            }
        }
        let named = |function: Node| {
            let name = decode_text(function.assigned_to()?.bytes());
            let runs = *first_runs.get(&(function.line(), function.last_line()))?;
            Some(FunctionCoverage { name, line: function.line(), runs })
        };
        let mut functions: Vec<_> =
            tree.nodes().filter(|node| node.kind() == Kind::Function).filter_map(named).collect();
        functions.sort_by_key(|function| function.line);
        FileCoverage { statements, functions }
    }
}

impl FileCoverage {
    /// How often the statements that start on each line ran.
    pub fn lines(&self) -> BTreeMap<u32, u64> {
        let mut lines = BTreeMap::new();
        for (statement, runs) in &self.statements {
            let most: &mut u64 = lines.entry(statement.lines[0]).or_default();
            *most = (*most).max(*runs);
        }
        lines
    }

    /// How many of its lines ran, and how many it has.
    pub fn tally(&self) -> (usize, usize) {
        let lines = self.lines();
        (lines.values().filter(|&&runs| runs > 0).count(), lines.len())
    }

    /// Its record in lcov's format.
    pub fn lcov(&self, path: &str) -> String {
        let one_line = |text: &str| text.replace(char::is_control, " ");
        let mut record = format!("TN:\nSF:{}\n", one_line(path));
        for FunctionCoverage { name, line, runs } in &self.functions {
            _ = writeln!(record, "FN:{line},{name}\nFNDA:{runs},{name}", name = one_line(name));
        }
        let called = self.functions.iter().filter(|function| function.runs > 0).count();
        _ = writeln!(record, "FNF:{}\nFNH:{called}", self.functions.len());
        self.lines().iter().for_each(|(line, runs)| _ = writeln!(record, "DA:{line},{runs}"));
        let (ran, all) = self.tally();
        _ = writeln!(record, "LF:{all}\nLH:{ran}\nend_of_record");
        record
    }
}
