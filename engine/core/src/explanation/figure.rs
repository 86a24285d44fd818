//! Arithmetic that can show its working.
//!
//! A formula is written once, over any [`Figure`]. With `i64` it is plain arithmetic; with
//! [`Derivation`] the same code also yields its terms.

use std::{
    fmt,
    ops::{Add, Div, Mul, Sub},
};

/// A number that a formula works with. It may be a plain integer, or carry its working.
pub trait Figure:
    Clone
    + From<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<i64, Output = Self>
    + Sub<i64, Output = Self>
    + Mul<i64, Output = Self>
    + Div<i64, Output = Self>
{
    /// An input of the formula.
    fn term(name: &'static str, value: i64) -> Self;

    /// A step that plain arithmetic cannot show. Each `{}` in `words` stands for an argument.
    fn in_words<const N: usize>(words: &'static str, arguments: [Self; N], value: i64) -> Self;

    fn value(&self) -> i64;

    /// Says which case of the formula applied.
    fn because(self, reason: impl FnOnce() -> String) -> Self;

    /// Shown only where the floor matters, to keep the usual case short.
    fn at_least(self, floor: i64) -> Self {
        if self.value() >= floor {
            self
        } else {
            Self::in_words("{}, but at least {}", [self, floor.into()], floor)
        }
    }

    fn min_with(self, other: Self) -> Self {
        let value = self.value().min(other.value());
        Self::in_words("the lesser of {} and {}", [self, other], value)
    }
}

impl Figure for i64 {
    fn term(_: &'static str, value: i64) -> Self {
        value
    }

    fn in_words<const N: usize>(_: &'static str, _: [Self; N], value: i64) -> Self {
        value
    }

    fn value(&self) -> i64 {
        *self
    }

    fn because(self, _: impl FnOnce() -> String) -> Self {
        self
    }
}

/// How tightly an expression holds together, which decides where brackets go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Words,
    Sum,
    Product,
    Atom,
}

/// One part of a formula, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A sign, a bracket or some words, with their spaces.
    Text(&'static str),
    Number(i64),
    Term {
        name: &'static str,
        value: i64,
    },
}

const PLUS: &str = " + ";
const MINUS: &str = " − ";

impl Piece {
    fn number_mut(&mut self) -> Option<&mut i64> {
        match self {
            Self::Number(value) | Self::Term { value, .. } => Some(value),
            Self::Text(_) => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(text) => f.write_str(text),
            Self::Number(value) | Self::Term { value, .. } => {
                write!(f, "{}{}", if value < 0 { "−" } else { "" }, value.unsigned_abs())
            }
        }
    }
}

/// The pieces as people write them: `4 − 1` for `4 + −1`, and `4 × (−1)`.
fn without_double_signs(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let mut written = Vec::new();
    for mut piece in pieces {
        match (written.last_mut(), piece.number_mut().filter(|number| **number < 0)) {
            (Some(Piece::Text(sign @ (PLUS | MINUS))), Some(number)) => {
                *sign = if *sign == PLUS { MINUS } else { PLUS };
                *number = number.saturating_neg();
                written.push(piece);
            }
            (Some(Piece::Text(" × " | " / ")), Some(_)) => {
                written.extend([Piece::Text("("), piece, Piece::Text(")")]);
            }
            _ => written.push(piece),
        }
    }
    written
}

/// A number, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub value: i64,
    /// The formula by its terms' names: `rolled + rolled × To / 20`.
    pub formula: String,
    /// The formula with the numbers in it: `8 + 8 × 3 / 20`.
    pub working: String,
    pub terms: Vec<(&'static str, i64)>,
    pub reasons: Vec<String>,
    pieces: Vec<Piece>,
    binding: Binding,
}

impl Derivation {
    fn new(value: i64, pieces: Vec<Piece>, reasons: Vec<String>, binding: Binding) -> Self {
        let mut terms = Vec::new();
        let mut by_name = pieces.clone();
        for piece in &mut by_name {
            if let Piece::Term { name, value } = *piece {
                *piece = Piece::Text(name);
                if !terms.contains(&(name, value)) {
                    terms.push((name, value));
                }
            }
        }
        let write = |pieces| without_double_signs(pieces).iter().map(Piece::to_string).collect();
        let formula = write(by_name);
        let working = write(pieces.clone());
        Self { value, formula, working, terms, reasons, pieces, binding }
    }

    /// The working, piece by piece, for a view that names each term in place.
    pub fn pieces(&self) -> Vec<Piece> {
        without_double_signs(self.pieces.iter().copied())
    }

    fn bracketed_if(&self, needed: bool) -> impl Iterator<Item = Piece> {
        let bracket = |text| needed.then_some(Piece::Text(text));
        bracket("(").into_iter().chain(self.pieces.iter().copied()).chain(bracket(")"))
    }

    fn combine(self, sign: &'static str, binding: Binding, other: Self, value: i64) -> Self {
        // Division truncates, so only a sum may drop the brackets on its right.
        let is_loose = other.binding < binding || sign != PLUS && other.binding == binding;
        let left = self.bracketed_if(self.binding < binding);
        let pieces = left.chain([Piece::Text(sign)]).chain(other.bracketed_if(is_loose)).collect();
        Self::new(value, pieces, [self.reasons, other.reasons].concat(), binding)
    }
}

impl From<i64> for Derivation {
    fn from(value: i64) -> Self {
        Self::new(value, vec![Piece::Number(value)], Vec::new(), Binding::Atom)
    }
}

impl Figure for Derivation {
    fn term(name: &'static str, value: i64) -> Self {
        Self::new(value, vec![Piece::Term { name, value }], Vec::new(), Binding::Atom)
    }

    fn in_words<const N: usize>(words: &'static str, arguments: [Self; N], value: i64) -> Self {
        let mut pieces = Vec::new();
        let mut reasons = Vec::new();
        let mut arguments = arguments.into_iter();
        for text in words.split("{}") {
            if !text.is_empty() {
                pieces.push(Piece::Text(text));
            }
            if let Some(argument) = arguments.next() {
                pieces.extend(argument.bracketed_if(argument.binding == Binding::Words));
                reasons.extend(argument.reasons);
            }
        }
        Self::new(value, pieces, reasons, Binding::Words)
    }

    fn value(&self) -> i64 {
        self.value
    }

    fn because(mut self, reason: impl FnOnce() -> String) -> Self {
        self.reasons.push(reason());
        self
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $sign:literal $binding:ident),*) => {$(
        impl<R: Into<Derivation>> $trait<R> for Derivation {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                let other = other.into();
                let value = self.value.$method(other.value);
                self.combine($sign, Binding::$binding, other, value)
            }
        }
    )*};
}
operators!(Add add " + " Sum, Sub sub " − " Sum, Mul mul " × " Product, Div div " / " Product);

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.value, self.working)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample<F: Figure>() -> F {
        let (a, b) = (F::term("a", 7), F::term("b", 2));
        ((a.clone() + b.clone()) * 3 / 2 - (a - b)).at_least(10)
    }

    #[test]
    fn one_formula_gives_the_number_and_its_working() {
        let shown = sample::<Derivation>();
        assert_eq!(shown.value, sample::<i64>());
        assert_eq!(shown.formula, "(a + b) × 3 / 2 − (a − b), but at least 10");
        assert_eq!(shown.to_string(), "10 = (7 + 2) × 3 / 2 − (7 − 2), but at least 10");
        assert_eq!(shown.terms, [("a", 7), ("b", 2)]);
    }

    #[test]
    fn a_negative_term_never_follows_another_sign() {
        let four = || Derivation::from(4);
        let gear = || Derivation::term("gear", -3);
        assert_eq!((four() + gear()).to_string(), "1 = 4 − 3");
        assert_eq!((four() + gear()).formula, "4 + gear");
        assert_eq!((four() - gear() / 2).to_string(), "5 = 4 + 3 / 2");
        assert_eq!((four() - (gear() + 1)).to_string(), "6 = 4 − (−3 + 1)");
        assert_eq!((four() * gear()).to_string(), "-12 = 4 × (−3)");
        assert_eq!((gear() + -1).formula, "gear − 1");
    }

    #[test]
    fn words_inside_a_sum_are_bracketed() {
        let shield = || Derivation::term("shield", 5);
        assert_eq!((shield() + shield().min_with(2.into())).working, "5 + (the lesser of 5 and 2)");
    }
}
