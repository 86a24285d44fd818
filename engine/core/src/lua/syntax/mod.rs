//! The syntax tree of a Lua script, with each name resolved to its declaration.
//!
//! `full_moon` parses the source, and its tree is then laid out as one list of nodes. A [`Node`]
//! knows its parent as well as its children, and the bytes of the file that it takes up. Nothing is
//! lost, since the tree keeps those bytes: to edit a script, replace the span of a node.
//!
//! A script is untrusted, so a tree may be very deep. Walk it with [`Node::descendants`] and
//! [`Node::ancestors`], which are loops, and never by recursion.

mod lexer;
mod limits;
mod lowering;
mod node;
mod scopes;
mod strings;
#[cfg(test)]
mod tests;

use std::{ops::Range, sync::Arc, thread};

pub(crate) use self::lexer::{Lexeme, lexemes};
use self::{lexer::Spelling, node::NodeData};
pub use self::{
    lexer::{Colouring, colourings},
    node::{Call, Kind, Node, Operator},
    scopes::{GlobalRead, Usage},
    strings::{Letter, string_literals},
};

/// The parser recurses, so it runs on a thread with room for all that `limits` lets through.
const PARSER_STACK_BYTES: usize = 128 << 20;

/// Why a script cannot be parsed, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

impl SyntaxError {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line: line.try_into().unwrap_or(u32::MAX), message: message.into() }
    }
}

/// A parsed script, which keeps its source.
#[derive(Debug)]
pub struct SyntaxTree {
    source: Arc<[u8]>,
    /// Each node comes straight after its descendants, so the nodes are in the order of their ends.
    nodes: Vec<NodeData>,
    comments: Vec<Range<usize>>,
    line_starts: Vec<usize>,
}

impl SyntaxTree {
    /// Parses text. For a script, [`Script::syntax`](super::Script::syntax) keeps the result.
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        Self::parse_bytes(source.as_bytes().into())
    }

    pub(super) fn parse_bytes(source: Arc<[u8]>) -> Result<Self, SyntaxError> {
        let parser = thread::Builder::new().name("lua parser".into());
        let parsing = parser.stack_size(PARSER_STACK_BYTES).spawn(|| Self::parse_here(source));
        let parsing = parsing
            .map_err(|error| SyntaxError::new(1, format!("cannot start the parser: {error}")))?;
        parsing.join().unwrap_or_else(|_| Err(SyntaxError::new(1, "the parser failed")))
    }

    fn parse_here(source: Arc<[u8]>) -> Result<Self, SyntaxError> {
        let mut spelling = Spelling::of(&source);
        let tokens = limits::checked(spelling.tokens())?;
        spelling.hide_names_spelt_goto(&tokens);
        let comments = tokens.iter().filter(|token| lexer::is_comment(token)).map(lexer::span);
        // The lexer counts the first half of a CRLF as a part of the comment before it.
        let trim = |it: Range<usize>| it.start..it.end - usize::from(source[it.end - 1] == b'\r');
        let comments = comments.map(trim).collect();
        drop(tokens);

        let nodes = lowering::lower(&spelling.parse()?, &source);
        let mut tree = Self { nodes, comments, line_starts: line_starts(&source), source };
        scopes::resolve(&mut tree);
        Ok(tree)
    }

    pub fn source(&self) -> &[u8] {
        &self.source
    }

    /// The block that is the whole script.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, self.nodes.len() - 1)
    }

    /// Every node, each after those inside it.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        self.root().descendants()
    }

    /// The line that holds a byte, counted from 1.
    pub(crate) fn line_at(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset).try_into().unwrap_or(u32::MAX)
    }

    /// The nodes whose last byte is on a line. These include all of its names and numbers.
    pub(crate) fn nodes_ending_on(&self, line: u32) -> impl Iterator<Item = Node<'_>> {
        let last_line = |node: &NodeData| self.line_at(node.span.end.saturating_sub(1));
        let first = self.nodes.partition_point(|node| last_line(node) < line);
        let end = self.nodes.partition_point(|node| last_line(node) <= line);
        (first..end).map(|index| Node::new(self, index))
    }

    /// The comments that start within these bytes.
    pub fn comments_in(&self, span: Range<usize>) -> &[Range<usize>] {
        let first_from = |offset| self.comments.partition_point(|comment| comment.start < offset);
        &self.comments[first_from(span.start)..first_from(span.end.max(span.start))]
    }

    /// Whether a line only asks if a variable or a member of this name is there.
    pub fn tests_on(&self, line: u32, name: &str) -> bool {
        self.nodes_ending_on(line).any(|node| node.name() == Some(name) && node.is_tested())
    }
}

/// A line ends with LF, CRLF or CR.
fn line_starts(source: &[u8]) -> Vec<usize> {
    let ends_line = |&at: &usize| source[at] == b'\n' || is_lone_cr(source, at);
    [0].into_iter().chain((0..source.len()).filter(ends_line).map(|at| at + 1)).collect()
}

fn is_lone_cr(source: &[u8], at: usize) -> bool {
    source[at] == b'\r' && source.get(at + 1) != Some(&b'\n')
}
