//! A script's tokens of code, with the brackets and blocks matched.

use watchpost_core::lua::{Token, TokenKind, tokens};

/// Lua allows no longer list of variables.
const MOST_NAMES: usize = 200;

/// What an argument is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    Text,
    Table,
    Nil,
    Unknown,
}

pub struct Code<'a> {
    tokens: Vec<Token<'a>>,
    /// For each token, the index after it or, if it opens a bracket or a block, after all of that.
    ends: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens: Vec<_> = tokens(text).filter(Token::is_code).collect();
        let mut ends: Vec<_> = (1..=tokens.len()).collect();
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "(" | "{" | "[" | "function" | "do" | "if" | "repeat" => open.push(index),
                ")" | "}" | "]" | "end" | "until" => {
                    if let Some(opener) = open.pop() {
                        ends[opener] = index + 1;
                    }
                }
                _ => {}
            }
        }
        Self { tokens, ends }
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    pub fn tokens(&self) -> &[Token<'a>] {
        &self.tokens
    }

    /// Empty past the end.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.text(index))
    }

    pub fn line(&self, index: usize) -> u32 {
        self.tokens.get(index).map_or(0, |token| token.line)
    }

    pub fn end(&self, index: usize) -> usize {
        self.ends.get(index).copied().unwrap_or(index + 1)
    }

    fn is(&self, index: usize, kind: TokenKind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    pub fn is_name(&self, index: usize) -> bool {
        const KEYWORDS: [&str; 22] = [
            "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto",
            "if", "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until",
            "while",
        ];
        self.is(index, TokenKind::Word) && !KEYWORDS.contains(&self.text(index))
    }

    /// The contents of a string in quotes.
    pub fn string(&self, index: usize) -> Option<&'a str> {
        self.tokens.get(index)?.unquoted()
    }

    pub fn is_assignment(&self, index: usize) -> bool {
        self.text(index) == "=" && self.text(index + 1) != "="
    }

    /// The names of `a, b, c`, and the index after them.
    pub fn names(&self, first: usize) -> (Vec<&'a str>, usize) {
        let (mut names, mut index) = (Vec::new(), first);
        while self.is_name(index) && names.len() < MOST_NAMES {
            names.push(self.text(index));
            if self.text(index + 1) != "," {
                return (names, index + 1);
            }
            index += 2;
        }
        (names, index)
    }

    pub fn starts_arguments(&self, index: usize) -> bool {
        matches!(self.text(index), "(" | "{") || self.is(index, TokenKind::Text)
    }

    /// Where each argument of the call whose arguments open at `index` starts and ends.
    pub fn arguments(&self, index: usize) -> Vec<(usize, usize)> {
        if self.text(index) != "(" {
            return vec![(index, self.end(index))];
        }
        let close = self.end(index) - 1;
        let (mut arguments, mut start) = (Vec::new(), index + 1);
        while start < close {
            let mut end = start;
            while end < close && self.text(end) != "," {
                end = self.end(end);
            }
            arguments.push((start, end));
            start = end + 1;
        }
        arguments
    }

    pub fn shapes(&self, index: usize) -> Vec<Shape> {
        let shape = |(start, end)| match self.text(start) {
            _ if self.end(start) != end => Shape::Unknown,
            "{" => Shape::Table,
            "nil" => Shape::Nil,
            _ if self.is(start, TokenKind::Number) => Shape::Number,
            _ if self.is(start, TokenKind::Text) => Shape::Text,
            _ => Shape::Unknown,
        };
        self.arguments(index).into_iter().map(shape).collect()
    }

    /// Whether a global or a member of this name is anywhere only asked if it is there.
    pub fn tests(&self, name: &str) -> bool {
        (0..self.token_count()).filter(|&index| self.text(index) == name).any(|index| {
            let start = if self.before(index) == "." { index.saturating_sub(2) } else { index };
            self.is_tested(start, index + 1)
        })
    }

    /// Whether the expression from `start` to `end` is only asked if it is there.
    pub fn is_tested(&self, start: usize, end: usize) -> bool {
        let (mut start, mut end) = (start, end);
        while self.before(start) == "(" && self.text(end) == ")" {
            (start, end) = (start - 1, end + 1);
            if start > 0 && self.is_name(start - 1) {
                return matches!(self.before(start), "type" | "assert");
            }
        }
        match self.text(end) {
            "=" | "~" => self.text(end + 1) == "=" && self.text(end + 2) == "nil",
            "and" | "or" | "then" | "do" => {
                !matches!(self.before(start), "=" | "<" | ">") || self.text(end) == "or"
            }
            "." | ":" | "[" | "<" | ">" => false,
            _ => {
                matches!(self.before(start), "if" | "elseif" | "while" | "not" | "and" | "or")
                    && !self.starts_arguments(end)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_whether_a_name_is_set_is_no_mistake() {
        for line in [
            "n = (Seen or 0) + 1",
            "if not Seen then",
            "if (Seen) then",
            "x = Seen == nil",
            "if AI.Seen then",
        ] {
            assert!(Code::new(line).tests("Seen"), "{line}");
        }
        for line in [
            ":LearnSkill(Seen, 4)",
            "if (kind == Seen) then",
            "if Seen == 3 then",
            "local x = Seen",
            "local x = Seen -- or not",
        ] {
            assert!(!Code::new(line).tests("Seen"), "{line}");
        }
    }
}
