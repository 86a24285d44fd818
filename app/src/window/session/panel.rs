//! The names of the dockable panels.

use serde::{Deserialize, Serialize};

/// A panel appears only for a document that offers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Panel {
    Actors,
    Map,
    Bestiary,
    Raw,
    Diff,
    Inspector,
    Timeline,
    Findings,
    Events,
    Plots,
    Breakpoints,
    Branches,
    Console,
    Notes,
    Experiments,
    Scenario,
    Script,
    State,
    /// A name in the settings that this release does not have. It is dropped when they are read.
    #[serde(other)]
    Unknown,
}

impl Panel {
    pub(crate) const CENTRE: [Self; 7] = [
        Self::Map,
        Self::Script,
        Self::Plots,
        Self::Bestiary,
        Self::Experiments,
        Self::Raw,
        Self::Diff,
    ];
    pub(crate) const BOTTOM: [Self; 9] = [
        Self::Timeline,
        Self::Findings,
        Self::Events,
        Self::Scenario,
        Self::State,
        Self::Breakpoints,
        Self::Branches,
        Self::Console,
        Self::Notes,
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Actors, Self::Inspector].into_iter().chain(Self::CENTRE).chain(Self::BOTTOM)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Actors => "Creatures",
            Self::Map => "Map",
            Self::Bestiary => "Bestiary",
            Self::Raw => "Raw",
            Self::Diff => "Diff",
            Self::Inspector => "Inspector",
            Self::Timeline => "Timeline",
            Self::Findings => "Findings",
            Self::Events => "Events",
            Self::Plots => "Plots",
            Self::Breakpoints => "Breakpoints",
            Self::Branches => "Branches",
            Self::Console => "Console",
            Self::Experiments => "Experiments",
            Self::Scenario => "Scenario",
            Self::Script => "Script",
            Self::State => "State",
            Self::Notes => "Notes",
            Self::Unknown => "Unknown",
        }
    }
}
