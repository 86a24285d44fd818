//! Writing Lua as its author would: new statements, and new numbers in old calls.

use std::cmp::Ordering;

use super::script_file::{Call, ScriptFile, TextEdit, Tokens};
use crate::sim::Rect;

impl ScriptFile<'_> {
    /// What goes between a statement and a new one beside it: a new line, if it has its own lines.
    pub fn separator(&self, statement: &Tokens) -> String {
        let start = self.span(statement).start;
        let line = self.bytes[..start].rsplit(|byte| matches!(byte, b'\r' | b'\n')).next();
        let indent = line.unwrap_or_default();
        let next = statement.end + usize::from(self.code.text(statement.end) == ";");
        let is_last = self.code.line(next) != self.code.line(statement.end - 1);
        if is_last && indent.iter().all(u8::is_ascii_whitespace) {
            format!("\n{}", String::from_utf8_lossy(indent))
        } else {
            " ".to_owned()
        }
    }

    /// A statement's comment stays on its line.
    pub fn add_after(&self, statement: &Tokens, separator: &str, lines: &[String]) -> TextEdit {
        let mut end = self.span(statement).end;
        if separator.starts_with('\n') {
            end +=
                self.bytes[end..].iter().take_while(|byte| !matches!(byte, b'\r' | b'\n')).count();
        }
        self.edit(end..end, format!("{separator}{}", lines.join(separator)))
    }

    /// A name that hides nothing which the rest of a token's function uses.
    pub fn unused_name(&self, wanted: &str, from: usize) -> String {
        let end =
            self.function_around(from).map_or(self.code.token_count(), |function| function.end);
        let mut name = wanted.to_owned();
        let mut number = 1;
        while (from..end).any(|index| self.code.text(index) == name) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    /// A global function, at the end of the file but before any `return` of its own.
    pub fn add_function(&self, text: &str) -> TextEdit {
        let code = &self.code;
        let mut index = 0;
        while index < code.token_count() && code.text(index) != "return" {
            index = code.end(index);
        }
        let text = match self.bytes.last() {
            _ if index < code.token_count() => format!("{text}\n\n"),
            Some(b'\r' | b'\n') => format!("\n{text}\n"),
            _ => format!("\n\n{text}\n"),
        };
        self.prepend(&(index..index), text)
    }

    /// Adds to an expression. A number at its end takes the change in.
    fn shift(&self, expression: &Tokens, by: i32) -> Option<TextEdit> {
        let code = &self.code;
        if let Some(number) = self.number(expression) {
            return Some(self.replace(expression, number.checked_add(by)?.to_string()));
        }
        if expression.clone().any(|index| matches!(code.text(index), "and" | "or")) {
            return None;
        }
        let tail = expression.end.saturating_sub(2)..expression.end;
        let has_tail = expression.len() > 2 && matches!(code.text(tail.start), "+" | "-");
        Some(match self.number(&tail).filter(|_| has_tail) {
            Some(number) => {
                let head_end = self.span(&(expression.start..tail.start)).end;
                self.edit(head_end..self.span(expression).end, plus(number.checked_add(by)?))
            }
            None => self.append(expression, plus(by)),
        })
    }
}

/// ` + 2`, ` - 1`, or nothing.
pub fn plus(number: i32) -> String {
    match number.cmp(&0) {
        Ordering::Greater => format!(" + {number}"),
        Ordering::Less => format!(" - {}", number.unsigned_abs()),
        Ordering::Equal => String::new(),
    }
}

fn figures(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.width(), rect.height()]
}

impl Call<'_> {
    /// Adds statements about the creature that it returns, which `lines` is given the name of.
    pub fn followed_by(&self, lines: impl FnOnce(&str) -> Vec<String>) -> Option<Vec<TextEdit>> {
        let (file, code) = (self.file, &self.file.code);
        let statement = file.statement_around(&self.tokens);
        let separator = file.separator(&statement);
        let first = code.text(statement.start);
        let target =
            statement.start + usize::from(first == "local")..self.tokens.start.saturating_sub(1);
        let is_kept = statement.end == self.tokens.end
            && code.before(self.tokens.start) == "="
            && !target.is_empty()
            && target.clone().all(|index| code.is_name(index) || code.text(index) == ".");
        if is_kept {
            let variable: String = target.map(|index| code.text(index)).collect();
            return Some(vec![file.add_after(&statement, &separator, &lines(&variable))]);
        }
        let variable = file.unused_name("guard", statement.start);
        let declaration = format!("local {variable} = ");
        let lines = lines(&variable);
        if statement == self.tokens {
            let added = file.add_after(&statement, &separator, &lines);
            return Some(vec![file.prepend(&statement, declaration), added]);
        }
        if statement.clone().any(|index| matches!(code.text(index), "and" | "or"))
            || matches!(first, "elseif" | "until" | "while" | "for")
        {
            // Taken out of such a statement, the call would not run as often as it does.
            return None;
        }
        let mut before =
            [declaration.as_bytes(), &file.bytes[file.span(&self.tokens)], separator.as_bytes()]
                .concat();
        let mut edits = vec![file.replace(&self.tokens, &variable)];
        if matches!(first, "return" | "if") {
            before.extend((lines.join(&separator) + &separator).bytes());
        } else {
            edits.push(file.add_after(&statement, &separator, &lines));
        }
        edits.insert(0, file.prepend(&statement, before));
        Some(edits)
    }

    /// Changes the `x, y[, w, h]` that start at an argument, whatever expressions they are.
    pub fn with_rect_at(&self, first: usize, old: Rect, new: Rect) -> Option<Vec<TextEdit>> {
        let mut edits = Vec::new();
        for (index, (from, to)) in (first..).zip(figures(old).into_iter().zip(figures(new))) {
            match self.arguments.get(index) {
                Some(_) if from == to => {}
                Some(argument) => edits.push(self.file.shift(argument, to.checked_sub(from)?)?),
                None if index == first + 2 && figures(old)[2..] != figures(new)[2..] => {
                    edits.push(self.add_arguments(&format!(
                        "{}, {}",
                        new.width(),
                        new.height()
                    ))?);
                }
                None => {}
            }
        }
        Some(edits)
    }

    /// For a helper: changes the pairs of numbers that spell the corner and the size of `old`.
    pub fn with_numbers_of(&self, old: Rect, new: Rect) -> Option<Vec<TextEdit>> {
        let mut edits = Vec::new();
        let mut from = 0;
        for (was, is) in figures(old).chunks(2).zip(figures(new).chunks(2)) {
            let spells = |&at: &usize| {
                [self.number(at), self.number(at + 1)] == [Some(was[0]), Some(was[1])]
            };
            let found = (from..self.arguments.len()).find(spells);
            from = found.map_or(from, |at| at + 2);
            if was != is {
                let pair = self.arguments[found?..].iter().zip(is);
                edits.extend(
                    pair.map(|(argument, number)| self.file.replace(argument, number.to_string())),
                );
            }
        }
        Some(edits)
    }
}
