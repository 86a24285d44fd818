//! Reading variations, and spreading a set-up into its variants.

use std::{fmt::Display, ops::Range, path::PathBuf};

use super::{Setup, SetupError, Subject};
use crate::{name::is_named, sign_hint::sign_hint};

const MOST_VARIANTS: usize = 200;

type Numbers = Result<Vec<i32>, SetupError>;

/// How a change combines with the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Set,
    Add,
    Subtract,
}

/// One part of a variation. Parts are joined by `;`, and Lua takes the rest of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// `orc.To+=5`
    Field { template: String, field: String, operator: Operator, value: String },
    /// `rules=wiki`, `open-doors=on`, or a bare `open-doors`, whose value is empty. Both parts
    /// are in lower case.
    Setting { key: String, value: String },
    /// `lua:CODE`
    Lua(String),
    /// `world=PATH`: another version of the world.
    World(PathBuf),
    /// `branch=NAME`, or its number. The engine makes its edits, so a game passes over it.
    Branch(String),
}

/// A variant's place in a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CurvePoint {
    /// The same for all variants of one range, and fit to label an axis.
    pub curve: String,
    pub x: i32,
}

/// One changed copy of what an experiment runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub name: String,
    /// One of the world's own simulations is given this.
    pub argument: i32,
    pub changes: Vec<Change>,
    pub point: Option<CurvePoint>,
    /// The earlier variant that it is compared with.
    pub against: Option<usize>,
}

impl Change {
    fn parse_all(mut text: &str) -> Result<Vec<Self>, SetupError> {
        let mut changes = Vec::new();
        loop {
            if let Some(code) = lua_in(text) {
                changes.push(Self::Lua(code.to_owned()));
                return Ok(changes);
            }
            let (part, rest) = text.split_once(';').unwrap_or((text, ""));
            changes.push(Self::parse(part.trim())?);
            if rest.trim().is_empty() {
                return Ok(changes);
            }
            text = rest;
        }
    }

    fn parse(text: &str) -> Result<Self, SetupError> {
        if let Some(path) = after_word(text, "world") {
            return Ok(Self::World(path.into()));
        }
        if let Some(name) = after_word(text, "branch") {
            return Ok(Self::Branch(name.to_owned()));
        }
        let (key, value) = text.split_once(['=', ':']).unwrap_or((text, ""));
        let (key, value) = (key.trim(), value.trim().to_owned());
        let (key, operator) = match key.split_at_checked(key.len().saturating_sub(1)) {
            Some((key, "+")) => (key.trim(), Operator::Add),
            Some((key, "-")) => (key.trim(), Operator::Subtract),
            _ => (key, Operator::Set),
        };
        match key.rsplit_once('.') {
            _ if !text.contains('=') && text.contains(['/', '\\']) => Ok(Self::World(text.into())),
            Some((template, field)) if !value.is_empty() => {
                Ok(Self::Field { template: template.into(), field: field.into(), operator, value })
            }
            None if !key.is_empty() && operator == Operator::Set => {
                Ok(Self::Setting { key: key.to_lowercase(), value: value.to_lowercase() })
            }
            _ => Err(format!(
                "`{text}` is not a change; write TEMPLATE.FIELD+=N, a rule switch, lua:CODE, \
                 world=PATH or branch=NAME"
            )
            .into()),
        }
    }
}

impl Setup {
    /// A hint for each change that may not mean what its writer thinks, such as `orc.To=+5`.
    pub fn hints(&self) -> Vec<String> {
        let changes = self.variations.iter().flat_map(|text| Change::parse_all(text)).flatten();
        let hint = |change| match change {
            // Before flags, a sign does add or remove them.
            Change::Field { template, field, operator: Operator::Set, value }
                if !is_named("flags", &field) =>
            {
                sign_hint(&template, &field, &value)
            }
            _ => None,
        };
        changes.filter_map(hint).collect()
    }
}

/// What follows `word=` or `word:`.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(['=', ':'])?;
    is_named(word, first).then(|| rest.trim())
}

/// A call can be nothing but Lua, so it needs no mark.
fn lua_in(text: &str) -> Option<&str> {
    let head = text.split(['=', ';', ':', '/']).next().unwrap_or_default();
    after_word(text, "lua").or_else(|| head.contains('(').then(|| text.trim()))
}

