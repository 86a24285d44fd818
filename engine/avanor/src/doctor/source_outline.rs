//! Just enough of a script's shape to tell which of its lines belong together.

use std::ops::RangeInclusive;

use watchpost_core::lua::{Token, TokenKind, tokens};

pub type Lines = RangeInclusive<u32>;

pub struct Function<'a> {
    /// For `Mind.isEnemy`, the table's name. Empty if it has none.
    pub name: &'a str,
    pub lines: Lines,
}

pub struct Outline<'a> {
    code: Vec<Token<'a>>,
    /// Inner ones come before those that hold them.
    pub functions: Vec<Function<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str) -> Self {
        let code: Vec<_> = tokens(source).filter(Token::is_code).collect();
        let mut open = Vec::new();
        let mut functions = Vec::new();
        for (index, token) in code.iter().enumerate() {
            match token.text {
                "function" | "if" | "do" | "repeat" => open.push(index),
                "end" | "until" => {
                    if let Some(start) = open.pop().filter(|&at| code[at].text == "function") {
                        let lines = code[start].line..=token.line;
                        functions.push(Function { name: function_name(&code, start), lines });
                    }
                }
                _ => {}
            }
        }
        Self { code, functions }
    }

    /// The lines of the innermost function that holds `line`.
    pub fn function_at(&self, line: u32) -> Option<&Lines> {
        self.functions.iter().map(|function| &function.lines).find(|lines| lines.contains(&line))
    }

    fn code_from(&self, line: u32) -> &[Token<'a>] {
        &self.code[self.code.partition_point(|token| token.line < line)..]
    }

    /// The names and keywords on these lines.
    pub fn words(&self, lines: &Lines) -> impl Iterator<Item = &'a str> {
        let last = *lines.end();
        let code =
            self.code_from(*lines.start()).iter().take_while(move |token| token.line <= last);
        code.filter(|token| token.kind == TokenKind::Word).map(|token| token.text)
    }

    /// `line`, and those that it runs on to inside brackets, short of any function's body.
    pub fn statement_at(&self, line: u32) -> Lines {
        let mut last = line;
        let mut open_brackets = 0;
        for token in self.code_from(line).iter().take_while(|token| token.text != "function") {
            if token.line > last && open_brackets <= 0 {
                break;
            }
            last = token.line;
            open_brackets += i32::from(["(", "{"].contains(&token.text));
            open_brackets -= i32::from([")", "}"].contains(&token.text));
        }
        line..=last
    }

    /// The variables that `line` gives values to, if it starts with an assignment.
    pub fn assigned_at(&self, line: u32) -> Vec<&'a str> {
        let code = self.code_from(line);
        let is_in_list = |token: &&Token| {
            token.line == line && (token.kind == TokenKind::Word || token.text == ",")
        };
        let (list, rest) = code.split_at(code.iter().take_while(is_in_list).count());
        if !matches!(rest, [sign, next, ..] if sign.text == "=" && next.text != "=") {
            return Vec::new();
        }
        list.iter().map(|token| token.text).filter(|text| ![",", "local"].contains(text)).collect()
    }
}

/// Of the function whose keyword is at `start`: `function a.b()` and `a.b = function()` both give `a`.
fn function_name<'a>(code: &[Token<'a>], start: usize) -> &'a str {
    if let Some(name) = code.get(start + 1).filter(|token| token.kind == TokenKind::Word) {
        return name.text;
    }
    match code[..start] {
        [.., table, dot, _, sign] if dot.text == "." && sign.text == "=" => table.text,
        [.., name, sign] if sign.text == "=" => name.text,
        _ => "",
    }
}
