//! Rewrites `goto`, with `break`, which is the only jump that Lua 5.1 has.
//!
//! A function with labels gets a local, `_goto`, that names the label being jumped to. A `goto`
//! sets it and breaks. What a jump skips is put in a loop that runs once, and what a jump repeats
//! in one that runs while it is asked for. After every loop, a jump that is not over breaks again.

mod labels;

use super::{Rewrites, SyntaxError};
use crate::lua::{Token, TokenKind};

/// Lua itself allows no more.
const MAX_DEPTH: usize = 200;
const CARRY_ON: &str = "if _goto then break end";
const KEYWORDS_BEFORE_AN_OPERAND: [&str; 12] = [
    "and", "or", "not", "if", "elseif", "while", "until", "for", "in", "local", "return",
    "function",
];

type Result<T> = std::result::Result<T, SyntaxError>;

fn jump_to(label: &str) -> String {
    format!("do _goto = '{label}' break end")
}

fn arrive_at(label: &str) -> String {
    format!("if _goto == '{label}' then _goto = nil end")
}

/// Each holds a token's index. Later ones go outside earlier ones.
enum Edit {
    Before(usize, &'static str),
    Instead(usize, String),
    After(usize, String),
}

#[derive(Default)]
struct Function {
    edits: Vec<Edit>,
    has_labels: bool,
    open_loops: usize,
}

#[derive(Clone, Copy)]
struct Jump {
    /// The token that names its label.
    name: usize,
    /// The first token of the statement that holds it, in the block being looked at.
    statement: usize,
}

/// The tokens of a block's own statements that matter to jumps.
#[derive(Default)]
struct Block {
    start: usize,
    /// The token that ends it.
    end: usize,
    labels: Vec<usize>,
    locals: Vec<usize>,
    jumps: Vec<Jump>,
}

/// What is left to do when a block has been rewritten.
struct Unfinished {
    /// Those whose labels are farther out.
    jumps: Vec<Jump>,
    /// What closes the loops that were opened in it.
    closing: String,
}

struct Parser<'a> {
    code: &'a [Token<'a>],
    next: usize,
    depth: usize,
    function: Function,
    rewrites: Rewrites,
}

pub fn rewrite(code: &[Token]) -> Result<Rewrites> {
    let mut parser = Parser {
        code,
        next: 0,
        depth: 0,
        function: Function::default(),
        rewrites: Rewrites::new(),
    };
    parser.function_body()?;
    Ok(parser.rewrites)
}

