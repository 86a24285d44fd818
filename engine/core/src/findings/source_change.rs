//! What to change in the content's own files, and where.

use crate::{
    explanation::Phrase,
    name::{Name, Origin},
    say,
};

/// Where a piece of code goes, beside the line that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// New lines, to follow the origin's.
    After,
    /// It replaces the origin's whole line.
    Instead,
    /// Its author has to fit it in, at or near the origin.
    Within,
    /// New lines, for the script that builds this location.
    Building(Name),
}

impl Placement {
    pub fn name(&self) -> &'static str {
        match self {
            Self::After => "after",
            Self::Instead => "instead",
            Self::Within => "within",
            Self::Building(_) => "building",
        }
    }
}

/// A piece of code for the author to write, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceChange {
    pub text: String,
    pub origin: Option<Origin>,
    pub placement: Placement,
}

impl SourceChange {
    pub fn new(placement: Placement, origin: Option<Origin>, text: impl Into<String>) -> Self {
        Self { text: text.into(), origin, placement }
    }

    /// Where it goes: "After world/town.lua:15".
    pub fn heading(&self) -> Phrase {
        match (&self.placement, self.origin.clone()) {
            (Placement::Building(location), _) => {
                say!["Where ", location, " is built, once its map is drawn"]
            }
            (Placement::After, Some(origin)) if origin.line == 0 => {
                say!["At the top of ", &origin.file]
            }
            (Placement::After, Some(origin)) => say!["After ", origin],
            (Placement::After, None) => say!["After the line that makes the creature, cr"],
            (Placement::Instead, Some(origin)) => say!["In place of ", origin],
            (Placement::Instead, None) => say!["In place of the line that makes it"],
            (Placement::Within, Some(origin)) => say!["At ", origin],
            (Placement::Within, None) => say!["In the world's scripts"],
        }
    }

    /// Adds this to `changes`, as part of one that goes in the same place if there is one.
    pub fn join(self, changes: &mut Vec<Self>) {
        use Placement::{After, Instead};
        let is_same_line = |other: &Self| {
            self.origin.is_some()
                && matches!(
                    (&other.placement, &self.placement),
                    (After, Instead) | (Instead, After)
                )
        };
        let together = changes.iter_mut().find(|other| {
            other.origin == self.origin
                && (other.placement == self.placement || is_same_line(other))
        });
        match together {
            Some(other) if other.placement == After && self.placement == Instead => {
                *other = Self { text: format!("{}\n{}", self.text, other.text), ..self };
            }
            Some(other) => other.text = format!("{}\n{}", other.text, self.text),
            None => changes.push(self),
        }
    }
}
