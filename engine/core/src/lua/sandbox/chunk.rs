//! The text of something compiled, kept so that a running line can be read.

use crate::lua::{
    Script,
    syntax::{Node, Usage, string_literals},
};

/// A longer line is generated code, in which a name tells nothing about where a call was written.
const LONGEST_LINE: usize = 4096;

#[derive(Debug)]
pub(super) struct Chunk {
    script: Script,
    line_starts: Vec<usize>,
}

impl Chunk {
    pub(super) fn new(script: Script) -> Self {
        let later = script.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(later).collect(), script }
    }

    /// Lines count from 1.
    fn line(&self, number: u32) -> Option<&str> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        let end = self.line_starts.get(index + 1).map_or(self.script.len(), |next| next - 1);
        self.script.get(*self.line_starts.get(index)?..end)
    }

    /// Whether the line has `literal` in quotes.
    pub(super) fn quotes(&self, line: u32, literal: &str) -> bool {
        self.line(line).is_some_and(|line| {
            line.len() <= LONGEST_LINE
                && line.contains(literal)
                && string_literals(line).any(|text| text.as_str() == literal)
        })
    }

    /// How a line uses a global. It is [`Usage::Other`] unless every use there would fail on nil.
    pub(super) fn usage(&self, line: u32, global: &str) -> Usage {
        // An undefined constant among arguments is common, and is told without parsing the script.
        let is_listed =
            |text: &str, at: usize| text[at + global.len()..].trim_start().starts_with([',', ')']);
        let text = self.line(line).unwrap_or_default();
        if text.match_indices(global).all(|(at, _)| is_listed(text, at)) {
            return Usage::Other;
        }
        let Ok(tree) = self.script.syntax() else { return Usage::Other };
        let reads = tree.nodes_ending_on(line).filter(|node| node.global() == Some(global));
        let usages: Vec<_> = reads.map(Node::usage).collect();
        match usages.first() {
            Some(&first) if !usages.contains(&Usage::Other) => first,
            _ => Usage::Other,
        }
    }
}
