//! A feature of the window: some panels, map overlays and commands that share their state.

use egui::Ui;
use watchpost_core::game::Game;

use super::canvas::{Canvas, Layer};
use crate::window::session::{Command, Panel, Session, ToolMessage};

pub(crate) trait Tool<G: Game> {
    fn has_panel(&self, _panel: Panel, _session: &Session<G>) -> bool {
        false
    }

    fn show(&mut self, _panel: Panel, _ui: &mut Ui, _session: &Session<G>) {}

    /// Runs at the start of every frame, whatever is in view: collect jobs and show dialogs here.
    fn tick(&mut self, _ctx: &egui::Context, _session: &Session<G>) {}

    /// Whether it still ticks while an experiment's run is on screen in the place of its document.
    fn works_while_set_aside(&self) -> bool {
        false
    }

    /// Whether a job of its own is under way.
    fn is_busy(&self) -> bool {
        false
    }

    /// Draws at the right end of the top bar, laid out from right to left.
    fn toolbar(&mut self, _ui: &mut Ui, _session: &Session<G>) {}

    /// Draws under the top bar, across the window.
    fn banner(&mut self, _ui: &mut Ui, _session: &Session<G>) {}

    /// Draws at most two lines in the inspector's pinned card, or in its summary of the world.
    fn verdict(&mut self, _ui: &mut Ui, _session: &Session<G>) {}

    /// Draws in the inspector, below the decision.
    fn inspect(&mut self, _ui: &mut Ui, _session: &Session<G>) {}

    fn layers(&self) -> &'static [Layer] {
        &[]
    }

    /// Paints over the ground and under the actors.
    fn paint_map(&mut self, _canvas: &Canvas, _session: &Session<G>) {}

    /// Returns whether it has the pointer, so that the map neither pans nor selects.
    fn use_map(&mut self, _canvas: &Canvas, _session: &Session<G>) -> bool {
        false
    }

    fn offers(&self, _command: Command, _session: &Session<G>) -> bool {
        false
    }

    fn receive(&mut self, _message: &ToolMessage, _ctx: &egui::Context, _session: &Session<G>) {}

    /// Called for a command that it offers.
    fn run(&mut self, _command: Command, _ctx: &egui::Context, _session: &Session<G>) {}
}