/// The numbers of `A..B` or `A..B:STEP`, both ends included. `None` if it is no range.
fn parse_range(text: &str) -> Option<Numbers> {
    let (first, rest) = text.split_once("..")?;
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let [first, last, step] = [first, last, step].map(|number| number.trim().parse::<i32>().ok());
    let (first, last, step) = (first?, last?, usize::try_from(step?).unwrap_or(0));
    if step == 0 || first > last {
        return Some(Err(format!("the range {text} must count up, as in 0..20:5").into()));
    }
    let numbers: Vec<_> = (first..=last).step_by(step).take(MOST_VARIANTS + 1).collect();
    Some(check_count(numbers.len()).map(|()| numbers))
}

fn check_count(variants: usize) -> Result<(), SetupError> {
    if variants > MOST_VARIANTS {
        let advice = "give a range a step, as in 0..1000:100";
        return Err(format!("there are over {MOST_VARIANTS} variants; {advice}").into());
    }
    Ok(())
}

/// A simulation's argument, or a range of them.
pub fn parse_arguments(text: &str) -> Result<Vec<i32>, SetupError> {
    parse_range(text).unwrap_or_else(|| match text.trim().parse() {
        Ok(number) => Ok(vec![number]),
        Err(_) => Err(format!("`{text}` is neither a whole number nor a range like 0..8:2").into()),
    })
}

/// Where a variation has a range: in braces anywhere, or as the value of a field or setting.
fn find_range(text: &str) -> Option<(Range<usize>, Numbers)> {
    let braced = text.match_indices('{').find_map(|(open, _)| {
        let close = open + text[open..].find('}')?;
        Some((open..close + 1, parse_range(&text[open + 1..close])?))
    });
    braced.or_else(|| {
        text.match_indices('=').find_map(|(sign, _)| {
            let value = text[sign + 1..].split(';').next()?;
            Some((sign + 1..sign + 1 + value.len(), parse_range(value)?))
        })
    })
}

/// Splits `orc.{St,Dx}+=5` at its list of fields, each of which gives a variant.
fn find_fields(text: &str) -> Option<(&str, &str, &str)> {
    let (template, rest) = text.split_once(".{")?;
    let (fields, change) = rest.split_once('}')?;
    let is_plain = !template.contains(['=', ':', '(', ';']) && !fields.contains("..");
    is_plain.then_some((template, fields, change))
}

impl Variant {
    /// The variants of one variation. This checks its grammar, but none of its names.
    pub fn parse(text: &str) -> Result<Vec<Self>, SetupError> {
        let text = text.trim();
        let variant = |name: String, point| {
            Ok(Self { changes: Change::parse_all(&name)?, name, point, ..Self::default() })
        };
        if let Some((before, fields, after)) = find_fields(text) {
            let with = |field: &str| variant(format!("{before}.{}{after}", field.trim()), None);
            return fields.split(',').map(with).collect();
        }
        let Some((span, numbers)) = find_range(text) else {
            return Ok(vec![variant(text.to_owned(), None)?]);
        };
        let with = |x: &dyn Display| format!("{}{x}{}", &text[..span.start], &text[span.end..]);
        let at = |x| variant(with(&x), Some(CurvePoint { curve: with(&"x"), x }));
        numbers?.into_iter().map(at).collect()
    }

    /// The unchanged world comes first, once for each argument.
    pub(super) fn all_of(setup: &Setup) -> Result<Vec<Self>, SetupError> {
        let mut variants = match &setup.subject {
            Subject::Simulation { arguments, .. } if !arguments.is_empty() => {
                let with = |(index, &argument): (usize, &i32)| Self {
                    name: format!("arg={argument}"),
                    argument,
                    changes: Vec::new(),
                    point: (arguments.len() > 1)
                        .then(|| CurvePoint { curve: "arg".to_owned(), x: argument }),
                    against: (index > 0).then_some(0),
                };
                arguments.iter().enumerate().map(with).collect()
            }
            _ => vec![Self { name: "unchanged".to_owned(), ..Self::default() }],
        };
        check_count(variants.len())?;
        let unchanged = variants.clone();
        for variation in &setup.variations {
            let changed = Self::parse(variation)?;
            for (index, base) in unchanged.iter().enumerate() {
                variants.extend(changed.iter().map(|variant| variant.beside(index, base)));
                check_count(variants.len())?;
            }
        }
        Ok(variants)
    }

    fn beside(&self, index: usize, base: &Self) -> Self {
        let mut variant = Self { argument: base.argument, against: Some(index), ..self.clone() };
        if let Some(CurvePoint { x, .. }) = base.point {
            variant.name = format!("{}, {}", base.name, self.name);
            variant.point = Some(match &self.point {
                Some(own) => CurvePoint { curve: format!("{}, {}", base.name, own.curve), ..*own },
                None => CurvePoint { curve: format!("arg, with {}", self.name), x },
            });
        }
        variant
    }
}
