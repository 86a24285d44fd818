//! Lua's string patterns, with a limit on their work. The built-in matcher cannot be interrupted.

const MAX_DEPTH: usize = 180;
const MAX_CAPTURES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    Open(usize),
    Text(usize, usize),
    Position(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Malformed(&'static str),
    OutOfSteps,
}

type Matched = Result<Option<usize>, Failure>;

pub(super) struct Search<'a> {
    text: &'a [u8],
    pub captures: Vec<Capture>,
    pub steps_left: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(text: &'a [u8], steps_left: u64) -> Self {
        Self { text, captures: Vec::new(), steps_left }
    }

    /// The first match at or after `from`. A `plain` pattern has no special characters.
    pub(super) fn find(
        &mut self,
        pattern: &[u8],
        from: usize,
        plain: bool,
    ) -> Result<Option<(usize, usize)>, Failure> {
        let anchored = pattern.strip_prefix(b"^").filter(|_| !plain);
        for start in from..=if anchored.is_some() { from } else { self.text.len() } {
            let end = if plain {
                self.literal(pattern, start)?
            } else {
                self.matches(anchored.unwrap_or(pattern), start, 0)?
            };
            if let Some(end) = end {
                return Ok(Some((start, end)));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Failure::OutOfSteps)?;
        Ok(())
    }

    fn literal(&mut self, wanted: &[u8], at: usize) -> Matched {
        let same = wanted.iter().zip(&self.text[at..]).take_while(|(a, b)| a == b).count();
        self.spend(same + 1)?;
        Ok((same == wanted.len()).then_some(at + same))
    }

    /// Finds where a match of all of `pattern` that starts at `at` ends.
    fn matches(&mut self, mut pattern: &[u8], mut at: usize, depth: usize) -> Matched {
        if depth > MAX_DEPTH {
            return Err(Failure::Malformed("pattern too complex"));
        }
        loop {
            self.spend(1)?;
            let (rest, next) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', rest @ ..] => {
                    return self.open(Capture::Position(at), rest, at, depth);
                }
                [b'(', rest @ ..] => return self.open(Capture::Open(at), rest, at, depth),
                [b')', rest @ ..] => return self.close(rest, at, depth),
                [b'%', b'b', open, close, rest @ ..] => (rest, self.balanced(*open, *close, at)?),
                [b'%', b'b', ..] => return Err(Failure::Malformed("unbalanced pattern")),
                [b'%', b'f', set @ ..] if !set.starts_with(b"[") => {
                    return Err(Failure::Malformed("missing '[' after '%f' in pattern"));
                }
                [b'%', b'f', set @ ..] => {
                    let (set, rest) = split_class(set)?;
                    self.spend(set.len())?;
                    let byte = |at: Option<usize>| {
                        at.and_then(|at| self.text.get(at)).copied().unwrap_or(0)
                    };
                    (
                        rest,
                        (!accepts(set, byte(at.checked_sub(1))) && accepts(set, byte(Some(at))))
                            .then_some(at),
                    )
                }
                [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                    match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
                        Some(&Capture::Text(from, to)) => {
                            (rest, self.literal(&self.text[from..to], at)?)
                        }
                        Some(Capture::Position(_)) => return Ok(None),
                        _ => return Err(Failure::Malformed("invalid capture index")),
                    }
                }
                _ => match split_class(pattern)? {
                    (class, [sign @ (b'*' | b'+' | b'?' | b'-'), rest @ ..]) => {
                        return self.repeat(class, *sign, rest, at, depth);
                    }
                    (class, rest) => (rest, self.has(class, at)?.then_some(at + 1)),
                },
            };
            let Some(next) = next else { return Ok(None) };
            (pattern, at) = (rest, next);
        }
    }

    fn has(&mut self, class: &[u8], at: usize) -> Result<bool, Failure> {
        self.spend(class.len())?;
        Ok(self.text.get(at).is_some_and(|&byte| accepts(class, byte)))
    }

    fn repeat(&mut self, class: &[u8], sign: u8, rest: &[u8], at: usize, depth: usize) -> Matched {
        let mut end = at;
        if sign == b'-' {
            loop {
                let found = self.matches(rest, end, depth + 1)?;
                if found.is_some() || !self.has(class, end)? {
                    return Ok(found);
                }
                end += 1;
            }
        }
        while (sign != b'?' || end == at) && self.has(class, end)? {
            end += 1;
        }
        let shortest = at + usize::from(sign == b'+');
        (shortest..=end)
            .rev()
            .find_map(|end| self.matches(rest, end, depth + 1).transpose())
            .transpose()
    }

    fn balanced(&mut self, open: u8, close: u8, at: usize) -> Matched {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1_usize;
        for (position, &byte) in self.text.iter().enumerate().skip(at + 1) {
            self.spend(1)?;
            unclosed =
                if byte == close { unclosed - 1 } else { unclosed + usize::from(byte == open) };
            if unclosed == 0 {
                return Ok(Some(position + 1));
            }
        }
        Ok(None)
    }

    fn open(&mut self, capture: Capture, rest: &[u8], at: usize, depth: usize) -> Matched {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Failure::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let found = self.matches(rest, at, depth + 1)?;
        if found.is_none() {
            self.captures.pop();
        }
        Ok(found)
    }

    fn close(&mut self, rest: &[u8], at: usize, depth: usize) -> Matched {
        let innermost =
            self.captures.iter().enumerate().rev().find_map(|(index, capture)| match capture {
                Capture::Open(from) => Some((index, *from)),
                _ => None,
            });
        let (index, from) = innermost.ok_or(Failure::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(from, at);
        let found = self.matches(rest, at, depth + 1)?;
        if found.is_none() {
            self.captures[index] = Capture::Open(from);
        }
        Ok(found)
    }
}

/// Splits off what stands for one character: a letter, an escape or a set.
fn split_class(pattern: &[u8]) -> Result<(&[u8], &[u8]), Failure> {
    let length = match pattern {
        [] | [b'%'] => return Err(Failure::Malformed("malformed pattern (ends with '%')")),
        [b'%', ..] => 2,
        [b'[', ..] => {
            let mut end = if pattern.get(1) == Some(&b'^') { 2 } else { 1 };
            loop {
                end += if pattern.get(end) == Some(&b'%') { 2 } else { 1 };
                match pattern.get(end) {
                    Some(b']') => break end + 1,
                    Some(_) => {}
                    None => return Err(Failure::Malformed("malformed pattern (missing ']')")),
                }
            }
        }
        _ => 1,
    };
    Ok(pattern.split_at(length))
}

fn accepts(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => in_named_class(*letter, byte),
        [b'[', b'^', set @ .., b']'] => !in_set(set, byte),
        [b'[', set @ .., b']'] => in_set(set, byte),
        _ => class == [byte],
    }
}

fn in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (found, rest) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (in_named_class(*letter, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if found {
            return true;
        }
        set = rest;
    }
}

fn in_named_class(letter: u8, byte: u8) -> bool {
    let inside = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0B,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    inside != letter.is_ascii_uppercase()
}
