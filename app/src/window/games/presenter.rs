//! What a game draws: its map, its inspector and its own tools.

use egui::{Color32, Pos2, Ui};
use watchpost_core::{game::Game, simulation::ActorId};
use watchpost_games::OpenError;

use crate::window::{
    session::{Command, Highlight, Session, Tab},
    tools::{Canvas, Layer, Tool},
    widgets::Colours,
};

/// A file that cannot be run, though its contents can be shown.
pub(crate) struct RawFile {
    /// Why it cannot be understood.
    pub reason: String,
    pub show: Box<dyn FnMut(&mut Ui) + Send>,
}

/// A game's part in the window.
pub(crate) trait Presenter: Game {
    /// What its map and inspector keep between frames.
    type View: Default;

    /// Whether a document opens with the hero selected, and not with whoever is stuck.
    const OPENS_ON_HERO: bool;
    /// The commands that its own tools carry out.
    const COMMANDS: &'static [Command];
    const LAYERS: &'static [Layer];

    /// Its own tools, besides those that every game has.
    fn tools() -> Vec<Box<dyn Tool<Self>>>;

    /// Returns a way to look into a file that it could not open, if it has one.
    fn raw_file(_error: &OpenError) -> Option<RawFile> {
        None
    }

    /// The colour of an actor's glyph.
    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32;

    /// The rules in force, for the top bar.
    fn toolbar(ui: &mut Ui, session: &Session<Self>);

    /// What lies under the tools' overlays.
    fn paint_ground(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>);

    /// What lies over them.
    fn paint_actors(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>);

    /// `at` is in the coordinates of spots.
    fn actor_at(at: Pos2, canvas: &Canvas, session: &Session<Self>) -> Option<ActorId>;

    /// Shows a card, if there is something at `at` to tell of.
    fn hover(at: Pos2, canvas: &Canvas, session: &Session<Self>);

    /// The inspector's top: who this living actor is.
    fn identity(ui: &mut Ui, actor: ActorId, session: &Session<Self>);

    /// The rest of the pinned card, below the verdict.
    fn glance(_ui: &mut Ui, _actor: ActorId, _session: &Session<Self>) {}

    /// Those that follow the decision's.
    fn tabs(actor: ActorId, session: &Session<Self>) -> &'static [Tab];

    /// The tab that tells where this comes from.
    fn tab_of(_highlight: Highlight) -> Option<Tab> {
        None
    }

    /// One of its tabs, or what it adds to the decision's.
    fn details(
        view: &mut Self::View,
        ui: &mut Ui,
        tab: Tab,
        actor: ActorId,
        session: &Session<Self>,
    );

    /// Its part of what the inspector shows while nobody is selected.
    fn summary(_ui: &mut Ui, _session: &Session<Self>) {}
}

#[cfg(test)]
mod tests {
    use watchpost_games::for_each_game;

    use super::*;

    #[test]
    fn no_two_commands_of_a_game_share_a_key_and_each_is_in_a_menu() {
        for own in for_each_game!(G => G::COMMANDS) {
            let all = Command::all(own);
            assert!(own.iter().all(|command| all.contains(command)));
            for (index, first) in all.iter().enumerate() {
                for second in &all[..index] {
                    assert_ne!(
                        first.about().shortcut,
                        second.about().shortcut,
                        "{first:?} and {second:?}"
                    );
                }
            }
        }
    }
}