impl<'a> Parser<'a> {
    /// Empty past the end.
    fn text(&self, index: usize) -> &'a str {
        self.code.get(index).map_or("", |token| token.text)
    }

    fn is_word(&self, index: usize) -> bool {
        self.code.get(index).is_some_and(|token| token.kind == TokenKind::Word)
    }

    fn error(&self, index: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.code[index.min(self.code.len() - 1)], message)
    }

    fn edit(&mut self, edit: Edit) {
        self.function.edits.push(edit);
    }

    /// Whether the token before leaves nothing unfinished, so that a word here starts a statement.
    fn may_start_statement(&self, index: usize) -> bool {
        index.checked_sub(1).map(|last| self.code[last]).is_none_or(|last| match last.kind {
            TokenKind::Symbol => [")", "]", "}", "...", ";", "::"].contains(&last.text),
            _ => !KEYWORDS_BEFORE_AN_OPERAND.contains(&last.text),
        })
    }

    fn function_body(&mut self) -> Result<()> {
        let outer = std::mem::take(&mut self.function);
        let start = self.next;
        if let Some(jump) = self.closed_block()?.first() {
            return Err(
                self.error(jump.name, format!("undefined label '{}'", self.text(jump.name)))
            );
        }
        let Function { mut edits, has_labels, .. } = std::mem::replace(&mut self.function, outer);
        if !has_labels {
            return Ok(());
        }
        // With this loop, there is always one for `CARRY_ON` to be in.
        edits.push(Edit::Before(start, "local _goto repeat"));
        edits.push(Edit::After(self.next - 1, "until true".to_owned()));
        for edit in edits {
            match edit {
                Edit::Before(at, text) => self.rewrites.entry(at).or_default().before.push(text),
                Edit::Instead(at, text) => self.rewrites.entry(at).or_default().text = Some(text),
                Edit::After(at, text) => self.rewrites.entry(at).or_default().after.push(text),
            }
        }
        Ok(())
    }

    /// From after the word `function` to after its `end`.
    fn function(&mut self) -> Result<()> {
        while !["", ")"].contains(&self.take()) {}
        self.function_body()?;
        self.take();
        Ok(())
    }

    fn take(&mut self) -> &'a str {
        let text = self.text(self.next);
        self.next = self.code.len().min(self.next + 1);
        text
    }

    /// Gives the jumps that leave it, and stops at the token that ends it.
    fn closed_block(&mut self) -> Result<Vec<Jump>> {
        let Unfinished { jumps, closing } = self.block()?;
        if !closing.is_empty() {
            self.edit(Edit::After(self.next - 1, closing));
        }
        Ok(jumps)
    }

    fn block(&mut self) -> Result<Unfinished> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.error(self.next, "chunk has too many syntax levels"));
        }
        let mut block = Block { start: self.next, ..Block::default() };
        while !["", "end", "else", "elseif", "until"].contains(&self.text(self.next)) {
            let statement = self.next;
            let names = match self.take() {
                "::" if self.is_word(self.next) && self.text(self.next + 1) == "::" => {
                    block.labels.push(statement);
                    self.next += 2;
                    continue;
                }
                "local" => {
                    block.locals.push(statement);
                    continue;
                }
                _ => self.statement(statement)?,
            };
            block.jumps.extend(names.into_iter().map(|jump| Jump { statement, ..jump }));
        }
        self.depth -= 1;
        block.end = self.next;
        self.place_labels(&block)
    }

    /// Reads on from the token at `first`, if that opens anything, and gives the jumps that leave it.
    fn statement(&mut self, first: usize) -> Result<Vec<Jump>> {
        let mut jumps = Vec::new();
        match self.text(first) {
            "goto" if self.is_word(self.next) && self.may_start_statement(first) => {
                jumps.push(Jump { name: self.next, statement: first });
                let label = self.take();
                self.edit(Edit::Instead(first, jump_to(label)));
                self.edit(Edit::Instead(first + 1, String::new()));
            }
            "break" if self.function.open_loops == 0 => {
                return Err(self.error(first, "no loop to break"));
            }
            "break" => self.edit(Edit::Instead(first, jump_to("break"))),
            "function" => self.function()?,
            "do" => {
                jumps = self.closed_block()?;
                self.take();
            }
            "if" => {
                let mut keyword = "elseif";
                while ["elseif", "else"].contains(&keyword) {
                    if keyword == "elseif" {
                        self.skip_past("then")?;
                    }
                    jumps.extend(self.closed_block()?);
                    keyword = self.take();
                }
            }
            keyword @ ("while" | "for" | "repeat") => {
                self.function.open_loops += 1;
                jumps = if keyword == "repeat" { self.repeat_loop()? } else { self.do_loop()? };
                self.function.open_loops -= 1;
                self.edit(Edit::After(self.next - 1, format!("{} {CARRY_ON}", arrive_at("break"))));
            }
            _ => {}
        }
        Ok(jumps)
    }

    /// If the keyword is missing, stops where its block seems to be.
    fn skip_past(&mut self, keyword: &str) -> Result<()> {
        while !["", "end", "goto", "if", "local", "break"].contains(&self.text(self.next))
            || (self.text(self.next) == "goto" && !self.may_start_statement(self.next))
        {
            match self.take() {
                "function" => self.function()?,
                text if text == keyword => break,
                _ => {}
            }
        }
        Ok(())
    }

    fn do_loop(&mut self) -> Result<Vec<Jump>> {
        self.skip_past("do")?;
        let jumps = self.closed_block()?;
        self.take();
        Ok(jumps)
    }

    fn repeat_loop(&mut self) -> Result<Vec<Jump>> {
        let Unfinished { jumps, closing } = self.block()?;
        let until = self.next;
        self.take();
        while !self.is_after_expression() {
            if self.take() == "function" {
                self.function()?;
            }
        }
        // The condition sees the block's locals, so it has to be inside the loops that hold those.
        if !closing.is_empty() {
            let exit = format!("then {} end {closing} until false", jump_to("break"));
            self.edit(Edit::Instead(until, "if".to_owned()));
            self.edit(Edit::After(self.next - 1, exit));
        }
        Ok(jumps)
    }

    fn is_after_expression(&self) -> bool {
        match self.text(self.next) {
            "" | "::" => true,
            "and" | "or" => false,
            _ => self.is_word(self.next) && self.may_start_statement(self.next),
        }
    }
}
