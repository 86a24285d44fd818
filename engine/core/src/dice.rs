//! Dice as content writes them: `2d4+1`, and lists of them such as `St 1d3+20 To:1d3+22`.

use std::{fmt, ops::Range, str::FromStr};

use crate::rng::Rng;

/// `count` dice of `sides` sides, plus `bonus`. Dice without sides give the bonus alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    pub count: i64,
    pub sides: i64,
    pub bonus: i64,
}

/// A mistake in dice text, and the bytes of the text that it covers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct DiceError {
    pub reason: String,
    pub span: Range<usize>,
}

impl Dice {
    pub const MAX_COUNT: i64 = 1000;
    pub const MAX_FIGURE: i64 = 1_000_000;

    pub const fn new(count: i64, sides: i64, bonus: i64) -> Self {
        Self { count, sides, bonus }
    }

    pub const fn fixed(value: i64) -> Self {
        Self::new(0, 0, value)
    }

    /// The dice that are really thrown. A save can hold any count, so this bounds the work.
    pub fn thrown(self) -> i64 {
        if self.sides > 0 { self.count.clamp(0, Self::MAX_COUNT) } else { 0 }
    }

    #[inline]
    pub fn roll(self, rng: &mut Rng) -> i64 {
        (0..self.thrown()).map(|_| rng.below(self.sides) + 1).sum::<i64>() + self.bonus
    }

    pub fn min(self) -> i64 {
        self.thrown() + self.bonus
    }

    pub fn max(self) -> i64 {
        self.thrown() * self.sides + self.bonus
    }

    /// Reads `keyword dice` pairs, separated by white space or colons. Keywords ignore case.
    pub fn parse_list<K: Copy>(
        text: &str,
        keywords: &[(&str, K)],
    ) -> Result<Vec<(K, Self)>, DiceError> {
        let mut words = words(text);
        let mut pairs = Vec::new();
        while let Some((span, word)) = words.next() {
            let Some(&(_, key)) = keywords.iter().find(|(k, _)| k.eq_ignore_ascii_case(word))
            else {
                let known: Vec<_> = keywords.iter().map(|(keyword, _)| *keyword).collect();
                let reason = format!("`{word}` is not one of {}", known.join(", "));
                return Err(DiceError { reason, span });
            };
            let Some((span, dice)) = words.next() else {
                return Err(DiceError { reason: format!("`{word}` has no dice after it"), span });
            };
            pairs.push((key, dice.parse().map_err(|error| DiceError { span, ..error })?));
        }
        Ok(pairs)
    }
}

fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut start = 0;
    text.split(|c: char| c.is_ascii_whitespace() || c == ':').filter_map(move |word| {
        let span = start..start + word.len();
        start = span.end + 1;
        (!word.is_empty()).then_some((span, word))
    })
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let fail =
            |why: String| DiceError { reason: format!("`{text}` {why}"), span: 0..text.len() };
        let malformed = || fail("is not dice: write them like 2d4, d6 or 1d3+20".to_owned());
        let number = |digits: &str, what: &str, limit: i64| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(malformed());
            }
            let within = digits.parse().ok().filter(|value| *value <= limit);
            within.ok_or_else(|| fail(format!("is too large: the limit on {what} is {limit}")))
        };
        if text.is_empty() {
            return Ok(Self::default());
        }
        let (count, rest) = text.split_once('d').ok_or_else(malformed)?;
        let count = if count.is_empty() { 1 } else { number(count, "dice", Self::MAX_COUNT)? };
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let bonus = match bonus.split_at_checked(1) {
            Some(("-", digits)) => -number(digits, "the bonus", Self::MAX_FIGURE)?,
            Some((_, digits)) => number(digits, "the bonus", Self::MAX_FIGURE)?,
            None => 0,
        };
        Ok(Self::new(count, number(sides, "sides", Self::MAX_FIGURE)?, bonus))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.thrown(), self.bonus) {
            (0, bonus) => write!(f, "{bonus}"),
            (_, 0) => write!(f, "{}d{}", self.count, self.sides),
            (_, bonus) => write!(f, "{}d{}{bonus:+}", self.count, self.sides),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_dice_is_read() {
        assert_eq!("2d4".parse(), Ok(Dice::new(2, 4, 0)));
        assert_eq!("d6".parse(), Ok(Dice::new(1, 6, 0)));
        assert_eq!("5d5-50".parse(), Ok(Dice::new(5, 5, -50)));
        assert_eq!("".parse(), Ok(Dice::fixed(0)));
    }

    #[test]
    fn zero_sides_give_the_bonus_alone() {
        assert_eq!(Dice::new(3, 0, 1000).roll(&mut Rng::new(1)), 1000);
    }

    #[test]
    fn rolls_cover_exactly_the_range() {
        let (dice, mut rng) = (Dice::new(2, 4, 1), Rng::new(1));
        let rolls: Vec<_> = (0..500).map(|_| dice.roll(&mut rng)).collect();
        assert_eq!((rolls.iter().min(), rolls.iter().max()), (Some(&3), Some(&9)));
        assert_eq!((dice.min(), dice.max()), (3, 9));
    }

    #[test]
    fn malformed_and_huge_dice_are_refused() {
        for text in
            ["4", "2d", "2d4+", "2d-4", "2d4+1+1", "2dé", "9999999d6", "1d99999999999999999999"]
        {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }

    #[test]
    fn lists_ignore_case_and_point_at_mistakes() {
        let keywords = [("St", 0), ("To", 1)];
        let parsed = Dice::parse_list("st 1d3+20\tTO:1d3", &keywords);
        assert_eq!(parsed, Ok(vec![(0, Dice::new(1, 3, 20)), (1, Dice::new(1, 3, 0))]));
        assert_eq!(Dice::parse_list("St 1d3 Xy 1d2", &keywords).unwrap_err().span, 7..9);
        assert_eq!(Dice::parse_list("St 1x3", &keywords).unwrap_err().span, 3..6);
        assert_eq!(Dice::parse_list("St 1d3 To", &keywords).unwrap_err().span, 7..9);
    }
}
