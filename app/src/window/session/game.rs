//! What the session needs to know of a game.

use std::path::Path;

use egui::{Color32, Rect};
use watchpost_core::{
    experiment::Experimental,
    explanation::{Phrase, Who},
    findings::Diagnosable,
    name::Name,
    simulation::{ActorId, Vitals},
    timeline::{Evaluator, Field},
    wpsave::Storable,
};
use watchpost_engine::open::Document;

use super::command::Command;
use crate::window::{system::Watched, widgets::Colours};

/// One actor, as the table lists and filters it.
#[derive(Clone, Debug)]
pub struct Row {
    pub who: Who,
    pub vitals: Vitals,
    pub glyph: char,
    pub group: Name,
    pub template: Name,
}

/// One who has died, as a search finds it.
#[derive(Clone, Debug)]
pub struct Dead {
    pub who: Who,
    pub template: Name,
    pub map: u16,
    /// A sentence: by whom, when and where.
    pub how: Phrase,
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

pub trait Game: Storable + Diagnosable + Experimental {
    /// What the game calls a turn.
    const TURN: &'static str;
    /// Turns a second when play starts.
    const SPEED: u32;
    /// The commands that mean nothing in this game, and so are left out of the menus.
    const HIDDEN_COMMANDS: &'static [Command];
    /// About how wide an actor is, in the coordinates of spots.
    const ACTOR_SIZE: f32;
    /// Whether y grows up the screen.
    const Y_UP: bool;
    /// Whether the sides of an experiment are rivals, of which one wins. Otherwise each has its own task.
    const SIDES_FIGHT: bool;
    /// Changes to a template that an experiment's form offers: a title, and what follows `TEMPLATE.`.
    const TEMPLATE_CHANGES: &'static [(&'static str, &'static str)] = &[];
    /// What else a variant's line may say.
    const VARIANT_HELP: &'static str;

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

    /// The player's own character, on whom a document opens.
    fn hero(&self) -> Option<ActorId> {
        None
    }

    /// The id and the name of each.
    fn templates(&self) -> Vec<(Name, Name)> {
        Vec::new()
    }

    /// Earliest first.
    fn dead(&self) -> Vec<Dead> {
        Vec::new()
    }

    /// For breakpoints on Lua expressions.
    fn evaluator(&self) -> Option<Evaluator<Self>> {
        None
    }
}
