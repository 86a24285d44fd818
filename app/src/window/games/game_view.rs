//! What a game draws: its map, its inspector and its own tools.

use egui::{Pos2, Ui};
use watchpost_core::simulation::ActorId;

use crate::window::{
    session::{Game, Highlight, Session, Tab},
    tools::{Canvas, Layer, Tool},
};

/// A game's map and inspector, with whatever they cache.
pub trait GameView<G: Game>: Default {
    const LAYERS: &'static [Layer];

    /// Its own tools, besides those that every game has.
    fn tools() -> Vec<Box<dyn Tool<G>>>;

    /// The rules in force, for the top bar.
    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>);

    /// What lies under the tools' overlays.
    fn paint_ground(&mut self, canvas: &Canvas, session: &Session<G>);

    /// What lies over them.
    fn paint_actors(&mut self, canvas: &Canvas, session: &Session<G>);

    /// `at` is in the coordinates of spots.
    fn actor_at(&self, at: Pos2, canvas: &Canvas, session: &Session<G>) -> Option<ActorId>;

    /// Shows a card, if there is something at `at` to tell of.
    fn hover(&mut self, at: Pos2, canvas: &Canvas, session: &Session<G>);

    /// The inspector's top: who this living actor is.
    fn identity(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<G>);

    /// The rest of the pinned card, below the verdict.
    fn glance(&mut self, _ui: &mut Ui, _actor: ActorId, _session: &Session<G>) {}

    /// Those that follow the decision's.
    fn tabs(&self, actor: ActorId, session: &Session<G>) -> &'static [Tab];

    /// The tab that tells where this comes from.
    fn tab_of(_highlight: Highlight) -> Option<Tab> {
        None
    }

    /// One of its tabs, or what it adds to the decision's.
    fn details(&mut self, ui: &mut Ui, tab: Tab, actor: ActorId, session: &Session<G>);

    /// Its part of what the inspector shows while nobody is selected.
    fn summary(&mut self, _ui: &mut Ui, _session: &Session<G>) {}
}
