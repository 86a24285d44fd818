//! What a simulation brings to the window. Everything else is shared.

use std::path::Path;

use egui::{Color32, Pos2, Rect, Ui};
use watchpost_core::{
    explanation::{Phrase, Who},
    findings::Diagnosable,
    name::Name,
    simulation::{ActorId, Vitals},
    timeline::{Evaluator, Field},
    wpsave::Storable,
};
use watchpost_engine::open::Document;

use super::{
    command::Command,
    map::{Canvas, Layer},
    session::Session,
    theme::Colours,
    tool::Tool,
    watcher::Watched,
};

/// One actor, as the table lists and filters it.
#[derive(Clone, Debug)]
pub struct Row {
    pub who: Who,
    pub vitals: Vitals,
    pub glyph: char,
    pub group: Name,
    pub template: Name,
}

#[derive(Clone, Debug)]
pub struct MapInfo {
    pub id: u16,
    /// As scripts name it.
    pub name: Name,
    pub title: Name,
    /// In the coordinates of spots.
    pub bounds: Rect,
}

pub trait Game: Storable + Diagnosable {
    type View: View<Self>;

    /// What the game calls a turn.
    const TURN: &'static str;
    /// Turns a second when play starts.
    const SPEED: u32;
    /// The commands that mean nothing in this game, and so are left out of the menus.
    const LACKS: &'static [Command];
    /// About how wide an actor is, in the coordinates of spots.
    const ACTOR_SIZE: f32;
    /// Whether y grows up the screen.
    const Y_UP: bool;

    /// Its own tools, besides those that every game has.
    fn tools() -> Vec<Box<dyn Tool<Self>>>;

    fn of(document: Document) -> Option<Self>;

    /// The files that an author edits to change this world, which was opened from `path`.
    fn authored_files(&self, path: &Path) -> Option<Watched>;

    fn maps(&self) -> Vec<MapInfo>;

    fn rows(&self) -> Vec<Row>;

    /// The colour of an actor's glyph.
    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32;

    /// Topics, and how Watchpost differs from the game in each.
    fn not_simulated(&self) -> Vec<(&'static str, &'static str)>;

    /// Where an actor's value came from, as far as the world itself remembers: a line of a script, say.
    fn provenance(&self, _actor: ActorId, _field: Field) -> Option<Phrase> {
        None
    }

    /// Why something that can be selected has no vitals, where "not alive" is not the whole of it.
    fn absence(&self, _actor: ActorId) -> Option<String> {
        None
    }

    /// For breakpoints on Lua expressions.
    fn evaluator(&self) -> Option<Evaluator<Self>> {
        None
    }
}

/// A game's map and inspector, with whatever they cache.
pub trait View<G: Game>: Default {
    const LAYERS: &'static [Layer];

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

    /// The inspector, below the decision.
    fn details(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<G>);
}
