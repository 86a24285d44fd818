//! What the library needs from each game, to put its worlds in the library's own types.

use watchpost_core::{
    experiment::{SetupError, unknown_name},
    game::Game,
    simulation::{ActorId, Simulation},
};

use super::{Creature, Edit, Figure};

/// A game's part in the library.
pub(super) trait Presenter: Game {
    /// Everyone alive, in any order.
    fn creatures(&self) -> Vec<Creature>;

    fn figures(&self, creature: ActorId) -> Option<Vec<Figure>>;

    fn own_edit(&self, edit: &Edit) -> Result<Self::Edit, SetupError>;
}

/// A figure that is not derived from others.
pub(super) fn given(name: &str, value: i64) -> Figure {
    Figure { name: name.to_owned(), value, working: None }
}

pub(super) fn flag_names<S: Simulation>(bits: u32) -> Vec<&'static str> {
    let named = (0..).zip(S::FLAGS).filter(|(_, name)| !name.is_empty());
    named.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name).collect()
}

pub(super) fn nobody(id: ActorId) -> String {
    format!("there is no living creature {id}")
}

/// A creature's flags, with the one of this name set or cleared.
pub(super) fn flags_with<S: Simulation>(
    sim: &S,
    id: ActorId,
    name: &str,
    is_set: bool,
) -> Result<u32, SetupError> {
    let flags = sim.vitals(id).ok_or_else(|| nobody(id))?.flags;
    let known = || (0..).zip(S::FLAGS).filter(|(_, name)| !name.is_empty());
    let (bit, _) = known()
        .find(|(_, known)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| unknown_name("flag", name, known().map(|(_, name)| name)))?;
    Ok(if is_set { flags | 1 << bit } else { flags & !(1 << bit) })
}
