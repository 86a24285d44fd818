//! The colour that stands for a monster.

use egui::Color32;
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{World, monster::Mode};

use crate::window::widgets::Colours;

pub(super) fn mode_colour(mode: Mode, colours: Colours) -> Color32 {
    match mode {
        Mode::Idle => colours.good,
        Mode::Search => colours.warning,
        Mode::Combat => colours.bad,
        Mode::Pain => colours.violet,
        Mode::Death => colours.weak,
    }
}

pub(super) fn actor_colour(world: &World, actor: ActorId, colours: Colours) -> Color32 {
    world.monster(actor).map_or(colours.accent, |(monster, _)| mode_colour(monster.mode(), colours))
}
