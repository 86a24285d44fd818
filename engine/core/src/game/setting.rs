//! One `--set SUBJECT.FIELD=VALUE`, taken apart. A game then reads its value as the field requires.

use std::ops::{BitAnd, BitOr, Not};

use super::{ActorName, Game};
use crate::{
    sign_hint::sign_hint,
    simulation::{ActorId, Refusal},
};

/// What a setting changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    Actor(ActorId),
    /// A cell as it was written, such as `MAIN:10,4`.
    Cell(&'a str),
}

/// Whether a value is added with `+=`, or taken away with `-=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

impl Sign {
    fn symbol(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
        }
    }
}

/// A change to one field, which [`Game::edit_for`] turns into an edit.
#[derive(Clone, Debug)]
pub struct Setting<'a> {
    pub subject: Subject<'a>,
    pub field: &'a str,
    /// This is set once the value has been read, if it may not mean what its writer thinks.
    pub hint: Option<String>,
    written_subject: &'a str,
    sign: Option<Sign>,
    value: &'a str,
}

impl<'a> Setting<'a> {
    pub fn read(text: &'a str, game: &impl Game) -> Result<Self, Refusal> {
        let parts =
            text.split_once('=').and_then(|(key, value)| Some((key.rsplit_once('.')?, value)));
        let ((subject, field), value) =
            parts.ok_or("write it as ID.FIELD=VALUE, as in 518.hp=9")?;
        let [written_subject, field, value] = [subject, field, value].map(str::trim);
        let sign =
            [Sign::Plus, Sign::Minus].into_iter().find(|sign| field.ends_with(sign.symbol()));
        let field = field.trim_end_matches(['+', '-']).trim_end();
        let subject = if written_subject.contains(':') && written_subject.contains(',') {
            Subject::Cell(written_subject)
        } else {
            let Ok(name) = written_subject.parse::<ActorName>();
            Subject::Actor(name.resolve(game)?)
        };
        Ok(Self { subject, field, hint: None, written_subject, sign, value })
    }

    /// The value of a field that can only be replaced.
    pub fn text(&self) -> Result<&'a str, Refusal> {
        match self.sign {
            None => Ok(self.value),
            Some(sign) => Err(Refusal(format!(
                "{}= is for HP, PP, stats, flags and enemies, and not for `{}`",
                sign.symbol(),
                self.field
            ))),
        }
    }

    /// The new value of a number that is `current` now.
    pub fn number(&mut self, current: i64) -> Result<i32, Refusal> {
        let given = i64::from(number(self.value)?);
        let value = match self.sign {
            None => {
                self.hint = sign_hint(self.written_subject, self.field, self.value);
                given
            }
            Some(Sign::Plus) => current + given,
            Some(Sign::Minus) => current - given,
        };
        value.try_into().map_err(|_| not_a_number(&value.to_string()))
    }

    /// The new value of a set of bits that is `current` now. `named` gets names in capitals.
    pub fn mask<Bits>(
        &self,
        current: Bits,
        named: impl Fn(&str) -> Option<Bits>,
    ) -> Result<Bits, Refusal>
    where
        Bits: Copy + From<u32> + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
    {
        let Some(sign) = self.sign else { return mask(self.value, current, named) };
        if self.value.contains(['-', '−']) {
            return Err(Refusal(format!(
                "join the names after {}= with +; to add some and remove others, write =+ONE-OTHER",
                sign.symbol()
            )));
        }
        let given = mask(self.value, 0.into(), named)?;
        Ok(if sign == Sign::Plus { current | given } else { current & !given })
    }
}

pub fn number(text: &str) -> Result<i32, Refusal> {
    text.trim().parse().map_err(|_| not_a_number(text))
}

fn not_a_number(text: &str) -> Refusal {
    Refusal(format!("`{text}` is not a whole number that fits in 32 bits"))
}

/// Reads numbers and names joined by `+` or a comma, and by `-`. A leading sign starts from `current`.
fn mask<Bits>(
    text: &str,
    current: Bits,
    named: impl Fn(&str) -> Option<Bits>,
) -> Result<Bits, Refusal>
where
    Bits: Copy + From<u32> + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
{
    let text = text.to_uppercase().replace(['|', ','], "+").replace('−', "-").replace('-', "+-");
    let (mut bits, terms) =
        text.strip_prefix('+').map_or((0.into(), &*text), |terms| (current, terms));
    for term in terms.split('+') {
        let word = term.trim_start_matches('-').trim();
        let number = word
            .strip_prefix("0X")
            .map_or_else(|| word.parse(), |hex| u32::from_str_radix(hex, 16));
        let value = number.ok().map(Bits::from).or_else(|| named(word));
        let value =
            value.ok_or_else(|| format!("`{word}` is neither a 32-bit number nor a known name"))?;
        bits = if term.starts_with('-') { bits & !value } else { bits | value };
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_is_absolute_unless_it_starts_with_a_sign() {
        let read = |text| mask(text, 0b0110_u32, |name| (name == "EIGHT").then_some(8)).ok();
        let texts = [
            "0x1400",
            "17",
            "eight + 1",
            "+EIGHT",
            "-2+1",
            "15 - eight",
            "",
            "NINE",
            "0x100000000",
        ];
        let masks = [Some(0x1400), Some(17), Some(9), Some(14), Some(5), Some(7), None, None, None];
        assert_eq!(texts.map(read), masks);
    }
}
