//! Sentences that keep hold of the creatures, cells and turns they name, so that a view can link them.

use std::fmt;

use crate::{
    dice::Dice,
    name::{Name, Origin},
    simulation::{ActorId, Spot, Turn},
};

/// An actor, with the name it had at the time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Who {
    pub id: ActorId,
    pub name: Name,
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.id)
    }
}

/// A piece of a phrase. All but plain text can be shown as links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Actor(Who),
    Spot(Spot),
    Turn(Turn),
    Origin(Origin),
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Actor(who) => who.fmt(f),
            Self::Spot(spot) => spot.fmt(f),
            Self::Turn(turn) => write!(f, "turn {turn}"),
            Self::Origin(origin) => origin.fmt(f),
        }
    }
}

/// Words for the user, in which actors, places, turns and lines are kept apart from the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(Vec<Span>);

impl Phrase {
    /// Whether it mentions this actor.
    pub fn names(&self, actor: crate::simulation::ActorId) -> bool {
        self.spans().iter().any(|span| matches!(span, Span::Actor(who) if who.id == actor))
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(mut self, part: impl Part) -> Self {
        part.append_to(&mut self);
        self
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Part>, separator: &str) -> Self {
        parts.into_iter().fold(Self::default(), |phrase, part| {
            if phrase.is_empty() { phrase.and(part) } else { phrase.and(separator).and(part) }
        })
    }
}

impl FromIterator<Span> for Phrase {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self::default().and(Self(spans.into_iter().collect()))
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| span.fmt(f))
    }
}

impl serde::Serialize for Phrase {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Anything that can stand in a [`Phrase`].
pub trait Part {
    fn append_to(self, phrase: &mut Phrase);
}

impl Part for &str {
    fn append_to(self, phrase: &mut Phrase) {
        match phrase.0.last_mut() {
            Some(Span::Text(text)) => text.push_str(self),
            _ if self.is_empty() => {}
            _ => phrase.0.push(Span::Text(self.to_owned())),
        }
    }
}

impl Part for Phrase {
    fn append_to(self, phrase: &mut Phrase) {
        for span in self.0 {
            match span {
                Span::Text(text) => text.append_to(phrase),
                link => phrase.0.push(link),
            }
        }
    }
}

impl<P: Part> Part for Option<P> {
    fn append_to(self, phrase: &mut Phrase) {
        if let Some(part) = self {
            part.append_to(phrase);
        }
    }
}

macro_rules! plain_parts {
    ($($type:ty),*) => {$(
        impl Part for $type {
            fn append_to(self, phrase: &mut Phrase) {
                self.to_string().as_str().append_to(phrase);
            }
        }
    )*};
}
plain_parts!(String, &Name, Dice, u8, i32, u32, i64, u64, usize);

macro_rules! linked_parts {
    ($($variant:ident($type:ty)),*) => {$(
        impl Part for $type {
            fn append_to(self, phrase: &mut Phrase) {
                phrase.0.push(Span::$variant(self));
            }
        }
    )*};
}
linked_parts!(Actor(Who), Spot(Spot), Turn(Turn), Origin(Origin));

/// Builds a [`Phrase`] from its parts.
#[macro_export]
macro_rules! say {
    ($($part:expr),* $(,)?) => {
        $crate::explanation::Phrase::default()$(.and($part))*
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_runs_together_and_links_stay_apart() {
        let rat = Who { id: ActorId(7), name: "rat".into() };
        let phrase = say!["bites ", rat, say![" for ", 3_i64], None::<&str>];
        assert_eq!(phrase.to_string(), "bites rat #7 for 3");
        assert_eq!(phrase.spans().len(), 3);
    }
}
