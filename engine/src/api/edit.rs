//! Changing a world, as `watchpost edit` and the window do.

use watchpost_core::{
    explanation::Log,
    simulation::{ActorId, Simulation as _},
};
use watchpost_games::with_game;

use super::{Error, Position, Post, World, presenter::Presenter as _};

/// A change for [`World::edit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a creature the flag of this name, such as `GUARD_AREA`.
    SetFlag(ActorId, String),
    /// Takes the flag of this name from it.
    ClearFlag(ActorId, String),
    /// Sets its present hit points.
    Hp(ActorId, i32),
    /// Moves it within its location.
    Move(ActorId, Position),
    /// Avanor only: sets a base stat, named as `To` or as `Toughness`.
    Stat(ActorId, String, i32),
    /// Avanor only: gives it a post. Its flags do not change.
    Post(ActorId, Post),
    /// Avanor only: runs Lua, as the window's console does.
    Lua(String),
}

impl World {
    /// Makes a change, and says in a sentence what changed.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or the change cannot be made. The world is then as it was.
    pub fn edit(&mut self, edit: &Edit) -> Result<String, Error> {
        let said = with_game!(&mut self.document, opened => {
            let edit = opened.game.own_edit(edit).map_err(Error::new)?;
            opened.game.apply(&edit, &mut Log::default())
        });
        said.map(|phrase| phrase.to_string()).map_err(Error::new)
    }
}
