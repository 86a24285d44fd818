//! The names of the inspector's tabs.

/// Every game has the decision, and lists its others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    #[default]
    Decision,
    Flags,
    Post,
    Stats,
    Gear,
    Enemies,
    Frames,
    Timers,
    Entity,
}

impl Tab {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Decision => "Decision",
            Self::Flags => "Flags",
            Self::Post => "Post",
            Self::Stats => "Stats",
            Self::Gear => "Gear",
            Self::Enemies => "Enemies",
            Self::Frames => "Frames",
            Self::Timers => "Timers",
            Self::Entity => "Entity",
        }
    }
}
