//! Arithmetic that can show its working.
//!
//! A formula is written once, over any [`Figure`]. With `i64` it is plain arithmetic; with
//! [`Derivation`] the same code also yields its terms.

use std::{
    fmt,
    ops::{Add, Div, Mul, Sub},
};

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

    /// A step that plain arithmetic cannot show: a table, a logarithm.
    fn function<const N: usize>(name: &'static str, arguments: [Self; N], value: i64) -> Self;

    fn value(&self) -> i64;

    /// Says which case of the formula applied.
    fn because(self, reason: impl FnOnce() -> String) -> Self;

    /// Shown only where the floor matters, to keep the usual case short.
    fn at_least(self, floor: i64) -> Self {
        if self.value() >= floor {
            self
        } else {
            Self::function("max", [floor.into(), self], floor)
        }
    }

    fn min_with(self, other: Self) -> Self {
        let value = self.value().min(other.value());
        Self::function("min", [self, other], value)
    }
}

impl Figure for i64 {
    fn term(_: &'static str, value: i64) -> Self {
        value
    }

    fn function<const N: usize>(_: &'static str, _: [Self; N], value: i64) -> Self {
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
    Sum,
    Product,
    Atom,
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
    binding: Binding,
}

impl Derivation {
    fn bracketed_if(mut self, needed: bool) -> Self {
        if needed {
            self.formula = format!("({})", self.formula);
            self.working = format!("({})", self.working);
        }
        self
    }

    fn append(&mut self, separator: &str, other: Self) {
        self.formula = format!("{}{separator}{}", self.formula, other.formula);
        self.working = format!("{}{separator}{}", self.working, other.working);
        self.reasons.extend(other.reasons);
        for term in other.terms {
            if !self.terms.contains(&term) {
                self.terms.push(term);
            }
        }
    }

    fn combine(self, sign: &str, binding: Binding, other: Self, value: i64) -> Self {
        // Division truncates, so only a sum may drop the brackets on its right.
        let loose = sign != " + " && other.binding <= binding;
        let left_needs_brackets = self.binding < binding;
        let mut whole = self.bracketed_if(left_needs_brackets);
        whole.append(sign, other.bracketed_if(loose));
        Self { value, binding, ..whole }
    }
}

impl From<i64> for Derivation {
    fn from(value: i64) -> Self {
        Self {
            value,
            formula: value.to_string(),
            working: value.to_string(),
            terms: Vec::new(),
            reasons: Vec::new(),
            binding: Binding::Atom,
        }
    }
}

impl Figure for Derivation {
    fn term(name: &'static str, value: i64) -> Self {
        Self { formula: name.to_owned(), terms: vec![(name, value)], ..value.into() }
    }

    fn function<const N: usize>(name: &'static str, arguments: [Self; N], value: i64) -> Self {
        let mut call = Self { formula: name.to_owned(), working: name.to_owned(), ..value.into() };
        for (index, argument) in arguments.into_iter().enumerate() {
            call.append(if index == 0 { "(" } else { ", " }, argument);
        }
        call.formula.push(')');
        call.working.push(')');
        call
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
        assert_eq!(shown.formula, "max(10, (a + b) × 3 / 2 − (a − b))");
        assert_eq!(shown.to_string(), "10 = max(10, (7 + 2) × 3 / 2 − (7 − 2))");
        assert_eq!(shown.terms, [("a", 7), ("b", 2)]);
    }
}
