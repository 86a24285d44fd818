//! The colour and the letter that stand for a monster.

use egui::Color32;
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{World, monster::Mode};

use crate::window::widgets::Colours;

pub fn mode_colour(mode: Mode, colours: Colours) -> Color32 {
    match mode {
        Mode::Idle => colours.good,
        Mode::Search => colours.warning,
        Mode::Combat => colours.bad,
        Mode::Pain => colours.violet,
        Mode::Death => colours.weak,
    }
}

pub fn glyph(world: &World, id: ActorId) -> char {
    let initial = world
        .monster(id)
        .and_then(|(_, spawn)| spawn.class.name.trim_start_matches("monster_").chars().next());
    initial.unwrap_or('@').to_ascii_uppercase()
}
