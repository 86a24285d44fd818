//! The choices that get a lane and a breakpoint of their own, in a game that has them.

use watchpost_core::simulation::{Choice, Simulation};

const DEEDS: [(&str, &str); 3] =
    [("flee", "flees"), ("cast", "casts a spell"), ("shoot", "shoots")];

/// Lists each deed, with the words for a creature that does it.
pub(super) fn deeds<S: Simulation>() -> impl Iterator<Item = (Choice, &'static str)> {
    DEEDS.into_iter().filter_map(|(name, verb)| Some((Choice::named::<S>(name)?, verb)))
}
