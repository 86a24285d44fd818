//! The version of the game's save that a world was read from, and how far to trust that reading.

use std::fmt;

use watchpost_core::{explanation::Phrase, say};

use super::{Rules, State};

/// The version number of a save of the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveVersion(pub u16);

impl SaveVersion {
    /// The only one whose layout has been compared with files that the game wrote.
    pub(crate) const TRIED: Self = Self(85);

    /// The rules of the game that writes it.
    pub fn rules(self) -> Rules {
        if self == Self::TRIED { Rules::V85 } else { Rules::V137 }
    }
}

impl fmt::Display for SaveVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "version {0} (0x{0:X})", self.0)
    }
}

impl State {
    /// What everything that shows a world from a save of an untried layout must say.
    pub fn save_notice(&self) -> Option<Phrase> {
        let version = SaveVersion(self.untried_save?);
        Some(say![
            "This was read from a save of ",
            version.to_string(),
            ". That layout is taken from the game's source, and has not been tried on a real file, \
             so such a save is never written."
        ])
    }

    /// Which figures may be wrong, and why, if any may.
    pub fn unsure_figures(&self) -> Option<&'static str> {
        self.untried_save.map(|_| {
            "DV, PV, to-hit, damage, spell power and skills are unsure (marked ?). They rest on the \
             order of the gear bonuses and the numbering of skills and schools, which no check can \
             confirm."
        })
    }

    /// Whether the figure with this name in [`super::formulas::sheet`] is one of those.
    pub fn is_unsure(&self, figure: &str) -> bool {
        const STARTS: [&str; 6] = ["DV", "PV", "to-hit", "damage", "climbing", "pages"];
        const ENDS: [&str; 2] = [": power", ": range"];
        self.untried_save.is_some()
            && (STARTS.iter().any(|start| figure.starts_with(start))
                || ENDS.iter().any(|end| figure.ends_with(end)))
    }
}
